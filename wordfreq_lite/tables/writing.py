"""Writing rows as CSV, TSV, JSON or a new workbook, so that text stays text."""

import csv
import os
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from itertools import chain
from typing import Any, BinaryIO

from wordfreq_lite.extras import require
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.tables.cells import cell_text, excel_escaped, text_writer, write_json_array
from wordfreq_lite.tables.workbook import MOST_ROWS

FORMATS = ("tsv", "csv", "json", "xlsx")

_LONGEST_CELL = 32767


def format_of(out: str | os.PathLike[str] | BinaryIO) -> str:
    """Give the format that a file's name asks for, or else "tsv"."""
    name = os.fspath(out) if isinstance(out, str | os.PathLike) else ""
    suffix = os.path.splitext(name)[1][1:].lower()
    if suffix in ("xls", "xlsb", "ods"):
        raise ValueError(f"cannot write {name}; end its name in .xlsx, .csv, .tsv or .json")
    return suffix if suffix in FORMATS else "tsv"


def write_table(
    out: str | os.PathLike[str] | BinaryIO,
    names: Sequence[str],
    rows: Iterable[Sequence[object]],
    format: str | None = None,
    *,
    decimal_mark: str = ".",
    about: Iterable[Sequence[object]] = (),
    mark_utf8: bool = False,
) -> None:
    """Write a header and rows, as they come, to a path or a binary file.

    `format` is one of `FORMATS`, by default as the name of `out` says. A path appears only when
    it is whole. Cells are text, numbers, booleans or None. `about` gives a workbook a second
    sheet, for credits. `mark_utf8` starts CSV with the byte-order mark that Excel needs.
    Raises ValueError for what a workbook cannot hold.
    """
    format = format or format_of(out)
    with atomic_write(out) if isinstance(out, str | os.PathLike) else nullcontext(out) as file:
        if format == "xlsx":
            _write_workbook(file, {"Words": chain([names], rows), "About": list(about)})
            return
        with text_writer(file, "utf-8-sig" if mark_utf8 and format == "csv" else "utf-8") as text:
            if format == "json":
                write_json_array(text, (dict(zip(names, row, strict=True)) for row in rows))
                return
            writer = csv.writer(
                text, delimiter="," if format == "csv" else "\t", lineterminator="\n"
            )
            for row in chain([names], rows):
                writer.writerow([cell_text(cell, decimal_mark) for cell in row])


def _write_workbook(out: BinaryIO, sheets: dict[str, Iterable[Sequence[object]]]) -> None:
    openpyxl = require("openpyxl", "xlsx")
    book = openpyxl.Workbook(write_only=True)

    def as_cell(value: object) -> Any:
        if not isinstance(value, str) or value.isalpha():
            return value
        cell = openpyxl.cell.WriteOnlyCell(sheet, excel_escaped(value) or None)
        # Otherwise =1+1 would be a formula, and #N/A an error.
        cell.data_type = "s"
        return cell if value else None

    try:
        for title, rows in sheets.items():
            if not rows:
                continue
            sheet = book.create_sheet(title)
            for number, row in enumerate(rows, 1):
                if number > MOST_ROWS:
                    raise ValueError(f"a sheet holds at most {MOST_ROWS:,} rows; write CSV instead")
                if any(isinstance(cell, str) and len(cell) > _LONGEST_CELL for cell in row):
                    raise ValueError(f"a cell of row {number} is too long for Excel; write CSV")
                sheet.append(list(map(as_cell, row)))
    except BaseException:
        for sheet in book:
            sheet.close()
        raise
    book.save(out)
