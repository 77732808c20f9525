"""Counting how often each word stands near each other word, a block of rows at a time."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from build_lists.counting.arrow_words import Integers
from build_lists.vectors.array_file import ArrayFile, Stored

Doubles = NDArray[np.float64]

# A word with a larger share of the text than this is thinned out (Mikolov and others, 2013).
_COMMON_SHARE = 1e-4
# In a small corpus that share is a use or two, and no word can spare any.
_NEVER_THINNED_USES = 100
# Sorting and summing this many takes about 200 MiB.
PAIRS_AT_ONCE = 4_000_000
CELLS_PER_BLOCK = 1_000_000
# So many rows of 320 numbers stay in the processor's cache. 8,192 take twice as long for each.
_ROWS_PER_BLOCK = 2048

# A cell is a row times the number of words, plus a column.
_SUM = np.dtype([("cell", np.int64), ("weight", np.float32)])


class Block(NamedTuple):
    """The cells above 0 in the rows from `start` to `stop`, in order."""

    start: int
    stop: int
    rows: Integers
    columns: Integers
    weights: Doubles


class Neighbours:
    """A symmetric matrix of words by words, kept on disk as sorted runs of sums.

    Two words add 1 if they are `window` words apart, and 1 more for each word that they are closer.
    """

    def __init__(self, file: ArrayFile, counts: Integers, window: int, seed: int) -> None:
        self._file, self._window = file, window
        self._random = np.random.default_rng(seed)
        common = max(_COMMON_SHARE * counts.sum(), _NEVER_THINNED_USES)
        self._chances = np.minimum(np.sqrt(common / counts), 1)
        self.size = len(counts)
        #: The sum of each row, which is that of its column too.
        self.sums = np.zeros(self.size)
        most_cells = np.minimum(2 * window * counts * self._chances, self.size).cumsum()
        starts = np.flatnonzero(np.diff(most_cells // CELLS_PER_BLOCK, prepend=-1))
        spans = pairwise([*starts.tolist(), self.size])
        edges = [edge for start, stop in spans for edge in range(start, stop, _ROWS_PER_BLOCK)]
        self._edges = np.array([*edges, self.size])
        # Each run, and where in it each block starts.
        self._runs: list[tuple[Stored, Integers]] = []

    def __len__(self) -> int:
        """The number of blocks."""
        return len(self._edges) - 1

    def add(self, words: Integers, passages: Integers) -> None:
        """Count a text. Words are neighbours only if their numbers in `passages` are equal."""
        kept = self._random.random(len(words)) < self._chances[words]
        words, passages = words[kept], passages[kept]
        step = PAIRS_AT_ONCE // (2 * self._window)
        for start in range(0, len(words), step):
            span = slice(start, start + step + self._window)
            self._add_run(self._pairs(words[span], passages[span], step))

    def _pairs(self, words: Integers, passages: Integers, firsts: int) -> Integers:
        """Each pair that starts in the `firsts` words, as its cell and distance in one number."""
        found = []
        for distance in range(1, self._window + 1):
            at = np.flatnonzero(passages[distance:][:firsts] == passages[:-distance][:firsts])
            left, right = words[at], words[at + distance]
            for cells in (left * self.size + right, right * self.size + left):
                found.append(cells * self._window + (distance - 1))
        return np.concatenate(found)

    def _add_run(self, pairs: Integers) -> None:
        if not len(pairs):
            return
        pairs.sort()
        cells, gaps = np.divmod(pairs, self._window)
        run = _summed(cells, self._window - gaps)
        self.sums += np.bincount(run["cell"] // self.size, run["weight"], self.size)
        starts = np.searchsorted(run["cell"], self._edges * self.size)
        self._runs.append((self._file.put(run), starts))

    def blocks(self) -> Iterator[Block]:
        for number, (start, stop) in enumerate(pairwise(self._edges.tolist())):
            held, length = [np.empty(0, _SUM)], 0
            for run, starts in self._runs:
                held.append(self._file.get(run.part(*starts[number : number + 2].tolist())))
                if (length := length + len(held[-1])) > PAIRS_AT_ONCE:
                    held, length = [_merged(held)], 0
            sums = _merged(held)
            rows, columns = np.divmod(sums["cell"], self.size)
            yield Block(start, stop, rows, columns, sums["weight"].astype(np.float64))


def _merged(runs: list[NDArray[Any]]) -> NDArray[Any]:
    cells, weights = (np.concatenate([run[name] for run in runs]) for name in ("cell", "weight"))
    # The stable sort is a merge sort, which gains from the runs being in order.
    order = np.argsort(cells, kind="stable")
    return _summed(cells[order], weights[order])


def _summed(cells: Integers, weights: NDArray[Any]) -> NDArray[Any]:
    starts = np.flatnonzero(np.diff(cells, prepend=-1))
    sums = np.empty(len(starts), _SUM)
    sums["cell"], sums["weight"] = cells[starts], np.add.reduceat(weights, starts, dtype=np.float64)
    return sums
