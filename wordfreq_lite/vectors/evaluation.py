"""Scoring vectors against people's judgements. A word with no vector counts against them."""

import math
import os
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from wordfreq_lite.extras import require

from .arrays import Floats, unit
from .matching import Fallback
from .search import solve_analogies
from .space import Vectors, multiplies
from .streams import StrPath
from .terms import primary_language
from .testsets import Analogy, Pair, read_analogies, read_pairs


class SimilarityScore(NamedTuple):
    """Spearman's correlation and its confidence interval, over all `pairs`."""

    spearman: float
    low: float
    high: float
    pairs: int
    guessed: int
    """Pairs that needed a fallback for a word."""
    unknown: int
    """Pairs with a word that got no vector. Their similarity is 0."""


class AnalogyScore(NamedTuple):
    """Right answers among all `questions`, and the same for each section."""

    correct: int
    questions: int
    guessed: int
    """Questions that needed a fallback for one of their first three words."""
    unknown: int
    """Questions with a word that got no vector, or an answer that has no row. They are wrong."""
    sections: dict[str, AnalogyScore]

    @property
    def accuracy(self) -> float:
        return self.correct / self.questions


def evaluate_similarity(
    vectors: Vectors,
    pairs: StrPath | Iterable[Pair],
    *,
    confidence: float = 0.95,
    lang: str | None = None,
    fallback: Fallback = True,
) -> SimilarityScore:
    """Correlate the cosines of `vectors` with `pairs`: a file, or `(word, word, rating)` triples.

    `confidence` is the interval's. `lang` and `fallback` are as in `Vectors`, but every guess is
    made by default. Raises ValueError for a bad file, or ratings that are all the same.
    """
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must be between 0 and 1, not {confidence}")
    rated = read_pairs(pairs) if isinstance(pairs, str | os.PathLike) else list(pairs)
    ratings = [rating for _, _, rating in rated]
    if len(set(ratings)) < 2 or not all(map(math.isfinite, ratings)):
        raise ValueError("a correlation needs ratings that are numbers, and not all the same")
    cosines, guessed, unknown = [], 0, 0
    for *words, _ in rated:
        first, second = (vectors.find(str(word), lang=lang, fallback=fallback) for word in words)
        if first is None or second is None:
            unknown += 1
            cosines.append(0.0)
        else:
            guessed += first.guessed or second.guessed
            cosines.append(float(unit(first.vector) @ unit(second.vector)))
    spearman = 0.0
    if len(set(cosines)) > 1:
        spearman = float(require("scipy.stats", "vectors").spearmanr(cosines, ratings)[0])
    low, high = _interval(spearman, len(rated), confidence)
    return SimilarityScore(spearman, low, high, len(rated), guessed, unknown)


def _interval(spearman: float, pairs: int, confidence: float) -> tuple[float, float]:
    """Fisher's transformation, with Bonett and Wright's (2000) variance for ranks."""
    if pairs <= 3:
        return -1.0, 1.0
    if abs(spearman) >= 1:
        return spearman, spearman
    error = math.sqrt((1 + spearman**2 / 2) / (pairs - 3))
    margin = NormalDist().inv_cdf((1 + confidence) / 2) * error
    return math.tanh(math.atanh(spearman) - margin), math.tanh(math.atanh(spearman) + margin)


def evaluate_analogies(
    vectors: Vectors,
    questions: StrPath | Iterable[Analogy],
    *,
    method: str = "3cosadd",
    limit: int | None = None,
    lang: str | None = None,
    fallback: Fallback = True,
) -> AnalogyScore:
    """Answer analogies with the first `limit` words of `vectors`.

    `questions` is a file, or `(section, a, b, c, d)` tuples.
    As in word2vec and gensim, case is ignored: a word's first row stands for all its variants.
    `method`, `lang` and `fallback` are as in `Vectors.analogy`. Raises ValueError for a bad file.
    """
    multiply = multiplies(method)
    asked = (
        read_analogies(questions) if isinstance(questions, str | os.PathLike) else list(questions)
    )
    if not asked:
        raise ValueError("there are no questions")
    vectors = _head(vectors, limit, lang)
    variants: dict[str, list[int]] = {}
    wanted = {word.upper() for question in asked for word in question[1:]}
    for row, word in enumerate(vectors.words):
        if word.upper() in wanted:
            variants.setdefault(word.upper(), []).append(row)

    probes: list[Floats] = []
    own: list[list[int]] = []
    places: dict[str, int] = {}
    rows: dict[str, list[int]] = {}
    prompts = {word for question in asked for word in question[1:4]}
    for word in dict.fromkeys(word for question in asked for word in question[1:]):
        same = variants.get(word.upper(), [])
        spelled = vectors.words[same[0]] if same else word
        match = vectors.find(spelled, fallback=word in prompts and fallback)
        if match and match.method == "prefix":
            # The words that start like `dancing` include the answer, `danced`.
            match = None
        own_rows = same or [vectors.vocabulary.rows[w] for w in (match.own_words if match else ())]
        rows[word] = own_rows if match and not match.guessed else []
        if match and word in prompts:
            places[word] = len(probes)
            probes.append(match.vector)
            own.append(own_rows)

    def is_answerable(question: Analogy) -> bool:
        return bool(rows[question[4]]) and places.keys() >= set(question[1:4])

    answerable = list(filter(is_answerable, dict.fromkeys(asked)))
    right = set()
    if answerable:
        indexes = np.array([[places[word] for word in question[1:4]] for question in answerable])
        found = solve_analogies(
            vectors.candidates(), unit(np.stack(probes)), own, indexes, multiply
        )
        right = {q for q, row in zip(answerable, found.tolist(), strict=True) if row in rows[q[4]]}

    def score(some: list[Analogy], sections: dict[str, AnalogyScore]) -> AnalogyScore:
        known = list(filter(is_answerable, some))
        correct = sum(question in right for question in known)
        guessed = sum(not all(rows[word] for word in question[1:4]) for question in known)
        return AnalogyScore(correct, len(some), guessed, len(some) - len(known), sections)

    by_section: dict[str, list[Analogy]] = {}
    for question in asked:
        by_section.setdefault(question[0], []).append(question)
    return score(asked, {name: score(some, {}) for name, some in by_section.items()})


def _head(vectors: Vectors, limit: int | None, lang: str | None) -> Vectors:
    """The first `limit` words of one language, without labels."""
    if limit is not None and limit < 1:
        raise ValueError(f"limit must be at least 1, not {limit}")
    if not vectors.vocabulary.labelled:
        words, matrix = vectors.words[:limit], vectors.matrix[:limit]
        return Vectors(words, matrix, lang=vectors.lang, graph=vectors.graph)
    lang = primary_language(lang or vectors.lang)
    rows = vectors.vocabulary.rows_in(lang)[:limit].tolist()
    if not rows:
        raise ValueError(f"the vectors have no words in {lang!r}")
    plain = (vectors.vocabulary.split(row)[1] for row in rows)
    return Vectors(plain, vectors.matrix[rows], lang=lang, graph=vectors.graph)
