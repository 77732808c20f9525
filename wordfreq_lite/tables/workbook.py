"""Excel workbooks. openpyxl only reads them: saving would lose charts and stored results."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

from wordfreq_lite.extras import require
from wordfreq_lite.tables.cells import Added
from wordfreq_lite.tables.header import (
    DEFAULT_COLUMN,
    TOP_ROWS,
    Header,
    Row,
    column_names,
    find_header,
)
from wordfreq_lite.tables.sheet_xml import Cell, add_columns

LARGEST_WORKBOOK = 1 << 30
_MOST_ROWS = 1 << 20
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:([.,])[0-9]{1,6})?")


class WorkbookTable:
    """The chosen sheet or else the first that has the column, visible sheets first."""

    # A workbook stores numbers without one.
    decimal_mark = None

    def __init__(
        self, data: bytes, name: str, column: str | None, header_row: int | None, sheet: str | None
    ) -> None:
        self._name = name
        with self._reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            if not any(re.fullmatch(r"xl/[^/]+\.xml", part) for part in self._archive.namelist()):
                raise ValueError("it is a document or archive of another kind")
        openpyxl = require("openpyxl", "xlsx")
        if sum(part.file_size for part in self._archive.infolist()) > LARGEST_WORKBOOK:
            raise ValueError(f"{name} unpacks to over 1 GiB, the limit; save the sheet as CSV")
        with self._reading():
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = sorted(book.worksheets, key=lambda found: found.sheet_state != "visible")
        chosen = [s for s in sheets if sheet is None or s.title.casefold() == sheet.casefold()]
        if not chosen:
            titles = ", ".join(repr(found.title) for found in sheets)
            raise ValueError(f"{name}: there is no sheet {sheet!r}; the sheets are: {titles}")
        wanted = DEFAULT_COLUMN if column is None else column
        tops = []
        for candidate in chosen:
            top = self._read(candidate, TOP_ROWS + (header_row or 0))
            if header := find_header(top, wanted, header_row):
                self._sheet, self.header = candidate, header
                return
            tops.append((candidate, top))
        used = {(s, at) for s, top in tops for row in top for at, cell in enumerate(row) if cell}
        if len(used) == 1 and column is None and header_row is None:
            # A list of words. It gets no header row, which would move every cell.
            self._sheet, at = used.pop()
            self.header = Header(-1, at, [*[""] * at, DEFAULT_COLUMN])
            return
        seen = "; ".join(f"{column_names(top, header_row)} in sheet {s.title!r}" for s, top in tops)
        raise ValueError(f"{name}: there is no column {wanted!r}; the columns are: {seen}")

    def rows(self) -> Iterator[Row]:
        """Give the rows below the header."""
        rows = self._read(self._sheet, _MOST_ROWS)[self.header.row + 1 :]
        # This refuses a sheet whose words are formulas that were never calculated.
        self._patched_sheet({})
        return iter(rows)

    def write(self, out: BinaryIO, added: Callable[[str], Added]) -> None:
        """Copy every part of the workbook, and insert the new cells into one sheet's XML."""
        if any(part.startswith("_xmlsignatures/") for part in self._archive.namelist()):
            raise ValueError(f"{self._name} is signed, and new cells would break its signature")
        header = self.header
        words = [
            row[header.column : header.column + 1] for row in self._read(self._sheet, _MOST_ROWS)
        ]
        cells: dict[int, Iterable[Cell]] = {header.row + 1: header.added_names()}
        for number, word in enumerate(words[header.row + 1 :], header.row + 2):
            if word and any(values := added(word[0])):
                cells[number] = values
        sheet = self._patched_sheet(cells)
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
            for part in self._archive.infolist():
                is_sheet = part.filename == self._sheet._worksheet_path
                entry = zipfile.ZipInfo(part.filename, part.date_time)
                with self._reading():
                    data = sheet if is_sheet else self._archive.read(part)
                copy.writestr(entry, data, zipfile.ZIP_DEFLATED)

    def _patched_sheet(self, cells: dict[int, Iterable[Cell]]) -> bytes:
        xml = self._archive.read(self._sheet._worksheet_path)
        try:
            return add_columns(xml, cells, self.header.row + 1, self.header.column + 1)
        except ValueError as error:
            raise ValueError(f"{self._name}, sheet {self._sheet.title!r}: {error}") from None

    def _read(self, sheet: Any, most_rows: int) -> list[Row]:
        with self._reading():
            # Some programs state a wrong size.
            sheet.reset_dimensions()
            rows = islice(sheet.iter_rows(values_only=True), most_rows)
            return [_texts(row) for row in rows]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                # openpyxl warns of what it would lose on saving.
                warnings.simplefilter("ignore")
                yield
        except Exception as error:
            raise ValueError(
                f"{self._name} is not an xlsx workbook, or is damaged ({error}); "
                "save it as an Excel Workbook or as CSV"
            ) from error


def _texts(values: tuple[object, ...]) -> list[str]:
    texts = ["" if value is None else _text(value) for value in values]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _text(value: object) -> str:
    # Excel turns the word "true" into its own TRUE.
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _is_number(text: str, decimal_mark: str) -> bool:
    number = _PLAIN_NUMBER.fullmatch(text)
    return number is not None and number[1] in (None, decimal_mark)


def write_new_workbook(
    out: BinaryIO, rows: Iterable[Iterable[Cell]], word_column: int, decimal_mark: str
) -> None:
    """Write rows as a workbook. Plain numbers become numbers, but words and all else stay text."""
    openpyxl = require("openpyxl", "xlsx")
    book = openpyxl.Workbook()
    for number, row in enumerate(rows, 1):
        if number > _MOST_ROWS:
            raise ValueError(f"a sheet holds at most {_MOST_ROWS:,} rows; write CSV instead")
        for index, value in enumerate(row):
            if value is None or value == "":
                continue
            cell = book.active.cell(number, index + 1)
            if not isinstance(value, str):
                cell.value = value
            elif index != word_column and _is_number(value, decimal_mark):
                cell.value = float(value.replace(",", "."))
            elif len(value) > 32767 or openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.search(value):
                raise ValueError(
                    f"a workbook cannot hold cell {cell.coordinate}; write CSV instead"
                )
            else:
                cell.value, cell.data_type = value, "s"
    book.save(out)
