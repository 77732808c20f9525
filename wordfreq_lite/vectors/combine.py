"""Merging sets of vectors into one space, and retrofitting a space to a graph."""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats, Indices, inverse_lengths, main_axes, unit
from .formats.blocks import split_blocks
from .graph import Graph
from .space import Vectors
from .terms import label, spelling, split_label, variant_key, without_sharp_s, zipf_values
from .trimming import Variants

# Means and axes are fitted on the commonest words, whose vectors are the best trained.
_FITTED_WORDS = 100_000
_BLOCK_ROWS = 8192
_SOURCE_POWER = 0.5
_MERGED_POWER = 0.7


class _Source(NamedTuple):
    """One set's vectors, and for each word of the merged space its row here, or -1."""

    matrix: Floats
    rows: Indices


def merge(
    sets: Sequence[Vectors], *, weights: Sequence[float] | None = None, dimensions: int = 300
) -> Vectors:
    """One space of at most `dimensions` with every set's words, commonest first.

    Variants are merged as in `trim`. Each set is centred and its strongest axes are damped; the
    sets are then weighted, put side by side, and reduced by SVD. The result has unit rows.
    `weights` has one number for each set. Raises ValueError for a set that shares no word.
    """
    weights = [1.0] * len(sets) if weights is None else weights
    if not sets or len(weights) != len(sets):
        raise ValueError(
            f"give one weight for each set of vectors, not {len(weights)} for {len(sets)}"
        )
    if not all(0 < weight < math.inf for weight in weights) or dimensions < 1:
        raise ValueError("weights and dimensions must be above 0")
    lang = sets[0].lang
    labelled = any(vectors.vocabulary.labelled or vectors.lang != lang for vectors in sets)
    names: dict[str, str] = {}
    sharp = _sharp_spellings(sets)
    folded = [_fold(vectors, names, sharp) for vectors in sets]
    _check_overlap([own_nodes for own_nodes, _ in folded])
    nodes = _by_frequency(list(names))
    places = {node: place for place, node in enumerate(nodes)}
    sources = []
    for (own_nodes, matrix), weight in zip(folded, weights, strict=True):
        rows = np.full(len(nodes), -1)
        rows[[places[node] for node in own_nodes]] = np.arange(len(own_nodes))
        _rescale(matrix, rows[rows >= 0][:_FITTED_WORDS])
        matrix *= weight / max(weights)
        sources.append(_Source(matrix, rows))
    words = (label(split_label(n, lang)[0], names[n]) if labelled else names[n] for n in nodes)
    return Vectors(words, _reduce(sources, len(nodes), dimensions), lang=lang, graph=sets[0].graph)


def _check_overlap(vocabularies: list[list[str]]) -> None:
    """Only shared words align the sets, so each must be linked to the first, perhaps by others."""
    reached, apart = set(vocabularies[0]), list(range(1, len(vocabularies)))
    while apart:
        linked = next((at for at in apart if not reached.isdisjoint(vocabularies[at])), None)
        if linked is None:
            raise ValueError(
                f"set {apart[0] + 1} shares no word with set 1, so they cannot be aligned; "
                "are their languages the same?"
            )
        reached.update(vocabularies[linked])
        apart.remove(linked)


def _nodes(vectors: Vectors) -> list[tuple[str, str, str]]:
    """Each row's language, word and key."""
    split = map(vectors.vocabulary.split, range(len(vectors)))
    return [(lang, word, variant_key(word, lang)) for lang, word in split]


def _sharp_spellings(sets: Sequence[Vectors]) -> dict[str, str]:
    """`straße` for `strasse`, unless a set has both, as it would `maße` and `masse`."""
    sharp, apart = {}, set()
    for vectors in sets:
        for lang, word in map(vectors.vocabulary.split, range(len(vectors))):
            if "ß" in word:
                plain = without_sharp_s(key := variant_key(word, lang))
                sharp[label(lang, plain)] = key
                if plain in vectors.vocabulary.keys(lang):
                    apart.add(label(lang, plain))
    return {node: key for node, key in sharp.items() if node not in apart}


def _fold(
    vectors: Vectors, names: dict[str, str], sharp: dict[str, str]
) -> tuple[list[str], Floats]:
    """Merge a set's variants, and add how each is spelled to `names`."""
    nodes = []
    for lang, word, key in _nodes(vectors):
        key = sharp.get(label(lang, key), key)
        nodes.append(node := label(lang, key))
        if node not in names:
            names[node] = spelling(key, word, lang)
    variants = Variants()
    for block in split_blocks(nodes, vectors.matrix):
        variants.add(block, ((row, node, node, 0) for row, node in enumerate(block.words)))
    return variants.means()


