"""What every reader yields: checked blocks of rows, so that no file need fit in memory."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..arrays import Floats

MAX_DIMENSIONS = 65_536
_NUMBERS_PER_BLOCK = 1 << 18
# word2vec cuts words at 98 bytes, and its tool for phrases at 58. Some builds keep less.
_SHORTENED_WORD_BYTES = 48

COUNTS_LINE = re.compile(r"\s*(\d{1,18})[ \t]+(\d{1,18})\s*", re.ASCII)
# What cannot be inside a word where a space ends the word.
WORD_BREAK = re.compile(r"[ \t\r\n]|^$")


class Block(NamedTuple):
    words: list[str]
    matrix: Floats


class Contents(NamedTuple):
    blocks: Iterator[Block]
    total: int | None = None
    lang: str | None = None


def rows_per_block(dimensions: int) -> int:
    if not 0 < dimensions <= MAX_DIMENSIONS:
        raise ValueError(f"vectors need 1 to {MAX_DIMENSIONS:,} dimensions, not {dimensions:,}")
    return min(_NUMBERS_PER_BLOCK // dimensions, 4096)


def split_blocks(words: Sequence[str], matrix: Floats) -> Iterator[Block]:
    step = rows_per_block(matrix.shape[1])
    for start in range(0, len(words), step):
        yield Block(list(words[start : start + step]), matrix[start : start + step])


def decode_word(word: bytes, encoding: str) -> str:
    """A word that word2vec may have cut inside a letter. It loses that letter."""
    if len(word) < _SHORTENED_WORD_BYTES:
        return word.decode(encoding)
    return codecs.getincrementaldecoder(encoding)().decode(word)


def refuse_words(words: Sequence[str], unwritable: re.Pattern[str]) -> None:
    """Stop before writing a word that would be read back as something else."""
    for word in filter(unwritable.search, words):
        raise ValueError(
            f"this format cannot hold the word {word!r}: "
            "replace its white space with _, or save as .wfv"
        )
