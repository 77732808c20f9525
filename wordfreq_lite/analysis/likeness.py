"""Comparing words on numeric fields, for matched controls and contrasts."""

from __future__ import annotations

from statistics import pstdev
from typing import TYPE_CHECKING

from wordfreq_lite.analysis.fields import field_names, field_values

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from wordfreq_lite.lists.wordlist import WordList

Point = tuple[float, ...]

FREQUENCY_FIELDS = ("zipf", "frequency", "rank")


def matched_fields(match: str | Iterable[str]) -> tuple[str, ...]:
    """Give the fields that are matched by nearness. Lengths are made equal instead."""
    return tuple(name for name in field_names(match, numbers=True) if name != "length")


def points_of(wordlist: WordList, fields: Sequence[str], words: Sequence[str]) -> dict[str, Point]:
    """Give the values of the words that have all of them, in units of each field's spread.

    Raises ValueError for a field that the list has no data for.
    """
    rows = dict(zip(words, field_values(wordlist, fields, words), strict=True))
    for place, name in enumerate(fields):
        if rows and all(row[place] is None for row in rows.values()):
            raise ValueError(f"the list for {wordlist.language!r} has no data for {name}")
    rows = {word: row for word, row in rows.items() if None not in row}
    spreads = [pstdev(column) or 1.0 for column in zip(*rows.values(), strict=True)]
    return {
        word: tuple(value / spread for value, spread in zip(row, spreads, strict=True))
        for word, row in rows.items()
    }
