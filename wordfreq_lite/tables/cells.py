"""Writing rows as text that a spreadsheet or a program will read."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

# A word's Zipf value, rank and status. None is an empty cell.
Added = tuple[float | None, int | None, str | None]

REMEMBERED_WORDS = 50_000
_FORMULA = re.compile(r"[=@\t\r]|[-+](?![0-9.,]*(?:[0-9][eE][-+]?[0-9]+)?\Z)")


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def added_texts(added: Added, decimal_mark: str) -> tuple[str, str, str]:
    zipf, rank, status = added
    number = "" if zipf is None else f"{zipf:.2f}".replace(".", decimal_mark)
    return number, str(rank or ""), status or ""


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
