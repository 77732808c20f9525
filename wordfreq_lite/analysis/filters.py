"""The one set of filters behind find, top, export, match and contrast."""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING, Any, TypedDict

from wordfreq_lite.analysis.flags import flagged_entry
from wordfreq_lite.analysis.spelling import (
    CAPITALIZES_NOUNS,
    has_capitals,
    is_capitalized,
    word_test,
)
from wordfreq_lite.arguments import check_count, check_number
from wordfreq_lite.listing import iter_flagged
from wordfreq_lite.lists import FLAGS
from wordfreq_lite.lookups import bin_values, stripped_words

if TYPE_CHECKING:
    import re
    from collections.abc import Callable, Iterable, Iterator

    from wordfreq_lite.lists.block import FlaggedEntry
    from wordfreq_lite.lists.wordlist import WordList

    Pattern = str | re.Pattern[str]


_NO_DATA = {
    "in_dictionary": "has no dictionary; give your own words as `only`",
    "name": "cannot tell names from other words; to leave out every word with a capital, "
    "use capitals=False or --no-capitals",
    "offensive": "has no list of offensive words; give your own as `exclude`",
}


class FilterOptions(TypedDict, total=False):
    """The keywords of `Filters`, for the functions that pass them on."""

    pattern: Pattern | None
    length: int | tuple[int, int] | None
    min_zipf: float | None
    max_zipf: float | None
    dictionary: bool
    names: bool
    capitals: bool
    offensive: bool
    lemmas: bool
    letters_only: bool
    only: Iterable[str] | None
    exclude: Iterable[str]


@dataclass(frozen=True, kw_only=True)
class Filters:
    """Which words are wanted. `find_words` explains each field. The defaults pass every entry."""

    pattern: Pattern | None = None
    length: int | tuple[int, int] | None = None
    min_zipf: float | None = None
    max_zipf: float | None = None
    dictionary: bool = False
    names: bool = True
    capitals: bool = True
    offensive: bool = True
    lemmas: bool = False
    letters_only: bool = False
    only: Iterable[str] | None = None
    exclude: Iterable[str] = ()

    def within(self, min_zipf: float, max_zipf: float) -> Filters:
        """Give these filters, narrowed to a range of Zipf values."""
        return replace(
            self,
            min_zipf=min_zipf if self.min_zipf is None else max(self.min_zipf, min_zipf),
            max_zipf=max_zipf if self.max_zipf is None else min(self.max_zipf, max_zipf),
        )


def stimulus_filters(wordlist: WordList, given: FilterOptions) -> Filters:
    """Give the filters for an experiment's words: clean ones, as far as the list can tell."""
    clean = Filters(
        letters_only=True,
        dictionary=wordlist.knows("in_dictionary"),
        names=not wordlist.knows("name"),
        offensive=not wordlist.knows("offensive"),
    )
    return replace(clean, **given)


def select(
    wordlist: WordList,
    filters: Filters,
    limit: int | None = None,
    *,
    joiners: str = "",
    wanted: Callable[[FlaggedEntry], bool] | None = None,
) -> Iterator[FlaggedEntry]:
    """Give the first `limit` entries that pass, commonest first. The filters are checked at once.

    `joiners` are marks that a word may hold in spite of `letters_only`. `wanted` is a cheap test
    that spares the others.
    """
    bins = _bins(wordlist, filters.min_zipf, filters.max_zipf)
    require, forbid, capitals = _flag_bits(wordlist, filters)
    # The cheap tests come first.
    tests: list[Callable[[str], object]] = []
    if filters.length is not None:
        lengths = _lengths(filters.length)
        tests.append(lambda spelling: len(spelling) in lengths)
    if not capitals:
        tests.append(lambda spelling: not is_capitalized(spelling))
    prefix = ""
    if filters.pattern is not None:
        from wordfreq_lite.analysis.patterns import WordPattern

        pattern = WordPattern(filters.pattern, wordlist.tokenizer.rules)
        tests.append(pattern.matches)
        prefix = wordlist.tokenizer.key(pattern.prefix)
        # `don.*` asks for don't, but a word of so many letters is for a game.
        joiners += pattern.joiners + "'" * (pattern.completes and filters.length is None)
    if filters.letters_only:
        tests.append(word_test(wordlist, joiners))
    if filters.lemmas:
        from wordfreq_lite.analysis.lemmas import lemmas_of

        tests.append(lemmas_of(wordlist).is_lemma)

    if filters.only is not None:
        entries = _by_frequency(_entries_of(wordlist, "only", filters.only), bins, require, forbid)
    elif prefix:
        entries = _by_frequency(wordlist.with_prefix(prefix), bins, require, forbid)
    else:
        entries = iter_flagged(wordlist, bins.start, bins.stop - 1, require=require, forbid=forbid)
    if excluded := {entry[0] for entry in _entries_of(wordlist, "exclude", filters.exclude)}:
        entries = (entry for entry in entries if entry[0] not in excluded)
    if wanted:
        entries = filter(wanted, entries)
    for test in tests:
        entries = _passing(entries, test)
    return islice(entries, None if limit is None else min(limit, len(wordlist)))


