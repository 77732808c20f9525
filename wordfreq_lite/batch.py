"""Scoring many words in one call, in the kind of column that they came in."""

from __future__ import annotations

import sys

from wordfreq_lite.arguments import check_number
from wordfreq_lite.frequency import at_least_frequency, at_least_zipf
from wordfreq_lite.lists.catalog import open_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from wordfreq_lite.caches import Memo
    from wordfreq_lite.lists.catalog import Choice

    Score = Callable[[list[Any]], list[float | None]]


def zipf_frequencies(
    words: Iterable[Any], lang: str, wordlist: Choice = "best", minimum: float = 0.0
) -> Any:
    """Give `zipf_frequency` of each word, as a list. Missing values stay missing.

    A numpy array, a pandas or polars Series or an Arrow array gives one of its own kind. The
    other arguments and the errors are those of `zipf_frequency`. Raises TypeError if `words` is one
    string or a whole table, or holds something that is neither text nor missing.
    """
    return _score_column(words, _scorer(open_list(lang, wordlist).zipfs, at_least_zipf, minimum))


def word_frequencies(
    words: Iterable[Any], lang: str, wordlist: Choice = "best", minimum: float = 0.0
) -> Any:
    """Give `word_frequency` of each word, with the arguments and errors of `zipf_frequencies`."""
    answers = open_list(lang, wordlist).frequencies
    return _score_column(words, _scorer(answers, at_least_frequency, minimum))


def _scorer(answers: Memo, at_least: Callable[[float, float], float], minimum: float) -> Score:
    check_number("minimum", minimum)
    minimum = float(minimum)

    def score_text(words: list[str]) -> list[float | None]:
        values = map(answers.__getitem__, words)
        return [value if value > minimum else at_least(value, minimum) for value in values]

    def score(words: list[Any]) -> list[float | None]:
        try:
            return score_text(words)
        except TypeError:
            scores = iter(score_text([word for word in words if _is_present(word)]))
            return [next(scores) if isinstance(word, str) else None for word in words]

    return score


def _is_present(word: object) -> bool:
    if isinstance(word, str):
        return True
    if word is None or word is getattr(sys.modules.get("pandas"), "NA", None):
        return False
    if hasattr(word, "__float__") and word != word:
        return False
    raise TypeError(
        f"each word must be a str or a missing value, not {type(word).__name__} "
        f"({repr(word)[:40]}); read the column as text"
    )


def _is_a(value: object, library: str, *class_names: str) -> bool:
    """Nobody can hold a library's column without having imported the library."""
    module = sys.modules.get(library)
    return any(isinstance(value, getattr(module, name, ())) for name in class_names)


def _score_column(words: Any, score: Score) -> Any:
    if type(words) is list:
        return score(words)
    if _is_a(words, "pandas", "Series", "Index"):
        return _score_pandas(words, score)
    if _is_a(words, "polars", "Series"):
        return _score_polars(words, score)
    if _is_a(words, "pyarrow", "Array", "ChunkedArray"):
        return _score_arrow(words, score)
    if _is_a(words, "numpy", "ndarray"):
        return _score_numpy(words, score)
    if isinstance(words, str | bytes):
        raise TypeError("words must be an iterable of words, not one string; tokenize it first")
    if hasattr(words, "columns"):
        raise TypeError("words must be one column, not a whole table")
    return score(list(words))


def _score_pandas(column: Any, score: Score) -> Any:
    numpy, pandas = sys.modules["numpy"], sys.modules["pandas"]
    # Words in order are looked up twice as fast, since neighbours share a block of the list.
    codes, distinct = pandas.factorize(column, sort=True)
    # A missing value has the code -1, which picks the last score.
    scores = numpy.array([*score(distinct.to_numpy(object).tolist()), None], float)[codes]
    if isinstance(column, pandas.Index):
        return pandas.Index(scores, name=column.name)
    return pandas.Series(scores, index=column.index, name=column.name)


def _score_polars(column: Any, score: Score) -> Any:
    polars = sys.modules["polars"]
    if column.dtype in (polars.Categorical, polars.Enum, polars.Null):
        column = column.cast(polars.String)
    distinct = column.unique().sort()
    scores = polars.Series(column.name, score(distinct.to_list()), polars.Float64)
    if column.is_empty():
        return scores
    return column.replace_strict(distinct, scores, return_dtype=polars.Float64)


def _score_arrow(column: Any, score: Score) -> Any:
    pyarrow = sys.modules["pyarrow"]
    if isinstance(column, pyarrow.ChunkedArray):
        chunks = [_score_arrow(chunk, score) for chunk in column.chunks]
        return pyarrow.chunked_array(chunks, pyarrow.float64())
    # Chunks may share one large dictionary, of which each uses a little.
    if pyarrow.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    encoded = column.dictionary_encode()
    scores = pyarrow.array(score(encoded.dictionary.to_pylist()), pyarrow.float64())
    return scores.take(encoded.indices)


def _score_numpy(column: Any, score: Score) -> Any:
    numpy = sys.modules["numpy"]
    scores = numpy.array(score(column.ravel().tolist()), float).reshape(column.shape)
    return numpy.ma.masked_invalid(scores) if hasattr(column, "mask") else scores
