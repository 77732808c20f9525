"""How common one word is, in one call."""

from __future__ import annotations

import os

from wordfreq_lite.arguments import check_number, check_text
from wordfreq_lite.caches import shelf
from wordfreq_lite.lists.catalog import SIZES, open_list
from wordfreq_lite.scales import three_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

_MOST_SHORTCUTS = 1000

# Lists by `wordlist` and then `lang`, just as callers wrote them.
_shortcuts: dict[object, dict[object, WordList]] = shelf("lists by arguments")


def zipf_frequency(word: str, lang: str, wordlist: Choice = "best", minimum: float = 0.0) -> float:
    """Give log10 of the word's occurrences per billion words, to two decimals.

    `word` may be in any case, and may be a phrase or a number. `lang` is a tag such as 'en' or
    'pt-BR'. `wordlist` is 'best', 'small', 'large', 'spoken', 'written', or the path of a list or
    of a folder of lists. The result is at least `minimum`, which is also what an unknown word gets.

    Raises LookupError if the language has no such list, ListFormatError if its file is damaged,
    TypeError for an argument of the wrong type, and ImportError if the text must be cut into words
    by a segmenter that is not installed.
    """
    try:
        zipf: float = _shortcuts[wordlist][lang].zipfs[word]
        if zipf >= minimum:
            return zipf
    except KeyError, TypeError:
        zipf = _checked_list(word, lang, wordlist, minimum).zipfs[word]
    return at_least_zipf(zipf, minimum)


def word_frequency(word: str, lang: str, wordlist: Choice = "best", minimum: float = 0.0) -> float:
    """Give the word's share of all running words, to three significant digits.

    The result is at least `minimum`, which is also what an unknown word gets. The other arguments,
    and the errors, are those of `zipf_frequency`.
    """
    try:
        frequency: float = _shortcuts[wordlist][lang].frequencies[word]
        if frequency > minimum:
            return frequency
    except KeyError, TypeError:
        frequency = _checked_list(word, lang, wordlist, minimum).frequencies[word]
    return at_least_frequency(frequency, minimum)


def at_least_zipf(zipf: float, minimum: float) -> float:
    if zipf >= minimum:
        return zipf
    if not minimum:
        return 0.0
    check_number("minimum", minimum)
    return round(float(minimum), 2)


def at_least_frequency(frequency: float, minimum: float) -> float:
    if minimum:
        check_number("minimum", minimum)
    if not frequency:
        return float(minimum)
    return frequency if frequency >= minimum else three_digits(minimum)


def _checked_list(word: str, lang: str, wordlist: Choice, minimum: float) -> WordList:
    opened = open_list(lang, wordlist)
    check_text("word", word)
    check_number("minimum", minimum)
    # A relative path may mean another list after the next `chdir`.
    if (wordlist in SIZES or os.path.isabs(wordlist)) and len(_shortcuts) < _MOST_SHORTCUTS:
        by_language = _shortcuts.setdefault(wordlist, {})
        if len(by_language) < _MOST_SHORTCUTS:
            by_language[lang] = opened
    return opened
