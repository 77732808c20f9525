"""A set of word vectors, and the questions that it answers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from . import formats
from .arrays import Floats, Indices, first_unusable_row, inverse_lengths, unit, unusable
from .distance import Text, bag_of_words, movers_distance
from .graph import Graph
from .matching import Fallback, Match, Matcher
from .questions import Query, Question, read_query
from .search import QUERIES_PER_PASS, Candidates, Scorer, best_rows, cosmul
from .streams import StrPath
from .terms import is_label, label, primary_language
from .vocabulary import Vocabulary

Ranking = list[tuple[str, float]]


class Vectors:
    """Words and their vectors: row `i` of `matrix` belongs to `words[i]`.

    `lang` is the language of words that have no `/c/en/` label. `graph` helps with unknown words.
    Raises ValueError for a repeated word, or a matrix of the wrong shape or with NaN in it.

    Each query takes `lang`, the language of its plain words, and `fallback`, which says how far
    to guess at a word with no vector: False for not at all, "words" for guesses from whole known
    words, and True for guesses from a prefix too. A word that gets no vector raises
    UnknownWordError, and a query or option that makes no sense raises ValueError.
    """

    def __init__(
        self,
        words: Iterable[str],
        matrix: ArrayLike,
        *,
        lang: str = "en",
        graph: Graph | None = None,
    ) -> None:
        self.words = tuple(words)
        with np.errstate(over="ignore"):
            self.matrix: Floats = np.asarray(matrix, np.float32, order="C").view()
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words):
            raise ValueError(
                f"{len(self.words)} words need a matrix of as many rows, not {self.matrix.shape}"
            )
        if not self.matrix.size:
            raise ValueError("there are no vectors")
        # A read-only matrix may be a mapped file, which is checked only as it is read.
        if self.matrix.flags.writeable:
            self._check()
        self.matrix.flags.writeable = False
        self.lang = primary_language(lang)
        self.graph = graph
        self.vocabulary = Vocabulary(self.words, self.lang)

    @classmethod
    def load(
        cls,
        path: StrPath,
        *,
        format: str | None = None,
        lang: str | None = None,
        limit: int | None = None,
        graph: Graph | None = None,
        encoding: str = "utf-8",
    ) -> Vectors:
        """Read a vector file, or its first `limit` words. A `.wfv` file is memory-mapped.

        `format` is told from the content unless given. `encoding` is that of the words. Raises
        ValueError, with the place, for a file that is cut off, damaged or of another kind.
        """
        if limit is not None and limit < 1:
            raise ValueError(f"limit must be at least 1, not {limit}")
        words, matrix, own_lang = formats.load(path, format, limit, encoding)
        return cls(words, matrix, lang=lang or own_lang or "en", graph=graph)

    def save(self, path: StrPath, *, format: str | None = None) -> None:
        """Write the vectors, in the format and compression that the name implies.

        Raises ValueError if neither the name nor `format` gives a format that can hold the words.
        """
        self._check()
        formats.save(path, format, self.words, self.matrix, self.lang)

    def with_labels(self) -> Vectors:
        """The same vectors under Numberbatch's labels: `/c/en/word` for `word`."""
        labels = (word if is_label(word) else label(self.lang, word) for word in self.words)
        return Vectors(labels, self.matrix, lang=self.lang, graph=self.graph)

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word, fallback=False) is not None

    def __getitem__(self, word: str) -> Floats:
        """The vector of a word that is `in` the set. `lookup` also makes them for other words."""
        return self.lookup(word, fallback=False).vector

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.dimensions} dimensions, {self.lang}>"

    def find(
        self, word: str, *, lang: str | None = None, fallback: Fallback = "words"
    ) -> Match | None:
        """Like `lookup`, but None for a word that gets no vector."""
        return self._matcher.find(word, self._language(lang), fallback)

    def lookup(self, word: str, *, lang: str | None = None, fallback: Fallback = "words") -> Match:
        """A word's vector, and how it was found. Raises UnknownWordError if it gets none."""
        return self._matcher.lookup(word, self._language(lang), fallback)

    def explain(
        self, query: str, *, lang: str | None = None, fallback: Fallback = "words"
    ) -> list[Match]:
        """How each word is found in a query such as `king - man + woman`."""
        return self._question(query, lang, fallback).matches

    def similarity(
        self, a: Query, b: Query, *, lang: str | None = None, fallback: Fallback = "words"
    ) -> float:
        """The cosine of two words, phrases, sums or vectors."""
        first, second = (self._question(query, lang, fallback).direction for query in (a, b))
        return max(-1.0, min(1.0, float(first @ second)))

    def text_distance(
        self,
        a: Text,
        b: Text,
        *,
        other: Vectors | None = None,
        lang: str | None = None,
        other_lang: str | None = None,
    ) -> float:
        """The word mover's distance, from 0 to 2, between two texts or lists of words.

        Words with no vector are left out. `b` is looked up in `other`, if given, which must be
        aligned with these vectors, and is in `other_lang` if that differs from `lang`. Raises
        UnknownWordError for a text with no known word, and ValueError for overlong texts.
        """
        second = self if other is None else other
        second_lang = other_lang or (lang if other is None else None)
        return movers_distance(
            bag_of_words(a, self._matcher, self._language(lang)),
            bag_of_words(b, second._matcher, second._language(second_lang)),
        )

    @overload
    def nearest(
        self, query: str | Sequence[float], n: int = ..., *, min_zipf: float | None = ...,
        exclude: Iterable[str] = ..., lang: str | None = ..., fallback: Fallback = ...,
    ) -> Ranking: ...  # fmt: skip

    @overload
    def nearest(
        self, query: Iterable[Query], n: int = ..., *, min_zipf: float | None = ...,
        exclude: Iterable[str] = ..., lang: str | None = ..., fallback: Fallback = ...,
    ) -> list[Any]: ...  # fmt: skip

    def nearest(
        self,
        query: Query | Iterable[Query],
        n: int = 10,
        *,
        min_zipf: float | None = None,
        exclude: Iterable[str] = (),
        lang: str | None = None,
        fallback: Fallback = "words",
    ) -> Ranking | list[Ranking]:
        """The `n` closest `(word, cosine)` pairs, without the query's own words or `exclude`.

        A query is a word, a phrase, a sum such as `king - man + woman`, or a vector. A list of
        queries, or a matrix, gives a list of answers, and is much faster than one call for each.
        `min_zipf` leaves out answers that are rarer than that.
        """
        items: list[Any] = [query] if isinstance(query, str) else list(query)
        if items and isinstance(items[0], int | float | np.number):
            queries, single = [items], True
        else:
            queries, single = items, isinstance(query, str)
        excluded = self._own_rows(
            filter(None, (self.find(word, lang=lang, fallback=False) for word in _words(exclude)))
        )
        rankings: list[Ranking] = []
        language = self._answer_language(queries, lang)
        candidates = self.candidates(language, min_zipf)
        for start in range(0, len(queries), QUERIES_PER_PASS):
            some = queries[start : start + QUERIES_PER_PASS]
            questions = [self._question(item, lang, fallback) for item in some]
            for item, question in zip(some, questions, strict=True):
                if not np.count_nonzero(question.direction):
                    name = repr(item) if isinstance(item, str) else "the query"
                    raise ValueError(f"the vector of {name} is zero, so nothing is near it")
            probes = np.array([question.direction for question in questions])
            own = [excluded | self._own_rows(question.matches) for question in questions]
            rankings += self._rank(candidates, probes, own, n, None, language)
        return rankings[0] if single else rankings

    def analogy(
        self,
        a: str,
        b: str,
        c: str,
        n: int = 10,
        *,
        method: str = "3cosadd",
        choices: Iterable[str] | None = None,
        min_zipf: float | None = None,
        lang: str | None = None,
        fallback: Fallback = "words",
    ) -> Ranking:
        """`a` is to `b` as `c` is to what? The best `(word, score)` pairs, perhaps of `choices`.

        `method` is "3cosadd" or "3cosmul". `n` and `min_zipf` are as in `nearest`.
        """
        matches = [self.lookup(word, lang=lang, fallback=fallback) for word in (a, b, c)]
        probes = unit(np.stack([match.vector for match in matches]))
        scorer = cosmul if multiplies(method) else None
        if scorer is None:
            probes = unit(probes[1:2] - probes[0:1] + probes[2:3])
        own = self._own_rows(matches)
        language = self._answer_language([a, b, c], lang)
        if choices is None:
            candidates = self.candidates(language, min_zipf)
            return self._rank(candidates, probes, [own], n, scorer, language)[0]
        if min_zipf is not None:
            raise ValueError("give choices or min_zipf, not both")
        options = [
            option
            for word in dict.fromkeys(_words(choices))
            if word not in (a, b, c)
            and ((option := self.lookup(word, lang=lang, fallback=fallback)).guessed
                 or not self._own_rows([option]) & own)
        ]  # fmt: skip
        matrix = np.array([option.vector for option in options]).reshape(-1, self.dimensions)
        (ranked,) = best_rows(
            Candidates(matrix, inverse_lengths(matrix)), probes, _count(n), scorer
        )
        return [(options[row].word, score) for row, score in ranked]

    def directions(self, rows: Indices | list[int]) -> Floats:
        """Some rows of the matrix, each at length 1."""
        if first_unusable_row(some := self.matrix[rows]) is not None:
            self._check()
        return unit(some)

    def candidates(self, lang: str | None = None, min_zipf: float | None = None) -> Candidates:
        """The rows that a search goes through."""
        return Candidates(
            self.matrix, self._inverse_lengths, self.vocabulary.allowed(lang, min_zipf)
        )

    @cached_property
    def _inverse_lengths(self) -> Floats:
        inverses = inverse_lengths(self.matrix)
        if not (inverses > 0).all():
            self._check()
        return inverses

    def _check(self) -> None:
        if (row := first_unusable_row(self.matrix)) is not None:
            raise ValueError(f"word {row + 1}: {unusable(self.words[row])}")

    @property
    def _matcher(self) -> Matcher:
        return Matcher(self.vocabulary, self.matrix, self.graph)

    def _language(self, lang: str | None) -> str:
        return primary_language(lang) if lang else self.lang

    def _question(self, query: Query, lang: str | None, fallback: Fallback) -> Question:
        return read_query(query, self._matcher, self._language(lang), fallback)

    def _own_rows(self, matches: Iterable[Match]) -> set[int]:
        return {self.vocabulary.rows[word] for match in matches for word in match.own_words}

    def _answer_language(self, queries: Sequence[Query], lang: str | None) -> str | None:
        """Plain words are answered with plain words of their language. None stands for labels."""
        if lang:
            if self.vocabulary.labelled and primary_language(lang) not in self.vocabulary.languages:
                raise ValueError(f"the vectors have no words in {lang!r}")
            return primary_language(lang)
        plain = any(isinstance(query, str) and not is_label(query) for query in queries)
        if plain and self.vocabulary.labelled:
            return self._answer_language(queries, self.lang)
        return None

    def _rank(
        self,
        candidates: Candidates,
        probes: Floats,
        own: list[set[int]],
        n: int,
        scorer: Scorer | None,
        language: str | None,
    ) -> list[Ranking]:
        def name(row: int) -> str:
            return self.vocabulary.split(row)[1] if language else self.words[row]

        found = best_rows(candidates, probes, _count(n) + max(map(len, own)), scorer)
        return [
            [(name(row), score) for row, score in ranked if row not in left_out][:n]
            for ranked, left_out in zip(found, own, strict=True)
        ]


def multiplies(method: str) -> bool:
    """Whether an analogy method is 3CosMul rather than 3CosAdd."""
    name = method.lower().removeprefix("3cos")
    if name not in ("add", "mul"):
        raise ValueError(f"unknown method {method!r}; choose 3cosadd or 3cosmul")
    return name == "mul"


def _words(words: Iterable[str]) -> Iterable[str]:
    return [words] if isinstance(words, str) else words


def _count(n: int) -> int:
    if n < 0:
        raise ValueError(f"n must not be negative: {n}")
    return n
