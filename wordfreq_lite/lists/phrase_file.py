"""The phrase file: each context with the words that follow it. docs/phrases.md has the layout."""

from __future__ import annotations

import sys
import zlib
from array import array
from bisect import bisect_left, bisect_right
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

    # Where each context's phrases start and end, and all their gaps and bins.
    Block = tuple[dict[str, tuple[int, int]], array[int], array[int]]

FORMAT = "wordfreq-lite phrases"
VERSION = 1
LARGEST_FILE = 64 << 20

_SIGNATURE = msgpack.packb("format") + msgpack.packb(FORMAT)
_LARGEST_COLUMN = 64 << 20
_NUMBER_BYTES = 4
_BLOCK_PHRASES = 4096
_DAMAGE = (ValueError, TypeError, KeyError, zlib.error, msgpack.UnpackException)


def pack(bins: Mapping[str, int], floors: Sequence[float], language: str, **details: Any) -> bytes:
    """Give the file for phrases, which are keys with spaces between them, and their bins.

    `floors` are for phrases of two words, of three, and so on. `details` go in the header.
    """
    rows = [(*phrase.rpartition(" ")[::2], bin) for phrase, bin in bins.items()]
    uses = Counter(word for _, word, _ in rows)
    # Words that follow many contexts get the low numbers, which keeps the gaps small.
    words = sorted(uses, key=lambda word: (-uses[word], word))
    numbers = {word: number for number, word in enumerate(words)}
    followers = defaultdict(list)
    for context, word, bin in rows:
        followers[context].append((numbers[word], bin))
    groups: list[list[str]] = []
    room = 0
    for context in sorted(followers):
        if room <= 0:
            groups.append([])
            room = _BLOCK_PHRASES
        groups[-1].append(context)
        room -= len(followers[context])
    blocks = [_block(group, [sorted(followers[context]) for context in group]) for group in groups]
    header = {
        "format": FORMAT,
        "version": VERSION,
        "language": language,
        "token_rules": TOKEN_RULES_VERSION,
        "phrases": len(rows),
        "floors": list(map(float, floors)),
        **details,
        "first_contexts": [group[0] for group in groups],
    }
    data: bytes = msgpack.packb(header) + msgpack.packb([zlib.compress(_lines(words), 9), *blocks])
    return data + _checksum(data)


def _block(contexts: list[str], followers: list[list[tuple[int, int]]]) -> list[bytes]:
    columns = (
        _lines(contexts),
        _planes(map(len, followers)),
        _planes(b[0] - a[0] for row in followers for a, b in pairwise([(0, 0), *row])),
        _planes(bin for row in followers for _, bin in row),
    )
    return [zlib.compress(column, 9) for column in columns]


def _lines(texts: list[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode()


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


def _numbers(planes: bytes) -> array[int]:
    data, count = bytearray(len(planes)), len(planes) // _NUMBER_BYTES
    for at in range(_NUMBER_BYTES):
        data[at::_NUMBER_BYTES] = planes[at * count : (at + 1) * count]
    values = array("I", data)
    if sys.byteorder == "big":
        values.byteswap()
    return values


class PhraseFile:
    """An opened phrase file. A block is decoded when one of its contexts is first asked for."""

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
                self._read_body(*unpacker.unpack())
        except _DAMAGE:
            raise ListFormatError(path, "it is cut off or damaged") from None
        if version > VERSION:
            cause = f"its format version {version} is newer than {VERSION}; upgrade wordfreq-lite"
            raise ListFormatError(path, cause)
        self._followers = Memo(self._decode)
        self._rankings = Memo(self._rank)

    def _read_body(self, words: bytes, *blocks: list[bytes]) -> None:
        self.language: str = self.header["language"]
        #: The most that an unlisted phrase can have, by its number of words.
        self.floors = dict(enumerate(map(float, self.header["floors"]), 2))
        self._first_contexts = list(map(str, self.header["first_contexts"]))
        self._words = _inflate(words).decode().split("\n")[:-1]
        self._numbers = dict(zip(self._words, range(len(self._words)), strict=True))
        self._packed = blocks
        self._blocks: list[Block | None] = [None] * len(blocks)
        if not self.floors or len(blocks) != len(self._first_contexts):
            raise ValueError

    def _open_block(self, number: int) -> Block:
        try:
            names, *columns = map(_inflate, self._packed[number])
            contexts = names.decode().split("\n")[:-1]
            sizes, gaps, bins = map(_numbers, columns)
            ends = list(accumulate(sizes, initial=0))
            if not ends[-1] == len(gaps) == len(bins):
                raise ValueError
            block = dict(zip(contexts, pairwise(ends), strict=True)), gaps, bins
        except _DAMAGE:
            raise ListFormatError(self.path, f"block {number} is damaged") from None
        self._blocks[number] = block
        return block

    def _decode(self, context: str) -> tuple[Sequence[int], Sequence[int]]:
        """Give the ascending numbers of the words that follow `context`, and their bins."""
        if (number := bisect_right(self._first_contexts, context) - 1) < 0:
            return (), ()
        places, gaps, bins = self._blocks[number] or self._open_block(number)
        if context not in places:
            return (), ()
        start, end = places[context]
        if sum(gaps[start:end]) >= len(self._words):
            raise ListFormatError(self.path, f"block {number} is damaged")
        return array("I", accumulate(gaps[start:end])), bins[start:end]

    def frequency(self, context: str, word: str) -> float:
        """Give the frequency of `context` and then `word`, or 0 if that is not listed."""
        if (number := self._numbers.get(word)) is None:
            return 0.0
        numbers, bins = self._followers[context]
        at = bisect_left(numbers, number)
        return 10 ** (bins[at] / -100) if at < len(numbers) and numbers[at] == number else 0.0

    def followers(self, context: str) -> Iterator[tuple[str, float]]:
        """Give each word that is listed after `context` with the phrase's frequency, top first."""
        numbers, bins = self._followers[context]
        for at in self._rankings[context][0]:
            yield self._words[numbers[at]], 10 ** (bins[at] / -100)

    def total(self, context: str) -> float:
        """Give the sum of the frequencies of `followers`."""
        total: float = self._rankings[context][1]
        return total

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
