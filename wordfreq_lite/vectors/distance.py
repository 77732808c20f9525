"""The word mover's distance (Kusner, Sun, Kolkin and Weinberger, 2015)."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

import wordfreq_lite
from wordfreq_lite.extras import require

from .arrays import Doubles, unit
from .matching import Matcher, UnknownWordError

Text = str | Iterable[str]

# Two texts of 5,000 distinct words each. The solver needs about 40 bytes for each pair.
MAX_WORD_PAIRS = 25_000_000
# POT's default of 100,000 steps stops short of the answer on long texts.
_SOLVER_STEPS = 1 << 40


class Bag(NamedTuple):
    """A text's known words, as unit vectors, and the share of the text that each has."""

    directions: Doubles
    shares: Doubles


def bag_of_words(text: Text, matcher: Matcher, lang: str) -> Bag:
    counts = Counter(wordfreq_lite.tokenize(text, lang) if isinstance(text, str) else text)
    known = [match for word in counts if (match := matcher.find(word, lang, False))]
    if not known:
        start = " ".join(list(counts)[:8])
        raise UnknownWordError(f"no word of the text {start!r} has a vector in {lang!r}")
    uses = np.array([counts[match.word] for match in known], np.float64)
    directions = unit(np.array([match.vector for match in known]))
    return Bag(directions.astype(np.float64), uses / uses.sum())


def movers_distance(a: Bag, b: Bag) -> float:
    """The least mean distance that the words of `a` must travel to become those of `b`."""
    if a.directions.shape[1] != b.directions.shape[1]:
        raise ValueError("the two sets of vectors differ in their dimensions; align them first")
    if len(a.shares) * len(b.shares) > MAX_WORD_PAIRS:
        raise ValueError(
            f"texts of {len(a.shares):,} and {len(b.shares):,} distinct words make over "
            f"{MAX_WORD_PAIRS:,} pairs; compare shorter parts of them"
        )
    transport = require("ot", "vectors")
    costs = transport.dist(a.directions, b.directions, metric="euclidean")
    return float(transport.emd2(a.shares, b.shares, costs, numItermax=_SOLVER_STEPS))
