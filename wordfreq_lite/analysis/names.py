"""Which capitalized words of a text are names, judged by the list and by the text itself."""

from collections.abc import Sequence

import regex

from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS, CASED_SCRIPTS, is_capitalized
from wordfreq_lite.language_info import script_of
from wordfreq_lite.lists import NAME
from wordfreq_lite.lists.wordlist import WordList
from wordfreq_lite.lookups import WordInfo

Span = tuple[int, int]

# A word is inside a sentence, and not in a heading, if it follows another word and the run of
# capitalized words that holds it has a word in lower case on either side. `(?r)` matches backwards.
_NAME_PART = r"\p{Lu}[\p{L}'’]*"
_AFTER_A_WORD = regex.compile(r"(?r)\p{L},?[ -]|\b(?:Mrs?|Ms|Dr|St|Sra?)\. |\p{Ll},?\r?\n")
_AFTER_LOWER_CASE = regex.compile(rf"(?r)\b\p{{Ll}}+,? (?:{_NAME_PART}\.?,?[ -]){{0,4}}")
_BEFORE_LOWER_CASE = regex.compile(rf"(?:[ -]{_NAME_PART}){{0,4}},? \p{{Ll}}{{4}}")
_BEFORE_A_WORD = regex.compile(r"[ '’]\p{L}")
_LOOK_BACK = 80
# The Zipf value of function words, as in "read The Times".
_TOO_COMMON_FOR_A_NAME = 6


class NameFinder:
    def __init__(self, text: str, wordlist: WordList) -> None:
        self._text = text
        self._has_case = script_of(wordlist.language) in CASED_SCRIPTS
        self._capitalizes_nouns = wordlist.language in CAPITALIZES_NOUNS
        self._list, self._has_flags = wordlist, wordlist.knows("name")

    def by_list(self, info: WordInfo, also_lower: bool) -> bool | None:
        """Tell whether a word's capitalized uses are all names or none, or None to ask the text."""
        if not self._has_case:
            return True
        # English I and I'm, and initials.
        if len(info.word) == 1 or info.word.startswith("i'"):
            return False
        entry = self._has_flags and self._list.find(info.word)
        if entry and (self._list.flags(entry[0]) or 0) & NAME:
            return True
        if self._capitalizes_nouns:
            return False
        if not (info.rank or also_lower):
            return True
        is_function_word = info.zipf >= _TOO_COMMON_FOR_A_NAME and not is_capitalized(info.spelling)
        return False if is_function_word else None

    def by_text(self, info: WordInfo, uses: Sequence[Span], also_lower: bool) -> list[bool]:
        """Tell which of a word's capitalized uses are names."""
        if is_capitalized(info.spelling) and not also_lower:
            return [any(self._stands_like_a_name(*at) for at in uses)] * len(uses)
        inside = (self._is_inside_a_sentence(*at) for at in uses)
        return list(inside) if also_lower else [any(inside)] * len(uses)

    def _stands_like_a_name(self, start: int, end: int) -> bool:
        """`Sarah` and `Meanwhile` both mostly have a capital, but only one has it mid-sentence."""
        if _AFTER_A_WORD.match(self._text, max(0, start - _LOOK_BACK), start):
            return True
        # With no flag to go by, a subject runs on into its sentence, and an opener is set off.
        return not self._has_flags and bool(_BEFORE_A_WORD.match(self._text, end))

    def _is_inside_a_sentence(self, start: int, end: int) -> bool:
        text, before = self._text, (max(0, start - _LOOK_BACK), start)
        # A word all in capitals is only stressed, and a line of verse starts with one.
        if text[start:end].isupper() or text[start - 1 : start] == "\n":
            return False
        if not _AFTER_A_WORD.match(text, *before):
            return False
        return bool(_AFTER_LOWER_CASE.match(text, *before) or _BEFORE_LOWER_CASE.match(text, end))


def offsets_of(names: list[str], text: str) -> bytearray:
    """Mark each character of these names in `text`, and of endings after an apostrophe."""
    marks = bytearray(len(text))
    pattern = r"(?i)\L<names>(?:['’]\p{L}+)?"
    for name in regex.finditer(pattern, text, names=names):
        marks[name.start() : name.end()] = b"\1" * len(name[0])
    return marks
