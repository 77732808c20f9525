"""Writing rows as text that a spreadsheet or a program will read."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

_FORMULA = re.compile(r"[=@\t\r]|[-+](?![0-9.,]*(?:[0-9][eE][-+]?[0-9]+)?\Z)")

_ESCAPE = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def cell_text(value: object, decimal_mark: str = ".") -> str:
    """Write a value for CSV or TSV. A float that two decimals can hold gets two: 5.00."""
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, float):
        short = f"{value:.2f}"
        return (short if float(short) == value else str(value)).replace(".", decimal_mark)
    return "" if value is None else str(value).upper()


def excel_escaped(text: str) -> str:
    """Write the characters that XML cannot hold as a workbook does: _x000D_."""
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def excel_unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


class _Borrowed(io.BufferedIOBase):
    """A binary file that stays open for its owner, even after a failed write."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def writable(self) -> bool:
        return True

    # TextIOWrapper gives UTF-16 its byte-order mark only at the start of a seekable file.
    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return 0

    def write(self, data: bytes) -> int:  # type: ignore[override]
        return self._file.write(data)


@contextmanager
def text_writer(file: BinaryIO, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Write text, with line ends as given, to a binary file that stays open afterwards."""
    with io.TextIOWrapper(_Borrowed(file), encoding, newline="") as text:  # type: ignore[type-var]
        yield text


def write_json_array(out: TextIO, items: Iterable[object]) -> None:
    """Write a JSON array with one item a line, as the items come."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    before = "[\n"
    for item in items:
        out.write(before + encode(item))
        before = ",\n"
    out.write("[]\n" if before == "[\n" else "\n]\n")
