"""Reading edges from edge lists and from ConceptNet's assertions file."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain

from wordfreq_lite.tables.numerals import parse_number

from .streams import Line, StrPath, numbered_lines, reading
from .tables import find_column, is_heading, table_rows, word_columns
from .terms import is_label

Edge = tuple[str, str, float]

_WEIGHT_HEADINGS = {"weight", "score", "strength", "count"}
_RELATION_HEADINGS = {"relation", "rel", "predicate"}


def read_edges(path: StrPath) -> Iterator[Edge]:
    with reading(path) as stream:
        lines = numbered_lines(stream)
        for first in lines:
            read = _assertions if first[1].startswith("/a/") else _edge_list
            yield from read(chain([first], lines))


def _is_negative(relation: str) -> bool:
    """Whether one of ConceptNet's relations says that its two words differ."""
    name = relation.removeprefix("/r/")
    return name.lower() in ("antonym", "distinctfrom") or name.startswith("Not")


def _assertions(lines: Iterable[Line]) -> Iterator[Edge]:
    """Tab-separated, though named .csv: the edge's URI, relation, start, end and a JSON object."""
    for number, line in lines:
        try:
            _, relation, start, end, details = line.split("\t")
            weight = float(json.loads(details)["weight"])
        except ValueError, LookupError, TypeError, RecursionError:
            raise ValueError(
                f"line {number} should have five tab-separated fields, the last with a weight"
            ) from None
        if weight > 0 and is_label(start) and is_label(end) and not _is_negative(relation):
            yield start, end, weight


def _edge_list(lines: Iterable[Line]) -> Iterator[Edge]:
    rows = table_rows(lines)
    head = next(rows, None)
    if head is None:
        return
    header = head[1]
    relation_column = None
    if columns := word_columns(header):
        weight_column = find_column(header, _WEIGHT_HEADINGS)
        relation_column = find_column(header, _RELATION_HEADINGS)
    else:
        columns, weight_column = (0, 1), 2
        if len(header) != 3 or find_column(header[2:], _WEIGHT_HEADINGS) is None:
            rows, header = chain([head], rows), ["", "", ""]
    for number, cells in rows:
        if len(cells) > len(header):
            raise ValueError(
                f"line {number} has {len(cells)} cells: give two words and an optional weight, "
                "or a header that names the columns source and target"
            )
        cells += [""] * (len(header) - len(cells))
        first, second = (cells[column] for column in columns)
        if not first or not second:
            raise ValueError(f"line {number} should have two words")
        cell = "" if weight_column is None else cells[weight_column]
        weight = parse_number(cell or "1")
        if weight is None or weight < 0:
            hint = "; in a header, name the columns source and target" if is_heading(cell) else ""
            raise ValueError(f"line {number}: {cell!r} is not a weight of 0 or more{hint}")
        if relation_column is None or not _is_negative(cells[relation_column]):
            yield first, second, weight
