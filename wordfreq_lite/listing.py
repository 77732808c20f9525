"""A list's words in order of frequency."""

from __future__ import annotations

import os
from itertools import chain, islice

from wordfreq_lite.arguments import check_count
from wordfreq_lite.caches import with_cache_clear
from wordfreq_lite.lists.block import LAST_BIN
from wordfreq_lite.lists.catalog import open_file, open_list, small_list_of
from wordfreq_lite.preprocess import lower_case
from wordfreq_lite.scales import cB_to_freq, freq_to_bin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from wordfreq_lite.lists.block import Entry, FlaggedEntry
    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList


def iter_flagged(
    wordlist: WordList,
    first_bin: int = 0,
    last_bin: int = LAST_BIN,
    *,
    require: int = 0,
    forbid: int = 0,
) -> Iterator[FlaggedEntry]:
    """Give what `WordList.iter_flagged` does, reading no more than is asked for."""
    for source, first, last in _stages(wordlist, first_bin, last_bin):
        yield from source.iter_flagged(first, last, require=require, forbid=forbid)


def _stages(
    wordlist: WordList, first_bin: int = 0, last_bin: int = LAST_BIN
) -> Iterator[tuple[WordList, int, int]]:
    """Divide a range of bins among ever slower places: the head block, the small list, the list."""

    def ends() -> Iterator[tuple[WordList, int]]:
        yield wordlist, wordlist.header["head_bins"]
        for source in filter(None, (small_list_of(wordlist), wordlist)):
            yield source, len(source.header["words_per_bin"])

    for source, end in ends():
        if first_bin < end and first_bin <= last_bin:
            yield source, first_bin, min(last_bin, end - 1)
            first_bin = end
        if first_bin > last_bin:
            return


def iter_entries(wordlist: WordList) -> Iterator[Entry]:
    """Give (key, bin, usual spelling), commonest first, reading no more than is asked for."""
    return (entry[:3] for entry in iter_flagged(wordlist))


def iter_wordlist(lang: str, wordlist: Choice = "best") -> Iterator[str]:
    """Give the list's words, commonest first, in lower case and correctly spelled.

    `lang` and `wordlist` choose the list, and raise errors, as for `zipf_frequency`.
    """
    return _lower_case_words(open_list(lang, wordlist))


def _lower_case_words(wordlist: WordList) -> Iterator[str]:
    rules = wordlist.tokenizer.rules
    if rules.version > 1:
        bins = (source.iter_bins(first, last) for source, first, last in _stages(wordlist))
        return chain.from_iterable(chain.from_iterable(bins))
    entries = iter_flagged(wordlist)
    # The first rules made keys such as `strasse`, which are misspelled.
    return (key if usual is key else lower_case(usual, rules) for key, _, usual, _ in entries)


@with_cache_clear
def top_n_list(
    lang: str, n: float, wordlist: Choice = "best", ascii_only: bool = False
) -> list[str]:
    """Give the `n` commonest words, as `iter_wordlist` writes them.

    `lang` and `wordlist` choose the list, and raise errors, as for `zipf_frequency`. With
    `ascii_only`, other words are passed over. Raises TypeError unless `n` is a whole number, such
    as 1000 or 1e3, and ValueError if it is negative.
    """
    opened = open_list(lang, wordlist)
    check_count("n", int(n) if isinstance(n, float) and n.is_integer() else n)
    n = min(int(n), len(opened))
    # The longest answer so far, so that asking again costs only a copy.
    longest: list[tuple[int, list[str]]] = opened.derived(
        ("top", bool(ascii_only)), lambda: [(0, [])]
    )
    asked, top = longest[0]
    if n > asked:
        words = _lower_case_words(opened)
        top = list(islice(filter(str.isascii, words) if ascii_only else words, n))
        longest[0] = n, top
    return top[:n]


@with_cache_clear
def get_frequency_list(
    lang: str, wordlist: Choice = "best", match_cutoff: None = None
) -> list[list[str]]:
    """Give a new list of lists: item `i` holds the words whose frequency is 10^(-i/100).

    `lang` and `wordlist` choose the list, and raise errors, as for `zipf_frequency`.
    `match_cutoff` is ignored, as in wordfreq.
    """
    opened = open_list(lang, wordlist)
    return list(map(list, opened.derived("keys by bin", opened.keys_by_bin)))


@with_cache_clear
def get_frequency_dict(
    lang: str, wordlist: Choice = "best", match_cutoff: None = None
) -> dict[str, float]:
    """Give a read-only dict of each word's frequency, commonest first.

    Its keys are the words of `iter_wordlist`. It also finds a word by its usual spelling (`Straße`)
    or another in lower case (`strasse`). Arguments and errors are as for `get_frequency_list`.
    """
    from wordfreq_lite.lists.frequency_dict import FrequencyDict

    opened = open_list(lang, wordlist)
    return opened.derived("frequency dict", lambda: FrequencyDict.of(opened))


def classic_bins(wordlist: WordList) -> list[list[str]]:
    """Give the bins as wordfreq needs them: with case-folded keys, and with number shapes."""
    folded: dict[str, int] = {}
    for bin, keys in enumerate(wordlist.iter_bins()):
        for key in map(str.casefold, keys):
            # Folding makes one word of Maße and Masse.
            both = key in folded
            folded[key] = freq_to_bin(cB_to_freq(-bin) + cB_to_freq(-folded[key])) if both else bin
    bins: list[list[str]] = [[] for _ in range(max(folded.values(), default=-1) + 1)]
    for key, bin in folded.items():
        bins[bin].append(key)
    for shape, bin in wordlist.shapes.items():
        # wordfreq lists each single digit, and has no shape for them.
        if shape != "0" and bin < len(bins):
            bins[bin].append(shape)
    return [sorted(keys) for keys in bins]


def read_cBpack(filename: str | os.PathLike[str]) -> list[list[str]]:
    """Read a classic cBpack file, or one of ours, as `get_frequency_list` gives it.

    Raises OSError if `filename` cannot be read, and ListFormatError if it is no list or is damaged.
    """
    from wordfreq_lite.lists.cbpack import decode_cbpack

    path = os.path.abspath(filename)
    with open(path, "rb") as file:
        if file.peek(2)[:2] == b"\x1f\x8b":
            return decode_cbpack(file.read(), path)
    return open_file(path).keys_by_bin()