def _by_frequency(nodes: list[str]) -> list[str]:
    """Sort labels. Those of unlisted words come last, in the order given."""
    keys = defaultdict(list)
    for node in nodes:
        lang, key = split_label(node, "")
        keys[lang].append(key)
    zipfs: dict[str, float] = {}
    for lang, some in keys.items():
        with suppress(LookupError):
            zipfs.update(
                zip((label(lang, key) for key in some), zipf_values(some, lang), strict=True)
            )
    return sorted(nodes, key=lambda node: zipfs.get(node, 0.0), reverse=True)


def _rescale(matrix: Floats, fitted: Indices) -> None:
    """Centre the directions and damp their strongest axes, in place."""
    inverses = inverse_lengths(matrix)
    matrix *= inverses[:, np.newaxis]
    matrix -= matrix[fitted].mean(axis=0, dtype=np.float64)
    matrix[inverses == 0] = 0
    projection = main_axes(matrix[fitted], _SOURCE_POWER, matrix.shape[1])
    kept = projection.shape[1]
    for start in range(0, len(matrix), _BLOCK_ROWS):
        block = matrix[start : start + _BLOCK_ROWS]
        block[:, :kept], block[:, kept:] = unit(block @ projection), 0


def _side_by_side(sources: list[_Source], start: int, stop: int) -> Floats:
    parts = []
    for matrix, rows in sources:
        parts.append(matrix[rows[start:stop]])
        parts[-1][rows[start:stop] < 0] = 0
    return np.hstack(parts)


def _reduce(sources: list[_Source], total: int, dimensions: int) -> Floats:
    power = _MERGED_POWER if len(sources) > 1 else 1.0
    projection = main_axes(_side_by_side(sources, 0, _FITTED_WORDS), power, dimensions)
    merged = np.empty((total, projection.shape[1]), np.float32)
    for start in range(0, total, _BLOCK_ROWS):
        stop = start + _BLOCK_ROWS
        merged[start:stop] = unit(_side_by_side(sources, start, stop) @ projection)
    return merged


def retrofit(
    vectors: Vectors, graph: Graph, *, rounds: int = 5, own_weight: float = 2.5
) -> Vectors:
    """Move each word towards its neighbours, and give vectors to words found only in the graph.

    In each of the `rounds`, a word becomes `own_weight` times its row in `vectors` plus the
    weighted mean of its neighbours, at unit length (after Faruqui and others, 2015). New words come
    last. Unlabelled vectors gain only words of their own language. Raises ValueError if `graph`
    has none of the words.
    """
    if rounds < 1 or not 0 < own_weight < math.inf:
        raise ValueError("rounds and own_weight must be above 0")
    labelled = vectors.vocabulary.labelled
    nodes = [label(lang, key) for lang, _, key in _nodes(vectors)]
    places = list(map(graph.place, nodes))
    known, prefix = set(places) - {None}, "" if labelled else label(vectors.lang, "")
    if not known:
        raise ValueError("the graph has none of the vectors' words; are their languages the same?")
    added = [
        place
        for place, node in enumerate(graph.nodes)
        if place not in known and node.startswith(prefix)
    ]
    places += added
    linked, links = _links(places, graph)

    matrix = np.zeros((len(places), vectors.dimensions), np.float32)
    scales = vectors.candidates().inverse_lengths[:, np.newaxis]
    np.multiply(vectors.matrix, scales, out=matrix[: len(vectors)])
    current = matrix[linked]
    anchors = current * np.float32(own_weight)
    for _ in range(rounds):
        # Neighbours that have no vector yet must not dilute the mean.
        totals = links @ current.any(axis=1).astype(np.float32)
        current = links @ current
        current /= np.where(totals > 0, totals, 1)[:, np.newaxis]
        current += anchors
        current *= inverse_lengths(current)[:, np.newaxis]
    matrix[linked] = current

    reached = np.flatnonzero(matrix[len(vectors) :].any(axis=1))
    total = len(vectors) + len(reached)
    matrix[len(vectors) : total] = matrix[len(vectors) + reached]
    words = [*vectors.words, *(graph.nodes[added[at]].removeprefix(prefix) for at in reached)]
    return Vectors(words, matrix[:total], lang=vectors.lang, graph=graph)


def _links(places: list[int | None], graph: Graph) -> tuple[Indices, Any]:
    """The rows that the graph knows, and the weights between them. Variants share their edges."""
    linked = np.array([row for row, place in enumerate(places) if place is not None])
    chosen = [places[row] for row in linked]
    return linked, graph.adjacency[chosen][:, chosen]
