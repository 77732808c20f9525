"""Positive PMI, and its randomized SVD (Halko, Martinsson and Tropp, 2011)."""

from collections.abc import Iterable
from concurrent.futures import Executor

import numpy as np

from build_lists.vectors.array_file import ArrayFile, Stored
from build_lists.vectors.neighbours import Block, Doubles
from wordfreq_lite.extras import require
from wordfreq_lite.vectors.arrays import Floats, main_axes

# Both powers are those that Levy, Goldberg and Dagan (2015) recommend.
_CONTEXT_POWER = 0.75
_SINGULAR_POWER = 0.5
#: A first sketch and three power iterations.
ROUNDS = 4
_SPARE_DIMENSIONS = 20
# A strip this wide stays in the processor's cache, which saves a quarter of the time.
_STRIP_COLUMNS = 32


class SparseMatrix:
    """A square matrix on disk, as blocks of rows."""

    def __init__(self, file: ArrayFile, size: int) -> None:
        self._file, self.size, self.cells = file, size, 0
        self._blocks: list[tuple[int, int, list[Stored]]] = []

    def add_positive(self, block: Block, values: Doubles) -> None:
        """Add a block's rows, with those of its cells whose `values` are above 0."""
        kept = np.flatnonzero(values > 0)
        starts = np.searchsorted(block.rows[kept], np.arange(block.start, block.stop + 1))
        arrays = values[kept].astype("f4"), block.columns[kept].astype("i4"), starts.astype("i4")
        self._blocks.append((block.start, block.stop, [self._file.put(a) for a in arrays]))
        self.cells += len(kept)

    def multiply(self, dense: Floats, threads: Executor) -> None:
        """Replace `dense` by its product with this matrix, the same with any number of threads."""
        csr_array = require("scipy.sparse", "vectors").csr_array
        firsts = range(0, dense.shape[1], _STRIP_COLUMNS)
        spans = [slice(first, first + _STRIP_COLUMNS) for first in firsts]
        strips = [dense[:, span].copy() for span in spans]

        def fill(start: int, stop: int, stored: list[Stored]) -> None:
            block = csr_array(tuple(map(self._file.get, stored)), shape=(stop - start, self.size))
            for span, strip in zip(spans, strips, strict=True):
                dense[start:stop, span] = block @ strip

        list(threads.map(fill, *zip(*self._blocks, strict=True)))


def positive_pmi(
    blocks: Iterable[Block], sums: Doubles, file: ArrayFile
) -> tuple[SparseMatrix, SparseMatrix]:
    """The matrix of words by contexts, and its transpose. `sums` are those of the counts' rows."""
    smoothed = sums**_CONTEXT_POWER
    # A word with no neighbours has no cells, so its logarithms are never used.
    with np.errstate(divide="ignore"):
        as_word, as_context = np.log(sums), np.log(smoothed / (smoothed.sum() or 1))
    by_word, by_context = SparseMatrix(file, len(sums)), SparseMatrix(file, len(sums))
    for block in blocks:
        together = np.log(block.weights)
        by_word.add_positive(block, together - as_word[block.rows] - as_context[block.columns])
        by_context.add_positive(block, together - as_word[block.columns] - as_context[block.rows])
    return by_word, by_context


def factor(
    by_word: SparseMatrix,
    by_context: SparseMatrix,
    dimensions: int,
    seed: int,
    rounds: Iterable[int],
    threads: Executor,
) -> Floats:
    """A row for each word, with at most `dimensions`: fewer if the matrix has no more."""
    width = min(dimensions + _SPARE_DIMENSIONS, by_word.size)
    sketch = np.random.default_rng(seed).standard_normal((by_word.size, width), np.float32)
    for number in rounds:
        if number:
            sketch = sketch @ main_axes(sketch, 0, width)
        by_context.multiply(sketch, threads)
        sketch = sketch @ main_axes(sketch, 0, width)
        by_word.multiply(sketch, threads)
    return sketch @ main_axes(sketch, _SINGULAR_POWER, dimensions)
