"""The fast way through ordinary text: one byte a character, folded and cut by tables.

The tables hold no rules of their own. Each character is tried on the tokenizer when it is first
met, and a chunk with any character that is not simply a letter or a separator is left to it.
"""

from __future__ import annotations

from codecs import charmap_build, charmap_decode, charmap_encode
from unicodedata import category, normalize

from wordfreq_lite.language.respelling import LETTER_FOR_LETTER, respell
from wordfreq_lite.preprocess import compose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from wordfreq_lite.language.rules import Rules

    Cut = Callable[[str], Sequence[str]]

SPACE, SEPARATOR, LETTER, MARK, SPECIAL = b" _am!"
# Joins a word only with a letter or digit on both sides, like the dot of `e.g`.
INNER = ord(".")
# Joins a word only after a letter, like the sign of `c#`, and so not in a hashtag.
FINAL = ord("+")
_UNKNOWN = "?"
_UNUSED = "\ufffe"
# These change the character before them under NFC, or after it is folded, or into a keycap.
_COMPOSING = (
    ("\u0300", "\u036f"),
    ("\u1100", "\u11ff"),
    ("\u1ab0", "\u1dff"),
    ("\u20d0", "\u20ff"),
    ("\u3099", "\u309a"),
)
_MARKS_AS_LETTERS = bytes.maketrans(b"m", b"a")
_ONLY_LETTERS_AND_MARKS = bytes.maketrans(b"_.+", b"   ")


class Alphabet:
    @staticmethod
    def serves(rules: Rules) -> bool:
        return not rules.first_respelling and rules.respelling in (None, *LETTER_FOR_LETTER)

    def __init__(self, rules: Rules, cut: Callable[[str], list[str]], remembered_cut: Cut) -> None:
        self._respelling = rules.respelling
        self._has_word_forms = rules.version > 1
        self._cut = cut
        self._remembered_cut = remembered_cut
        # Between Hebrew letters, a double quote is part of the word. So in Hebrew it is an inner
        # mark, and in other languages those letters are special.
        self._samples, self._quote = ("s1א", "-") if rules.script == "Hebr" else ("s1", '"')
        # The characters in the order of their bytes, their kinds, and what they fold to.
        self._known = "", b"", ""
        self._tried: set[str] = set()
        self.learn("".join(map(chr, range(128))))

    def words(self, text: str) -> list[str]:
        encoding, kind_table, folding, has_marks, with_forms = self._tables
        if text.isascii():
            data = text.encode()
        else:
            if has_marks:
                text = compose(text)
            data = charmap_encode(text, "replace", encoding)[0]
        kinds = data.translate(kind_table)
        if has_marks:
            if b" m" in b" " + kinds.translate(_ONLY_LETTERS_AND_MARKS):
                # A mark with no letter before it.
                return [word for chunk in text.split() for word in self._remembered_cut(chunk)]
            kinds = kinds.translate(_MARKS_AS_LETTERS)
        kinds = kinds.replace(b"a.a", b"a!a")
        if FINAL in kinds:
            kinds = kinds.replace(b"a+", b"a!")
        folded = charmap_decode(data, "strict", folding)[0]
        if self._respelling:
            folded = respell(folded, self._respelling)
        if SPECIAL not in kinds:
            return (with_forms(folded) if with_forms else folded).split()
        split = (lambda part: with_forms(part).split()) if with_forms else str.split
        words: list[str] = []
        done = 0
        while (at := kinds.find(SPECIAL, done)) >= 0:
            start = kinds.rfind(SPACE, done, at) + 1
            words += split(folded[done:start])
            if (done := kinds.find(SPACE, at)) < 0:
                done = len(kinds)
            words += self._remembered_cut(text[start:done])
        words += split(folded[done:])
        return words

    def learn(self, chunk: str) -> None:
        """Take in the new characters of a chunk that went the slow way, while there is room."""
        if len(self._known[0]) < 256 and not self._tried.issuperset(chunk):
            new = set(chunk) - self._tried
            self._tried |= new
            self._add("".join(sorted(char for char in new if char < _UNUSED)))

    def _add(self, chars: str) -> None:
        known, kinds, folding = before = self._known
        for char in chars:
            kind = self._kind_of(char)
            # Special characters take no room: they go the slow way in any case.
            if len(known) < 256 and (kind != SPECIAL or char.isascii()) and char not in known:
                known += char
                kinds += bytes([kind])
                folding += self._cut("a" + char)[0][1:] if kind in (LETTER, MARK) else " "
        if known != before[0]:
            # Other threads see the old tables or the new, never a mixture.
            self._tables = (
                charmap_build(known.ljust(256, _UNUSED)),
                kinds.ljust(256),
                # A full table is decoded twice as fast.
                folding.ljust(256),
                MARK in kinds,
                self._word_forms_for(folding),
            )
            self._known = known, kinds, folding

    def _word_forms_for(self, letters: str) -> Callable[[str], str] | None:
        if not self._has_word_forms or not ("σ" in letters or "ե" in letters):
            return None
        from wordfreq_lite.language.word_forms import with_word_forms

        return with_word_forms

    def _kind_of(self, char: str) -> int:
        if char.isspace():
            return SPACE
        plain = normalize("NFKC", char)
        if char == _UNKNOWN or any(first <= plain <= last for first, last in _COMPOSING):
            return SPECIAL
        cut, samples = self._cut, self._samples
        if not (char.isalpha() or char.isdecimal()):
            separates = all(len(cut(x + char + x)) == 2 for x in samples)
            if all(cut(f"{char}{x}{char}{char}{x}{char}") == [x, x] for x in samples):
                return SEPARATOR if separates else INNER
            if separates and all(cut(f"{char}{x}{char}{char}{x}") == [x, x] for x in samples):
                return FINAL
        joined = cut(f"a{char}a")
        if len(joined) != 1 or len(joined[0]) != 3:
            return SPECIAL
        letter = joined[0][1]
        if category(char)[0] == "M":
            return MARK if letter == char else SPECIAL
        quoted = cut(char + self._quote + char)
        return LETTER if quoted == [letter] * 2 else SPECIAL
