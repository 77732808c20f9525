"""Copying a table with new cells after each row, and every other byte as it was."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched, count, filterfalse, islice
from typing import BinaryIO, NamedTuple, TextIO

from wordfreq_lite.files.opening import InputError
from wordfreq_lite.tables.cells import cell_text, quoted
from wordfreq_lite.tables.delimited import DelimitedTable
from wordfreq_lite.tables.header import Row, Table, filled, plain
from wordfreq_lite.tables.sheet_xml import SheetEditor
from wordfreq_lite.tables.workbook import Sheet

Values = tuple[object, ...]
#: Gives the new cells for each of many words.
Scorer = Callable[[list[str]], list[Values]]

_REMEMBERED_WORDS = 50_000
_ROWS_AT_ONCE = 1000


class Target(NamedTuple):
    """Where a table's words are, counting from 0. A bare list has its header in row -1."""

    table: Table
    header: int
    column: int
    names: Row

    def new_names(self, fields: Sequence[str]) -> list[str]:
        """Name the new columns. A table's own `rank` or `status` is never overwritten."""
        taken = set(map(plain, self.names))
        column = re.sub(r"\W+", "_", self.names[self.column].strip())
        endings = (("", f"_{column}")[n] if n < 2 else f"_{column}_{n}" for n in count())
        choices = ([field + ending for field in fields] for ending in endings)
        return next(names for names in choices if taken.isdisjoint(map(plain, names)))

    def words(self, rows: Iterable[Row]) -> list[str]:
        at = self.column
        return [row[at] if at < len(row) else "" for row in rows]


def remembering[Item](
    score: Callable[[list[str]], Iterable[Item]],
) -> Callable[[list[str]], list[Item]]:
    known: dict[str, Item] = {}

    def remembered(words: list[str]) -> list[Item]:
        if len(known) > _REMEMBERED_WORDS:
            known.clear()
        new = list(dict.fromkeys(filterfalse(known.__contains__, words)))
        known.update(zip(new, score(new), strict=True))
        return list(map(known.__getitem__, words))

    return remembered


def scored(rows: Iterator[Row], target: Target, score: Scorer) -> Iterator[tuple[Row, Values]]:
    score = remembering(score)
    for batch in batched(rows, _ROWS_AT_ONCE, strict=False):
        yield from zip(batch, score(target.words(batch)), strict=True)


def check_width(target: Target, line: int, cells: Row) -> Row:
    """Stop at a row that holds more than its header."""
    if filled(cells[len(target.names) :]):
        cause = (
            f"line {line} has {len(cells)} cells, but the header has {len(target.names)}; name "
            "each column, even one of row names (in R: col.names=NA), and quote cells that hold "
            f"{target.table.separator!r}"
        )
        raise InputError(target.table.name, cause)
    return cells


def append_to_text(
    target: Target, fields: Sequence[str], score: Scorer, out: TextIO, decimal_mark: str
) -> None:
    table, width = target.table, len(target.names)
    assert isinstance(table, DelimitedTable)
    separator, records = table.separator, table.records()
    first_line = "".join(table.top_lines[:1])
    line_end = first_line[len(first_line.rstrip("\r\n")) :] or "\n"
    # Lines of plain text become cells, which must stay text.
    is_plain_text = (width, separator) == (1, "\t") and not table.name.lower().endswith(".tsv")

    def as_cell(value: object) -> str:
        text = cell_text(value, decimal_mark)
        # Between spaces, an empty cell needs quotes too.
        is_plain = {separator, '"', "\n", "\r"}.isdisjoint(text) and (text or separator != " ")
        return separator + (text if is_plain else quoted(text))

    new_cells = remembering(lambda words: ("".join(map(as_cell, row)) for row in score(words)))
    *titles, header = [text for _, text, _ in islice(records, target.header + 1)] or [
        target.names[0]
    ]
    new_names = separator.join(target.new_names(fields))
    out.write("".join(titles) + header.rstrip("\r\n") + separator + new_names + line_end)
    for batch in batched(records, _ROWS_AT_ONCE, strict=False):
        added = new_cells(target.words([cells for _, _, cells in batch]))
        pieces: list[str] = []
        for (line, text, cells), new in zip(batch, added, strict=True):
            body = text.rstrip("\r\n")
            end = text[len(body) :] or line_end
            if not cells:
                new = ""
            elif is_plain_text:
                body = as_cell(cells[0])[1:]
            elif len(cells) < width:
                body += separator * (width - len(cells))
            elif len(cells) > width:
                check_width(target, line, cells)
                body = body.rsplit(separator, len(cells) - width)[0]
            pieces += body, new, end
        out.write("".join(pieces))


def sheet_rows(target: Target) -> tuple[SheetEditor, list[Row]]:
    """Give the rows below a sheet's header, without an Excel table's totals or what follows it."""
    sheet = target.table
    assert isinstance(sheet, Sheet)
    editor = SheetEditor(sheet, target.header + 1, target.column + 1)
    rows = islice(sheet.rows(target.header + 1), editor.last_row - target.header - 1)
    return editor, list(rows)


def append_to_workbook(
    targets: Sequence[Target], fields: Sequence[str], score: Scorer, out: BinaryIO
) -> None:
    """Copy each part of a workbook. Saving through openpyxl would lose charts and results."""
    sheet = targets[0].table
    assert isinstance(sheet, Sheet)
    book = sheet.book
    with book.reading():
        parts = {part.filename: book.archive.read(part) for part in book.archive.infolist()}
    if any(name.startswith("_xmlsignatures/") for name in parts):
        raise InputError(book.name, "it is signed, and new cells would break its signature")
    for target in targets:
        editor, rows = sheet_rows(target)
        values = enumerate(scored(iter(rows), target, score), target.header + 2)
        cells = {number: new for number, (_, new) in values if any(v is not None for v in new)}
        editor.add_columns(parts, target.new_names(fields), cells)
    with zipfile.ZipFile(out, "w") as copy:
        for part in book.archive.infolist():
            entry = zipfile.ZipInfo(part.filename, part.date_time)
            copy.writestr(entry, parts[part.filename], zipfile.ZIP_DEFLATED)
