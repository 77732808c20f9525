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


class SparseMatrix:
    """A square matrix on disk, as blocks of rows.

    A block is stored by column. A product then reads the large dense matrix in order, and jumps
    about only in the block's own rows, which fit in the cache. That is two to three times as fast.
    """

    def __init__(self, file: ArrayFile, size: int) -> None:
        self._file, self.size, self.cells = file, size, 0
        self._blocks: list[tuple[int, int, list[Stored]]] = []
        self._csc_array = require("scipy.sparse", "vectors").csc_array

    def add_positive(self, block: Block, values: Doubles) -> None:
        """Add a block's rows, with those of its cells whose `values` are above 0."""
        kept = np.flatnonzero(values > 0)
        places = np.array([block.rows[kept] - block.start, block.columns[kept]], np.int32)
        shape = block.stop - block.start, self.size
        matrix = self._csc_array((values[kept].astype(np.float32), tuple(places)), shape)
        stored = list(map(self._file.put, (matrix.data, matrix.indices, matrix.indptr)))
        self._blocks.append((block.start, block.stop, stored))
        self.cells += len(kept)

    def times(self, dense: Floats, threads: Executor) -> Floats:
        """The product, which is the same with any number of threads."""
        product = np.empty_like(dense)

        def fill(start: int, stop: int, stored: list[Stored]) -> None:
            block = self._csc_array(tuple(map(self._file.get, stored)), (stop - start, self.size))
            product[start:stop] = block @ dense

        list(threads.map(fill, *zip(*self._blocks, strict=True)))
        return product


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
        sketch = by_context.times(sketch, threads)
        sketch = sketch @ main_axes(sketch, 0, width)
        sketch = by_word.times(sketch, threads)
    vectors: Floats = sketch @ main_axes(sketch, _SINGULAR_POWER, dimensions)
    return vectors
