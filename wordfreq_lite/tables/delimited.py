"""CSV, TSV and lists of words. Each record is passed on as it was written, with cells added."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import TextIO

from wordfreq_lite.tables.cells import REMEMBERED_WORDS, Added, added_texts, as_text
from wordfreq_lite.tables.decimals import decimal_mark_of
from wordfreq_lite.tables.header import (
    DEFAULT_COLUMN,
    TOP_ROWS,
    Header,
    Row,
    column_names,
    extent,
    find_header,
    has_number,
)
from wordfreq_lite.tables.records import quoted, read_records, sample_rows

_SEPARATORS = ",\t;|"
_SEPARATOR_BY_SUFFIX = {".csv": ",", ".tsv": "\t"}
# R's write.table quotes every name, and every row name.
_QUOTED_NAMES = re.compile(r'"[^"]*"(?:[ \t]"[^"]*")*\s*')


class DelimitedTable:
    def __init__(
        self, lines: Iterator[str], name: str, column: str | None, header_row: int | None
    ) -> None:
        self._name = name
        top = list(islice(lines, TOP_ROWS + (header_row or 0)))
        usual = _SEPARATOR_BY_SUFFIX.get(os.path.splitext(name)[1].lower())
        wanted = DEFAULT_COLUMN if column is None else column
        tables = {mark: sample_rows(top, mark) for mark in (usual or "") + _SEPARATORS}
        header = _best_header(tables, wanted, header_row)
        is_quoted = bool(top and _QUOTED_NAMES.fullmatch(top[0]))
        if not _is_wide(header) and (is_quoted or not usual) and _is_spaced(top, is_quoted):
            tables[" "] = sample_rows(top, " ")
            header = _best_header({" ": tables[" "]}, wanted, header_row)
        has_columns = any(map(_has_columns, tables.values()))
        self._lines: Iterable[str] = chain(top, lines)
        if header and (_is_wide(header) or is_quoted or usual or header_row or column is not None):
            self.separator, self.header = header
        elif column is None and header_row is None and not has_columns:
            # Below the first line of a list, "word" is a word.
            is_named = bool(header and not "".join(top[: header[1].row]).strip())
            self.separator, self.header = usual or "\t", Header(0, 0, [DEFAULT_COLUMN])
            words = islice(self._lines, header[1].row + 1 if header and is_named else 0, None)
            self._lines = _list_as_table(words, usual, _line_end("".join(top[:1])))
        else:
            rows = max(tables.values(), key=lambda rows: sum(map(extent, rows)))
            lack = "a column is needed" if column is None else f"there is no column {column!r}"
            raise ValueError(f"{name}: {lack}; the columns are: {column_names(rows, header_row)}")
        body = tables[self.separator][self.header.row + 1 :]
        if is_quoted and self.separator in " \t" and _has_row_names(top, body, self.header):
            self.header = Header(0, self.header.column + 1, ["", *self.header.names])
        at = self.header.column
        others = (cell for row in body for cell in (*row[:at], *row[at + 1 :]))
        self.decimal_mark = decimal_mark_of(others, self.separator)

    def suits(self, suffix: str) -> bool:
        """Tell whether a copy whose name ends like this can keep the separator."""
        if suffix not in _SEPARATOR_BY_SUFFIX or self._name.lower().endswith(suffix):
            return True
        return self.separator in ("\t" if suffix == ".tsv" else ",;|")

    def rows(self) -> Iterator[Row]:
        """Give the rows below the header."""
        return (cells for _, cells in islice(self._records(), self.header.row + 1, None))

    def write(self, out: TextIO, added: Callable[[str], Added], mark: str) -> None:
        separator, column, width = self.separator, self.header.column, len(self.header.names)
        # Between spaces, an empty cell needs quotes too.
        empty = quoted("") if separator == " " else ""

        @lru_cache(REMEMBERED_WORDS)
        def new_cells(word: str) -> str:
            texts = added_texts(added(word), mark)
            return "".join(separator + (quoted(t) if separator in t else t or empty) for t in texts)

        records = self._records()
        out.writelines(record for record, _ in islice(records, self.header.row))
        record, _ = next(records)
        body = record.rstrip("\r\n")
        line_end = _line_end(record)
        out.write(separator.join((body, *self.header.added_names())) + line_end)
        for record, cells in records:
            if not cells:
                out.write(record)
                continue
            body = record.rstrip("\r\n")
            end = record[len(body) :] or line_end
            if len(cells) != width:
                body = _resized(body, cells, width, separator)
            out.write(body + new_cells(cells[column] if column < len(cells) else "") + end)

    def _records(self) -> Iterator[tuple[str, list[str]]]:
        return read_records(self._lines, self._name, self.separator, self.header)


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :] or "\n"


def _is_wide(choice: tuple[str, Header] | None) -> bool:
    return choice is not None and len(choice[1].names) > 1


def _is_spaced(lines: list[str], is_quoted: bool) -> bool:
    """Tell columns with spaces between from a list of phrases, by R's quotes or by numbers."""
    body = [row for row in sample_rows(lines, " ")[1:] if extent(row)]
    widths = set(map(extent, body))
    if len(widths) != 1 or widths == {1} or any("\t" in line for line in lines):
        return False
    return is_quoted or (len(body) > 1 and all(map(has_number, body)))


def _has_row_names(lines: list[str], body: list[Row], header: Header) -> bool:
    """R leaves the first column out of the header. Without its quotes, any might be unnamed."""
    widths = {len(row) for row in body if row}
    return widths == {len(header.names) + 1} and not header.row and lines[1].startswith('"')


def _best_header(
    tables: dict[str, list[Row]], column: str, header_row: int | None
) -> tuple[str, Header] | None:
    """Take the separator that gives the most columns, and then the fewest overlong rows."""

    def merit(choice: tuple[str, Header]) -> tuple[int, int]:
        mark, header = choice
        width = len(header.names)
        return width, -sum(len(row) > width for row in tables[mark][header.row :])

    headers = {mark: find_header(rows, column, header_row) for mark, rows in tables.items()}
    found = [(mark, header) for mark, header in headers.items() if header]
    best = max(found, key=merit, default=None)
    # A title passes for the header of one column under any separator but the table's own.
    is_title = any(_has_columns(tables[mark]) for mark in tables if not headers[mark])
    return None if is_title and not _is_wide(best) else best


def _has_columns(rows: list[Row]) -> bool:
    extents = [width for width in map(extent, rows) if width]
    return 2 * sum(width > 1 for width in extents) > len(extents)


def _list_as_table(lines: Iterable[str], separator: str | None, end: str) -> Iterator[str]:
    """Give a list of words a header. Lines of plain text become cells, which must stay text."""
    yield DEFAULT_COLUMN + end
    for line in lines:
        word = line.rstrip("\r\n")
        if not separator or (separator in word and not word.startswith('"')):
            word = word if separator else as_text(word)
            if '"' in word or (separator or "\t") in word:
                word = quoted(word)
        yield word + end


def _resized(body: str, cells: list[str], width: int, separator: str) -> str:
    """Pad a short record, or drop the empty cells that stand beyond the header."""
    if len(cells) < width:
        return body + separator * (width - len(cells))
    return body.rsplit(separator, len(cells) - width)[0]
