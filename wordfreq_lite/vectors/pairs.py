"""Pairs of words that a user gives, in a file or in Python."""

import os
from collections.abc import Iterable, Mapping, Sequence

from .edges import read_edges
from .streams import StrPath

WordPairs = StrPath | Mapping[str, str] | Iterable[Sequence[str]]


def word_pairs(pairs: WordPairs) -> list[tuple[str, str]]:
    """Each distinct pair of an edge list, a dict or a list."""
    if isinstance(pairs, str | os.PathLike):
        pairs = [edge[:2] for edge in read_edges(pairs)]
    found: dict[tuple[str, str], None] = {}
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        if isinstance(pair, str) or len(pair) != 2:
            raise ValueError(f"a pair is two words, as in ('he', 'she'), not {pair!r}")
        found[pair[0], pair[1]] = None
    if not found:
        raise ValueError("there are no pairs of words")
    return list(found)
