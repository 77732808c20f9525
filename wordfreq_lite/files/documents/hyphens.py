"""Joining the words that are broken at a line's end."""

import re
import unicodedata
from collections import Counter
from functools import cache, cached_property
from heapq import merge
from itertools import takewhile

from wordfreq_lite.language.rules import rules_for
from wordfreq_lite.lookups import lookup

HYPHENS = "-\u2010\xad"

# A pattern that starts with one fixed character is found several times as fast.
_BREAKS = {
    hyphen: re.compile(rf"({hyphen})[ \t]*+((?:\r*+\n|\r)\f?[ \t]*+)(?=[^\W\d_])")
    for hyphen in HYPHENS
}
_REST_OF_WORD = re.compile(r"(\S*+)[ \t]*+")
_LINK = re.compile(r"-\w")
_PUNCTUATION = "\"'()[]{}.,;:!?«»“”„‘’"
_LONGEST_HALF = 60
# A spelling is looked for this far each way, so that one break costs little in a large text.
_NEARBY = 25_000
# As in `pre- and postwar`, where the hyphen stands for a part that comes later.
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw", "sowie", "en", "of", "och", "og", "eller", "ja"}
# These write a new compound as one word, so a hyphen before a small letter is a break.
_CLOSED_COMPOUNDS = {"af", "da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "sv"}
# Lists also hold the halves of broken words, but seldom above this.
_ZIPF_OF_A_WORD = 2.5
# Of three letters or fewer, anything rarer is more often an ending.
_ZIPF_OF_A_SHORT_WORD = 4.5


def join_broken_words(text: str, language: str) -> str:
    """Move each broken word's end up a line, so that all other words keep their line numbers."""
    judge, judged_until = None, 0
    parts: list[str] = []
    #: Line ends that come after the word that is being joined.
    owed: list[str] = []
    position, before = 0, ""

    def copy(end: int) -> None:
        rest = _REST_OF_WORD.match(text, position, end) if owed else None
        if rest and (rest.end(1) < end or end == len(text)):
            parts.extend((rest[1], *owed, text[rest.end() : end]))
            owed.clear()
        else:
            parts.append(text[position:end])

    breaks = (pattern.finditer(text) for hyphen, pattern in _BREAKS.items() if hyphen in text)
    for found in merge(*breaks, key=re.Match.start):
        start, end = found.span()
        half = _letters(text[max(0, start - _LONGEST_HALF) : start][::-1])[::-1]
        # In a narrow column, a word may be broken twice.
        goes_on = start - len(half) == position and parts[-1:] == [""]
        before = (before + half)[-_LONGEST_HALF:] if goes_on and half else half
        after = _letters(text[end : end + _LONGEST_HALF])
        if judge is None or start >= judged_until:
            judged_until = start + _NEARBY
            judge = _Judge(text[max(0, start - _NEARBY) : judged_until], language)
        in_chain = text.endswith("-", 0, start - len(half)) or _LINK.match(text, end + len(after))
        joint = judge.joint(before, found[1], after, bool(in_chain)) if before else None
        if joint is not None:
            copy(start)
            parts.append(joint)
            owed.append(found[2])
            position = end
    copy(len(text))
    return "".join(parts)


def _letters(text: str) -> str:
    return "".join(takewhile(lambda letter: unicodedata.category(letter)[0] in "LM", text))


class _Judge:
    """Asks the text nearby how it writes a word, and then the language's list."""

    def __init__(self, text: str, language: str) -> None:
        self._text, self._language = text, language
        self._has_list = not rules_for(language).segmenter
        self._zipf = cache(self._look_up)

    def joint(self, before: str, hyphen: str, after: str, in_chain: bool) -> str | None:
        """What stands between the two halves, or None if they are separate words.

        A word that is `in_chain` has another hyphen, and is mostly broken at one of its own.
        """
        if hyphen == "\xad":
            return ""
        if after[:1].isupper() and not (before + after).isupper():
            return "" if self._uses[(before + after).lower()] else hyphen
        if in_chain and self._is_word(before, 0) and self._is_word(after, 0):
            return hyphen
        for measure in (self._uses.__getitem__, self._zipf):
            closed, hyphenated = (measure(f"{before}{mark}{after}".lower()) for mark in ("", "-"))
            if closed != hyphenated:
                return "" if closed > hyphenated else hyphen
        if after in _CONJUNCTIONS:
            return None
        if self._language in _CLOSED_COMPOUNDS:
            return hyphen if before.isupper() and after.islower() else ""
        # The text has the second half at least once: here.
        is_compound = self._is_word(before, 1) and self._is_word(after, 2)
        is_ending = len(after) <= 3 and self._zipf(after) < _ZIPF_OF_A_SHORT_WORD
        return hyphen if is_compound and not is_ending else ""

    def _is_word(self, half: str, uses: int) -> bool:
        zipf = self._zipf(half)
        return zipf >= _ZIPF_OF_A_WORD if self._has_list else self._uses[half.lower()] >= uses

    def _look_up(self, word: str) -> float:
        if self._has_list:
            try:
                found = lookup(word, self._language)
            except LookupError:
                self._has_list = False
            else:
                return found.zipf if found.status == "listed" else 0
        return 0

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for chunk, times in Counter(self._text.lower().split()).items():
            uses[chunk.strip(_PUNCTUATION)] += times
        return uses
