"""Vectors as CSV or TSV: a word and its numbers on each row, with or without a header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO

from wordfreq_lite.tables.numerals import parse_number

from ..arrays import Floats
from ..streams import Line, numbered_lines
from ..tables import find_column, is_heading, table_rows
from .blocks import Contents, refuse_words
from .text import Entry, ragged, uncounted, write_rows

_WORD_HEADINGS = {"word", "words", "term", "token", "label", "key"}
# pandas writes row numbers under an empty heading, and calls it `Unnamed: 0` when it reads them.
_NO_DIMENSION = {"", "unnamed0", "id", "wordid", "index", "rank", "count", "freq", "frequency"}
# A whole vector in one cell, as pandas saves a column of lists or arrays.
_LIST = re.compile(r"\[([^][]*)\]")
# A spreadsheet would run these. An apostrophe keeps them text, and the reader takes it off.
_FORMULA = re.compile(r"'*[-+=@].")
_NOT_A_CELL = re.compile(r"[\r\n]|^[ \t]|[ \t]$|^$")
_NEEDS_QUOTES = re.compile(r'[\t ",;|]')


def read(stream: IO[bytes], encoding: str) -> Contents:
    return uncounted(_entries(numbered_lines(stream, encoding)))


def _entries(lines: Iterable[Line]) -> Iterator[Entry]:
    unended: set[int] = set()

    def watched() -> Iterator[Line]:
        for line in lines:
            if not line[1].endswith("\n"):
                unended.add(line[0])
            yield line

    rows = table_rows(watched())
    first = next(rows, None)
    if first is None:
        return
    header = list(first[1])
    named = find_column(header, _WORD_HEADINGS)
    column = named or 0
    others = [at for at in range(len(header)) if at != column]
    unused = [at for at in others if find_column([header[at]], _NO_DIMENSION) is not None]
    names = [header[at] for at in others if at not in unused]
    has_heading = named is not None or find_column(header[:1], _NO_DIMENSION) is not None
    if not names or not _are_headings(names, has_heading, first[0]):
        rows, unused, column = chain([first], rows), [], 0
    taken_out = sorted([column, *unused], reverse=True)
    for number, cells in rows:
        if len(cells) != len(header):
            raise ValueError(f"line {number}: {ragged(cells[0], len(cells) - 1, len(header) - 1)}")
        if "" in cells:
            raise ValueError(f"line {number}: column {cells.index('') + 1} is empty")
        word = cells[column]
        for at in taken_out:
            del cells[at]
        numbers = " ".join(cells)
        if listed := "[" in numbers and _LIST.search(numbers):
            numbers = listed[1].replace(",", " ") + "\n"
        else:
            numbers = numbers.replace(",", ".") + ("" if number in unended else "\n")
        yield number, word[1:] if word[0] == "'" and _FORMULA.match(word) else word, numbers


def _are_headings(names: list[str], beside_heading: bool, line: int) -> bool:
    if all(map(is_heading, names)):
        return True
    # pandas numbers its columns.
    values = list(map(parse_number, names))
    numbered = any(values == list(range(start, start + len(names))) for start in (0, 1))
    if numbered and not beside_heading and 2 < len(names) <= 8:
        raise ValueError(f"line {line} may be a header or a vector; start the header with: word")
    return numbered and (beside_heading or len(names) > 8)


def write(stream: IO[bytes], words: Sequence[str], matrix: Floats, separator: str) -> None:
    refuse_words(words, _NOT_A_CELL)
    names = ["word", *(f"d{column + 1}" for column in range(matrix.shape[1]))]
    stream.write(f"{separator.join(names)}\n".encode())
    write_rows(stream, [_as_cell(word) for word in words], matrix, separator)


def _as_cell(word: str) -> str:
    if _FORMULA.match(word):
        word = "'" + word
    return '"' + word.replace('"', '""') + '"' if _NEEDS_QUOTES.search(word) else word
