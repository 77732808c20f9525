"""Opening files, compressed or not, and naming the file and line of a mistake."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from wordfreq_lite.files.atomic import atomic_write

StrPath = str | os.PathLike[str]
Line = tuple[int, str]

# A row of 65,536 numbers fits with room to spare.
MAX_LINE_CHARS = 1 << 22
NAME_THE_ENCODING = "name its encoding, as in --encoding cp1252"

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
    compression = suffixes(path)[1]
    with ExitStack() as stack:
        stream: Any = stack.enter_context(open(path, "rb", buffering=1 << 20))
        try:
            if compression == ".zip":
                stream = _only_member(stack.enter_context(zipfile.ZipFile(stream)))
            elif compression:
                stream = _CODECS[compression](stream, "rb")
            yield stack.enter_context(io.BufferedReader(stream, 1 << 20)) if compression else stream
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None
        except (EOFError, OSError, lzma.LZMAError, zipfile.BadZipFile, zlib.error) as error:
            if not compression:
                raise
            raise ValueError(
                f"{os.fspath(path)}: the {compression} file is cut off or damaged "
                f"(it ends at byte {os.path.getsize(path)}): {error}"
            ) from None


def _only_member(archive: zipfile.ZipFile) -> IO[bytes]:
    names = [name for name in archive.namelist() if not name.endswith("/")]
    if len(names) != 1:
        listed = ", ".join(names[:5])
        raise ValueError(f"holds {len(names)} files ({listed}); unpack the one that you want")
    return archive.open(names[0])


@contextmanager
def writing(path: StrPath) -> Iterator[IO[bytes]]:
    """Give a file that is compressed as its name says, and appears only once it is whole."""
    compression = suffixes(path)[1]
    if compression == ".zip":
        raise ValueError(f"{os.fspath(path)}: .zip is only read; write .gz, .bz2 or .xz")
    with atomic_write(path) as file:
        if compression:
            with _CODECS[compression](file, "wb") as compressed:
                yield compressed
        else:
            yield file


def numbered_lines(stream: IO[bytes], encoding: str | None = None) -> Iterator[Line]:
    """The lines that are not blank, with their numbers and their line ends.

    `encoding` is for files whose encoding the user can choose. Others are UTF-8.
    """
    # Bad bytes are let through the decoder, which cannot say what line they are on.
    with io.TextIOWrapper(stream, encoding or "utf-8", errors="surrogateescape") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS), ""), 1):
            if len(line) == MAX_LINE_CHARS:
                raise ValueError(f"line {number} is longer than {MAX_LINE_CHARS:,} characters")
            if not line.isascii():
                try:
                    line.encode()
                except UnicodeEncodeError:
                    problem = f"line {number} is not {(encoding or 'utf-8').upper()} text"
                    advice = NAME_THE_ENCODING if encoding else "save it as UTF-8"
                    raise ValueError(f"{problem}; {advice}") from None
                if number == 1:
                    line = line.removeprefix("\ufeff")
            if line and not line.isspace():
                yield number, line
