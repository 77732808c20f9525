"""What a word's spelling says about it: a name, a word of the language, or debris."""

import re
from collections.abc import Callable
from unicodedata import normalize

import regex

from wordfreq_lite.language_info import script_of
from wordfreq_lite.lists.catalog import small_list_of
from wordfreq_lite.lists.wordlist import WordList

CASED_SCRIPTS = ("Armn", "Cyrl", "Grek", "Latn")
# Every noun has a capital, so a capital marks no name.
CAPITALIZES_NOUNS = frozenset({"bar", "de", "gsw", "lb", "nds"})
# A consonant can carry a syllable: Czech vlk, Serbo-Croatian smrt, Welsh cwm.
_SYLLABIC_CONSONANTS = {"cs": "lr", "cy": "w", "sh": "r", "sk": "lr", "sl": "r"}
_VOWELS = "aeiouyæœøıəɛɔ"
# Three of a letter in a row can be right: Schifffahrt, jäääär, copiii.
_ALLOWS_TRIPLES = ("de", "et", "ro")
# Endings written in haste (thats, didnt, doesn, comin), each with its full form and how many times
# commoner that must be. Measured: thats 23 and dont 47, but lets 5, haven 9 and thin 18.
_HASTY_ENDINGS = {
    "s": ("'s", 12),
    "nt": ("n't", 12),
    "re": ("'re", 12),
    "ve": ("'ve", 12),
    "ll": ("'ll", 12),
    "n": ("n't", 30),
    "in": ("ing", 30),
}
_SCRIPTS_IN = {
    "Hans": ("Han",),
    "Hant": ("Han",),
    "Jpan": ("Han", "Hiragana", "Katakana"),
    "Kore": ("Hangul", "Han"),
}


def is_capitalized(spelling: str) -> bool:
    """Tell whether a spelling has a capital anywhere: London, NASA, iPhone."""
    return spelling != spelling.lower()


def has_capitals(wordlist: WordList) -> bool:
    """Tell whether a list's script has capitals, and the list has kept them."""

    def check() -> bool:
        entries = (small_list_of(wordlist) or wordlist).iter_entries()
        return any(is_capitalized(spelling) for _, _, spelling in entries)

    return script_of(wordlist.language) in CASED_SCRIPTS and wordlist.derived("capitals", check)


def word_test(wordlist: WordList, joiners: str = "") -> Callable[[str], bool]:
    """Give a test for letters of the language's script that can be said: `cat`, but not `https`."""
    language = wordlist.language
    script = script_of(language)
    scripts = "".join(rf"\p{{scx={name}}}" for name in _SCRIPTS_IN.get(script, (script,)))
    letter = r"\p{L}" if script == "Zzzz" else rf"[\p{{L}}&&[{scripts}ʻ]]"
    is_letters = regex.compile(
        rf"{letter}[{letter}\p{{M}}\u200c\u200d{regex.escape(joiners)}]*+", regex.V1
    ).fullmatch
    vowels = frozenset(_VOWELS + _SYLLABIC_CONSONANTS.get(language, ""))
    is_drawn_out = re.compile(r"(.)\1\1\1" if language in _ALLOWS_TRIPLES else r"(.)\1\1").search
    small = small_list_of(wordlist) if language == "en" else None

    def is_word(spelling: str) -> bool:
        if not is_letters(spelling):
            return False
        # Slavic prepositions are one consonant, and BBC is said letter by letter.
        if script not in CASED_SCRIPTS or len(spelling) == 1 or spelling.isupper():
            return True
        lower = spelling.lower()
        if is_drawn_out(lower) or (script == "Latn" and vowels.isdisjoint(normalize("NFD", lower))):
            return False
        return language != "en" or not _is_hasty(spelling, wordlist, small)

    return is_word


def _is_hasty(word: str, wordlist: WordList, small: WordList | None) -> bool:
    if len(word) < 4 or not word.islower():
        return False
    for ending in (word[-1], word[-2:]):
        if ending in _HASTY_ENDINGS:
            full_ending, ratio = _HASTY_ENDINGS[ending]
            # A commoner full form is in the small list too, which is far quicker to read.
            if small is not None and small.listed_frequency(word):
                wordlist = small
            full = wordlist.listed_frequency(word.removesuffix(ending) + full_ending)
            if full and full > ratio * wordlist.listed_frequency(word):
                return True
    return False
