"""What commands read and print."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterable, Iterator, Sequence

# About a hundred novels. A profile keeps the place of every word.
LONGEST_TEXT = 50_000_000


def read_lines(path: str, lang: str, encoding: str | None = None) -> Iterator[str]:
    """Give the lines of a file, or of standard input for `-`, each with its line end."""
    if path == "-" and sys.stdin.isatty():
        # Someone who types expects an answer after each line.
        yield from sys.stdin
        return
    from wordfreq_lite.files.decoding import encoding_of, text_lines
    from wordfreq_lite.files.opening import open_one

    with open_one(path) as file:
        yield from text_lines(file, encoding or encoding_of(file, [lang]))


def read_text(options: Namespace) -> str:
    """Give the whole text that `parser.add_text_input` asked for."""
    lines, length = [], 0
    for line in read_lines(options.file, options.lang, options.encoding):
        lines.append(line)
        length += len(line)
        if length > LONGEST_TEXT:
            raise ValueError(f"the text has over {LONGEST_TEXT:,} characters; take it in parts")
    return "".join(lines)


def read_words(words: list[str], lang: str = "und", encoding: str | None = None) -> Iterable[str]:
    """Give the words on the command line or, without any, the lines of standard input."""
    if words and words != ["-"]:
        return words
    return map(str.strip, read_lines("-", lang, encoding))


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
