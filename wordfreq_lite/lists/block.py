"""One block of a packed list: sorted keys with their bins and spellings. See docs/format.md."""

from __future__ import annotations

import sys
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # A key, its bin and its usual spelling.
    Entry = tuple[str, int, str]

LAST_BIN = 1279
LONGEST_KEY = 255
MOST_BLOCK_WORDS = 4096
_LARGEST_BLOCK = MOST_BLOCK_WORDS * (8 * LONGEST_KEY + 8)

AS_KEY, CAPITALIZED, UPPER_CASE, FINAL_SIGMA, CAPITALIZED_FINAL_SIGMA, SPELLED_OUT = range(6)

# A byte below 32 starts a key, and says how many characters it shares with the key before.
_MOST_SHARED = 31
_TEXT_BYTES = bytes(range(32, 256))
_STARTS_AS_NEWLINES = b"\n" * 32 + _TEXT_BYTES
_HIGH_BYTES = bytes(range(LAST_BIN // 256 + 1))
_END_OF_KEYS = b"\xff"
_RAW_DEFLATE = -15


def respell(key: str, code: int) -> str:
    """Give the spelling that a code other than SPELLED_OUT stands for."""
    if code in (FINAL_SIGMA, CAPITALIZED_FINAL_SIGMA):
        key = key[:-1] + "ς"
    if code in (CAPITALIZED, CAPITALIZED_FINAL_SIGMA):
        return key[:1].upper() + key[1:]
    return key.upper() if code == UPPER_CASE else key


class Block:
    __slots__ = ("bins", "codes", "keys", "spelled_out")

    def __init__(
        self, keys: list[str], bins: Sequence[int], codes: bytes, spelled_out: list[str]
    ) -> None:
        self.keys = keys
        self.bins = bins
        self.codes = codes
        self.spelled_out = spelled_out

    def spelling(self, index: int, key: str) -> str:
        code = self.codes[index]
        if code == SPELLED_OUT:
            return self.spelled_out[self.codes.count(SPELLED_OUT, 0, index)]
        return respell(key, code) if code else key


def encode_block(entries: Sequence[Entry]) -> bytes:
    """Compress entries that are sorted by key."""
    text, codes, spelled_out = [], bytearray(), []
    previous = ""
    for key, bin, spelling in entries:
        for form in (key, spelling):
            if not 0 < len(form) <= LONGEST_KEY or min(form) < " ":
                raise ValueError(f"a list cannot hold the word {form[:40]!r}")
        if not 0 <= bin <= LAST_BIN:
            raise ValueError(f"the bin of {key!r} is {bin}, outside 0 to {LAST_BIN}")
        shared = 0
        for old, new in zip(previous[:_MOST_SHARED], key, strict=False):
            if old != new:
                break
            shared += 1
        text.append(chr(shared) + key[shared:])
        codes.append(_spelling_code(key, spelling))
        if codes[-1] == SPELLED_OUT:
            spelled_out.append(spelling)
        previous = key
    columns = (
        len(entries).to_bytes(2, "big") + bytes(bin >> 8 for _, bin, _ in entries),
        bytes(bin & 255 for _, bin, _ in entries),
        bytes(codes),
        "".join(text).encode() + _END_OF_KEYS + "\n".join(spelled_out).encode(),
    )
    deflate = zlib.compressobj(9, zlib.DEFLATED, _RAW_DEFLATE, 9)
    # Ending a deflate block after each column gives each its own Huffman table.
    compressed = [deflate.compress(column) + deflate.flush(zlib.Z_BLOCK) for column in columns]
    return b"".join(compressed) + deflate.flush()


def _spelling_code(key: str, spelling: str) -> int:
    if spelling == key:
        return AS_KEY
    return next((c for c in range(SPELLED_OUT) if respell(key, c) == spelling), SPELLED_OUT)


def decode_block(compressed: bytes) -> Block:
    """Decode a block, raising ValueError if it is malformed."""
    inflate = zlib.decompressobj(_RAW_DEFLATE)
    try:
        data = inflate.decompress(compressed, _LARGEST_BLOCK)
    except zlib.error as error:
        raise ValueError(error) from None
    count = int.from_bytes(data[:2], "big")
    high, low, codes = (data[2 + count * i : 2 + count * (i + 1)] for i in range(3))
    text, _, rest = data[2 + 3 * count :].partition(_END_OF_KEYS)
    shared = text.translate(None, _TEXT_BYTES)
    spelled_out = rest.decode().split("\n") if rest else []
    if not (
        inflate.eof
        and len(shared) == len(codes) == count <= MOST_BLOCK_WORDS
        and len(spelled_out) == codes.count(SPELLED_OUT)
        and not high.translate(None, _HIGH_BYTES)
    ):
        raise ValueError("its columns do not fit together")
    endings = text[1:].translate(_STARTS_AS_NEWLINES).decode().split("\n")
    key = ""
    keys = [key := key[:length] + ending for length, ending in zip(shared, endings, strict=False)]
    pairs = bytearray(2 * count)
    pairs[::2], pairs[1::2] = (low, high) if sys.byteorder == "little" else (high, low)
    return Block(keys, memoryview(pairs).cast("H"), codes, spelled_out)
