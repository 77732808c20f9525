"""What every source says about every word, as matrices with a row for each source."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from build_lists.merging.kinds import kinds_of
from build_lists.merging.source import Source
from build_lists.merging.vocabulary import vocabulary

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Columns = NDArray[np.intp]

# A source has half its weight at this many words. Smaller ones count as if their text were pooled.
_HALF_WEIGHT_SIZE = 50_000
# A word that a source lacks is taken to be at this part of the source's floor, at most.
_GAP = 0.35
# The end of a mere word order is far less sure.
_GAP_IN_AN_ORDER = 10
# Past the reach of the counts, a word order goes on falling with rank at this power.
_TAIL_SLOPE = 1.4


class Evidence:
    """A source gives each word a rate or, where that is 0, a ceiling that the word lies under.

    An infinite ceiling means "I could not have seen this".
    """

    def __init__(self, sources: Sequence[Source], is_trusted: bool) -> None:
        self.sources, self.is_trusted = sources, is_trusted
        self.keys, tables = vocabulary(sources, is_trusted)
        self.column = dict(zip(self.keys, range(len(self.keys)), strict=True))
        self.sizes = np.array([source.tally.total for source in sources], float)
        self.floors = np.array([s.tally.lowest_count for s in sources], float) / self.sizes
        counts = [np.fromiter(map(t.get, self.keys, repeat(0)), float) for t in tables]
        self.rates: Floats = np.array(counts) / self.sizes[:, None]
        self.counted = ~self.rows_where("filtered") & ~self.rows_where("log_scale")
        self._rescale()
        #: From 0 for a source of a few words to 1 for a large one.
        self.standing: Floats = self.sizes / (self.sizes + _HALF_WEIGHT_SIZE)
        self.weights: Floats = np.array([source.weight for source in sources]) * self.standing
        self.kinds = kinds_of(self.keys, (self.weights[:, None] * self.rates).sum(0))
        gaps = np.where(self.counted, _GAP, _GAP_IN_AN_ORDER) * self.floors
        gaps[self.rows_where("filtered")] = np.inf
        self.ceilings: Floats = np.repeat(gaps[:, None], len(self.keys), 1)
        rows = defaultdict(list)
        for row, source in enumerate(sources):
            rows[source.witness].append(row)
        self.rows_by_witness = list(rows.values())

    def rows_where(self, trait: str) -> Flags:
        return np.array([getattr(source, trait) for source in self.sources], bool)

    def columns(self, keys: Iterable[str]) -> Columns:
        return np.array([self.column[key] for key in keys if key in self.column], np.intp)

    def upper_bounds(self) -> Floats:
        return np.where(self.rates > 0, self.rates, self.ceilings)

    def by_witness(self, values: NDArray[np.generic]) -> Floats:
        """Give the highest value among each witness's tables."""
        return np.array([values[rows].max(0) for rows in self.rows_by_witness], float)

    def runner_up(self, values: Floats) -> Floats:
        """Give the second highest of the witnesses' values, or 0 if there is only one witness."""
        second: Floats = np.sort([np.zeros(values.shape[1]), *self.by_witness(values)], 0)[-2]
        return second

    def silence(self, where: Flags) -> None:
        self.rates[where], self.ceilings[where] = 0, np.inf

    def _rescale(self) -> None:
        """Put tables whose totals mean little on the scale of those that count all their text."""
        if not self.counted.any():
            if self.rows_where("log_scale").any():
                raise ValueError("a log-scale source needs a source of real counts beside it")
            return
        weights = np.array([source.weight for source in self.sources])[self.counted]
        reference = np.average(self.rates[self.counted], 0, weights)
        for row in np.flatnonzero(~self.counted).tolist():
            rates = self.rates[row]
            listed, shared = rates > 0, (rates > 0) & (reference > 0)
            if not shared.any():
                rates[:] = 0
                continue
            if self.sources[row].log_scale:
                reach = 10 * self.floors[self.counted].min()
                rates[listed] = _calibrated(rates[listed], rates[shared], reference[shared], reach)
                self.sizes[row] = self.sizes[self.counted].mean()
            else:
                rates *= reference[shared].sum() / rates[shared].sum()
            self.floors[row] = rates[listed].min()


def _calibrated(steps: Floats, shared_steps: Floats, counted: Floats, reach: float) -> Floats:
    """Give each step of a scale the rate that words of the same rank have in real counts."""
    scale, first, ties = np.unique(np.sort(shared_steps), True, return_counts=True)
    rates = np.interp(steps, scale, np.sort(counted)[first + ties // 2])
    ranks = len(steps) - np.searchsorted(np.sort(steps), steps)
    tail = reach * (max(int((rates >= reach).sum()), 1) / ranks) ** _TAIL_SLOPE
    return rounded(np.where(rates >= reach, rates, np.minimum(rates, tail)))


def rounded(values: Floats) -> Floats:
    """`exp`, `log` and powers differ between processors in their last bits, which decide ties."""
    return values.astype(np.float32).astype(float)
