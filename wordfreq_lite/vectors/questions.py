"""Turning a word, a phrase, a sum of words or a vector into a direction."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, first_unusable_row, unit, unusable
from .matching import Fallback, Match, Matcher

Query = str | NDArray[Any] | Sequence[float]

_OPERATOR = re.compile(r"\s+([-+−])(?:\s+|(?=[^\W\d]|/))")
_STRAY_SIGN = re.compile(r"(?:^[-+−]|\w[+−]|\w-\s)\s*[^\W\d]")


class Question(NamedTuple):
    direction: Floats
    matches: list[Match]


def read_query(query: Query, matcher: Matcher, lang: str, fallback: Fallback) -> Question:
    if not isinstance(query, str):
        vector, dimensions = np.asarray(query, np.float32), matcher.matrix.shape[1]
        if vector.shape != (dimensions,):
            raise ValueError(f"a vector needs {dimensions} numbers, not {vector.shape}")
        if first_unusable_row(vector[np.newaxis]) is not None:
            raise ValueError(unusable("the query"))
        return Question(unit(vector), [])
    parts = [query] if query in matcher.vocabulary.rows else _OPERATOR.split(query)
    for term in parts[::2]:
        if _STRAY_SIGN.search(term) and not matcher.find(term, lang, False):
            raise ValueError(f"{query!r} is unclear; write a sum as in 'king - man + woman'")
    if len(parts) == 1:
        match = matcher.lookup(query, lang, fallback)
        return Question(unit(match.vector), [match])
    matches = [matcher.lookup(term.strip(), lang, fallback) for term in parts[::2]]
    signs = np.array([1, *(1 if sign == "+" else -1 for sign in parts[1::2])], np.float32)
    return Question(unit(signs @ unit(np.stack([match.vector for match in matches]))), matches)
