"""Cutting normalized text with the word pattern and, where a language has one, its segmenter."""

from collections.abc import Callable, Iterator
from itertools import chain

import regex

from wordfreq_lite.caches import Memo, load_once, shelf
from wordfreq_lite.language.rules import Rules
from wordfreq_lite.tokens.dictionaries import DICTIONARIES
from wordfreq_lite.tokens.keys import COMPOUND_MARKS
from wordfreq_lite.tokens.pattern import CUT, punctuation_pattern, run_pattern, word_pattern
from wordfreq_lite.tokens.segmenters import Segmenter

# Not commas, brackets and the like: a space left out after one of those makes no compound.
_JOINING_MARKS = "#$%&'*+-./:<=>@\\^_`|~"
_LONGEST_COMPOUND = 5

_segmenters = shelf("segmenters")


def _segmenter_for(name: str, external_wordlist: bool) -> Segmenter:
    if name == "jieba":
        from wordfreq_lite.tokens.chinese import chinese_segmenter

        return chinese_segmenter(None if external_wordlist else DICTIONARIES[name]())
    if name == "icu":
        from wordfreq_lite.tokens.icu import icu_segmenter

        return icu_segmenter()
    from wordfreq_lite.tokens.mecab import mecab_segmenter

    return mecab_segmenter(name.removeprefix("mecab-"))


class Cutter:
    def __init__(self, rules: Rules, external_wordlist: bool) -> None:
        self._segmenter_name = rules.segmenter or ""
        self._external_wordlist = external_wordlist
        self._segmenter: Segmenter | None = None
        self._elides = bool(rules.elision)
        self._article = regex.compile(rules.hyphenated_articles, regex.IGNORECASE)
        self._pattern = word_pattern(rules)
        self._runs = run_pattern(rules.segmenter, rules.version) if rules.segmenter else None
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
            self._segmenter = load_once(_segmenters, choice, lambda: _segmenter_for(*choice))
        mark_cuts, cut_run = self._segmenter
        parts = self._runs.split(mark_cuts(line), concurrent=False)
        parts[::2] = map(cut_between, parts[::2])
        parts[1::2] = map(cut_run, parts[1::2])
        return list(chain.from_iterable(parts))

    def compounds(self, text: str) -> Iterator[str]:
        """Give the words that hyphens join, and the pairs that one `/` or `&` joins."""
        for group in self.groups(text, COMPOUND_MARKS):
            if len(group) == 3 and group[1] != "-":
                # With a dot, it is an address or a path.
                if "." not in (pair := "".join(group)):
                    yield pair
            elif len(group) > 1:
                chains = "".join(group).replace("&", "/").split("/")
                yield from (words for words in chains if 0 < words.count("-") < _LONGEST_COMPOUND)

    def groups(self, text: str, marks: str = _JOINING_MARKS) -> Iterator[list[str]]:
        """Give words that punctuation joins, as in `well-being` or `AT&T`, with their gaps."""
        parts = self._pattern.split(text)
        start = 1
        for index in range(1, len(parts), 2):
            if parts[index + 1] not in marks or not self._joins_next(parts, index):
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
            and word[0].isalnum()
            and following[0].isalnum()
            and not self._article.fullmatch(word)
            and not (self._runs and self._runs.search(word[0] + following[0]))
        )
