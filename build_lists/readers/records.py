"""What passes between cutting a file up and parsing its parts."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.subtitles import split_lines


class Piece(NamedTuple):
    """Whole records from one file, that can be parsed without the rest of it."""

    name: str
    format: str
    #: UTF-8, unless it is a PDF or a zipped document.
    data: bytes
    #: What the file's header said: a wiki's names for files and categories.
    context: tuple[str, ...] = ()
    #: The language that is being built, if it is the only one.
    language: str = "und"


class Versioned(str):
    """The text of a post that may come again, edited, under the same `identity`."""

    identity: str


def piece_text(piece: Piece, log: Log) -> str:
    """The piece's text, without any line that has a damaged byte."""
    try:
        return piece.data.decode()
    except UnicodeDecodeError:
        lines = []
        for line in piece.data.splitlines(keepends=True):
            try:
                lines.append(line.decode())
            except UnicodeDecodeError:
                log.broken("a line is not UTF-8; name the file's encoding (--encoding)")
        return "".join(lines)


def filled_lines(text: str) -> list[str]:
    return list(filter(str.strip, split_lines(text)))


def json_records(piece: Piece, log: Log, shape: Any = dict) -> Iterator[Any]:
    """Each line's object, as a dict or as the msgspec Struct `shape`."""
    decode = msgspec.json.Decoder(shape).decode
    data = piece.data
    for line in data.splitlines() if b"\r" in data else data.split(b"\n"):
        try:
            yield decode(line)
        except ValueError, RecursionError:
            # Old dumps are padded with NULs, and joined files have byte-order marks inside.
            if line := line.strip(b"\0 \t").removeprefix(b"\xef\xbb\xbf"):
                yield from _leniently(line, log, shape)


def _leniently(line: bytes, log: Log, shape: Any) -> Iterator[Any]:
    """Half an emoji, such as "\\ud83d", is not valid for msgspec, but the post is real."""
    try:
        mended = json.dumps(json.loads(line), ensure_ascii=False).encode("utf-8", "ignore")
        yield msgspec.json.decode(mended, type=shape)
    except RecursionError:
        log.broken("JSON is nested too deeply")
    except ValueError as error:
        log.broken(f"a line is not the JSON object expected ({error})")
