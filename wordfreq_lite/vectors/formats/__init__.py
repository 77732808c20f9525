"""Choosing a file's format, and reading or writing it whole."""

import codecs
import io
import logging
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO

import numpy as np

from ..arrays import Floats
from ..streams import StrPath, reading, suffixes, writing
from . import binary, mapped, table, text
from .blocks import COUNTS_LINE, Contents

_READERS: dict[str, Callable[[io.BufferedReader, str], Contents]] = {
    "wfv": lambda stream, encoding: mapped.read(stream),
    "word2vec-binary": binary.read,
    "word2vec-text": text.read_word2vec,
    "glove": text.read_glove,
    "csv": table.read,
    "tsv": table.read,
}
_BY_SUFFIX = {
    ".wfv": "wfv",
    ".bin": "word2vec-binary",
    ".txt": "word2vec-text",
    ".vec": "word2vec-text",
    ".glove": "glove",
    ".csv": "csv",
    ".tsv": "tsv",
}
_FASTTEXT = "is a fastText model; load the .vec file that goes with it"
# Its first versions had no signature, and start with their settings: small 32-bit numbers.
_OLD_FASTTEXT = re.compile(rb"(?:..\0\0){6}", re.DOTALL)
_OTHER_FILES = {
    b"\xba\x16\x4f\x2f": _FASTTEXT,
    b"\x93NUMPY": "is a NumPy array, which has no words; use Vectors(words, numpy.load(path))",
    b"\x89HDF\r\n\x1a\n": (
        "is an HDF5 file, as Numberbatch's .h5 is; load its .txt.gz file instead, or use "
        "Vectors(frame.index, frame) with frame = pandas.read_hdf(path)"
    ),
    b"PK\x03\x04": "is a zip archive, as .npz and .xlsx files are; save the vectors as text or CSV",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "is a pickle, which can run code; export it with gensim's save_word2vec_format"
    ),
}
_PRINTABLE = re.compile(rb"[ -~\t]*")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def _known(format: str) -> str:
    if format not in _READERS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(_READERS)}")
    return format


def _recognize(stream: io.BufferedReader, suffix: str) -> str:
    """Go by content, since `.txt` and `.bin` are each used for several formats."""
    head = stream.peek().removeprefix(codecs.BOM_UTF8).lstrip()
    if head.startswith(mapped.MAGIC) or suffix == ".wfv":
        return "wfv"
    for magic, problem in _OTHER_FILES.items():
        if head.startswith(magic):  # type: ignore[arg-type]
            raise ValueError(problem)
    if suffix == ".bin" and _OLD_FASTTEXT.match(stream.peek()):
        raise ValueError(_FASTTEXT)
    first, *rest = re.split(rb"[\r\n]+", head, maxsplit=1)
    counts = COUNTS_LINE.fullmatch(first.decode("latin-1"))
    if suffix in (".csv", ".tsv"):
        return "csv"
    if not counts:
        return "glove"
    dimensions = int(counts[2])
    numbers = b"".join(rest).partition(b" ")[2]
    line = re.split(rb"[\r\n]", numbers, maxsplit=1)[0]
    if _PRINTABLE.fullmatch(line) and len(line.split()) == dimensions > 1:
        return "word2vec-text"
    row = numbers[: 4 * dimensions]
    is_text = not _CONTROL.search(row) and "\ufffd" not in row.decode(errors="replace")[:-1]
    return "word2vec-text" if is_text and suffix != ".bin" else "word2vec-binary"


@contextmanager
def open_blocks(path: StrPath, format: str | None, encoding: str) -> Iterator[Contents]:
    """Read a file a block at a time."""
    with reading(path) as stream:
        yield _READERS[_known(format or _recognize(stream, suffixes(path)[0]))](stream, encoding)


def load(
    path: StrPath, format: str | None, limit: int | None, encoding: str
) -> tuple[list[str], Floats, str | None]:
    """A file's first `limit` words, their vectors, and their language if it says."""
    with reading(path) as stream:
        format = _known(format or _recognize(stream, suffixes(path)[0]))
        if format == "wfv" and stream.seekable():
            words, matrix, lang = mapped.open_mapped(stream)
            return words[:limit], matrix[:limit], lang
        contents = _READERS[format](stream, encoding)
        return *_gather(contents, limit, os.fspath(path)), contents.lang


def _gather(contents: Contents, limit: int | None, name: str) -> tuple[list[str], Floats]:
    words: dict[str, None] = {}
    repeated: list[str] = []
    matrix: Floats | None = None
    for block in contents.blocks:
        start = len(words)
        fresh = _add_new_words(block.words, words, repeated, limit)
        dimensions = block.matrix.shape[1]
        if matrix is None:
            # Pages that are never written cost nothing, but a damaged count could be any size.
            rows = min(contents.total or 0, limit or 1 << 62, (1 << 28) // dimensions)
            matrix = np.empty((rows, dimensions), np.float32)
        if len(words) > len(matrix):
            matrix.resize((len(words) * 9 // 8, dimensions), refcheck=False)
        matrix[start : len(words)] = block.matrix[fresh]
        if len(words) == limit:
            break
    if matrix is None:
        raise ValueError("holds no vectors")
    if repeated:
        message = "%s: kept the first vector of each repeated word, such as %r (%d rows left out)"
        logging.getLogger(__name__).warning(message, name, repeated[0], len(repeated))
    matrix.resize((len(words), matrix.shape[1]), refcheck=False)
    return list(words), matrix


def _add_new_words(
    block: list[str], words: dict[str, None], repeated: list[str], limit: int | None
) -> slice | list[int]:
    """Add a block's words to `words` or to `repeated`, and give the rows of the new ones."""
    new = dict.fromkeys(block if limit is None else block[: limit - len(words)])
    if len(new) == len(block) and words.keys().isdisjoint(new):
        words.update(new)
        return slice(None)
    rows = []
    for row, word in enumerate(block):
        if len(words) == limit:
            break
        if word in words:
            repeated.append(word)
        else:
            words[word] = None
            rows.append(row)
    return rows


def format_to_write(path: StrPath, format: str | None) -> str:
    suffix, compression = suffixes(path)
    if compression == ".zip":
        raise ValueError(f"{os.fspath(path)}: .zip is only read; write .gz, .bz2 or .xz")
    format = format or _BY_SUFFIX.get(suffix)
    if format is None:
        raise ValueError(
            f"{os.fspath(path)}: unknown format; end the name with one of {' '.join(_BY_SUFFIX)}"
        )
    return _known(format)


def save(
    path: StrPath, format: str | None, words: Sequence[str], matrix: Floats, lang: str
) -> None:
    writers: dict[str, Callable[[IO[bytes], Sequence[str], Floats], None]] = {
        "wfv": partial(mapped.write, lang=lang),
        "word2vec-binary": binary.write,
        "word2vec-text": text.write_word2vec,
        "glove": text.write_glove,
        "csv": partial(table.write, separator=","),
        "tsv": partial(table.write, separator="\t"),
    }
    write = writers[format_to_write(path, format)]
    with writing(path) as stream:
        write(stream, words, matrix)
