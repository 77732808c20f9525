"""How many common words look like a word: Coltheart's N and OLD20."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from importlib.util import find_spec
from itertools import count, takewhile
from typing import TYPE_CHECKING, Any

from wordfreq_lite.analysis.filters import select, stimulus_filters
from wordfreq_lite.preprocess import lower_case

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from wordfreq_lite.lists.wordlist import WordList

# Once in a million words: what readers know, and the same in a small and a large list.
COMMON_FROM = 3.0
NEAREST = 20
LONGEST_WORD = 100
# Below this many words, importing numpy takes longer than it saves.
_WORTH_A_MATRIX = 100
_MATRIX_ROWS = 512


class Neighbourhood:
    """A list's common words in lower case: where it can tell, dictionary words and no names."""

    def __init__(self, wordlist: WordList) -> None:
        filters = stimulus_filters(wordlist, {"min_zipf": COMMON_FROM, "offensive": True})
        rules = wordlist.tokenizer.rules
        self._known = {lower_case(entry[2], rules) for entry in select(wordlist, filters)}
        self._words = sorted(self._known, key=len)

    @cached_property
    def _by_gap(self) -> Counter[str]:
        return Counter(gapped for word in self._words for gapped in _with_a_gap(word))

    def neighbours(self, word: str) -> int:
        """Count the words that differ from `word` by the change of one letter."""
        found = sum(map(self._by_gap.__getitem__, _with_a_gap(word)))
        return found - len(word) if word in self._known else found

    def old20(self, words: Sequence[str]) -> list[float | None]:
        """Give each word's mean edit distance to the 20 nearest others, if there are so many."""
        if len(self._words) <= NEAREST:
            return [None] * len(words)
        many = len(words) >= _WORTH_A_MATRIX and find_spec("numpy")
        sums = self._sums_by_matrix(words) if many else map(self._sum, words)
        return [round(total / NEAREST, 2) for total in sums]

    def _wanted(self, word: str) -> int:
        """A known word finds itself too, at a distance of 0."""
        return NEAREST + (word in self._known)

    def _sum(self, word: str) -> int:
        from rapidfuzz.distance import Levenshtein
        from rapidfuzz.process import extract

        nearest = extract(word, self._words, scorer=Levenshtein.distance, limit=self._wanted(word))
        return sum(int(distance) for _, distance, _ in nearest)

    def _sums_by_matrix(self, words: Sequence[str]) -> Iterator[int]:
        from numpy import count_nonzero, uint8
        from rapidfuzz.distance import Levenshtein
        from rapidfuzz.process import cdist

        def total(wanted: int, row: Any) -> int:
            # Each of the nearest words adds 1 for every distance that it lies beyond.
            beyond = (wanted - int(count_nonzero(row <= distance)) for distance in count())
            return sum(takewhile(lambda missing: missing > 0, beyond))

        for at in range(0, len(words), _MATRIX_ROWS):
            part = words[at : at + _MATRIX_ROWS]
            rows = cdist(part, self._words, scorer=Levenshtein.distance, dtype=uint8, workers=-1)
            yield from map(total, map(self._wanted, part), rows, strict=True)


def neighbourhood_of(wordlist: WordList) -> Neighbourhood:
    return wordlist.derived("neighbourhood", lambda: Neighbourhood(wordlist))


def _with_a_gap(word: str) -> Iterator[str]:
    return (f"{word[:at]}\n{word[at + 1 :]}" for at in range(len(word)))
