"""Pairs of a rare and a common word that are otherwise alike."""

from __future__ import annotations

from collections import defaultdict
from math import dist
from operator import add, sub
from random import Random
from typing import TYPE_CHECKING, Any, Unpack

from wordfreq_lite.analysis.fields import field_names
from wordfreq_lite.analysis.filters import (
    FilterOptions,
    Filters,
    select,
    shuffled,
    stimulus_filters,
)
from wordfreq_lite.analysis.likeness import FREQUENCY_FIELDS, Point, matched_fields, points_of
from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS, is_capitalized
from wordfreq_lite.arguments import check_count, check_number
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lookups import bin_values

if TYPE_CHECKING:
    from collections.abc import Iterable

    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

# The most that the words of a pair may differ on a field, in standard deviations of that field.
CALIPER = 0.1
# Measuring a word takes time, so only this many of each condition are tried at first.
_FIRST_TRIED = 600
_TRIED_PER_PAIR = 4


def contrast_words(
    lang: str,
    n: int,
    *,
    low: tuple[float, float],
    high: tuple[float, float],
    match: str | Iterable[str] = ("length",),
    seed: int = 0,
    wordlist: Choice = "best",
    **filters: Unpack[FilterOptions],
) -> list[tuple[str, str]]:
    """Give `n` pairs of a low- and a high-frequency word. No word is used twice.

    `low` and `high` are each a least and a greatest Zipf value. `match` names numeric fields of
    `describe`. A pair is equal in `length`, and within a tenth of a standard deviation on any
    other. The same arguments, `seed` and list give the same pairs.

    `filters` are those of `find_words`. By default, as far as the list can tell, the words are in
    the dictionary, and are neither names nor offensive.
    `lang` and `wordlist` choose the list, as in `zipf_frequency`.

    Raises ValueError if the ranges overlap, a field cannot be matched, or there are too few pairs.
    """
    opened = open_list(lang, wordlist)
    check_count("n", n)
    check_count("seed", seed)
    low, high = _zipf_range("low", low), _zipf_range("high", high)
    if low[1] > high[0]:
        raise ValueError(f"low must end where high begins or below it, not at {low[1]}")
    names = field_names(match, numbers=True)
    if contrasted := [name for name in names if name in FREQUENCY_FIELDS]:
        raise ValueError(f"the pairs differ in frequency, so cannot be matched on {contrasted[0]}")
    # German nouns have capitals. Elsewhere a capital would set a stimulus apart.
    capitals = opened.language in CAPITALIZES_NOUNS or filters.get("names", False)
    chosen = stimulus_filters(opened, {"capitals": capitals, **filters})
    source = Random(int(seed))
    rare, common = (shuffled(pool, source) for pool in _pools(opened, chosen, low, high))

    tried = _FIRST_TRIED + _TRIED_PER_PAIR * n
    while True:
        points = points_of(opened, matched_fields(names), rare[:tried] + common[:tried])
        pairs = _pair(rare[:tried], common[:tried], points, n, "length" in names)
        if len(pairs) == n:
            return pairs
        if tried >= max(len(rare), len(common)):
            raise ValueError(
                f"only {len(pairs)} pairs can be made from {len(rare)} low and {len(common)} high "
                "words; widen the ranges, or match on fewer fields"
            )
        tried *= 4


def _zipf_range(name: str, bounds: Any) -> tuple[float, float]:
    if not isinstance(bounds, tuple | list) or len(bounds) != 2:
        raise TypeError(f"{name} must be a least and a greatest Zipf value, such as (2.5, 3.5)")
    for bound in bounds:
        check_number(name, bound)
    if bounds[0] > bounds[1]:
        raise ValueError(f"{name} starts at {bounds[0]}, which is above its end, {bounds[1]}")
    return bounds[0], bounds[1]


def _pools(
    wordlist: WordList, filters: Filters, low: tuple[float, float], high: tuple[float, float]
) -> tuple[list[str], list[str]]:
    values = bin_values(wordlist)
    rare, common = [], []
    for _, bin, word, _ in select(wordlist, filters.within(low[0], high[1])):
        if is_capitalized(word[1:]):
            continue
        if values[bin][0] <= low[1]:
            rare.append(word)
        elif values[bin][0] >= high[0]:
            common.append(word)
    return rare, common


def _pair(
    rare: list[str], common: list[str], points: dict[str, Point], n: int, by_length: bool
) -> list[tuple[str, str]]:
    def kind(word: str) -> tuple[int, bool]:
        return len(word) * by_length, is_capitalized(word)

    unused = defaultdict(list)
    for word in filter(points.__contains__, rare):
        unused[kind(word)].append(word)
    pairs: list[tuple[str, str]] = []
    # How far the common words so far lie above their partners. The next partner makes up for it.
    owed = tuple(0.0 for _ in next(iter(points.values()), ()))
    for word in filter(points.__contains__, common):
        if len(pairs) == n:
            break
        point, others = points[word], unused[kind(word)]
        near = (
            [other for other in others if _is_near(point, points[other])] if point else others[:1]
        )
        if near:
            aim = tuple(map(add, point, owed, strict=True))
            partner = min(near, key=lambda other: round(dist(aim, points[other]), 9))
            others.remove(partner)
            owed = tuple(map(sub, aim, points[partner], strict=True))
            pairs.append((partner, word))
    return pairs


def _is_near(point: Point, other: Point) -> bool:
    return abs(point[0] - other[0]) <= CALIPER and (
        max(map(abs, map(sub, point, other, strict=True))) <= CALIPER
    )
