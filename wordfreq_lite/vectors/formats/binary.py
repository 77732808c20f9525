"""word2vec's binary format.

A text line gives the numbers of words and dimensions. Each word follows in UTF-8, then a space and
its little-endian float32 numbers. Some writers end each row with a line feed, and some do not.
"""

import re
from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np

from ..arrays import Floats, first_unusable_row, unusable
from ..streams import NAME_THE_ENCODING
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

MAX_WORD_BYTES = 1 << 16
_CUT_OFF = "the file is cut off"


def read(stream: IO[bytes], encoding: str) -> Contents:
    line = stream.readline(100)
    counts = COUNTS_LINE.fullmatch(line.decode("latin-1"))
    if not counts:
        raise ValueError("line 1 should give the numbers of words and dimensions")
    total, dimensions = map(int, counts.groups())
    return Contents(_blocks(stream, total, dimensions, len(line), encoding), total)


def _blocks(
    stream: IO[bytes], total: int, dimensions: int, offset: int, encoding: str
) -> Iterator[Block]:
    row_bytes = 4 * dimensions
    chunk_bytes = rows_per_block(dimensions) * row_bytes + MAX_WORD_BYTES
    # Gives each whole row's word and space, and then an empty string if bytes are left over.
    row = re.compile(rb"([^ ]{0,%d}+ ).{%d}|.+" % (MAX_WORD_BYTES, row_bytes), re.DOTALL)
    # `offset` is where `data` starts in the file.
    data, done = b"", 0
    while done < total:
        data += (more := stream.read(chunk_bytes))
        heads = list(filter(None, row.findall(data)))[: total - done]
        if not heads:
            is_long = len(data) > MAX_WORD_BYTES and b" " not in data[: MAX_WORD_BYTES + 1]
            if more and not is_long:
                continue
            problem = f"the word is over {MAX_WORD_BYTES:,} bytes" if is_long else _CUT_OFF
            raise ValueError(f"word {done + 1} of {total}, at byte {offset}: {problem}")
        ends = np.cumsum(np.fromiter(map(len, heads), np.intp, len(heads)) + row_bytes)
        # Numbers start at any byte, so this view has a row for every byte.
        at_each_byte = np.ndarray(len(data) - row_bytes + 1, f"V{row_bytes}", data, strides=(1,))
        matrix = at_each_byte[ends - row_bytes].view("<f4").reshape(-1, dimensions)
        words = _decode(heads, encoding, done + 1, total)
        if (bad := first_unusable_row(matrix)) is not None:
            raise ValueError(f"word {done + bad + 1} of {total}: {unusable(words[bad])}")
        yield Block(words, matrix)
        data, offset, done = data[ends[-1] :], offset + int(ends[-1]), done + len(words)
    if (data + stream.read(chunk_bytes)).strip():
        raise ValueError(
            f"byte {offset}: more data than the {total} words that the first line gives"
        )


def _decode(heads: list[bytes], encoding: str, first: int, total: int) -> list[str]:
    words = []
    for head in heads:
        word = head[:-1].lstrip(b"\n")
        try:
            words.append(decode_word(word, encoding))
        except UnicodeDecodeError:
            raise ValueError(
                f"word {first + len(words)} of {total}: {word[:40]!r} is not {encoding.upper()}; "
                f"{NAME_THE_ENCODING}, unless a row is ragged"
            ) from None
    return words


def write(stream: IO[bytes], words: Sequence[str], matrix: Floats) -> None:
    refuse_words(words, WORD_BREAK)
    stream.write(b"%d %d\n" % matrix.shape)
    for block in split_blocks(words, matrix):
        rows = zip(block.words, block.matrix.astype("<f4", copy=False), strict=True)
        stream.write(b"".join(b"%b %b\n" % (word.encode(), row.tobytes()) for word, row in rows))
