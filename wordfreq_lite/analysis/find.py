"""Finding words by pattern, length and frequency."""

from __future__ import annotations

import sys
from itertools import filterfalse, islice
from math import inf
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import regex

from wordfreq_lite.analysis.spelling import is_capitalized, lacks_capitals, word_test
from wordfreq_lite.arguments import check_count, check_number, check_text
from wordfreq_lite.lists.catalog import open_list, small_list_of
from wordfreq_lite.lookups import bin_values
from wordfreq_lite.preprocess import lower_case

if TYPE_CHECKING:
    import re
    from collections.abc import Callable, Iterator

    from wordfreq_lite.lists.block import Entry
    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

    Pattern = str | re.Pattern[str]

_CHARACTER_CLASS = regex.compile(r"\[[^]]*\]")


def find_words(
    lang: str,
    *,
    pattern: Pattern | None = None,
    length: int | tuple[int, int] | None = None,
    min_zipf: float | None = None,
    max_zipf: float | None = None,
    names: bool = True,
    letters_only: bool = True,
    limit: int | None = None,
    wordlist: Choice = "best",
) -> list[str]:
    """Give the words that pass every filter, commonest first, in their usual spelling.

    `pattern` is a regular expression for the whole word, as usually spelled or in lower case.
    `length` is a number of characters, or the least and the most. `names=False` leaves out
    words that are usually capitalized. `letters_only=False` admits every entry of the list.
    """
    opened = open_list(lang, wordlist)
    if limit is not None:
        check_count("limit", limit)
        limit = min(limit, len(opened))
    entries, lengths = entries_between(opened, min_zipf, max_zipf), _lengths(length)
    found: Iterator[str] = (spelling for _, _, spelling in entries if len(spelling) in lengths)
    if not names:
        if lacks_capitals(opened):
            raise ValueError(
                f"names cannot be left out: the list for {opened.language!r} is all in lower "
                "case, so it cannot tell them from other words"
            )
        found = filterfalse(is_capitalized, found)
    return list(islice(filter(spelling_test(opened, pattern, letters_only), found), limit))


def entries_between(
    wordlist: WordList, min_zipf: float | None, max_zipf: float | None
) -> Iterator[Entry]:
    """Give the entries in a Zipf range, commonest first, reading a large list only if need be."""
    low = -inf if min_zipf is None else min_zipf
    high = inf if max_zipf is None else max_zipf
    check_number("min_zipf", low)
    check_number("max_zipf", high)
    if low > high:
        raise ValueError(f"the lowest Zipf value, {low}, is above the highest, {high}")
    bins = [bin for bin, (zipf, _, _) in enumerate(bin_values(wordlist)) if low <= zipf <= high]
    head = small_list_of(wordlist) or wordlist
    head_end = len(head.header["words_per_bin"])
    parts = (
        (head, [b for b in bins if b < head_end]),
        (wordlist, [b for b in bins if b >= head_end]),
    )
    return (entry for source, part in parts if part for entry in source.entries(part[0], part[-1]))


def spelling_test(
    wordlist: WordList, pattern: Pattern | None, letters_only: bool = True
) -> Callable[[str], object]:
    """Give the test for `pattern` and `letters_only`, the costly filters of `find_words`."""
    is_word = word_test(wordlist, _spelled_out_joiners(pattern)) if letters_only else bool
    if pattern is None:
        return is_word
    matches = _matcher(pattern, wordlist)
    return lambda spelling: matches(spelling) and is_word(spelling)


def _lengths(length: Any) -> range:
    if length is None:
        return range(sys.maxsize)
    if isinstance(length, range):
        return length
    is_pair = isinstance(length, tuple | list) and len(length) == 2
    least, most = length if is_pair else (length, length)
    check_count("length", least)
    check_count("length", most)
    if least > most:
        raise ValueError(f"the least length, {least}, is above the greatest, {most}")
    return range(least, most + 1)


def _matcher(pattern: Any, wordlist: WordList) -> Callable[[str], object]:
    if not hasattr(pattern, "fullmatch"):
        check_text("pattern", pattern)
        try:
            pattern = regex.compile(normalize("NFC", pattern))
        except regex.error as error:
            raise ValueError(
                f"the pattern {pattern!r} is not a regular expression ({error}); "
                "write . for any letter and .* for any letters"
            ) from None
    match, rules = pattern.fullmatch, wordlist.tokenizer.rules
    # Matching without regard to case would take Turkish ı for i.
    return lambda word: match(word) or (is_capitalized(word) and match(lower_case(word, rules)))


def _spelled_out_joiners(pattern: Pattern | None) -> str:
    """Whoever asks for `well-.*` wants words with a hyphen."""
    source = getattr(pattern, "pattern", pattern) or ""
    return "".join(mark for mark in "'-" if mark in _CHARACTER_CLASS.sub("", source))
