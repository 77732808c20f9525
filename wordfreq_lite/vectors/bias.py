"""Measuring an association between sets of words, and taking a direction out of a space."""

import math
from collections.abc import Iterable, Iterator
from itertools import batched, combinations
from typing import NamedTuple

import numpy as np

from .arrays import Doubles, Floats, inverse_lengths
from .matching import UnknownWordError
from .pairs import WordPairs, word_pairs
from .space import Vectors
from .terms import split_label, variant_key

# Cosines of float32 vectors that differ by less than this differ only by rounding.
_ROUNDING = 1e-6
_NUMBERS_AT_ONCE = 1 << 20


class BiasScore(NamedTuple):
    """The result of a word embedding association test."""

    effect_size: float
    """Above 0, `x` leans towards `a` more than `y` does."""
    p_value: float
    """One-sided: the share of the splits of `x` and `y` that lean at least as far that way."""
    difference: float
    """The effect in cosines, before it is divided by the spread among the words."""
    exact: bool
    """Whether every split was tried, and not a sample of them."""


def weat(
    vectors: Vectors,
    x: Iterable[str],
    y: Iterable[str],
    a: Iterable[str],
    b: Iterable[str],
    *,
    permutations: int = 100_000,
    seed: int = 0,
) -> BiasScore:
    """Test whether `vectors` put the words `x` nearer to `a`, and `y` nearer to `b`.

    This is the test of Caliskan and others, 2017.
    The p-value tries every split of `x` and `y` if there are at most `permutations`, and otherwise
    that many, drawn by `seed`. Raises UnknownWordError with all the words that have no vector, and
    ValueError for an empty set or a word that is in both sets of a pair.
    """
    if permutations < 1:
        raise ValueError(f"permutations must be at least 1, not {permutations}")
    sets = [_word_list(words) for words in (x, y, a, b)]
    if not all(sets):
        raise ValueError("each of the four sets needs at least one word")
    rows = _rows(vectors, [word for words in sets for word in words])
    in_x, in_y, in_a, in_b = (list(dict.fromkeys(rows[word] for word in words)) for words in sets)
    for row in sorted(set(in_x) & set(in_y) | set(in_a) & set(in_b)):
        raise ValueError(f"{vectors.words[row]!r} is in both of two sets that are compared")
    targets, first, second = (
        vectors.directions(some).astype(np.float64) for some in (in_x + in_y, in_a, in_b)
    )
    leanings = targets @ (first.mean(axis=0) - second.mean(axis=0))
    size = len(in_x)
    exact = math.comb(len(leanings), size) <= permutations
    if (spread := float(leanings.std(ddof=1))) < _ROUNDING:
        # As after `debias`. Dividing rounding errors by each other could give any effect.
        return BiasScore(0.0, 1.0, 0.0, exact)
    difference = float(leanings[:size].mean() - leanings[size:].mean())
    sums = _all_sums(leanings, size) if exact else _some_sums(leanings, size, permutations, seed)
    least = leanings[:size].sum() - 1e-12
    as_far = sum(int(np.count_nonzero(some >= least)) for some in sums)
    # A sample counts the observed split too, so that its p-value is never 0.
    p_value = (
        as_far / math.comb(len(leanings), size) if exact else (as_far + 1) / (permutations + 1)
    )
    return BiasScore(difference / spread, p_value, difference, exact)


def _all_sums(values: Doubles, size: int) -> Iterator[Doubles]:
    splits = combinations(values.tolist(), size)
    for some in batched(splits, _NUMBERS_AT_ONCE // size + 1, strict=False):
        yield np.sum(some, axis=1)


def _some_sums(values: Doubles, size: int, total: int, seed: int) -> Iterator[Doubles]:
    random, step = np.random.default_rng(seed), _NUMBERS_AT_ONCE // len(values) + 1
    for start in range(0, total, step):
        copies = np.tile(values, (min(step, total - start), 1))
        yield random.permuted(copies, axis=1)[:, :size].sum(axis=1)


def debias(vectors: Vectors, pairs: WordPairs, *, keep: Iterable[str] = ()) -> Vectors:
    """Unit vectors without the direction that `pairs` define (Bolukbasi and others, 2016).

    `pairs` is a file or a list, such as `[("he", "she"), ("man", "woman")]`. The two words of each
    end up differing only along the direction, and equally far from every other word. The words in
    `keep`, such as `aunt`, stay as they are. This hides only the measured part of a bias.

    Raises UnknownWordError with all the words that have no vector, and ValueError for a pair
    whose words have the same vector.
    """
    named, kept = word_pairs(pairs), _word_list(keep)
    rows = _rows(vectors, [*(word for pair in named for word in pair), *kept])
    firsts, seconds = ([rows[pair[side]] for pair in named] for side in (0, 1))
    differences = vectors.directions(firsts) - vectors.directions(seconds)
    for pair, difference in zip(named, differences, strict=True):
        if np.abs(difference).max() < _ROUNDING:
            raise ValueError(f"{pair[0]!r} and {pair[1]!r} have the same vector")
    direction: Floats = np.linalg.svd(differences, full_matrices=False)[2][0]

    matrix = vectors.matrix * vectors.candidates().inverse_lengths[:, np.newaxis]
    leanings = matrix @ direction
    leanings[_with_variants(vectors, rows.values())] = 0
    step = _NUMBERS_AT_ONCE // vectors.dimensions + 1
    for start in range(0, len(matrix), step):
        block = matrix[start : start + step]
        block -= np.outer(leanings[start : start + step], direction)
        inverses = inverse_lengths(block)
        # Of a word that lay along the direction, only rounding errors are left.
        block *= np.where(inverses < 1 / _ROUNDING, inverses, 0)[:, np.newaxis]
    for group in _linked(zip(firsts, seconds, strict=True)):
        matrix[group] = _equalized(matrix[group], direction)
    return Vectors(vectors.words, matrix, lang=vectors.lang, graph=vectors.graph)


def _with_variants(vectors: Vectors, rows: Iterable[int]) -> list[int]:
    """`She` means `she`, so it must not lose the direction either."""

    def key(row: int) -> tuple[str, str]:
        lang, word = split_label(vectors.words[row], vectors.lang)
        return lang, variant_key(word, lang)

    wanted = set(map(key, rows))
    return [row for row in range(len(vectors)) if key(row) in wanted]


def _linked(pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Pairs that share a word, such as him-her and his-her, are equalized together."""
    groups: dict[int, frozenset[int]] = {}
    for pair in pairs:
        joined = frozenset(pair).union(*(groups.get(row, ()) for row in pair))
        groups.update(dict.fromkeys(joined, joined))
    return [sorted(group) for group in set(groups.values())]


def _equalized(words: Floats, direction: Floats) -> Floats:
    leanings, middle = words @ direction, words.mean(axis=0)
    shared = middle - (middle @ direction) * direction
    sides = np.where(leanings > leanings.mean(), 1, -1)
    equalized = shared + np.outer(sides * math.sqrt(max(0, 1 - shared @ shared)), direction)
    return np.asarray(equalized, np.float32)


def _word_list(words: Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def _rows(vectors: Vectors, words: list[str]) -> dict[str, int]:
    rows = {word: vectors.vocabulary.own_row(word) for word in words}
    if unknown := [repr(word) for word, row in rows.items() if row is None]:
        raise UnknownWordError(f"no vector for {', '.join(unknown)}")
    return {word: row for word, row in rows.items() if row is not None}
