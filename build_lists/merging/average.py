"""One frequency for each word, from the sources that have a say on it."""

import numpy as np

from build_lists.merging.evidence import Evidence, Flags, Floats, rounded
from build_lists.merging.kinds import OVERLAPPING, Kind

# These were chosen on reaction times and running text: see docs/method.md.
# A source has half its weight for a word that it would be expected to hold this many times.
HALF_WEIGHT_COUNT = 0.15
# Conversation tells best which rare words people know, but is full of `I`, `you` and `yeah`.
# Between these frequencies, its weight falls to this part.
TALK_FROM, TALK_TO, TALK_KEPT = 3e-5, 3e-4, 0.12
_TALK = ("subtitles", "speech", "social")
_TINY = 1e-30


def average(evidence: Evidence, weights: Floats) -> Floats:
    """Give each key's power mean, with the sources weighted as given.

    Its exponent is 1 over the number of witnesses. So one of two cannot veto a word, and one
    of six cannot push it through.
    """
    seen, values = evidence.rates > 0, evidence.upper_bounds()
    # A ceiling counts only where it is below what the others saw.
    has_say = seen | (values < _geometric_mean(evidence.rates, weights[:, None] * seen))
    has_say &= weights[:, None] > 0
    values[~has_say] = 0
    if np.count_nonzero(weights) == 1:
        return values.max(0)
    shares = _shared(evidence, weights[:, None] * has_say)
    rough = _geometric_mean(values, shares)
    expected = rough * evidence.sizes[:, None]
    sureness = has_say * expected / (expected + HALF_WEIGHT_COUNT)
    shares *= sureness
    is_talk = [source.domain in _TALK for source in evidence.sources]
    level = np.log(rough + _TINY)
    shares[is_talk] *= np.interp(level, np.log([TALK_FROM, TALK_TO]), (1, TALK_KEPT))
    shares /= np.maximum(shares.sum(0), _TINY)
    witnesses = np.maximum(evidence.by_witness(sureness * evidence.standing[:, None]).sum(0), 1)
    means = rounded((shares * values ** (1 / witnesses)).sum(0) ** witnesses)

    frequencies = means * _shrinkage(means, (shares * values).sum(0), evidence.kinds == Kind.WORD)
    is_token = ~np.isin(evidence.kinds, OVERLAPPING)
    covered = (
        evidence.rates[:, is_token].sum(1) * evidence.standing / evidence.standing.max()
    ).max()
    frequencies *= min(covered, 1) / max(frequencies[is_token].sum(), _TINY)
    said = np.where(has_say, evidence.rates, np.nan)
    within: Floats = np.clip(rounded(frequencies), np.fmin.reduce(said), np.fmax.reduce(said))
    return np.nan_to_num(within)


def _shared(evidence: Evidence, weights: Floats) -> Floats:
    """Tables of one corpus divide its weight among those that have a say on the word."""
    for rows in evidence.rows_by_witness:
        if len(rows) > 1:
            weights[rows] *= weights[rows].max(0) / np.maximum(weights[rows].sum(0), _TINY)
    return weights


def _shrinkage(means: Floats, pooled: Floats, is_word: Flags) -> Floats:
    """Give the factors that bring each band of ranks up to its share of the pooled text.

    The means favour words that every kind of text uses, but they shrink rare words most.
    """
    is_word = is_word & (means > 0)
    if not is_word.any():
        return np.ones(len(means))
    ordered = np.sort(means[is_word])
    _, starts, sizes = np.unique(np.ceil(np.log10(ordered) + 1e-6), True, return_counts=True)
    sums = np.add.reduceat(ordered, starts)
    factors = np.add.reduceat(np.sort(pooled[is_word]), starts) / sums
    return np.asarray(np.interp(np.log(means + _TINY), np.log(sums / sizes), factors.clip(0.5, 2)))


def _geometric_mean(values: Floats, weights: Floats) -> Floats:
    total = weights.sum(0)
    logs = (weights * np.log(np.maximum(values, _TINY))).sum(0) / np.maximum(total, _TINY)
    return rounded(np.exp(logs) * (total > 0))
