"""Finding words by pattern, length, frequency and kind."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordfreq_lite.analysis.filters import Filters, draw, select
from wordfreq_lite.arguments import check_count
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from collections.abc import Iterable

    from wordfreq_lite.analysis.filters import Pattern
    from wordfreq_lite.lists.catalog import Choice


def find_words(
    lang: str,
    *,
    pattern: Pattern | None = None,
    length: int | tuple[int, int] | None = None,
    min_zipf: float | None = None,
    max_zipf: float | None = None,
    dictionary: bool = False,
    names: bool = True,
    capitals: bool = True,
    offensive: bool = True,
    lemmas: bool = False,
    letters_only: bool = True,
    only: Iterable[str] | None = None,
    exclude: Iterable[str] = (),
    limit: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    wordlist: Choice = "best",
) -> list[str]:
    """Give the words that pass every filter, commonest first, in their usual spelling.

    `pattern` is a regular expression for the whole word, as usually spelled or in lower case.
    `length` is a number of characters, or the least and the most. `min_zipf` and `max_zipf` are
    included. `dictionary=True` keeps only dictionary words, and `lemmas=True` only dictionary
    forms. `names`, `capitals` and `offensive` set to False leave out names, words that are usually
    written with a capital, and offensive words. `letters_only=False` admits every entry of the
    list. `only` and `exclude` are your own allowed and blocked words, in any case.

    `limit` keeps the first so many. `sample` then draws so many of those, in a random order that
    is the same for the same `seed`. `lang` and `wordlist` choose the list, as in `zipf_frequency`.

    Raises ValueError for a filter that the list has no data for, for a sample larger than there
    are words, and for a pattern that is malformed, too large or too slow. Raises LookupError for a
    language without a list or without lemmas, and ImportError if lemmas need an extra.
    """
    opened = open_list(lang, wordlist)
    if limit is not None:
        check_count("limit", limit)
    filters = Filters(
        pattern=pattern,
        length=length,
        min_zipf=min_zipf,
        max_zipf=max_zipf,
        dictionary=dictionary,
        names=names,
        capitals=capitals,
        offensive=offensive,
        lemmas=lemmas,
        letters_only=letters_only,
        only=only,
        exclude=exclude,
    )
    return [entry[2] for entry in draw(select(opened, filters, limit), sample, seed)]
