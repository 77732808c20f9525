"""Inserting cells into a worksheet's XML (ECMA-376, SpreadsheetML), leaving its other bytes be."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape, unescape
from typing import NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat

from wordfreq_lite.extras import require
from wordfreq_lite.files.opening import InputError
from wordfreq_lite.tables.cells import excel_escaped
from wordfreq_lite.tables.workbook import MOST_ROWS, Sheet

_LAST_COLUMN = 16384
# A row's `spans` only hints at which columns it uses, and would be out of date.
_SPANS = re.compile(rb"""\sspans=(?:"[^"]*"|'[^']*')""")
# The ranges that must take in the new columns: the sheet's size, a table, a filter and its order.
_RANGE = re.compile(
    rb"""(<(?:\w+:)?(dimension|table|autoFilter|sortState)\s(?:[^>]*?\s)?ref=["'])([A-Z\d:]+)"""
)
_FILTER_NAME = re.compile(
    rb"(_xlnm\._FilterDatabase[^>]*>([^<]*)!\$[A-Z]+\$\d+:\$)[A-Z]+(?=\$\d+<)"
)
_TABLE_COLUMNS = re.compile(rb"<(\w+:|)tableColumns\b[^>]*>(.*)(?=</\1tableColumns>)", re.DOTALL)


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def _box(reference: str) -> _Box:
    sides = require("openpyxl.utils.cell", "xlsx").range_boundaries(reference)
    return _Box(
        *(side or limit for side, limit in zip(sides, (1, 1, _LAST_COLUMN, MOST_ROWS), strict=True))
    )


def _letter(column: int) -> str:
    return str(require("openpyxl.utils.cell", "xlsx").get_column_letter(column))


@dataclass(slots=True)
class _Row:
    start: int
    end: int = 0
    # The column and offset of each cell to the right of the words.
    cells: list[tuple[int, int]] = field(default_factory=list)


class _Survey:
    """Where the rows are, and which columns are in use from the header down to `last_row`."""

    def __init__(self, xml: bytes, header_row: int, last_row: int, word_column: int) -> None:
        self.rows: dict[int, _Row] = {}
        self.used_columns = {word_column}
        self.prefix = self.header_style = ""
        self._cells = require("openpyxl.utils.cell", "xlsx")
        self._header_row, self._last_row, self._word_column = header_row, last_row, word_column
        self._open: list[str] = []
        self._number = self._column = 0
        self._lacks_result = self._holds_text = False
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        try:
            self._parser.Parse(xml, True)
        except expat.ExpatError as error:
            raise ValueError(f"its XML is damaged: {error}") from None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        parent = self._open[-1] if self._open else ""
        self._open.append(name)
        offset = self._parser.CurrentByteIndex
        if parent == "c" and name in ("v", "is", "f"):
            self._hold_content(name)
        elif parent == "row" and name == "c":
            self._start_cell(attributes, offset)
        elif parent == "row":
            self._end_row()
        elif parent == "sheetData":
            self.prefix = tag.removesuffix(name)
            self._number, self._column = int(attributes.get("r", self._number + 1)), 0
            self.rows[self._number] = _Row(offset)
        elif name == "mergeCell":
            box = _box(attributes["ref"])
            if box.bottom >= self._header_row and box.top <= self._last_row:
                self.used_columns.update(range(box.left, box.right + 1))

    def _start_cell(self, attributes: dict[str, str], offset: int) -> None:
        letters = attributes.get("r", "").rstrip("0123456789")
        self._column = (
            self._cells.column_index_from_string(letters) if letters else self._column + 1
        )
        if self._column > self._word_column:
            self.rows[self._number].cells.append((self._column, offset))
        self._holds_text = attributes.get("t") == "str"
        is_heading = (self._number, self._column) == (self._header_row, self._word_column)
        if is_heading and "s" in attributes:
            self.header_style = f' s="{int(attributes["s"])}"'

    def _hold_content(self, name: str) -> None:
        if not self._header_row <= self._number <= self._last_row:
            return
        self.used_columns.add(self._column)
        if self._column == self._word_column and name == "f":
            # A result of type text may be empty. Any other is there only if <v> has content.
            self._lacks_result = not self._holds_text
        elif self._lacks_result:
            self._parser.CharacterDataHandler = self._find_result

    def _find_result(self, _text: str) -> None:
        self._lacks_result = False

    def _end(self, _tag: str) -> None:
        name = self._open.pop()
        if name == "v":
            self._parser.CharacterDataHandler = None
        elif name == "c" and self._lacks_result:
            raise ValueError(
                f"the word in row {self._number} is a formula with no stored result; "
                "open the workbook in a spreadsheet program and save it"
            )
        elif name == "row" and self._open[-1] == "sheetData":
            self._end_row()

    def _end_row(self) -> None:
        row = self.rows[self._number]
        row.end = row.end or self._parser.CurrentByteIndex


