"""The words that a text uses more than the language at large does."""

from __future__ import annotations

from heapq import nlargest
from math import log, log2
from typing import TYPE_CHECKING, NamedTuple

from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS
from wordfreq_lite.analysis.vocabulary import Term, read_terms
from wordfreq_lite.arguments import check_count
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from wordfreq_lite.lists.catalog import Choice

# In a long text, a few percent more of "the" is highly significant and says nothing.
_LEAST_LOG_RATIO = 1


class Keyword(NamedTuple):
    """`score` is the log-likelihood G². `log_ratio` is log2 of uses over expected uses."""

    word: str
    uses: int
    score: float
    log_ratio: float
    zipf: float


def keywords(
    text: str,
    lang: str,
    n: int = 20,
    *,
    min_uses: int = 1,
    names: bool = True,
    wordlist: Choice = "best",
) -> list[Keyword]:
    """Give the `n` words most typical of `text`, by log-likelihood against the list.

    An unknown word is taken to be as common as the list's floor, which is the most that it can
    be, so its score is never overstated. `names=False` leaves out names.
    """
    opened = open_list(lang, wordlist)
    check_count("n", n)
    check_count("min_uses", min_uses)
    if not names and opened.language in CAPITALIZES_NOUNS:
        raise ValueError(f"names cannot be left out: in {opened.language!r}, nouns look like them")
    # Keywords are often rare, and our own Chinese list would cut those into single characters.
    terms = list(read_terms(text, opened, external_wordlist=True))
    total = sum(len(term.places) for term in terms)
    # The list has one frequency for `rose` and `Rose`, so their uses are added.
    by_key: dict[str, list[Term]] = {}
    for term in terms:
        if term.kind == "word" or (names and term.kind == "name"):
            by_key.setdefault(term.info.word, []).append(term)
    found = []
    for alike in by_key.values():
        word, _, info, _ = max(alike, key=lambda term: len(term.places))
        uses = sum(len(term.places) for term in alike)
        expected = total * (info.frequency if info.rank else opened.floor)
        if uses >= min_uses and (ratio := log2(uses / expected)) >= _LEAST_LOG_RATIO:
            score = _log_likelihood(uses, expected, total)
            found.append(Keyword(word, uses, round(score, 2), round(ratio, 2), info.zipf))
    return nlargest(n, found, key=lambda keyword: keyword.score)


def _log_likelihood(uses: int, expected: float, total: int) -> float:
    """G² of this word and all others, against a reference so large that its rates are exact."""
    cells = ((uses, expected), (total - uses, total - expected))
    return 2 * sum(seen * log(seen / due) for seen, due in cells if seen)
