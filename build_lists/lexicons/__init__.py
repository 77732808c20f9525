"""Flags for a list's words: in a dictionary, a name, offensive. See docs/describe.md."""

from collections.abc import Callable, Mapping
from itertools import compress

from build_lists.lexicons.dictionary import dictionary_test
from build_lists.lexicons.names import name_test
from build_lists.lexicons.offensive import offensive_words
from build_lists.lexicons.reading import Lexicons, read_lexicons
from wordfreq_lite.lists import FLAGS
from wordfreq_lite.tokens import tokenizer_for

__all__ = ["Lexicons", "dictionary_spellings", "flags_of", "read_lexicons"]


def flags_of(
    language: str,
    words: Mapping[str, float],
    lexicons: Lexicons | None,
    capital_shares: Mapping[str, float],
) -> tuple[dict[str, int], list[str]]:
    """Give the flags of the keys that have any, and the names of the flags that can be told.

    `words` has each listed key's frequency. `capital_shares` has the share of a key's uses that
    were written with a capital, for the keys that a source with capitals has seen.
    """
    lexicons = lexicons or Lexicons()
    keys = words
    # Of two keys that fold alike, such as maße and masse, the commoner speaks for both.
    words, capital_shares = _folded(keys, keys), _folded(capital_shares, keys)
    tests: dict[str, Callable[[str], bool]] = {}
    if lexicons.has_dictionary:
        tests["in_dictionary"] = dictionary_test(language, words, lexicons, capital_shares)
    if is_name := name_test(language, words, lexicons, capital_shares):
        tests["name"] = is_name
    if lexicons.blocked or lexicons.labels["offensive"]:
        inflect = not tokenizer_for(language).rules.segmenter
        offensive = offensive_words(words, lexicons, is_name or (lambda _: False), inflect=inflect)
        tests["offensive"] = offensive.__contains__
    flags: dict[str, int] = {}
    for flag, holds in tests.items():
        for key in compress(keys, map(holds, map(str.casefold, keys))):
            flags[key] = flags.get(key, 0) | FLAGS[flag]
    return flags, list(tests)


def dictionary_spellings(key: str, lexicons: Lexicons) -> list[str]:
    """Give a key's spellings in the dictionaries that keep case: `Pearl` and `pearl`, `YouTube`."""
    folded = key.casefold()
    spellings = [*lexicons.capitalized.get(folded, ()), *lexicons.lower_case.get(folded, ())]
    return [word for word in spellings if word.count("ß") == key.count("ß")] or spellings


def _folded(values: Mapping[str, float], frequencies: Mapping[str, float]) -> dict[str, float]:
    folded = dict(values)
    for key in sorted(key for key in values if key != key.casefold()):
        plain = key.casefold()
        del folded[key]
        if plain not in values or frequencies.get(key, 0) > frequencies.get(plain, 0):
            folded[plain] = values[key]
    return folded
