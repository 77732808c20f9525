"""A user's words: a column of a table or sheet, or a list with one on each line."""

import re
from collections.abc import Iterator

from wordfreq_lite.files.decoding import encoding_of, text_lines
from wordfreq_lite.files.opening import ZIP, InputError, Source, open_one
from wordfreq_lite.tables.cells import quoted
from wordfreq_lite.tables.delimited import DelimitedTable
from wordfreq_lite.tables.header import Table, filled, has_number, plain
from wordfreq_lite.tables.numerals import is_number
from wordfreq_lite.tables.workbook import Workbook

DEFAULT_COLUMN = "word"
# R's write.table quotes every name, and every row name.
QUOTED_NAMES = re.compile(r'"[^"]*"(?:[ \t]"[^"]*")*\s*')


def read_word_file(source: Source, lang: str, encoding: str | None = None) -> list[str]:
    """Give the words of a list, or of a CSV, TSV or xlsx table, as `words_of` finds them."""
    with open_one(source) as file:
        if file.head.startswith(ZIP):
            sheets = sorted(Workbook(file).sheets([DEFAULT_COLUMN]), key=lambda s: not s.names)
            return words_of(min(sheets, key=lambda sheet: sheet.column(DEFAULT_COLUMN) is None))
        lines = text_lines(file, encoding or encoding_of(file, [lang]))
        return words_of(text_table(lines, file.name))


def words_of(table: Table, label: str | int | None = None) -> list[str]:
    """Give the column `label`, or the one named `word`, or else the only one that holds words.

    Raises `InputError` if several columns could be meant.
    """
    if label is None and (
        is_list(table) or (table.separator == " " and not has_number(table.top[-1]))
    ):
        return [word for row in table.rows(list_start(table)) if (word := " ".join(row).strip())]
    column = label if isinstance(label, int) else table.column(label or DEFAULT_COLUMN)
    first = table.start + (column is not None and column != label)
    if column is None:
        cells = [(at, cell) for row in table.top[table.start + 1 :] for at, cell in enumerate(row)]
        textual = {at for at, cell in cells if cell.strip() and not is_number(cell)}
        if label or len(textual) != 1:
            cause = f"there is no column {label or DEFAULT_COLUMN!r}"
            advice = "" if label else ", so give the words' column that heading"
            raise InputError(
                table.name, f"{cause}{advice}; the first row has: {table.listed_names()}"
            )
        column, first = textual.pop(), first + (not has_number(table.names))
    return [word for row in table.rows(first) if (word := "".join(row[column:][:1]).strip())]


def is_list(table: Table) -> bool:
    return len({at for row in table.top for at, cell in enumerate(row) if cell.strip()}) < 2


def list_start(table: Table) -> int:
    """Below the first line of a list, `word` is a word."""
    first = next((at for at, row in enumerate(table.top) if filled(row)), 0)
    return first + 1 if table.top and plain("".join(table.top[first])) == DEFAULT_COLUMN else 0


def text_table(
    lines: Iterator[str], name: str, column: str | None = None, header_row: int | None = None
) -> DelimitedTable:
    """Read lines as a table, in which spaces part cells only where they cannot be in phrases."""
    table = DelimitedTable(lines, name, [column or DEFAULT_COLUMN], header_row=header_row)
    body = [row for row in table.top[table.start + 1 :] if row]
    if table.separator != " " or (
        len({len(row) for row in body}) == 1
        and len(body[0]) > 1
        and (
            QUOTED_NAMES.fullmatch(table.top_lines[0]) or (body[1:] and all(map(has_number, body)))
        )
    ):
        return table
    suffix = name.lower()[-4:]
    mark = "," if suffix == ".csv" or (column and suffix != ".tsv") else "\t"
    is_csv = mark == "," or suffix == ".tsv" or all(map(QUOTED_NAMES.fullmatch, table.top_lines))

    def as_cell(line: str) -> str:
        word = line.rstrip("\r\n")
        if (is_csv and word.startswith('"') and word.endswith('"', 1)) or not {mark, '"'} & {*word}:
            return line
        return quoted(word) + line[len(word) :]

    return DelimitedTable(
        map(as_cell, table.lines), name, [column or DEFAULT_COLUMN], mark, header_row
    )
