"""Cutting normalized text with the word pattern and, where a language has one, its segmenter."""

from collections.abc import Callable, Iterator
from itertools import chain

import regex

from wordfreq_lite.caches import Memo, load_once, shelf
from wordfreq_lite.language.rules import Rules
from wordfreq_lite.tokens.pattern import CUT, punctuation_pattern, run_pattern, word_pattern
from wordfreq_lite.tokens.segmenters import Segmenter, segmenter_for

# Where the space after one of these is left out, the words still make no compound.
_BETWEEN_WORDS = ' \t\n\r,;!?()[]{}"'

_segmenters = shelf("segmenters")


class Cutter:
    def __init__(self, rules: Rules, external_wordlist: bool) -> None:
        self._segmenter_name = rules.segmenter or ""
        self._external_wordlist = external_wordlist
        self._segmenter: Segmenter | None = None
        self._elides = bool(rules.elision)
        self._article = regex.compile(rules.hyphenated_articles, regex.IGNORECASE)
        self._pattern = word_pattern(rules.elision, rules.segmenter)
        self._runs = run_pattern(rules.segmenter) if rules.segmenter else None
        # What stands between two runs is short, and mostly the same few marks.
        self._words_between = Memo(lambda text: self.unsegmented_words(text.replace(CUT, "")))
        self._tokens_between = Memo(lambda text: self._unsegmented_tokens(text.replace(CUT, "")))

    def words(self, line: str) -> list[str]:
        if self._runs:
            return self._segment(line, self._words_between.__getitem__)
        return self.unsegmented_words(line)

    def tokens(self, line: str) -> list[str]:
        """Give the words and all that stands between them."""
        if self._runs:
            return self._segment(line, self._tokens_between.__getitem__)
        return self._unsegmented_tokens(line)

    def unsegmented_words(self, text: str) -> list[str]:
        words: list[str] = self._pattern.findall(text, concurrent=False)
        return words

    def _unsegmented_tokens(self, text: str) -> list[str]:
        parts = self._pattern.split(text)
        tokens: list[str] = punctuation_pattern().findall(parts[0])
        for index in range(1, len(parts), 2):
            word, gap = parts[index : index + 2]
            if self._is_elision(parts, index):
                tokens.append(word + gap)
            else:
                tokens += word, *punctuation_pattern().findall(gap)
        return tokens

    def _segment(self, line: str, cut_between: Callable[[str], list[str]]) -> list[str]:
        assert self._runs
        line = line.replace(CUT, " ")
        if self._segmenter is None:
            # Text with no run in it needs no segmenter, which may not be installed.
            if not self._runs.search(line):
                return list(cut_between(line))
            choice = self._segmenter_name, self._external_wordlist
            self._segmenter = load_once(_segmenters, choice, lambda: segmenter_for(*choice))
        mark_cuts, cut_run = self._segmenter
        parts = self._runs.split(mark_cuts(line), concurrent=False)
        parts[::2] = map(cut_between, parts[::2])
        parts[1::2] = map(cut_run, parts[1::2])
        return list(chain.from_iterable(parts))

    def groups(self, text: str) -> Iterator[list[str]]:
        """Give words that punctuation joins, as in `well-being` or `AT&T`, with their gaps."""
        parts = self._pattern.split(text)
        start = 1
        for index in range(1, len(parts), 2):
            if not self._joins_next(parts, index):
                yield parts[start : index + 1]
                start = index + 2

    def _is_elision(self, parts: list[str], index: int) -> bool:
        if not self._elides or parts[index + 1] != "'" or index + 2 == len(parts):
            return False
        # Between two letters, only elision makes an apostrophe a gap.
        return parts[index].isalpha() and parts[index + 2][0].isalpha()

    def _joins_next(self, parts: list[str], index: int) -> bool:
        if index + 2 == len(parts) or self._is_elision(parts, index):
            return False
        word, gap, following = parts[index : index + 3]
        return (
            len(gap) == 1
            and gap.isascii()
            and gap not in _BETWEEN_WORDS
            and word[0].isalnum()
            and following[0].isalnum()
            and not self._article.fullmatch(word)
            and not (self._runs and self._runs.search(word[0] + following[0]))
        )
