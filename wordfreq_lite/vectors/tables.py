"""Rows of cells from delimited text: CSV vectors, edge lists and evaluation sets."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence

from wordfreq_lite.tables.delimited import DelimitedTable
from wordfreq_lite.tables.header import COMMENT, filled, has_number, plain

from .streams import Line

Row = tuple[int, list[str]]

_DECIMAL = re.compile(r"\s\d+[.,]\d")
_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none", "inf", "-inf"}
_NUMBERED_HEADINGS = ["word1 word2", "w1 w2", "term1 term2", "node1 node2"]
_EDGE_HEADINGS = ["source target", "from to"]
_TRIPLE_HEADINGS = ["start end", "head tail", "subject object"]


def table_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """Give the numbered rows that hold anything, without comments, a title or an empty margin."""
    numbers: deque[int] = deque()

    def texts() -> Iterator[str]:
        for number, text in lines:
            if not COMMENT.match(text):
                numbers.append(number)
                yield text

    table = DelimitedTable(texts(), "", ["word", "word1", "source"], one_line=True)
    start, body = table.start, list(filter(filled, table.top[table.start :]))
    # A title stands above a gap or a header. Any other short row is a mistake.
    has_gap = start and numbers[start] - numbers[0] > sum(map(bool, map(filled, table.top[:start])))
    if not has_gap and has_number(table.names) and not word_columns(table.names):
        start = 0
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in body), default=0)
    for at, row in enumerate(table.rows(0)):
        number, cells = numbers.popleft(), [cell.strip(" \t") for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and at >= start:
            yield number, cells if any(cells[:margin]) else cells[margin:]


def is_heading(cell: str) -> bool:
    """Whether a cell in a column of numbers is the column's name, and not a bad value."""
    return cell.lower() not in _MISSING and cell[0].isalpha() and not _DECIMAL.search(cell)


def find_column(header: Sequence[str], names: Collection[str]) -> int | None:
    """The first column with one of these names, whatever its case and punctuation."""
    return next((column for column, name in enumerate(header) if plain(name) in names), None)


def word_columns(header: Sequence[str]) -> tuple[int, int] | None:
    """Where a pair's two words are, if this row is a header that names them."""
    headings = list(_NUMBERED_HEADINGS)
    if not has_number(header):
        # Alone on a row, the names of a triple's ends are more likely a pair of related words.
        headings += _EDGE_HEADINGS + (_TRIPLE_HEADINGS if len(header) > 2 else [])
    for names in headings:
        first, second = (find_column(header, [name]) for name in names.split())
        if first is not None and second is not None:
            return first, second
    return None
