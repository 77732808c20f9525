"""Kinds of key. Sources differ in which kinds they can contain."""

from enum import IntEnum
from unicodedata import name

import numpy as np
import regex
from numpy.typing import NDArray

from wordfreq_lite.numbers import is_shape
from wordfreq_lite.tokens import is_word


class Kind(IntEnum):
    WORD = 0
    FOREIGN_SCRIPT = 1
    APOSTROPHE = 2
    HYPHENATED = 3
    DOTTED = 4  # u.s.a, amazon.com, col:s
    EMOJI = 5
    DIGIT = 6
    WITH_DIGIT = 7  # mp3, 1st
    NUMBER = 8
    WITH_NUMBER = 9  # 21st
    SHAPE = 10  # 0000
    SHAPE_IN_WORD = 11  # 00th
    SLASHED = 12  # and/or, r&d
    SIGNED = 13  # c++
    JUNK = 14


SHAPES = (Kind.SHAPE, Kind.SHAPE_IN_WORD)
COMPOUNDS = (Kind.HYPHENATED, Kind.SLASHED)
NUMBERS = (Kind.NUMBER, Kind.WITH_NUMBER)
# These are listed beside their parts or their shapes, and so are no running tokens of their own.
OVERLAPPING = (*COMPOUNDS, *NUMBERS)

# A script is the language's own if this share of its text is written in it.
_NATIVE_SHARE = 0.25
_LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d·@]*+"
_KINDS = regex.compile(
    rf"(?<WORD>{_LETTERS})"
    rf"|(?<APOSTROPHE>{_LETTERS}(?:['\"](?:{_LETTERS})?)++)"
    r"|(?<DIGIT>\d)"
    r"|(?<NUMBER>\d(?:[.,]?\d)++)"
    r"|(?<HYPHENATED>(?=.*\p{L})[\p{L}\p{M}\d'\u200c]++(?:-[\p{L}\p{M}\d'\u200c]++)++)"
    r"|(?<SLASHED>[\p{L}\p{M}\d]++[/&][\p{L}\p{M}\d]++)"
    r"|(?<SIGNED>\p{L}++[+#]++)"
    rf"|(?<DOTTED>{_LETTERS}(?:[.:']{_LETTERS})++)"
    r"|(?<WITH_NUMBER>(?=.*\d[.,]?\d)[\p{L}\p{M}\d.,']++)"
    r"|(?<WITH_DIGIT>[\p{L}\p{M}\d']++)"
    r"|(?<EMOJI>(?![©®™]|\p{Emoji_Modifier}|\p{Regional_Indicator}$)[\p{Emoji}--\p{ASCII}].*|.\u20e3)",
    regex.V1,
)
# Look-alike letters of two alphabets in one word: bad OCR, or a dodge around a filter.
_MIXED_ALPHABETS = regex.compile(
    r"\p{Latin}[\p{Cyrillic}\p{Greek}]|[\p{Cyrillic}\p{Greek}]\p{Latin}"
)
# Japanese and Korean writing each use several of Unicode's scripts.
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC", "HANGUL")


def kinds_of(keys: list[str], rates: NDArray[np.float64]) -> NDArray[np.int8]:
    """Tell each key's kind. `rates` show which scripts are the language's own."""
    kinds = np.fromiter(map(kind_of, keys), np.int8, len(keys))
    words = np.flatnonzero(np.isin(kinds, (Kind.WORD, Kind.APOSTROPHE, Kind.DOTTED)))
    letters, starts = np.unique(np.array(keys, "U1")[words].view(np.uint32), return_inverse=True)
    scripts = np.unique([_script_of(chr(code)) for code in letters], return_inverse=True)[1][starts]
    text = np.bincount(scripts, rates[words])
    kinds[words[text[scripts] < _NATIVE_SHARE * text.sum()]] = Kind.FOREIGN_SCRIPT
    return kinds


def kind_of(key: str) -> Kind:
    """Tell a key's kind, leaving aside whether its script is the language's."""
    if key.isascii() and key.isalpha():
        return Kind.WORD
    if not key.isascii() and _MIXED_ALPHABETS.search(key):
        return Kind.JUNK
    if key.isalpha() or (len(key) == 1 and is_word(key)):
        return Kind.WORD
    match = _KINDS.fullmatch(key)
    kind = Kind[match.lastgroup] if match else Kind.JUNK
    if is_shape(key):
        shapes = {Kind.NUMBER: Kind.SHAPE, Kind.WITH_NUMBER: Kind.SHAPE_IN_WORD}
        return shapes.get(kind, Kind.JUNK)
    return kind


def _script_of(char: str) -> str:
    script = name(char, "?").partition(" ")[0]
    if script == "MODIFIER":
        return "LATIN"
    return "CJK" if script in _EAST_ASIAN else script