def draw[Item](items: Iterable[Item], sample: int | None, seed: int) -> Iterable[Item]:
    """Give `sample` of the items in a random order that depends on `seed`, or all as they are."""
    check_count("seed", seed)
    if sample is None:
        return items
    check_count("sample", sample)
    drawn = shuffled(items, Random(int(seed)))
    if len(drawn) < sample:
        raise ValueError(f"a sample of {sample} is wanted, but only {len(drawn)} words pass")
    return drawn[:sample]


def shuffled[Item](items: Iterable[Item], source: Random) -> list[Item]:
    # Only `random()` is promised to give the same numbers in every version of Python.
    return sorted(items, key=lambda _: source.random())


def _passing(
    entries: Iterator[FlaggedEntry], test: Callable[[str], object]
) -> Iterator[FlaggedEntry]:
    return (entry for entry in entries if test(entry[2]))


def _flag_bits(wordlist: WordList, filters: Filters) -> tuple[int, int, bool]:
    """Give the flags that a word must have and must not have, and whether it may have capitals."""
    names, capitals = filters.names, filters.capitals
    # A list without the flag, such as one built by release 1.0.0, shows its names by capitals.
    if not (names or wordlist.knows("name") or wordlist.language in CAPITALIZES_NOUNS):
        names = has_capitals(wordlist)
        capitals = capitals and not names
    needed = {
        "in_dictionary": filters.dictionary,
        "name": not names,
        "offensive": not filters.offensive,
    }
    for flag, is_needed in needed.items():
        if is_needed and not wordlist.knows(flag):
            raise ValueError(f"the list for {wordlist.language!r} {_NO_DATA[flag]}")
    require, *forbid = (FLAGS[flag] if is_needed else 0 for flag, is_needed in needed.items())
    return require, sum(forbid), capitals


def _bins(wordlist: WordList, min_zipf: float | None, max_zipf: float | None) -> range:
    low = -inf if min_zipf is None else min_zipf
    high = inf if max_zipf is None else max_zipf
    check_number("min_zipf", low)
    check_number("max_zipf", high)
    if low > high:
        raise ValueError(f"the lowest Zipf value, {low}, is above the highest, {high}")
    bins = [bin for bin, (zipf, _, _) in enumerate(bin_values(wordlist)) if low <= zipf <= high]
    return range(bins[0], bins[-1] + 1) if bins else range(0)


def _lengths(length: Any) -> range:
    if isinstance(length, range):
        return length
    is_pair = isinstance(length, tuple | list) and len(length) == 2
    least, most = length if is_pair else (length, length)
    check_count("length", least)
    check_count("length", most)
    if least > most:
        raise ValueError(f"the least length, {least}, is above the greatest, {most}")
    return range(least, min(most, sys.maxsize - 1) + 1)


def _entries_of(wordlist: WordList, name: str, words: Iterable[str]) -> list[FlaggedEntry]:
    entries = (flagged_entry(wordlist, word) for word in stripped_words(name, words))
    return sorted(set(filter(None, entries)))


def _by_frequency(
    entries: Iterable[FlaggedEntry], bins: range, require: int, forbid: int
) -> Iterator[FlaggedEntry]:
    wanted = (e for e in entries if e[1] in bins and e[3] & (require | forbid) == require)
    return iter(sorted(wanted, key=itemgetter(1)))
