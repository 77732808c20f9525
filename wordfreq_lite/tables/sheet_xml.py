"""Inserting cells into a worksheet's XML (ECMA-376, SpreadsheetML), leaving its other bytes be."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from xml.parsers import expat

from wordfreq_lite.extras import require

Cell = str | float | None

_NEW_COLUMNS = 3
_LAST_COLUMN = 16384
# A row's `spans` only hints at which columns it uses, and would be out of date.
_SPANS = re.compile(rb"""\sspans=(?:"[^"]*"|'[^']*')""")
_DIMENSION = re.compile(rb"""(<(?:\w+:)?dimension\s+ref=["'])([A-Z]+\d+:)?([A-Z]+)(\d+)""")


@dataclass(slots=True)
class _Row:
    start: int
    end: int = 0
    # The column and offset of each cell that has only a format, after the last with a value.
    empty_cells: list[tuple[int, int]] = field(default_factory=list)


class _Survey:
    """Where the rows are, and which is the last column in use from the header down."""

    def __init__(self, xml: bytes, header_row: int, word_column: int) -> None:
        self.rows: dict[int, _Row] = {}
        self.last_column = 0
        self.prefix = self.header_style = ""
        self._cells = require("openpyxl.utils.cell", "xlsx")
        self._header_row, self._word_column = header_row, word_column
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
            _, _, right, bottom = self._cells.range_boundaries(attributes["ref"])
            if right and bottom and bottom >= self._header_row:
                self.last_column = max(self.last_column, right)

    def _start_cell(self, attributes: dict[str, str], offset: int) -> None:
        letters = attributes.get("r", "").rstrip("0123456789")
        self._column = (
            self._cells.column_index_from_string(letters) if letters else self._column + 1
        )
        self.rows[self._number].empty_cells.append((self._column, offset))
        self._holds_text = attributes.get("t") == "str"
        is_heading = (self._number, self._column) == (self._header_row, self._word_column)
        if is_heading and "s" in attributes:
            self.header_style = f' s="{int(attributes["s"])}"'

    def _hold_content(self, name: str) -> None:
        self.rows[self._number].empty_cells.clear()
        if self._number < self._header_row:
            return
        self.last_column = max(self.last_column, self._column)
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


def add_columns(
    xml: bytes, cells: Mapping[int, Iterable[Cell]], header_row: int, word_column: int
) -> bytes:
    """Put each row's three new cells after the table's last column. Both count from 1."""
    if b"\0" in xml[:4]:
        raise ValueError("its XML is not in UTF-8; save it again with a spreadsheet program")
    survey = _Survey(xml, header_row, word_column)
    first, last = survey.last_column + 1, survey.last_column + _NEW_COLUMNS
    if last > _LAST_COLUMN:
        raise ValueError("it has no room for three more columns")
    utilities = require("openpyxl.utils.cell", "xlsx")
    letters = [utilities.get_column_letter(column) for column in range(first, last + 1)]

    def widened(size: re.Match[bytes]) -> bytes:
        opening, corner, right, bottom = size.groups(b"A1:")
        if utilities.column_index_from_string(right.decode()) < last:
            right = letters[-1].encode()
        return opening + corner + right + bottom

    pieces: list[bytes] = []
    position = 0
    for number, row in survey.rows.items():
        if number not in cells:
            continue
        # The new cells take the place of any empty ones in their columns.
        cut = next((at for column, at in row.empty_cells if column >= first), row.end)
        resume = next((at for column, at in row.empty_cells if column > last), row.end)
        tag_end = xml.index(b">", row.start)
        style = survey.header_style if number == header_row else ""
        places = (f' r="{letter}{number}"{style}' for letter in letters)
        new = "".join(_cells_xml(survey.prefix, zip(places, cells[number], strict=True)))
        pieces += xml[position : row.start], _SPANS.sub(b"", xml[row.start : tag_end])
        pieces += xml[tag_end:cut], new.encode("ascii", "xmlcharrefreplace")
        position = resume
    return _DIMENSION.sub(widened, b"".join((*pieces, xml[position:])), count=1)


def _cells_xml(prefix: str, cells: Iterable[tuple[str, Cell]]) -> Iterator[str]:
    for attributes, value in cells:
        if isinstance(value, str):
            text = f"<{prefix}is><{prefix}t>{escape(value)}</{prefix}t></{prefix}is>"
            yield f'<{prefix}c{attributes} t="inlineStr">{text}</{prefix}c>'
        elif value is not None:
            yield f"<{prefix}c{attributes}><{prefix}v>{value}</{prefix}v></{prefix}c>"
