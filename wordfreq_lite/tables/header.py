"""Finding a table's header, and the column of words in it, below any title."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple
from unicodedata import normalize

# How many rows are read to find the header.
TOP_ROWS = 100
DEFAULT_COLUMN = "word"
_ADDED = ("zipf", "rank", "status")
_MOST_TITLE_ROWS = 20
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s*")

Row = Sequence[str]


class Header(NamedTuple):
    """The header's row and the column of words, both counted from 0, and the columns' names."""

    row: int
    column: int
    names: Row

    def added_names(self) -> list[str]:
        """Name the new columns. A table's own `rank` or `status` is never overwritten."""
        taken = set(map(_plain, self.names))
        column = re.sub(r"\W+", "_", self.names[self.column].strip())
        endings = (("", f"_{column}")[n] if n < 2 else f"_{column}_{n}" for n in count())
        choices = ([name + ending for name in _ADDED] for ending in endings)
        return next(names for names in choices if taken.isdisjoint(map(_plain, names)))


def extent(row: Row) -> int:
    """Count a row's cells up to the last that holds anything."""
    return next((end for end in range(len(row), 0, -1) if row[end - 1].strip()), 0)


def find_header(rows: Sequence[Row], column: str, header_row: int | None) -> Header | None:
    """Find the header that names `column`, in any letter case. `header_row` counts from 1."""
    for index in _possible_headers(rows) if header_row is None else [header_row - 1]:
        if header_row is None and _places(rows[index], column):
            index = _below_title(rows, index, column)
        names = rows[index] if 0 <= index < len(rows) else ()
        found = _places(names, column)
        if not found:
            continue
        # `word` is also a common value, beside `nonword`. Such a row is no header.
        repeats = sum(
            row[found[0] : found[0] + 1] == names[found[0] : found[0] + 1] for row in rows
        )
        if header_row is None and repeats > 2 and any(map(extent, rows[:index])):
            continue
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are named {column!r}; rename all but one")
        return Header(index, found[0], names)
    return None


def _places(names: Row, column: str) -> list[int]:
    exact = [at for at, name in enumerate(names) if name.strip() == column.strip()]
    return exact or [at for at, name in enumerate(names) if _plain(name) == _plain(column)]


def _below_title(rows: Sequence[Row], index: int, column: str) -> int:
    """Go from a title, or a row that groups columns, to the fuller row of labels below it."""
    below = [at for at in range(index + 1, len(rows)) if _filled(rows[at]) > 1]
    if not below or below[0] > _MOST_TITLE_ROWS or has_number(labels := rows[below[0]]):
        return index
    heads_data = any(_places(rows[at], column) or has_number(rows[at]) for at in below[:2])
    # A true header may leave its first column unnamed, as pandas and R do.
    is_title = heads_data and _filled(labels[1:]) > _filled(rows[index][1:])
    return _below_title(rows, below[0], column) if is_title else index


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _possible_headers(rows: Sequence[Row]) -> Iterator[int]:
    """A header is wider than the titles above it, or is all labels after a gap or over numbers."""
    widest = 0
    for index, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        if not extent(row):
            continue
        stands_out = index and (
            not extent(rows[index - 1]) or any(map(has_number, rows[index + 1 : index + 2]))
        )
        if extent(row) > widest or (stands_out and not has_number(row)):
            yield index
        if not row[0].startswith("#"):
            widest = max(widest, extent(row))


def column_names(rows: Sequence[Row], header_row: int | None) -> str:
    """List the names in the likeliest header, for a message."""
    candidates = rows[header_row - 1 : header_row] if header_row else rows[:_MOST_TITLE_ROWS]
    names = max(candidates, key=lambda row: _filled(row[1:]) + bool(extent(row)), default=())
    return ", ".join(repr(name.strip()[:40]) for name in names[:200] if name.strip()) or "none"


def has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _plain(name: str) -> str:
    return " ".join(normalize("NFKC", name).replace("İ", "i").casefold().replace("ı", "i").split())
