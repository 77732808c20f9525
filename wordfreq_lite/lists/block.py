"""One block of a packed list: sorted keys in runs, with their bins, spellings and flags.

A run is its first key and then the others without the prefix that all share, each ending in a
line feed. It sorts as its first key does, and is searched as it stands. See docs/format.md.
"""

from __future__ import annotations

import zlib
from array import array
from codecs import charmap_decode
from itertools import accumulate

from wordfreq_lite.lists.spellings import (
    AS_KEY,
    CAPITALIZED,
    SPELLED_OUT,
    UPPER_CASE,
    WITH_FORMS,
    read_forms,
    respell,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    # A key, its bin and its usual spelling.
    Entry = tuple[str, int, str]
    # The same, and its flags.
    FlaggedEntry = tuple[str, int, str, int]
    Fail = Callable[[Exception], Exception]

LAST_BIN = 1279
LONGEST_KEY = 255
MOST_BLOCK_WORDS = 4096
RAW_DEFLATE = -15
ASCII = bytes(range(128)).decode()
_LARGEST_PART = 16 << 20
_ALL_BUT_ENDS = bytes(range(256)).translate(None, b"\t\n")


class Kinds:
    """What the byte that is a word's kind stands for: a base bin, a spelling code and flags."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self.bases = [base for base, _, _ in rows]
        self.known = bytes(range(len(rows)))
        # Tables for `bytes.translate`.
        self.codes = bytes(code for _, code, _ in rows).ljust(256, b"\0")
        self.flags = bytes(flags for _, _, flags in rows).ljust(256, b"\0")
        self.has_line = bytes(map(SPELLED_OUT.__le__, self.codes))
        if max(self.codes) > WITH_FORMS:
            raise ValueError("its kinds of word are unknown")
        if not all(type(base) is int and -256 < base <= LAST_BIN - 255 for base in self.bases):
            raise ValueError("its bins are out of range")


class Block:
    """Word `i` has the bin `bases[kinds[i]] + offsets[i]`."""

    __slots__ = (
        "_lines",
        "_read_lines",
        "bases",
        "kinds",
        "offsets",
        "runs",
        "shared",
        "starts",
        "table",
    )

    def __init__(
        self,
        runs: list[str],
        sizes: Iterable[int],
        shared: bytes,
        offsets: bytes,
        kinds: bytes,
        table: Kinds,
        read_lines: Callable[[], list[str]],
    ) -> None:
        self.runs, self.shared, self.offsets, self.kinds = runs, shared, offsets, kinds
        self.table, self.bases = table, table.bases
        # The number of words before each run.
        self.starts = array("I", list(accumulate(sizes, initial=0)))
        self._read_lines = read_lines
        self._lines: tuple[bytes, list[str]] | None = None
        if not (
            len(runs) == len(shared) == len(self.starts) - 1
            and self.starts[-1] == len(offsets) == len(kinds)
        ):
            raise ValueError("its columns do not fit together")

    @property
    def keys(self) -> list[str]:
        """Every key, made anew."""
        return self.keys_of_runs(0, len(self.runs))

    def keys_of_runs(self, start: int, end: int) -> list[str]:
        runs = zip(self.runs[start:end], self.shared[start:end], strict=True)
        whole = [run[:-1].replace("\n", "\n" + run[:shared]) for run, shared in runs]
        return "\n".join(whole).split("\n") if whole else []

    @property
    def bins(self) -> list[int]:
        """Every word's bin, made anew."""
        bases = self.bases
        return [bases[kind] + offset for kind, offset in zip(self.kinds, self.offsets, strict=True)]

    def _line(self, index: int) -> str:
        if self._lines is None:
            self._lines = self.kinds.translate(self.table.has_line), self._read_lines()
        has_line, lines = self._lines
        return lines[has_line.count(1, 0, index)]

    def bin(self, index: int) -> int:
        return self.bases[self.kinds[index]] + self.offsets[index]

    def flags(self, index: int) -> int:
        return self.table.flags[self.kinds[index]]

    def spelling(self, index: int, key: str) -> str:
        code = self.table.codes[self.kinds[index]]
        if code == AS_KEY:
            return key
        if code == CAPITALIZED:
            return key[:1].upper() + key[1:]
        if code == UPPER_CASE:
            return key.upper()
        changes = self._line(index).partition("\t")[0]
        return respell(key, changes) if changes else key

    def forms(self, index: int, key: str) -> dict[str, float] | None:
        has_forms = self.table.codes[self.kinds[index]] == WITH_FORMS
        return read_forms(key, self._line(index)) if has_forms else None


def inflate(compressed: bytes, dictionary: bytes = b"") -> bytes:
    """Decompress one raw DEFLATE stream, raising ValueError if it is malformed or too large."""
    stream = zlib.decompressobj(RAW_DEFLATE, dictionary)
    try:
        data = stream.decompress(compressed, _LARGEST_PART)
    except zlib.error as error:
        raise ValueError(error) from None
    if not stream.eof:
        raise ValueError("a part of it is cut off or too large")
    return data


def decode_block(
    parts: Sequence[Any], table: Kinds, alphabet: str, dictionary: bytes, fail: Fail
) -> Block:
    """Decode a block's parts. `fail` makes the error for spellings, which are read when needed."""
    letters, text, shared, offsets, kinds, lines, *_ = parts
    text, kinds = inflate(text, dictionary), inflate(kinds)
    if letters is None:
        keys = text.decode()
    else:
        # U+FFFE marks a byte as no letter. A full table is decoded several times as fast.
        page = (ASCII + alphabet + letters).ljust(256, "\ufffe")
        keys = charmap_decode(text, "strict", page)[0]
    if len(kinds) > MOST_BLOCK_WORDS or kinds.translate(None, table.known):
        raise ValueError("it has too many words, or words of no known kind")

    def read_lines() -> list[str]:
        try:
            read = inflate(lines).decode().split("\n")[:-1]
            if len(read) != kinds.translate(table.has_line).count(1):
                raise ValueError("its spellings do not fit its words")
        except (ValueError, TypeError) as error:
            raise fail(error) from None
        return read

    runs = keys.split("\t")[:-1]
    # This counts each run's line feeds in half the time that `str.count` takes.
    sizes = map(len, text.translate(None, _ALL_BUT_ENDS).split(b"\t")[:-1])
    return Block(runs, sizes, inflate(shared), inflate(offsets), kinds, table, read_lines)
