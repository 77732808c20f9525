"""Where each token stands in the text as it was written, before folding changed its length."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from wordfreq_lite.tokens import Tokenizer

# A token, and the start and end of what it was made from.
Place = tuple[str, int, int]

# The pieces that the tokenizer cuts one at a time: `str.split` and `str.splitlines` with offsets.
_CHUNK = re.compile(r"\S+")
_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
# A character with all that may merge into it: marks, joiners, skin tones, Hangul jamo, and the
# second half of the Thai and Lao vowel am.
_CLUSTER = regex.compile(
    r"(?s).(?:[\p{M}\u200c\u200d\p{Emoji_Modifier}\U000e0020-\U000e007f\u1160-\u11ff\uff9e\uff9f]"
    r"|(?<=[\u0e4d\u0ecd]\p{M}?)[\u0e32\u0eb2])*+"
)
_REMEMBERED = 200_000


class Tokens(NamedTuple):
    """A text's tokens, in eight bytes each: a novel has few forms, and many uses of them."""

    #: Each distinct token with a way that it is written, such as `('the', 'The')`.
    forms: list[tuple[str, str]]
    #: In the text's order, the index of each token's form, and its offset in the text.
    order: array[int]
    starts: array[int]


def find_tokens(text: str, tokenizer: Tokenizer) -> Tokens:
    """Give the tokens of `tokenizer.tokenize(text)`, each with its place in `text`."""
    width = lru_cache(_REMEMBERED)(lambda written: len(tokenizer.fold(written)))
    numbers: dict[tuple[str, str], int] = {}
    order, starts = array("I"), array("I")
    # Each piece's forms and their offsets in it. Chunks repeat themselves, and lines do not.
    seen: dict[str, tuple[tuple[int, int], ...]] = {}
    pieces, remembered = (_LINE, 0) if tokenizer.rules.segmenter else (_CHUNK, _REMEMBERED)
    for match in pieces.finditer(text):
        piece, offset = match[0], match.start()
        if (found := seen.get(piece)) is None:
            found = tuple(
                (numbers.setdefault((token, piece[start:end]), len(numbers)), start)
                for token, start, end in _places_in(piece, tokenizer, width)
            )
            if len(seen) < remembered:
                seen[piece] = found
        for number, start in found:
            order.append(number)
            starts.append(offset + start)
    return Tokens(list(numbers), order, starts)


def _places_in(piece: str, tokenizer: Tokenizer, width: Callable[[str], int]) -> list[Place]:
    folded = tokenizer.fold(piece)
    places, end = [], 0
    for token in tokenizer.tokenize(piece):
        start = folded.index(token, end)
        end = start + len(token)
        places.append((token, start, end))
    if len(folded) == len(piece) and (piece.isascii() or set(map(width, piece)) == {1}):
        return places
    clusters = _CLUSTER.findall(piece)
    written_ends = list(accumulate(map(len, clusters), initial=0))
    # Some rules look at a neighbour, so each cluster is measured after the one before it.
    widths = (max(0, width(a + b) - width(a)) for a, b in pairwise(["", *clusters]))
    folded_ends = list(accumulate(widths, initial=0))
    last = len(clusters)
    return [
        (
            token,
            written_ends[min(bisect_right(folded_ends, start), last) - 1],
            written_ends[min(bisect_left(folded_ends, end), last)],
        )
        for token, start, end in places
    ]
