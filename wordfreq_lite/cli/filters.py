"""The options that choose words, which find, top, export, match and contrast share."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from typing import TYPE_CHECKING, cast

from wordfreq_lite.analysis.filters import FilterOptions

if TYPE_CHECKING:
    from wordfreq_lite.lists.wordlist import WordList

_SWITCHES = {
    "dictionary": "keep only dictionary words, or not",
    "names": "admit names, or not",
    "capitals": "admit words usually written with a capital, or not",
    "offensive": "admit slurs, swear words and sexual terms, or not",
}
_WORD_FILES = ("only", "exclude")
_UNCHECKED = {"in_dictionary": "misspellings", "name": "names", "offensive": "offensive words"}


def add_filters(parser: ArgumentParser, *, zipf_range: bool = True) -> None:
    add = parser.add_argument_group("filters").add_argument
    add("--pattern", metavar="REGEX", help="for the whole word, such as 'c.t.*'")
    add("--length", type=lengths, metavar="N", help="in characters: 5, or a range such as 4-7")
    if zipf_range:
        add("--min-zipf", type=float, metavar="ZIPF", help="leave out rarer words")
        add("--max-zipf", type=float, metavar="ZIPF", help="leave out commoner words")
    for name, text in _SWITCHES.items():
        add(f"--{name}", action=BooleanOptionalAction, help=text)
    add("--lemmas", action="store_const", const=True, help="keep only dictionary forms")
    for option, value, text in (
        ("--letters-only", True, "leave out numbers, emoji, don't and https"),
        ("--all-entries", False, "admit those too"),
    ):
        add(option, dest="letters_only", action="store_const", const=value, help=text)
    add("--only", action="append", metavar="FILE", help="keep only the words in this file")
    add("--exclude", action="append", metavar="FILE", help="leave out the words in this file")


def lengths(text: str) -> tuple[int, int]:
    bounds = text.split("-", 1)
    if not all(map(str.isdecimal, bounds)):
        raise ArgumentTypeError(f"{text!r} is not a length such as 5 or 4-7")
    return int(bounds[0]), int(bounds[-1])


def filters_of(options: Namespace) -> FilterOptions:
    """Give the filters that were named, so that the others keep each function's defaults."""
    given = {name: getattr(options, name, None) for name in FilterOptions.__annotations__}
    for name in filter(given.get, _WORD_FILES):
        from wordfreq_lite.tables.word_files import read_word_file

        paths = getattr(options, name)
        for path in paths:
            check_not_out(path, options)
        given[name] = [word for path in paths for word in read_word_file(path, options.lang)]
    return cast(FilterOptions, {name: value for name, value in given.items() if value is not None})


def check_not_out(path: str, options: Namespace) -> None:
    if all(map(os.path.isfile, (path, options.out))) and os.path.samefile(path, options.out):
        raise ValueError(f"{path} is an input; write to another file")


def hint_at_unchecked(wordlist: WordList) -> None:
    """Stimuli are cleaned only as far as the list allows, which their user must know."""
    if kinds := [kind for flag, kind in _UNCHECKED.items() if not wordlist.knows(flag)]:
        print(f"This list cannot tell {' or '.join(kinds)}: read the words.", file=sys.stderr)
