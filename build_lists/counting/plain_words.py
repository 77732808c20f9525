"""Finding in bulk the texts that are one word as they stand, and so need no tokenizer.

No rule of the tokenizer is repeated here: each letter is tried on it once.
"""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from wordfreq_lite.tokens import Tokenizer

# Letters that may join the one before them into another: Hangul's jamo, and some rare scripts'.
_COMPOSING = re.compile("[\u1100-\u11ff\U00010000-\U0010ffff]")
# What these fold to depends on their neighbours.
_SPELLED_BY_PLACE = "σե"
_MOST_LETTERS = 1 << 15


def are_words(texts: list[str], tokenizer: Tokenizer) -> list[bool]:
    """True only for texts that `written_words` would give back whole and unchanged."""
    return _are_made_of(texts, tokenizer, _is_letter)


def are_keys(texts: list[str], tokenizer: Tokenizer) -> list[bool]:
    """True only for words that are also their own keys."""
    return _are_made_of(texts, tokenizer, _is_folded_letter)


def _are_made_of(
    texts: list[str], tokenizer: Tokenizer, is_plain: Callable[[Tokenizer, str], bool]
) -> list[bool]:
    rules = tokenizer.rules
    if rules.segmenter or rules.respelling or rules.first_respelling:
        return [False] * len(texts)
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    is_odd = np.bincount(codes) > 0
    seen = np.flatnonzero(is_odd)
    is_odd[seen] = [not is_plain(tokenizer, chr(code)) for code in seen.tolist()]
    sizes = np.fromiter(map(len, texts), np.int64, len(texts))
    fits = sizes > 0
    fits[np.searchsorted(np.cumsum(sizes), np.flatnonzero(is_odd[codes]), "right")] = False
    return list(fits.tolist())


@lru_cache(_MOST_LETTERS)
def _is_letter(tokenizer: Tokenizer, char: str) -> bool:
    if not char.isalpha() or _COMPOSING.match(char):
        return False
    sample = f"a{char}{char}a"
    return tokenizer.written_words(sample, segment=False)[0] == [sample]


def _is_folded_letter(tokenizer: Tokenizer, char: str) -> bool:
    is_folded = char not in _SPELLED_BY_PLACE and tokenizer.fold(char) == char
    return is_folded and _is_letter(tokenizer, char)