class SheetEditor:
    """A sheet with words in `word_column`, below `header_row`. Both count from 1."""

    def __init__(self, sheet: Sheet, header_row: int, word_column: int) -> None:
        self._sheet, self._header_row, self._word_column = sheet, header_row, word_column
        #: The last row that can hold a word.
        self.last_row = MOST_ROWS
        self._table: tuple[str, _Box] | None = None
        with sheet.book.reading():
            self._xml = sheet.book.archive.read(sheet.part)
            for part, table in _excel_tables(sheet):
                box = _box(table.attrib["ref"])
                if box.left <= word_column <= box.right and box.top <= header_row + 1 <= box.bottom:
                    self._table, self._is_query = (
                        (part, box),
                        table.get("tableType") == "queryTable",
                    )
                    self.last_row = box.bottom - int(table.get("totalsRowCount", 0))
        if b"\0" in self._xml[:4]:
            raise InputError(sheet.name, "its XML is not UTF-8; save it again with Excel")
        try:
            self._survey = _Survey(self._xml, header_row, self.last_row, word_column)
        except ValueError as error:
            raise InputError(sheet.name, str(error)) from None

    def add_columns(
        self, parts: dict[str, bytes], names: Sequence[str], cells: Mapping[int, Iterable[object]]
    ) -> None:
        """Put the new cells, given by row, into the workbook's `parts`, after the last column."""
        first = 1 + (self._table[1].right if self._table else max(self._survey.used_columns))
        last = first + len(names) - 1
        if last > _LAST_COLUMN or not self._survey.used_columns.isdisjoint(range(first, last + 1)):
            cause = f"there is no room beside the table; insert {len(names)} empty columns after it"
            raise InputError(self._sheet.name, cause)
        xml = self._with_cells({self._header_row: names, **cells}, first, last)
        parts[self._sheet.part] = self._widened(xml, last)
        if self._table and self._is_query:
            cause = (
                "a query fills its table, so it cannot grow; convert it to a range, or write CSV"
            )
            raise InputError(self._sheet.name, cause)
        if self._table:
            part, _ = self._table
            parts[part] = _with_table_columns(self._widened(parts[part], last), names)
        elif self._widened(self._xml, last, b"autoFilter") != self._xml:
            # Excel keeps a filter's range a second time, as a hidden name.
            def widened_name(found: re.Match[bytes]) -> bytes:
                title = unescape(found[2].decode()).replace("''", "'")
                is_own = self._sheet.title in (title, title[1:-1])
                return found[1] + _letter(last).encode() if is_own else found[0]

            if (index := "xl/workbook.xml") in parts:
                parts[index] = _FILTER_NAME.sub(widened_name, parts[index])

    def _widened(self, xml: bytes, last: int, only: bytes = b"") -> bytes:
        """Stretch the ranges that hold the words, so that sorting keeps each row together."""

        def widened(found: re.Match[bytes]) -> bytes:
            box = _box(found[3].decode())
            holds_words = box.left <= self._word_column <= box.right and box.top <= self.last_row
            if (
                only not in found[2]
                or box.right >= last
                or not (holds_words or found[2] == b"dimension")
            ):
                return found[0]
            return found[1] + f"{_letter(box.left)}{box.top}:{_letter(last)}{box.bottom}".encode()

        return _RANGE.sub(widened, xml)

    def _with_cells(self, cells: Mapping[int, Iterable[object]], first: int, last: int) -> bytes:
        xml, survey = self._xml, self._survey
        letters = list(map(_letter, range(first, last + 1)))
        pieces: list[bytes] = []
        position = 0
        for number, row in survey.rows.items():
            if number not in cells:
                continue
            # The new cells take the place of any empty ones in their columns.
            cut = next((at for column, at in row.cells if column >= first), row.end)
            resume = next((at for column, at in row.cells if column > last), row.end)
            tag_end = xml.index(b">", row.start)
            style = survey.header_style if number == self._header_row else ""
            places = (f' r="{letter}{number}"{style}' for letter in letters)
            new = "".join(_cells_xml(survey.prefix, zip(places, cells[number], strict=True)))
            pieces += xml[position : row.start], _SPANS.sub(b"", xml[row.start : tag_end])
            pieces += xml[tag_end:cut], new.encode("ascii", "xmlcharrefreplace")
            position = resume
        return b"".join((*pieces, xml[position:]))


def _excel_tables(sheet: Sheet) -> Iterator[tuple[str, ElementTree.Element]]:
    """Give the ranges that were made with Format as Table, each with its place in the archive."""
    archive = sheet.book.archive
    folder, name = posixpath.split(sheet.part)
    if (links := f"{folder}/_rels/{name}.rels") in archive.namelist():
        for link in ElementTree.fromstring(archive.read(links)):
            if link.attrib["Type"].endswith("/table"):
                part = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
                yield part, ElementTree.fromstring(archive.read(part))


def _with_table_columns(xml: bytes, names: Sequence[str]) -> bytes:
    def extended(found: re.Match[bytes]) -> bytes:
        ids = [
            int(id) for id in re.findall(rb"""tableColumn\s(?:[^>]*?\s)?id=["'](\d+)""", found[2])
        ]
        tag = f"{found[1].decode()}tableColumn"
        new = (f'<{tag} id="{id}" name="{name}"/>' for id, name in enumerate(names, max(ids) + 1))
        opening = f'<{tag}s count="{len(ids) + len(names)}">'
        return opening.encode() + found[2] + "".join(new).encode("ascii", "xmlcharrefreplace")

    return _TABLE_COLUMNS.sub(extended, xml, count=1)


def _cells_xml(prefix: str, cells: Iterable[tuple[str, object]]) -> Iterator[str]:
    for attributes, value in cells:
        if isinstance(value, str):
            text = f"<{prefix}is><{prefix}t>{escape(excel_escaped(value))}</{prefix}t></{prefix}is>"
            yield f'<{prefix}c{attributes} t="inlineStr">{text}</{prefix}c>'
        elif value is not None:
            kind, value = (' t="b"', int(value)) if isinstance(value, bool) else ("", value)
            yield f"<{prefix}c{attributes}{kind}><{prefix}v>{value}</{prefix}v></{prefix}c>"
