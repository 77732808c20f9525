"""The keys of a list: their kinds, and the folds that lookups make and `tokenize` does not."""

import os

from wordfreq_lite.caches import load_once, shelf

CHINESE_TABLE = os.path.join(
    os.path.dirname(os.path.dirname(__file__)), "data", "traditional_chinese.txt"
)
COMPOUND_MARKS = "-/&"
# Sindhi's `in` and `and`, which Unicode counts as symbols.
_WORD_SIGNS = ("۾", "۽")
_SKIN_TONES = dict.fromkeys(range(0x1F3FB, 0x1F400))

_tables = shelf("tables")


def is_compound(key: str) -> bool:
    """Tell whether `key` is several tokens, which a list also counts one by one: `and/or`."""
    return "-" in key or "/" in key or "&" in key


def is_word(key: str) -> bool:
    """Tell a word from a number, an emoji or another symbol."""
    return any(map(str.isalpha, key)) or key in _WORD_SIGNS


def without_skin_tone(token: str) -> str:
    """Drop an emoji's skin tones, unless the token is only a colour swatch."""
    return token[:1] + token[1:].translate(_SKIN_TONES)


def simplified_chinese_table() -> dict[int, int]:
    """Give the table for `str.translate` from Traditional to Simplified characters."""
    return load_once(_tables, "simplified", _read_chinese_table)


def _read_chinese_table() -> dict[int, int]:
    with open(CHINESE_TABLE, "rb") as file:
        *_credit, traditional, simplified = file.read().decode().splitlines()
    return str.maketrans(traditional, simplified)
