"""Array types, and the arithmetic that the whole package shares."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_BLOCK_ROWS = 8192


def inverse_lengths(matrix: Floats) -> Floats:
    """One over each row's length, without copying the matrix. A row of zeros gets 0."""
    lengths: Floats = np.sqrt(np.einsum("...i,...i->...", matrix, matrix))
    inverses: Floats = np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths != 0)
    return inverses


def unit(matrix: Floats) -> Floats:
    """Scale a vector, or each row of a matrix, to length 1. Zeros stay zeros."""
    if matrix.ndim == 1:
        return matrix / np.float32(math.sqrt(matrix.dot(matrix)) or 1)
    return matrix * inverse_lengths(matrix)[..., np.newaxis]


def main_axes(sample: Floats, power: float, dimensions: int) -> Floats:
    """The map onto a sample's main axes that raises its singular values to `power`."""
    gram = np.zeros((sample.shape[1],) * 2)
    for start in range(0, len(sample), _BLOCK_ROWS):
        block = sample[start : start + _BLOCK_ROWS]
        gram += block.T @ block
    squares, axes = np.linalg.eigh(gram)
    if squares[-1] <= 0:
        raise ValueError("the vectors of a set all point the same way")
    # Axes that hold only rounding error must not be amplified.
    kept = np.flatnonzero(squares > squares[-1] * 1e-6)[::-1][:dimensions]
    projection: Floats = (axes[:, kept] * squares[kept] ** ((power - 1) / 2)).astype(np.float32)
    return projection


def first_unusable_row(matrix: Floats) -> int | None:
    """The first row that holds NaN or infinity, or whose length overflows."""
    usable = np.isfinite(np.einsum("ij,ij->i", matrix, matrix))
    return None if usable.all() else int(usable.argmin())


def unusable(word: str) -> str:
    """What to say about such a row."""
    return f"the vector of {word!r} holds NaN, infinity or a number too large to use"
