"""Finding a word's vector, including that of a word with no row of its own."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

import wordfreq_lite

from .arrays import Floats, unit, unusable
from .graph import Graph
from .terms import split_label, variant_key
from .vocabulary import Vocabulary

Method = Literal["exact", "normalized", "graph", "english", "phrase", "prefix"]
#: False makes no guess, "words" guesses only from whole words, and True makes any guess.
Fallback = bool | Literal["words"]

# A word of frequency p weighs a / (a + p) in a phrase (Arora, Liang and Ma, 2017).
_PHRASE_SMOOTHING = 1e-3


class UnknownWordError(KeyError):
    """A word has no vector, and none could be made for it."""

    def __str__(self) -> str:
        return str(self.args[0])


class Match(NamedTuple):
    """A word's vector, how it was found, and the known words that it was made from."""

    word: str
    method: Method
    sources: tuple[str, ...]
    vector: Floats

    @property
    def guessed(self) -> bool:
        return self.method not in ("exact", "normalized")

    @property
    def own_words(self) -> tuple[str, ...]:
        """The sources that are the word itself, and so no answer to a question about it."""
        return () if self.method in ("graph", "prefix") else self.sources


class Matcher(NamedTuple):
    vocabulary: Vocabulary
    matrix: Floats
    graph: Graph | None

    def find(self, term: str, lang: str, fallback: Fallback) -> Match | None:
        if isinstance(fallback, str) and fallback != "words":
            raise ValueError(f"fallback must be True, False or 'words', not {fallback!r}")
        if (row := self.vocabulary.written_row(term, lang)) is not None:
            return self._single(term, "exact", row)
        lang, word = split_label(term, lang)
        if (row := self.vocabulary.normalized_row(word, lang)) is not None:
            return self._single(term, "normalized", row)
        if not fallback:
            return None
        key, is_bold = variant_key(word, lang), fallback != "words"
        if match := self._related(term, word, key, lang):
            return match
        parts = [key] if key.isascii() and key.isalnum() else _words_of(word, lang)
        if len(parts) > 1:
            return self._phrase(term, parts, lang, is_bold)
        return self._prefix(term, key, lang) if is_bold else None

    def lookup(self, term: str, lang: str, fallback: Fallback) -> Match:
        match = self.find(term, lang, fallback)
        if match is None:
            raise UnknownWordError(f"no vector for {term!r}")
        return match

    def _related(self, term: str, word: str, key: str, lang: str) -> Match | None:
        weights = {}
        for node, weight in self.graph.neighbours(key, lang).items() if self.graph else ():
            node_lang, node_key = split_label(node, lang)
            if (row := self.vocabulary.variant_row(node_key, node_lang)) is not None:
                weights[row] = weight
        if weights:
            return self._mean(term, "graph", list(weights), list(weights.values()))
        if lang == "en":
            return None
        if (row := self.vocabulary.exact_row(word, "en")) is None:
            row = self.vocabulary.normalized_row(word, "en")
        return None if row is None else self._single(term, "english", row)

    def _prefix(self, term: str, key: str, lang: str) -> Match | None:
        rows = self.vocabulary.sharing_prefix(key, lang)
        return self._mean(term, "prefix", rows, [1.0] * len(rows)) if rows else None

    def _phrase(self, term: str, parts: list[str], lang: str, is_bold: bool) -> Match | None:
        """The mean of the known words. One guessed word would outweigh them, being rare."""
        rows = [self.vocabulary.normalized_row(part, lang) for part in parts]
        try:
            frequencies = [wordfreq_lite.word_frequency(part, lang) for part in parts]
        except LookupError:
            frequencies = [0.0] * len(parts)  # With no list for the language, words weigh the same.
        weights = [_PHRASE_SMOOTHING / (_PHRASE_SMOOTHING + share) for share in frequencies]
        known = [(row, w) for row, w in zip(rows, weights, strict=True) if row is not None]
        known_weights = [weight for _, weight in known]
        # `the` is no stand-in for `the thxqzv`.
        if not known or (not is_bold and 2 * sum(known_weights) <= sum(weights)):
            return None
        return self._mean(term, "phrase", [row for row, _ in known], known_weights)

    def _single(self, term: str, method: Method, row: int) -> Match:
        return Match(term, method, (self.vocabulary.words[row],), self._vector(row))

    def _mean(self, term: str, method: Method, rows: list[int], weights: Sequence[float]) -> Match:
        directions = unit(np.array([self._vector(row) for row in rows]))
        vector = np.average(directions, axis=0, weights=weights).astype(np.float32)
        return Match(term, method, tuple(self.vocabulary.words[row] for row in rows), vector)

    def _vector(self, row: int) -> Floats:
        # A mapped file is not read when it is loaded, so its rows are checked as they are used.
        vector: Floats = self.matrix[row].copy()
        if not math.isfinite(np.vdot(vector, vector)):
            raise ValueError(f"word {row + 1}: {unusable(self.vocabulary.words[row])}")
        return vector


def _words_of(phrase: str, lang: str) -> list[str]:
    return wordfreq_lite.tokenize(phrase.replace("_", " "), lang)
