"""Vectors as text: a word and its numbers on each line.

word2vec, fastText     GloVe
2 3
cat 0.5 1 -2           cat 0.5 1 -2
dog 0.25 1 0           dog 0.25 1 0
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from itertools import batched, chain, islice
from typing import IO, NoReturn

import numpy as np

from wordfreq_lite.tables.numerals import parse_number

from ..arrays import Floats, first_unusable_row, unusable
from ..streams import NAME_THE_ENCODING, Line, numbered_lines
from .blocks import (
    COUNTS_LINE,
    WORD_BREAK,
    Block,
    Contents,
    decode_word,
    refuse_words,
    rows_per_block,
    split_blocks,
)
from .numbers import parse_rows

# A line's number, its word, and its numbers with spaces between them.
Entry = tuple[int, str, str]

_WORD = re.compile(r"[ \t]*([^ \t\n]*)")
_UNDECODED = re.compile("[\udc80-\udcff]")
_ENOUGH_TO_COMPARE = 50
_FLOAT32_DIGITS = 7


def read_word2vec(stream: BufferedReader, encoding: str) -> Contents:
    lines = _lines(stream, encoding)
    number, line = next(lines, (1, ""))
    counts = COUNTS_LINE.fullmatch(line)
    if not counts:
        raise ValueError(f"line {number} should give the numbers of words and dimensions")
    total, dimensions = map(int, counts.groups())
    return Contents(_blocks(_spaced_entries(lines), dimensions, total), total)


def read_glove(stream: BufferedReader, encoding: str) -> Contents:
    return uncounted(_spaced_entries(_lines(stream, encoding)))


def _lines(stream: BufferedReader, encoding: str) -> Iterator[Line]:
    """Bytes that are no text are an error, but for those that end a word that was cut short."""
    for number, line in numbered_lines(stream, encoding, "surrogateescape"):
        if not line.isascii() and _UNDECODED.search(line):
            word, space, numbers = line.partition(" ")
            with suppress(UnicodeError):
                word = decode_word(word.encode(encoding, "surrogateescape"), encoding)
            if _UNDECODED.search(line := word + space + numbers):
                raise ValueError(
                    f"line {number} is not {encoding.upper()} text; {NAME_THE_ENCODING}"
                )
        yield number, line


def _spaced_entries(lines: Iterable[Line]) -> Iterator[Entry]:
    for number, line in lines:
        start = _WORD.match(line)
        assert start
        word, numbers = start[1], line[start.end() :]
        # The large GloVe files have a few words with spaces in them, such as `. . .`.
        first = numbers[:24].split(None, 1)
        if first and not _is_float(first[0]):
            word, numbers = _split_spaced_word(word, numbers)
        yield number, word, numbers


def _split_spaced_word(word: str, rest: str) -> tuple[str, str]:
    parts = rest.split(" ")
    start = next((index for index, part in enumerate(parts) if _is_float(part)), 0)
    return word + " ".join(parts[:start]).rstrip(" "), " ".join(parts[start:])


def _is_float(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def uncounted(entries: Iterator[Entry]) -> Contents:
    head = list(islice(entries, 20))
    if not head:
        raise ValueError("holds no vectors")
    number, _, numbers = head[0]
    if not numbers.split():
        raise ValueError(f"line {number} should be a word and its numbers; name a CSV file .csv")
    # Whole numbers can be names, as a graph's nodes have.
    values = [parse_number(word) for _, word, _ in head]
    if len(head) > 1 and None not in values and any(value and value % 1 for value in values):
        raise ValueError(
            "has only numbers; put each row's word before them "
            "(for TensorBoard's files: paste metadata.tsv vectors.tsv)"
        )
    return Contents(_blocks(chain(head, entries), len(numbers.split()), None))


def _blocks(entries: Iterator[Entry], dimensions: int, total: int | None) -> Iterator[Block]:
    seen, last_line = 0, 1
    for batch in batched(entries, rows_per_block(dimensions), strict=False):
        if total is not None and seen + len(batch) > total:
            line = batch[total - seen][0]
            raise ValueError(f"line {line}: more words than the {total} that the first line gives")
        matrix = parse_rows([numbers for _, _, numbers in batch], dimensions)
        if matrix is None:
            _explain(batch, dimensions)
        if (row := first_unusable_row(matrix)) is not None:
            raise ValueError(f"line {batch[row][0]}: {unusable(batch[row][1])}")
        _check_last_number(batch)
        seen, last_line = seen + len(batch), batch[-1][0]
        yield Block([word for _, word, _ in batch], matrix)
    if total is not None and seen < total:
        raise ValueError(f"cut off after line {last_line}: it has {seen} of {total} words")


def _explain(batch: Sequence[Entry], dimensions: int) -> NoReturn:
    for number, word, numbers in batch:
        cells = numbers.split()
        if len(cells) != dimensions:
            cut = "" if numbers.endswith("\n") else "; the file may be cut off"
            raise ValueError(f"line {number}: {ragged(word, len(cells), dimensions)}{cut}")
        if parse_rows([numbers], dimensions) is None:
            bad = next(cell for cell in cells if parse_rows([cell], 1) is None)
            raise ValueError(f"line {number}: {bad[:40]!r} is not a number")
    raise AssertionError("a block that does not parse has a line that does not")


def ragged(word: str, found: int, dimensions: int) -> str:
    return f"{word[:40]!r} has {found} numbers, not {dimensions}"


def _check_last_number(batch: Sequence[Entry]) -> None:
    """Many whole files lack a last line end, so that is a cut only if the line differs too."""
    number, _, numbers = batch[-1]
    if numbers[-1].isspace():
        return
    *others, last = (cell for entry in batch[-100:] for cell in entry[2].split())
    # word2vec and fastText put a space after every number.
    lacks_space = len(batch) > 1 and all(entry[2].endswith(" \n") for entry in batch[:-1])
    if len(others) >= _ENOUGH_TO_COMPARE and (lacks_space or _is_short(last, others)):
        raise ValueError(
            f"line {number}: cut off inside the last number; if it is whole, end the line"
        )


def _is_short(last: str, others: list[str]) -> bool:
    """Writers give a fixed number either of decimals or of significant digits."""

    def decimals(cell: str) -> int:
        return len(cell.partition(".")[2])

    def digits(cell: str) -> int:
        return len(cell.lower().partition("e")[0].replace(".", "").lstrip("+-0"))

    usual = {size: Counter(map(size, others)).most_common(1)[0] for size in (decimals, digits)}
    size = max(usual, key=lambda size: usual[size][1])
    return size(last) < usual[size][0] and (size is decimals or digits(last) < _FLOAT32_DIGITS)


def write_word2vec(stream: IO[bytes], words: Sequence[str], matrix: Floats) -> None:
    stream.write(b"%d %d\n" % matrix.shape)
    write_glove(stream, words, matrix)


def write_glove(stream: IO[bytes], words: Sequence[str], matrix: Floats) -> None:
    refuse_words(words, WORD_BREAK)
    write_rows(stream, words, matrix, " ")


def write_rows(stream: IO[bytes], words: Sequence[str], matrix: Floats, separator: str) -> None:
    for block in split_blocks(words, matrix):
        # Nine digits give back any float32. Most published vectors need only six.
        rows = _exact_rows(block.matrix[:1], 6) and _exact_rows(block.matrix, 6)
        rows = rows or _format_rows(block.matrix, 9)
        lines = (
            f"{word}{separator}{row.replace(' ', separator)}\n"
            for word, row in zip(block.words, rows, strict=True)
        )
        stream.write("".join(lines).encode())


def _format_rows(matrix: Floats, digits: int) -> list[str]:
    template = " ".join([f"%.{digits}g"] * matrix.shape[1])
    return [template % tuple(row) for row in matrix.tolist()]


def _exact_rows(matrix: Floats, digits: int) -> list[str]:
    rows = _format_rows(matrix, digits)
    parsed = parse_rows(rows, matrix.shape[1])
    return rows if parsed is not None and np.array_equal(parsed, matrix) else []
