"""How hard a text is to read, judged by how common its words are."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from heapq import nsmallest
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from wordfreq_lite.analysis.difficulty import cefr_level, difficulty
from wordfreq_lite.analysis.vocabulary import Reading, Term
from wordfreq_lite.arguments import check_count
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from collections.abc import Iterable

    from wordfreq_lite.analysis.names import Span
    from wordfreq_lite.lists.catalog import Choice

_LAST_RANKS = (1000, 2000, 3000, 5000, 10_000, 20_000)
BAND_LABELS = (
    *(f"{before + 1:,}-{last:,}" for before, last in pairwise((0, *_LAST_RANKS))),
    f"over {_LAST_RANKS[-1]:,}",
    "unknown",
)
KNOWN_LABEL = "known"


@dataclass(frozen=True)
class Band:
    """The running words whose ranks are in one range. `coverage` includes commoner bands."""

    label: str
    count: int
    share: float
    coverage: float


@dataclass(frozen=True)
class HardWord:
    """A rare word. Each of its places is a start and an end, for slicing the text."""

    word: str
    zipf: float
    rank: int | None
    places: list[Span]


@dataclass(frozen=True)
class TextProfile:
    """Names and numbers are counted apart: every other field is about the remaining words.

    `vocabulary_95` is the rank up to which a reader must know the language's words to know 95%
    of the running words. It is None if the list lacks more than the other 5%.
    `difficulty` is about 1 at CEFR level A1 and 6 at C2. It and `level` are None outside English.
    """

    words: int
    distinct_words: int
    names: int
    numbers: int
    bands: list[Band]
    vocabulary_95: int | None
    vocabulary_98: int | None
    hardest: list[HardWord]
    difficulty: float | None = None
    level: str | None = None


def text_profile(
    text: str,
    lang: str,
    *,
    hardest: int = 10,
    names: Iterable[str] = (),
    lemmas: bool = False,
    known: Iterable[str] = (),
    wordlist: Choice = "best",
) -> TextProfile:
    """Give a text's coverage by frequency band, the vocabulary it needs and its hardest words.

    `lang` and `wordlist` choose the list. `hardest` is how many hard words to give. `names` are
    counted as names besides those that capitals reveal. With `lemmas`, a word's forms count as
    one, and ranks are among lemmas. The words in `known` form a first band of their own, and are
    never hard. Raises LookupError if the language has no list, or no lemmas where they are asked
    for, and ImportError if those need an extra.
    """
    reading = Reading(text, open_list(lang, wordlist), names)
    return summarize(reading, words_by_band(reading, lemmas, known), hardest)


def words_by_band(reading: Reading, lemmas: bool, known: Iterable[str]) -> dict[str, list[Term]]:
    """Give the words of each band by its label, commonest band first."""
    known_keys = reading.keys_of(known, lemmas)
    bands: dict[str, list[Term]] = {KNOWN_LABEL: []} if known_keys else {}
    bands |= {label: [] for label in BAND_LABELS}
    for term in reading.words(lemmas):
        label = BAND_LABELS[bisect_left(_LAST_RANKS, term.rank) if term.rank else -1]
        bands[KNOWN_LABEL if term.key in known_keys else label].append(term)
    return bands


def summarize(reading: Reading, bands: dict[str, list[Term]], hardest: int) -> TextProfile:
    check_count("hardest", hardest)
    counts = [sum(term.uses for term in terms) for terms in bands.values()]
    total = sum(counts)
    new = [term for label in BAND_LABELS for term in bands[label]]
    rarest = nsmallest(hardest, new, lambda term: (bool(term.rank), term.zipf, -term.uses))
    score = difficulty(reading)
    return TextProfile(
        words=total,
        distinct_words=sum(map(len, bands.values())),
        names=sum(term.uses for term in reading.terms if term.kind == "name"),
        numbers=sum(term.uses for term in reading.terms if term.kind == "number"),
        bands=[
            Band(label, count, count / (total or 1), so_far / (total or 1))
            for label, count, so_far in zip(bands, counts, accumulate(counts), strict=True)
        ],
        vocabulary_95=_vocabulary_size(new, total, 95),
        vocabulary_98=_vocabulary_size(new, total, 98),
        hardest=[
            HardWord(term.word, term.zipf, term.rank, places)
            for term, places in zip(rarest, reading.places(rarest), strict=True)
        ],
        difficulty=score,
        level=cefr_level(score),
    )


def _vocabulary_size(new: list[Term], total: int, percent: int) -> int | None:
    """`new` are the words that the reader is not known to have."""
    covered = total - sum(term.uses for term in new)
    for rank, uses in [(0, 0), *sorted((term.rank, term.uses) for term in new if term.rank)]:
        covered += uses
        if covered * 100 >= total * percent:
            return rank
    return None


def counts_lines(profile: TextProfile, lemmas: bool) -> list[str]:
    distinct = "lemmas" if lemmas else "distinct"
    return [
        f"Words: {profile.words:,} ({profile.distinct_words:,} {distinct})",
        f"Counted apart: names {profile.names:,}, numbers {profile.numbers:,}",
    ]


def vocabulary_lines(profile: TextProfile, lemmas: bool) -> list[str]:
    unit = "lemmas" if lemmas else "words"
    lines = [
        f"Vocabulary for {percent}%: " + ("beyond the list" if size is None else f"{size:,} {unit}")
        for percent, size in ((95, profile.vocabulary_95), (98, profile.vocabulary_98))
    ]
    if profile.level:
        lines.append(f"Difficulty: {profile.difficulty:.1f}, about CEFR level {profile.level}")
    return lines
