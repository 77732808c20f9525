"""The frequency of what a list does not hold: a phrase, a compound or a number."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wordfreq_lite.lists.wordlist import WordList

# Any string of a spaceless script can be cut into known pieces, so each cut must cost something.
INFERRED_BREAK = 0.1
_LONGEST_ICU_WORD = 40


def estimate(wordlist: WordList, text: str) -> float:
    """Combine the parts of `text`. The result is 0 if any of them is unknown."""
    if text.isascii() and text.isalpha():
        # One word, which the caller has looked for already.
        return 0.0
    frequencies = []
    for group in wordlist.tokenizer.groups(text):
        if len(group) > 1:
            frequency = _compound(wordlist, group)
        elif not (frequency := _token(wordlist, group[0])):
            frequency = _segmented(wordlist, group[0])
        if not frequency:
            return 0.0
        frequencies.append(frequency)
    return _combine(frequencies)


def _combine(frequencies: list[float]) -> float:
    """1/f is the sum of 1/f over the parts, so a phrase is a little rarer than its rarest word."""
    if not frequencies or not all(frequencies):
        return 0.0
    return 1 / sum(1 / frequency for frequency in frequencies)


def _compound(wordlist: WordList, group: list[str]) -> float:
    if listed := wordlist.listed_frequency("".join(group)):
        return listed
    # If the compound were commoner than this, it would be listed.
    floor: float = wordlist.header["compound_floor"]
    return min(floor, _combine([_token(wordlist, token) for token in group[::2]]))


def _segmented(wordlist: WordList, run: str) -> float:
    tokenizer = wordlist.tokenizer
    if not tokenizer.rules.segmenter:
        return 0.0
    pieces = tokenizer.cutter.words(run)
    frequency = _combine([_token(wordlist, piece) or _halves(wordlist, piece) for piece in pieces])
    # Korean has spaces: its pieces are the endings of one word, not words run together.
    if tokenizer.rules.script == "Kore":
        return frequency
    return frequency * INFERRED_BREAK ** (len(pieces) - 1)


def _halves(wordlist: WordList, piece: str) -> float:
    """ICU keeps phrases such as ไม่มี whole, where the makers of count tables cut them in two."""
    if wordlist.tokenizer.rules.segmenter != "icu" or len(piece) > _LONGEST_ICU_WORD:
        return 0.0
    pairs = ([piece[:at], piece[at:]] for at in range(2, len(piece) - 1))
    frequencies = (_combine(list(map(wordlist.listed_frequency, pair))) for pair in pairs)
    return INFERRED_BREAK * max(frequencies, default=0.0)


def _token(wordlist: WordList, token: str) -> float:
    listed = wordlist.listed_frequency(wordlist.tokenizer.token_key(token))
    if listed or token.isalpha() or not any(map(str.isdecimal, token)):
        return listed
    from wordfreq_lite.numbers import shape_and_share

    shape, share = shape_and_share(token)
    bin = wordlist.shapes.get(shape)
    return 0.0 if bin is None else share * 10 ** (bin / -100)
