"""Blocks of a version 1 list, and of classic cBpack, in the shape that version 2 stores."""

from itertools import compress

from wordfreq_lite.lists.block import LAST_BIN, MOST_BLOCK_WORDS, Block, Kinds, inflate
from wordfreq_lite.lists.spellings import SPELLED_OUT, STOP, UPPER, respell

_RUN = 32
_HIGH_BYTES = bytes(range(LAST_BIN // 256 + 1))
_CODES = bytes(range(6))
_FINAL_SIGMA, _CAPITALIZED_FINAL_SIGMA, _WRITTEN_OUT = _CODES[3:]
_HAS_LINE = bytes(code >= _FINAL_SIGMA for code in range(256))
# A word's kind is six times its bin's high byte, plus its code.
_KINDS = Kinds([(256 * high, min(code, SPELLED_OUT), 0) for high in _HIGH_BYTES for code in _CODES])

# A byte below 32 starts a key, and says how many characters it shares with the key before.
_TEXT_BYTES = bytes(range(32, 256))
_STARTS_AS_NEWLINES = b"\n" * 32 + _TEXT_BYTES
_END_OF_KEYS = b"\xff"


def decode_version_1(compressed: bytes) -> Block:
    """Decode a block, raising ValueError if it is malformed."""
    data = inflate(compressed)
    count = int.from_bytes(data[:2], "big")
    high, low, codes = (data[2 + count * i : 2 + count * (i + 1)] for i in range(3))
    text, _, rest = data[2 + 3 * count :].partition(_END_OF_KEYS)
    shared = text.translate(None, _TEXT_BYTES)
    written_out = rest.decode().split("\n") if rest else []
    if not (
        len(shared) == len(codes) == count <= MOST_BLOCK_WORDS
        and len(written_out) == codes.count(_WRITTEN_OUT)
        and not high.translate(None, _HIGH_BYTES)
        and not codes.translate(None, _CODES)
    ):
        raise ValueError("its columns do not fit together")
    endings = text[1:].translate(_STARTS_AS_NEWLINES).decode().split("\n")
    key = ""
    keys = [key := key[:length] + ending for length, ending in zip(shared, endings, strict=False)]
    return plain_block(keys, high, low, codes, written_out)


def plain_block(
    keys: list[str], high: bytes, low: bytes, codes: bytes, written_out: list[str]
) -> Block:
    """Make a block from sorted keys, the two bytes of their bins, and version 1's spellings."""
    runs = ["\n".join([*keys[at : at + _RUN], ""]) for at in range(0, len(keys), _RUN)]
    # No byte carries into the next, so this adds the two columns byte by byte.
    kinds = (len(_CODES) * int.from_bytes(high) + int.from_bytes(codes)).to_bytes(len(keys))

    def read_lines() -> list[str]:
        words = zip("".join(runs).split("\n"), codes, strict=False)
        written = iter(written_out)
        return [
            (next(written) if code == _WRITTEN_OUT else _with_final_sigma(key, code)) + STOP
            for key, code in compress(words, codes.translate(_HAS_LINE))
        ]

    sizes = (min(_RUN, len(keys) - at) for at in range(0, len(keys), _RUN))
    return Block(runs, sizes, bytes(len(runs)), low, kinds, _KINDS, read_lines)


def _with_final_sigma(key: str, code: int) -> str:
    return respell(key[:-1] + "ς", UPPER if code == _CAPITALIZED_FINAL_SIGMA else "")
