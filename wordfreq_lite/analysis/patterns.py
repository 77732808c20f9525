"""A user's regular expression for whole words, with limits on its size and its time."""

from __future__ import annotations

import re
from time import perf_counter
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import regex

from wordfreq_lite.arguments import check_text
from wordfreq_lite.preprocess import lower_case

if TYPE_CHECKING:
    from wordfreq_lite.language.rules import Rules

LONGEST_PATTERN = 10_000
# The compiler writes counted repeats out, so `(a{999}){999}` takes as much as a million letters.
_LARGEST_WRITTEN_OUT = 100_000
_DEEPEST = 50
_SECONDS = 2.0
# Several times what an ordinary pattern takes, so that a long list is no reason to stop.
_SECONDS_PER_WORD = 1e-5

_PIECE = re.compile(
    r"\\[pPNxg]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^]\\])*\]|\{\d+(?:,\d*)?\}|.", re.DOTALL
)
_LITERAL_START = regex.compile(r"\^?((?:(?:[\p{L}\p{M}\p{N}'-]|\\['-])(?![*?{]))*)")
_SETS_FLAGS = re.compile(r"\(\?[a-zA-Z0-9-]+\)|\(\?[a-zA-Z0-9]*x|\(\?#")
_FLAGS = ("ASCII", "IGNORECASE", "DOTALL", "MULTILINE", "VERBOSE")


class WordPattern:
    """Matches words as usually spelled or in lower case. Each search needs a new one."""

    def __init__(self, pattern: Any, rules: Rules) -> None:
        source = getattr(pattern, "pattern", pattern)
        check_text("pattern", source)
        if len(source) > LONGEST_PATTERN:
            raise ValueError(
                f"the pattern has over {LONGEST_PATTERN:,} characters; "
                "give a long list of words as `only`"
            )
        self._source = source = normalize("NFC", source).replace("’", "'")
        flags = _flags_of(pattern)
        pieces = _PIECE.findall(source)
        is_plain = not (flags & (regex.IGNORECASE | regex.VERBOSE) or _SETS_FLAGS.search(source))
        # Where comments may hide brackets, any repeat could lie inside any other.
        has_choice = _check_size(pieces if is_plain else _all_nested(source))
        try:
            self._fullmatch = regex.compile(source, flags).fullmatch
        except (regex.error, RecursionError, OverflowError) as error:
            raise ValueError(
                f"the pattern {source[:80]!r} is not a regular expression ({error}); "
                "write . for any letter and .* for any letters"
            ) from None
        start = _LITERAL_START.match(source)
        #: What every match starts with.
        self.prefix: str = (
            start[1].replace("\\", "") if start and is_plain and not has_choice else ""
        )
        #: Whether it asks only for the words that start with `prefix`.
        self.completes = bool(start and self.prefix) and source[len(start[0]) :] in (".*", ".+")
        #: Whoever asks for `well-.*` wants words with a hyphen.
        self.joiners = "".join(mark for mark in "'-" if {mark, "\\" + mark}.intersection(pieces))
        self._rules = rules
        self._seconds_left = _SECONDS

    def matches(self, word: str) -> bool:
        """Raises ValueError once the pattern has used up its time."""
        started = perf_counter()
        try:
            if self._seconds_left <= 0:
                raise TimeoutError
            found = self._fullmatch(word, timeout=_SECONDS)
            # Matching without regard to case would take Turkish ı for i.
            if not found and word != word.lower():
                found = self._fullmatch(lower_case(word, self._rules), timeout=_SECONDS)
        except TimeoutError, MemoryError:
            raise ValueError(
                f"the pattern {self._source[:80]!r} takes too long; "
                "write it without repeats inside repeats"
            ) from None
        self._seconds_left += _SECONDS_PER_WORD - (perf_counter() - started)
        return found is not None


def _flags_of(pattern: Any) -> int:
    """`re` cannot be given a time limit, so its patterns are compiled anew."""
    if isinstance(pattern, re.Pattern):
        return sum(getattr(regex, name) for name in _FLAGS if pattern.flags & getattr(re, name))
    return int(getattr(pattern, "flags", 0))


def _all_nested(source: str) -> list[str]:
    return [".", *re.findall(r"\{\d+(?:,\d*)?\}", re.sub(r"\s", "", source))]


def _check_size(pieces: list[str]) -> bool:
    """Refuse a pattern that is too large written out, and tell if it has a `|` outside brackets."""
    sizes, last, has_choice = [0], 0, False
    for piece in pieces:
        if piece == "(":
            sizes.append(0)
            continue
        if piece == ")" and len(sizes) > 1:
            last = sizes.pop()
        elif piece[0] == "{" and len(piece) > 1:
            sizes[-1] -= last
            last *= max(1, int(piece[1:-1].partition(",")[0][:9]))
        else:
            has_choice |= piece == "|" and len(sizes) == 1
            last = 1
        sizes[-1] += last
        if sizes[-1] > _LARGEST_WRITTEN_OUT or len(sizes) > _DEEPEST:
            raise ValueError(
                "the pattern is too large: it repeats or nests more than any word does"
            )
    return has_choice
