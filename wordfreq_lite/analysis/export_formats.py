"""The layouts that spelling correctors, keyboards, pop-up dictionaries and web pages read."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import batched
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from wordfreq_lite.analysis.cite import notice_of
from wordfreq_lite.listing import classic_bins
from wordfreq_lite.lists import OFFENSIVE
from wordfreq_lite.lookups import bin_values
from wordfreq_lite.preprocess import lower_case
from wordfreq_lite.tables.cells import text_writer

if TYPE_CHECKING:
    from wordfreq_lite.lists.block import FlaggedEntry
    from wordfreq_lite.lists.wordlist import WordList

# SymSpell turns counts into probabilities by the size of its own corpus, about this many words.
_SYMSPELL_CORPUS = 10**12
# Android's English dictionary gives `the` 222, and a word of Zipf 4 about 100.
_ANDROID_STEPS_PER_ZIPF = 33
_ANDROID_LONGEST_WORD = 47
_YOMITAN_BANK = 10_000


class Selection(NamedTuple):
    """The words to write."""

    wordlist: WordList
    entries: Iterable[FlaggedEntry]
    with_credit: bool
    only_lemmas: bool

    @property
    def notice(self) -> dict[str, str]:
        return notice_of(self.wordlist) if self.with_credit else {}


def write_words(file: BinaryIO, words: Selection) -> None:
    with text_writer(file) as text:
        text.writelines(f"{entry[2]}\n" for entry in words.entries)


def write_symspell(file: BinaryIO, words: Selection) -> None:
    rules = words.wordlist.tokenizer.rules
    shares = (share for _, share, _ in bin_values(words.wordlist))
    counts = [max(1, round(share * _SYMSPELL_CORPUS)) for share in shares]
    with text_writer(file) as text:
        text.writelines(
            f"{lower_case(word, rules)} {counts[bin]}\n"
            for _, bin, word, _ in words.entries
            if " " not in word
        )


def write_aosp(file: BinaryIO, words: Selection) -> None:
    language = words.wordlist.language
    zipfs = (zipf for zipf, _, _ in bin_values(words.wordlist))
    steps = [min(255, max(1, round(_ANDROID_STEPS_PER_ZIPF * (zipf - 1)))) for zipf in zipfs]
    with text_writer(file) as text:
        text.write(
            f"dictionary=main:{language},locale={language},description=wordfreq-lite,"
            "date=0,version=1\n"
        )
        text.writelines(f"# {name}: {value}\n" for name, value in words.notice.items() if value)
        for _, bin, word, flags in words.entries:
            # The format has no way to write a comma.
            if "," not in word and len(word) <= _ANDROID_LONGEST_WORD:
                warning = ",possibly_offensive=true" if flags & OFFENSIVE else ""
                text.write(f" word={word},f={steps[bin]}{warning}\n")


def write_compact(file: BinaryIO, words: Selection) -> None:
    zipfs = [zipf for zipf, _, _ in bin_values(words.wordlist)]
    data: object = {word: zipfs[bin] for _, bin, word, _ in words.entries}
    if words.notice:
        data = {"language": words.wordlist.language, **words.notice, "words": data}
    file.write(_compact(data) + b"\n")


def write_yomitan(file: BinaryIO, words: Selection) -> None:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    wordlist = words.wordlist
    index = {
        "title": f"wordfreq-lite {wordlist.language}",
        "revision": wordlist.header["edition"] or "1",
        "format": 3,
        "frequencyMode": "rank-based",
        "attribution": " ".join(filter(None, words.notice.values())),
    }
    rows = ([word, "freq", rank] for word, rank in _ranks(words))
    with ZipFile(file, "w") as archive:
        # A ZipInfo has a fixed date, so the same list gives the same bytes.
        archive.writestr(ZipInfo("index.json"), _compact(index), ZIP_DEFLATED)
        for number, bank in enumerate(batched(rows, _YOMITAN_BANK, strict=False), 1):
            archive.writestr(ZipInfo(f"term_meta_bank_{number}.json"), _compact(bank), ZIP_DEFLATED)


def _ranks(words: Selection) -> Iterable[tuple[str, int]]:
    """Yomitan looks up dictionary forms, so a lemma is ranked by all its forms together."""
    ranks = [rank for _, _, rank in bin_values(words.wordlist)]
    if not words.only_lemmas:
        return ((word, ranks[bin]) for _, bin, word, _ in words.entries)
    from wordfreq_lite.analysis.lemmas import lemmas_of

    rank_of = lemmas_of(words.wordlist).rank
    return ((word, rank_of(word) or ranks[bin]) for _, bin, word, _ in words.entries)


def write_cbpack(file: BinaryIO, words: Selection) -> None:
    from wordfreq_lite.lists.cbpack import encode_cbpack

    kept = {entry[0].casefold() for entry in words.entries}
    bins = classic_bins(words.wordlist)
    while bins and kept.isdisjoint(bins[-1]):
        bins.pop()
    kept.update(words.wordlist.shapes)
    bins = [[key for key in keys if key in kept] for keys in bins]
    file.write(encode_cbpack(bins, credit=" ".join(filter(None, words.notice.values()))))


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
