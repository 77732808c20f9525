"""Rotating one space onto another, and finding the words that still differ."""

from typing import NamedTuple

import numpy as np

from wordfreq_lite.extras import require

from .arrays import Floats, Indices, unit
from .pairs import WordPairs, word_pairs
from .space import Vectors

# Vector files list their commonest words first, and those have the best vectors.
_MOST_SHARED_WORDS = 50_000
_BLOCK_ROWS = 8192
_ABOUT_AS_COMMON = 501


class Shift(NamedTuple):
    """A word that is used differently in two corpora."""

    word: str
    distance: float
    """One minus the cosine of its two vectors, once the spaces are aligned."""
    usual: float
    """The median distance of the words that are about as common."""
    neighbours_a: list[str]
    neighbours_b: list[str]


def align(source: Vectors, target: Vectors, pairs: WordPairs | None = None) -> Vectors:
    """`source`, rotated into the space of `target` by orthogonal Procrustes.

    The rotation brings the words that both have as close as it can, or else the `pairs` of a source
    word and its translation: a file, a dict or a list. Pairs with an unknown word are left out.
    Raises ValueError if too few are left to fix a rotation, which takes one for each dimension.
    """
    rows = _shared_rows(source, target) if pairs is None else _paired_rows(source, target, pairs)
    rotation = _rotation(source, target, rows, "shared words" if pairs is None else "known pairs")
    return Vectors(source.words, source.matrix @ rotation, lang=source.lang, graph=source.graph)


def shift(
    a: Vectors, b: Vectors, n: int = 20, *, common: int = 5000, neighbours: int = 5
) -> list[Shift]:
    """The `n` words whose meaning differs most between `a` and `b`, with `neighbours` in each.

    Only the `common` words that come earliest in both sets are compared, as a rare word's vector
    is mostly chance. They are ranked by how far their distance exceeds the usual one. Raises
    ValueError as `align` does, or for a count out of range.
    """
    if min(n, neighbours) < 0 or common < 1:
        raise ValueError("common must be at least 1, and n and neighbours at least 0")
    rows = _shared_rows(a, b)
    rotation = _rotation(a, b, rows, "shared words")
    rows = rows[:common]
    moved = unit(a.directions(rows[:, 0]) @ rotation)
    distances = np.maximum(1 - np.einsum("ij,ij->i", moved, b.directions(rows[:, 1])), 0)
    # Between halves of a dictionary, the median rises from 0.35 to 0.55 over 5,000 words.
    usual = require("scipy.ndimage", "vectors").median_filter(
        distances, min(_ABOUT_AS_COMMON, len(rows))
    )
    order = np.argsort(usual - distances, kind="stable")[:n]
    return [
        Shift(a.words[rows[at, 0]], float(distances[at]), float(usual[at]), near_a, near_b)
        for at, near_a, near_b in zip(
            order,
            _neighbours(a, rows[order, 0], neighbours),
            _neighbours(b, rows[order, 1], neighbours),
            strict=True,
        )
    ]


def _neighbours(vectors: Vectors, rows: Indices, n: int) -> list[list[str]]:
    rankings = vectors.nearest([vectors.words[row] for row in rows], n)
    return [[word for word, _ in ranking] for ranking in rankings]


def _shared_rows(source: Vectors, target: Vectors) -> Indices:
    """Each shared word's row in both, starting with the words that come early in both."""
    # A variant stands in for a word only if nothing else has claimed its row.
    found: dict[int, int] = {}
    for find in (target.vocabulary.written_row, target.vocabulary.own_row):
        claimed = set(found.values())
        for row, word in enumerate(source.words):
            if len(found) == _MOST_SHARED_WORDS:
                break
            if row not in claimed and (other := find(word, target.lang)) is not None:
                found.setdefault(other, row)
    rows = np.array([(row, other) for other, row in found.items()], np.intp).reshape(-1, 2)
    # Some files pad themselves with rows of zeros, which point nowhere.
    for side, vectors in enumerate((source, target)):
        rows = rows[vectors.candidates().inverse_lengths[rows[:, side]] > 0]
    return rows[np.argsort(rows.max(axis=1), kind="stable")]


def _paired_rows(source: Vectors, target: Vectors, pairs: WordPairs) -> Indices:
    rows = (
        (source.vocabulary.own_row(first), target.vocabulary.own_row(second))
        for first, second in word_pairs(pairs)
    )
    known = dict.fromkeys(pair for pair in rows if None not in pair)
    return np.array(list(known), np.intp).reshape(-1, 2)


def _rotation(source: Vectors, target: Vectors, rows: Indices, kind: str) -> Floats:
    if len(rows) < (needed := min(source.dimensions, target.dimensions, len(source))):
        advice = (
            "give pairs of translations"
            if kind == "shared words"
            else "put the source's word first"
        )
        raise ValueError(
            f"aligning these vectors takes at least {needed} {kind}, and there are {len(rows)}; "
            f"{advice}, or use fewer dimensions"
        )
    products = np.zeros((source.dimensions, target.dimensions))
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = rows[start : start + _BLOCK_ROWS]
        products += source.directions(block[:, 0]).T @ target.directions(block[:, 1])
    left, _, right = np.linalg.svd(products, full_matrices=False)
    return np.asarray(left @ right, np.float32)
