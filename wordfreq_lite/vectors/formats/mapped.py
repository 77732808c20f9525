"""Our own format, `.wfv`, whose matrix is used straight from the file.

    wordfreq-lite vectors
    {"version": 1, "lang": "en", "words": 2, "dimensions": 3}
    ["cat", "dog"]

Spaces pad the third line so that it ends at a multiple of 64 bytes. The rows follow it, as
little-endian float32.
"""

import json
import os
from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np

from ..arrays import Floats, first_unusable_row, unusable
from .blocks import Block, Contents, rows_per_block, split_blocks

MAGIC = b"wordfreq-lite vectors\n"
VERSION = 1
_ALIGNMENT = 64


def _read_header(stream: IO[bytes]) -> tuple[list[str], int, str]:
    if stream.read(len(MAGIC)) != MAGIC:
        raise ValueError("is not a .wfv file")
    match _json_line(stream, 2):
        case {"version": version} if version != VERSION:
            raise ValueError(f"is version {version} of the format; upgrade wordfreq-lite")
        case {"lang": str(lang), "words": int(total), "dimensions": int(dimensions)}:
            rows_per_block(dimensions)
        case _:
            raise ValueError("line 2 is damaged")
    words = _json_line(stream, 3)
    if not isinstance(words, list) or len(words) != total or set(map(type, words)) - {str}:
        raise ValueError(f"line 3 should list {total} words")
    return words, dimensions, lang


def _json_line(stream: IO[bytes], number: int) -> object:
    try:
        return json.loads(stream.readline())
    except ValueError, RecursionError:
        raise ValueError(f"line {number} is cut off or damaged") from None


def _check_size(found: int, total: int, dimensions: int) -> None:
    rows = found // (4 * dimensions)
    if rows < total:
        raise ValueError(f"word {rows + 1} of {total}: the file is cut off")
    if found > total * 4 * dimensions:
        raise ValueError(f"has more data after the last of its {total} words")


def open_mapped(stream: IO[bytes]) -> tuple[list[str], Floats, str]:
    """Map an uncompressed file's matrix, reading none of it."""
    words, dimensions, lang = _read_header(stream)
    offset = stream.tell()
    _check_size(os.fstat(stream.fileno()).st_size - offset, len(words), dimensions)
    matrix = np.memmap(stream, "<f4", "r", offset, (len(words), dimensions))
    return words, np.asarray(matrix), lang


def read(stream: IO[bytes]) -> Contents:
    words, dimensions, lang = _read_header(stream)
    return Contents(_blocks(stream, words, dimensions), len(words), lang)


def _blocks(stream: IO[bytes], words: list[str], dimensions: int) -> Iterator[Block]:
    step, found = rows_per_block(dimensions), 0
    for start in range(0, len(words), step):
        names = words[start : start + step]
        data = stream.read(size := 4 * dimensions * len(names))
        found += len(data)
        if len(data) < size:
            break
        matrix = np.frombuffer(data, "<f4").reshape(-1, dimensions)
        if (row := first_unusable_row(matrix)) is not None:
            raise ValueError(f"word {start + row + 1} of {len(words)}: {unusable(names[row])}")
        yield Block(names, matrix)
    _check_size(found + len(stream.read(1)), len(words), dimensions)


def write(stream: IO[bytes], words: Sequence[str], matrix: Floats, lang: str) -> None:
    header = {"version": VERSION, "lang": lang, "words": len(words), "dimensions": matrix.shape[1]}
    text = MAGIC + f"{json.dumps(header)}\n{json.dumps(words, ensure_ascii=False)}".encode()
    stream.write(text + b" " * (-(len(text) + 1) % _ALIGNMENT) + b"\n")
    for block in split_blocks(words, matrix):
        stream.write(block.matrix.astype("<f4", copy=False).tobytes())
