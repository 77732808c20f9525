"""The phrase file: each context with the words that follow it. docs/phrases.md has the layout."""

from __future__ import annotations

import sys
import zlib
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import accumulate, pairwise

import msgpack

from wordfreq_lite.caches import Memo
from wordfreq_lite.language.rules import TOKEN_RULES_VERSION
from wordfreq_lite.lists import ListFormatError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence
    from typing import Any

FORMAT = "wordfreq-lite phrases"
VERSION = 1
LARGEST_FILE = 64 << 20

_SIGNATURE = msgpack.packb("format") + msgpack.packb(FORMAT)
_LARGEST_COLUMN = 64 << 20
_NUMBER_BYTES = 4


def pack(bins: Mapping[str, int], floors: Sequence[float], language: str, **details: Any) -> bytes:
    """Give the file for phrases, which are keys with spaces between them, and their bins.

    `floors` are for phrases of two words, of three, and so on. `details` go in the header.
    """
    rows = [(*phrase.rpartition(" ")[::2], bin) for phrase, bin in bins.items()]
    uses = Counter(word for _, word, _ in rows)
    # Words that follow many contexts get the low numbers, which keeps the gaps small.
    names = sorted({*uses, *(context for context, _, _ in rows)}, key=lambda n: (-uses[n], n))
    numbers = {name: number for number, name in enumerate(names)}
    by_context = defaultdict(list)
    for context, word, bin in rows:
        by_context[context].append((numbers[word], bin))
    followers = [sorted(by_context.get(name, ())) for name in names]
    gaps = (b[0] - a[0] for row in followers for a, b in pairwise([(0, 0), *row]))
    columns = (
        "".join(f"{name}\n" for name in names).encode(),
        _planes(map(len, followers)),
        _planes(gaps),
        _planes(bin for row in followers for _, bin in row),
    )
    header = {
        "format": FORMAT,
        "version": VERSION,
        "language": language,
        "token_rules": TOKEN_RULES_VERSION,
        "phrases": len(rows),
        "floors": list(map(float, floors)),
        **details,
    }
    data: bytes = msgpack.packb(header) + msgpack.packb([zlib.compress(c, 9) for c in columns])
    return data + _checksum(data)


def _checksum(data: bytes) -> bytes:
    """A msgpack uint32, always five bytes long."""
    return b"\xce" + zlib.crc32(data).to_bytes(4, "big")


def _planes(numbers: Iterable[int]) -> bytes:
    """Every number's lowest byte, then every second byte, and so on, which compresses best."""
    values = array("I", numbers)
    if sys.byteorder == "big":
        values.byteswap()
    data = values.tobytes()
    return b"".join(data[at::_NUMBER_BYTES] for at in range(_NUMBER_BYTES))


def _numbers(planes: bytes, count: int, start: int, end: int) -> array[int]:
    """Give a slice of the `count` numbers that `_planes` wrote."""
    data = bytearray((end - start) * _NUMBER_BYTES)
    for at in range(_NUMBER_BYTES):
        data[at::_NUMBER_BYTES] = planes[at * count + start : at * count + end]
    values = array("I", data)
    if sys.byteorder == "big":
        values.byteswap()
    return values


class PhraseFile:
    """An opened phrase file. A context's followers are decoded when it is first asked for."""

    def __init__(self, path: str) -> None:
        self.path = path
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise ListFormatError(path, "it is over 64 MiB, the limit for a phrase file")
        if _SIGNATURE not in data[: 3 + len(_SIGNATURE)]:
            raise ListFormatError(path, "it is not a wordfreq-lite phrase file")
        unpacker = msgpack.Unpacker(max_buffer_size=len(data))
        unpacker.feed(data)
        try:
            self.header: dict[str, Any] = unpacker.unpack()
            version = self.header["version"]
            if version <= VERSION:
                if data[-5:] != _checksum(data[:-5]):
                    raise ValueError
                self._read_columns(*map(_inflate, unpacker.unpack()))
        except (ValueError, TypeError, KeyError, zlib.error, msgpack.UnpackException):
            raise ListFormatError(path, "it is cut off or damaged") from None
        if version > VERSION:
            cause = f"its format version {version} is newer than {VERSION}; upgrade wordfreq-lite"
            raise ListFormatError(path, cause)
        self._followers = Memo(self._decode)
        self._rankings = Memo(self._rank)

    def _read_columns(self, names: bytes, sizes: bytes, gaps: bytes, bins: bytes) -> None:
        self.language: str = self.header["language"]
        #: The most that an unlisted phrase can have, by its number of words.
        self.floors = dict(enumerate(map(float, self.header["floors"]), 2))
        self._names = names.decode().split("\n")[:-1]
        count = len(self._names)
        self._numbers = dict(zip(self._names, range(count), strict=True))
        self._starts = list(accumulate(_numbers(sizes, count, 0, count), initial=0))
        self._gaps, self._bins = gaps, bins
        if not (self.floors and len(gaps) == len(bins) == self._starts[-1] * _NUMBER_BYTES):
            raise ValueError

    def _decode(self, context: str) -> tuple[array[int], array[int]]:
        number = self._numbers[context]
        place = self._starts[-1], self._starts[number], self._starts[number + 1]
        gaps = _numbers(self._gaps, *place)
        if gaps and sum(gaps) >= len(self._names):
            raise ListFormatError(self.path, "it is damaged")
        return array("I", accumulate(gaps)), _numbers(self._bins, *place)

    def frequency(self, context: str, word: str) -> float:
        """Give the frequency of `context` and then `word`, or 0 if that is not listed."""
        number = self._numbers.get(word)
        if number is None or context not in self._numbers:
            return 0.0
        numbers, bins = self._followers[context]
        at = bisect_left(numbers, number)
        return 10 ** (bins[at] / -100) if at < len(numbers) and numbers[at] == number else 0.0

    def followers(self, context: str) -> Iterator[tuple[str, float]]:
        """Give each word that is listed after `context` with the phrase's frequency, top first."""
        if context in self._numbers:
            numbers, bins = self._followers[context]
            for at in self._rankings[context][0]:
                yield self._names[numbers[at]], 10 ** (bins[at] / -100)

    def total(self, context: str) -> float:
        """Give the sum of the frequencies of `followers`."""
        return self._rankings[context][1] if context in self._numbers else 0.0

    def _rank(self, context: str) -> tuple[array[int], float]:
        _, bins = self._followers[context]
        order = array("I", sorted(range(len(bins)), key=bins.__getitem__))
        return order, sum(count * 10 ** (bin / -100) for bin, count in Counter(bins).items())


def _inflate(column: bytes) -> bytes:
    inflate = zlib.decompressobj()
    data = inflate.decompress(column, _LARGEST_COLUMN)
    if not inflate.eof:
        raise ValueError
    return data
