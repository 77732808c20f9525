"""What commands read and print."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence


def read_words(words: list[str], lang: str = "und", encoding: str | None = None) -> Iterable[str]:
    """Give the words on the command line or, without any, the lines of standard input."""
    return words if words and words != ["-"] else map(str.strip, _input_lines(lang, encoding))


def _input_lines(lang: str, encoding: str | None) -> Iterator[str]:
    if sys.stdin.isatty():
        # Someone who types expects an answer after each line.
        yield from sys.stdin
        return
    from wordfreq_lite.files.decoding import encoding_of, text_lines
    from wordfreq_lite.files.opening import STDIN, open_one

    with open_one(STDIN) as file:
        yield from text_lines(file, encoding or encoding_of(file, [lang]))


def print_row(*cells: object) -> None:
    """Print one line of tab-separated cells. None is an empty cell."""
    texts = ("" if cell is None else " ".join(str(cell).split()) for cell in cells)
    sys.stdout.write("\t".join(texts) + "\n")


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, ensure_ascii=False))


def print_json_array(items: Iterable[object]) -> None:
    from wordfreq_lite.tables.cells import write_json_array

    write_json_array(sys.stdout, items)


def print_table(names: Sequence[str], rows: Iterable[Sequence[object]], *, as_json: bool) -> None:
    """Print rows under a header, with floats to two decimals, or as JSON objects."""
    if as_json:
        print_json_array(dict(zip(names, row, strict=True)) for row in rows)
        return
    print_row(*names)
    for row in rows:
        print_row(*(f"{cell:.2f}" if isinstance(cell, float) else cell for cell in row))
