"""The words that a text uses more than the language at large does, or than another text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from heapq import nlargest
from math import isclose, log, log2
from typing import TYPE_CHECKING, NamedTuple

from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS
from wordfreq_lite.analysis.vocabulary import Reading, Term, is_possessive
from wordfreq_lite.arguments import check_count, check_text
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

# From a word's key, its uses and the text's size to its G² and log ratio.
Measure = Callable[[str, int, int], tuple[float, float]]

# In a long text, a few percent more of "the" is highly significant and says nothing.
_LEAST_LOG_RATIO = 1
# The usual stand-in for no uses, which keeps the log ratio finite.
_NO_USES = 0.5
# Where small and large lists are cut. A list that ends elsewhere ran out of text.
_USUAL_FLOORS = (1e-6, 1e-8)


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
    reference: str | None = None,
    wordlist: Choice = "best",
) -> list[Keyword]:
    """Give the `n` words most typical of `text`, by log-likelihood.

    The text is compared with the list that `lang` and `wordlist` choose or, if it is given, with
    the text `reference`. Words with fewer than `min_uses` uses are left out, and so are names
    with `names=False`. Raises LookupError if there is no such list, and ValueError if the
    reference has no words, or if names cannot be told from nouns.
    """
    opened = open_list(lang, wordlist)
    check_count("n", n)
    check_count("min_uses", min_uses)
    if not names and opened.language in CAPITALIZES_NOUNS and not opened.knows("name"):
        raise ValueError(f"names cannot be left out: in {opened.language!r}, nouns look like them")
    terms = _terms(text, opened)
    total = sum(term.uses for term in terms)
    measure = _against_list(opened) if reference is None else _against_text(reference, opened)
    # The list has one frequency for `rose` and `Rose`, so their uses are added.
    by_key: dict[str, list[Term]] = {}
    for term in terms:
        if term.kind == "word" or (names and term.kind == "name"):
            by_key.setdefault(term.key, []).append(term)
    found = []
    for key, alike in by_key.items():
        if (uses := sum(term.uses for term in alike)) >= min_uses:
            score, ratio = measure(key, uses, total)
            if ratio >= _LEAST_LOG_RATIO:
                usual = max(alike, key=lambda term: term.uses)
                found.append(
                    Keyword(usual.word, uses, round(score, 2), round(ratio, 2), usual.zipf)
                )
    return nlargest(n, found, key=lambda keyword: keyword.score)


def _terms(text: str, wordlist: WordList) -> list[Term]:
    # Keywords are often rare, and our own Chinese list would cut those into single characters.
    return Reading(text, wordlist, external_wordlist=True).terms


def _against_text(reference: str, wordlist: WordList) -> Measure:
    check_text("reference", reference)
    counts: Counter[str] = Counter()
    for term in _terms(reference, wordlist):
        counts[term.key] += term.uses
    if not (size := counts.total()):
        raise ValueError("the reference text has no words")
    return lambda key, uses, total: _two_samples(uses, total, counts[key], size)


def _against_list(wordlist: WordList) -> Measure:
    size = _corpus_size(wordlist)
    # An unlisted word has the most that it can have, so that its score is never overstated.
    unlisted = max(0, round(wordlist.floor * size) - 1) / size if size else wordlist.floor

    def measure(key: str, uses: int, total: int) -> tuple[float, float]:
        share = wordlist.listed_frequency(key)
        # The text's `Alice's` was counted as `Alice`.
        if is_possessive(wordlist, f"{key}'s"):
            share += wordlist.listed_frequency(f"{key}'s")
        if size:
            return _two_samples(uses, total, min(size, round((share or unlisted) * size)), size)
        expected = total * min(share or unlisted, 1.0)
        cells = (uses, expected), (total - uses, total - expected)
        return _log_likelihood(*cells), log2(uses / expected)

    return measure


def _corpus_size(wordlist: WordList) -> int | None:
    """Give the running words behind a user's own list, or None if its rates count as exact."""
    if "tokens" in wordlist.header:
        tokens: int | None = wordlist.header["tokens"]
        return tokens
    is_cut = any(isclose(wordlist.floor, usual, rel_tol=0.03) for usual in _USUAL_FLOORS)
    # Its rarest word was seen at least once. Only merged lists come with a licence.
    return None if is_cut or wordlist.header["licence"] else round(1 / wordlist.floor)


def _two_samples(uses: int, total: int, other: int, size: int) -> tuple[float, float]:
    """Compare `uses` in `total` tokens with `other` uses in `size` tokens."""
    share = (uses + other) / (total + size)
    score = _log_likelihood(
        (uses, total * share),
        (other, size * share),
        (total - uses, total * (1 - share)),
        (size - other, size * (1 - share)),
    )
    return score, log2(uses * size / (total * (other or _NO_USES)))


def _log_likelihood(*cells: tuple[float, float]) -> float:
    """G² of cells that each hold what was seen and what was due."""
    return 2 * sum(seen * log(seen / due) for seen, due in cells if seen and due)
