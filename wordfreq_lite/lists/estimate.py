"""The frequency of what a list does not hold: a phrase, a compound or a number."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from wordfreq_lite.lists.wordlist import WordList
    from wordfreq_lite.tokens import Tokenizer

# Any string of a spaceless script can be cut into known pieces, so each cut must cost something.
_INFERRED_BREAK = 0.1
# A Japanese stem has a few usual endings, which share its uses.
_ENDING = 0.7
# The most that a compound gets where no source counts its kind.
COMMONEST_UNCOUNTED = 2e-6
_DOUBLED_SHARE = 0.4
# These keep `Kund:innen` and `étudiant·e` one token.
_INNER_MARKS = str.maketrans(":·", "  ")
_LONGEST_WORD = 40


def estimate(wordlist: WordList, text: str) -> float:
    """Combine the parts of `text`. The result is 0 if any of them is unknown."""
    if text.isascii() and text.isalpha():
        # One word, which the caller has looked for already.
        return 0.0
    tokenizer = wordlist.tokenizer
    if tokenizer.rules.segmenter or len(text.split(None, 1)) > 1:
        from wordfreq_lite.lists.phrases import phrase_frequency

        if phrase := phrase_frequency(wordlist, text):
            return phrase[0]
    frequencies = []
    for group in tokenizer.groups(text):
        if len(group) > 1:
            frequency = _compound(wordlist, group)
        elif not (frequency := _token(wordlist, group[0])):
            frequency = _unlisted_token(wordlist, group[0])
        if not frequency:
            return 0.0
        frequencies.append(frequency)
    return _combine(frequencies)


def _combine(frequencies: list[float]) -> float:
    """1/f is the sum of 1/f over the parts, so a phrase is a little rarer than its rarest word."""
    if not frequencies or not all(frequencies):
        return 0.0
    return 1 / sum([1 / frequency for frequency in frequencies])


def _compound(wordlist: WordList, group: list[str]) -> float:
    if listed := wordlist.listed_frequency("".join(group)):
        return listed
    return _joined(wordlist, group[::2], group[1])


def _joined(wordlist: WordList, parts: list[str], joiner: str) -> float:
    frequency = _combine([_token(wordlist, part) for part in parts])
    header = wordlist.header
    if joiner == "-" and parts == parts[:1] * 2 and wordlist.tokenizer.rules.reduplicates:
        return _DOUBLED_SHARE * frequency
    # If the compound were commoner than this, it would be listed. But most tables drop numbers.
    floor: float = header["compound_floor"]
    joiners = header.get("counted_joiners")
    if joiners is not None and (joiner not in joiners or parts[-1].isdecimal()):
        floor = max(floor, COMMONEST_UNCOUNTED)
    return min(floor, frequency)


def _unlisted_token(wordlist: WordList, token: str) -> float:
    if len(parts := token.translate(_INNER_MARKS).split()) > 1:
        return _joined(wordlist, parts, ":")
    if not wordlist.tokenizer.rules.segmenter:
        return 0.0
    return estimate_run(
        wordlist.tokenizer, token, lambda piece: _token(wordlist, piece) or _halves(wordlist, piece)
    )


def estimate_run(tokenizer: Tokenizer, run: str, frequency_of: Callable[[str], float]) -> float:
    """Give what the pieces imply for a run of a script that a segmenter cuts."""
    segmenter, is_word = tokenizer.rules.segmenter, len(run) <= _LONGEST_WORD and not run.isascii()
    if segmenter == "mecab-ko":
        from wordfreq_lite.tokens.morphemes import korean_verb_stem

        # Korean has spaces: its pieces are the endings of one word, not words run together.
        pieces = (is_word and korean_verb_stem(run)) or tokenizer.cutter.words(run)
        return _combine(list(map(frequency_of, pieces)))
    if segmenter == "mecab-ja" and is_word and min(run) > "\u3000":
        from wordfreq_lite.tokens.morphemes import japanese_pieces

        pieces, endings = japanese_pieces(run)
    else:
        pieces, endings = tokenizer.cutter.words(run), 0
    cost = _INFERRED_BREAK ** (len(pieces) - 1 - endings) * _ENDING**endings
    return cost * _combine(list(map(frequency_of, pieces)))


def _halves(wordlist: WordList, piece: str) -> float:
    """ICU keeps phrases such as ไม่มี whole, where the makers of count tables cut them in two."""
    if wordlist.tokenizer.rules.segmenter != "icu" or len(piece) > _LONGEST_WORD:
        return 0.0
    pairs = ([piece[:at], piece[at:]] for at in range(2, len(piece) - 1))
    frequencies = (_combine(list(map(wordlist.listed_frequency, pair))) for pair in pairs)
    return _INFERRED_BREAK * max(frequencies, default=0.0)


def _token(wordlist: WordList, token: str) -> float:
    listed = wordlist.listed_frequency(wordlist.tokenizer.token_key(token))
    if listed or token.isalpha() or not any(map(str.isdecimal, token)):
        return listed
    from wordfreq_lite.numbers import shape_and_share

    shape, share = shape_and_share(token)
    bin = wordlist.shapes.get(shape)
    return 0.0 if bin is None else share * 10 ** (bin / -100)
