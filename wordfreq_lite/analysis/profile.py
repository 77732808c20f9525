"""How hard a text is to read, judged by how common its words are."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from heapq import nsmallest
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from wordfreq_lite.analysis.vocabulary import Span, Term, read_terms
from wordfreq_lite.arguments import check_count
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from collections.abc import Iterable

    from wordfreq_lite.lists.catalog import Choice

_LAST_RANKS = (1000, 2000, 3000, 5000, 10_000, 20_000)
BAND_LABELS = (
    *(f"{before + 1:,}-{last:,}" for before, last in pairwise((0, *_LAST_RANKS))),
    f"over {_LAST_RANKS[-1]:,}",
    "unknown",
)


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
    """

    words: int
    distinct_words: int
    names: int
    numbers: int
    bands: list[Band]
    vocabulary_95: int | None
    vocabulary_98: int | None
    hardest: list[HardWord]


def text_profile(
    text: str, lang: str, *, hardest: int = 10, names: Iterable[str] = (), wordlist: Choice = "best"
) -> TextProfile:
    """Give a text's coverage by frequency band, the vocabulary it needs and its hardest words.

    `names` are counted as names besides those that capitals reveal.
    """
    return summarize(list(read_terms(text, open_list(lang, wordlist), names)), hardest)


def summarize(terms: list[Term], hardest: int) -> TextProfile:
    check_count("hardest", hardest)
    words = [term for term in terms if term.kind == "word"]
    counts = [0] * len(BAND_LABELS)
    for term in words:
        counts[band_of(term)] += len(term.places)
    total = sum(counts)
    rarest = nsmallest(hardest, words, lambda t: (bool(t.info.rank), t.info.zipf, -len(t.places)))
    return TextProfile(
        words=total,
        distinct_words=len(words),
        names=sum(len(term.places) for term in terms if term.kind == "name"),
        numbers=sum(len(term.places) for term in terms if term.kind == "number"),
        bands=[
            Band(label, count, count / (total or 1), so_far / (total or 1))
            for label, count, so_far in zip(BAND_LABELS, counts, accumulate(counts), strict=True)
        ],
        vocabulary_95=_vocabulary_size(words, total, 95),
        vocabulary_98=_vocabulary_size(words, total, 98),
        hardest=[HardWord(t.word, t.info.zipf, t.info.rank, t.places) for t in rarest],
    )


def band_of(term: Term) -> int:
    """Give a word's index in BAND_LABELS."""
    rank = term.info.rank
    return bisect_left(_LAST_RANKS, rank) if rank else len(BAND_LABELS) - 1


def _vocabulary_size(words: list[Term], total: int, percent: int) -> int | None:
    covered = 0
    for rank, count in sorted((t.info.rank, len(t.places)) for t in words if t.info.rank):
        covered += count
        if covered * 100 >= total * percent:
            return rank
    return None if total else 0


def counts_lines(profile: TextProfile) -> list[str]:
    return [
        f"Words: {profile.words:,} ({profile.distinct_words:,} distinct)",
        f"Counted apart: names {profile.names:,}, numbers {profile.numbers:,}",
    ]


def vocabulary_lines(profile: TextProfile) -> list[str]:
    return [
        f"Vocabulary for {percent}%: " + ("beyond the list" if size is None else f"{size:,} words")
        for percent, size in ((95, profile.vocabulary_95), (98, profile.vocabulary_98))
    ]
