"""How hard an English text is, from its words' frequency and its sentences' length."""

from bisect import bisect_left
from itertools import pairwise
from math import log
from statistics import fmean

from wordfreq_lite.analysis.sentences import sentence_ends
from wordfreq_lite.analysis.vocabulary import Reading

CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
# From `python benchmarks/difficulty.py DATA`: a constant, and a weight for each of `features`.
WEIGHTS = (28.569, -5.687, 1.268)

# A long text has more distinct rare words, so it is judged in passages of this many tokens.
_PASSAGE = 180
_MOST_PASSAGES = 1000
# The floor of a small list, so that either size of list gives the same result.
_LEAST_ZIPF = 3.0
# Every reader knows the commoner words equally well.
_MOST_ZIPF = 5.5
# Anything longer lacks its punctuation.
_LONGEST_SENTENCE = 60


def features(reading: Reading) -> tuple[float, float] | None:
    """Give the mean Zipf value of a passage's distinct words, and the log of sentence length."""
    # Names count here: they make a text harder too.
    terms = {
        form: (term.key, min(max(term.zipf, _LEAST_ZIPF), _MOST_ZIPF))
        for term in reading.terms
        if term.kind != "number"
        for form in term.forms
    }
    tokens = len(reading.order)
    if not terms:
        return None
    passages = max(1, round(tokens / _PASSAGE))
    edges = list(pairwise(tokens * at // passages for at in range(passages + 1)))
    zipfs = [
        zipf
        for start, end in edges[:: 1 + passages // _MOST_PASSAGES]
        for _, zipf in {terms[form] for form in reading.order[start:end] if form in terms}
    ]
    firsts = [0, *(bisect_left(reading.starts, end) for end in sentence_ends(reading.text))]
    lengths = [min(b - a, _LONGEST_SENTENCE) for a, b in pairwise(firsts) if b > a]
    return (fmean(zipfs), log(fmean(lengths))) if zipfs else None


def difficulty(reading: Reading) -> float | None:
    """Give about 1 for a text of level A1 and 6 for C2, or None unless it has English words."""
    found = features(reading) if reading.wordlist.language == "en" else None
    if found is None:
        return None
    return round(sum(w * x for w, x in zip(WEIGHTS, (1, *found), strict=True)), 2)


def cefr_level(difficulty: float | None) -> str | None:
    if difficulty is None:
        return None
    return CEFR_LEVELS[min(max(round(difficulty), 1), len(CEFR_LEVELS)) - 1]
