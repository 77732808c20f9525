"""Opening files, compressed or not, and naming the file and line of a mistake."""

import bz2
import gzip
import io
import lzma
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any

from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.files.decoding import ADVICE, encoding_of, text_blocks
from wordfreq_lite.files.opening import InputError, Member, buffered, open_one

StrPath = str | os.PathLike[str]
Line = tuple[int, str]

NAME_THE_ENCODING = ADVICE

_CODECS: dict[str, Callable[[IO[bytes], Any], Any]] = {
    # No name or time in the header, so that the same vectors give the same bytes.
    ".gz": lambda file, mode: gzip.GzipFile("", mode, 6, file, mtime=0),
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
}


def suffixes(path: StrPath) -> tuple[str, str]:
    """The suffixes that name a file's format and its compression. Either may be empty."""
    stem, last = os.path.splitext(os.fspath(path).lower())
    if last in _CODECS or last == ".zip":
        return os.path.splitext(stem)[1], last
    return last, ""


@contextmanager
def reading(path: StrPath) -> Iterator[io.BufferedReader]:
    """Give a file's uncompressed bytes, and put its name on what goes wrong in the block."""
    with open_one(path) as file:
        try:
            yield file.stream
        except ValueError as error:
            cause = error.args[1] if isinstance(error, InputError) else str(error)
            raise InputError(file.name, cause) from None


@contextmanager
def writing(path: StrPath) -> Iterator[IO[bytes]]:
    """Give a file that is compressed as its name says, and appears only once it is whole."""
    compression = suffixes(path)[1]
    with atomic_write(path) as file:
        if compression:
            with _CODECS[compression](file, "wb") as compressed:
                yield compressed
        else:
            yield file


def numbered_lines(
    stream: IO[bytes], encoding: str | None = None, errors: str = "strict"
) -> Iterator[Line]:
    """The lines that are not blank, with their numbers and LF for any line end."""
    file = Member("", buffered(stream, ""))
    blocks = text_blocks(file, encoding or encoding_of(file), errors)
    lines = enumerate(chain.from_iterable(io.StringIO(block, None) for block in blocks), 1)
    return (line for line in lines if not line[1].isspace())
