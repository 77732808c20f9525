"""Reading Excel workbooks, with openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from wordfreq_lite.extras import require
from wordfreq_lite.files.opening import InputError, Member
from wordfreq_lite.tables.cells import excel_unescaped
from wordfreq_lite.tables.header import TOP_ROWS, Row, Table

LARGEST_WORKBOOK = 1 << 30
MOST_ROWS = 1 << 20

# Strict Open XML has the same elements under other namespaces, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class Workbook:
    def __init__(self, file: Member) -> None:
        self.name = file.name
        data = io.BytesIO(file.stream.read(LARGEST_WORKBOOK))
        with self.reading():
            self.archive = zipfile.ZipFile(data)
            if not any(re.fullmatch(r"xl/[^/]+\.xml", part) for part in self.archive.namelist()):
                raise ValueError("it is a document of another kind")
        openpyxl = require("openpyxl", "xlsx")
        if sum(part.file_size for part in self.archive.infolist()) > LARGEST_WORKBOOK:
            raise InputError(self.name, "it unpacks to over 1 GiB; save the sheet as CSV")
        with self.reading():
            if _STRICT.search(self.archive.read("_rels/.rels")):
                with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
                    for part in self.archive.namelist():
                        usual = rb"http://schemas.openxmlformats.org/\1/2006/"
                        copy.writestr(part, _STRICT.sub(usual, self.archive.read(part)))
            self._book = openpyxl.load_workbook(data, read_only=True, data_only=True)

    def sheets(self, labels: Collection[str], header_row: int | None = None) -> list[Sheet]:
        """Give the sheets as tables, the visible ones first."""
        found = sorted(self._book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        return [Sheet(self, sheet, labels, header_row) for sheet in found]

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            # openpyxl warns of what it would lose on saving.
            with warnings.catch_warnings(action="ignore"):
                yield
        except Exception as error:
            cause = f"it is not an xlsx workbook, or is damaged ({error}); save it as xlsx or CSV"
            raise InputError(self.name, cause) from error


class Sheet(Table):
    def __init__(
        self, book: Workbook, sheet: Any, labels: Collection[str], header_row: int | None
    ) -> None:
        self.book, self._sheet = book, sheet
        self.title: str = sheet.title
        #: Where its XML lies in the archive.
        self.part: str = sheet._worksheet_path
        # Some programs state a wrong size.
        sheet.reset_dimensions()
        top = self._read(0, TOP_ROWS + (header_row or 0))
        super().__init__(f"{book.name}, sheet {self.title!r}", top, labels, header_row)

    def rows(self, first: int) -> Iterator[Row]:
        return iter(self._read(first, MOST_ROWS))

    def _read(self, first: int, end: int) -> list[Row]:
        with self.book.reading():
            return list(map(_texts, islice(self._sheet.iter_rows(values_only=True), first, end)))


def _texts(values: tuple[object, ...]) -> Row:
    texts = ["" if value is None else _text(value) for value in values]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _text(value: object) -> str:
    # Excel turns the word "true" into its own TRUE.
    if isinstance(value, bool):
        return str(value).upper()
    return (
        str(value).removesuffix(".0") if isinstance(value, float) else excel_unescaped(str(value))
    )
