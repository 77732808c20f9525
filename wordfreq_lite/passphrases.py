"""Passphrases of common words."""

from __future__ import annotations

import secrets
from itertools import islice
from typing import TYPE_CHECKING
from unicodedata import category

from wordfreq_lite.arguments import check_count
from wordfreq_lite.listing import iter_flagged
from wordfreq_lite.lists import OFFENSIVE
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.preprocess import lower_case

if TYPE_CHECKING:
    from wordfreq_lite.lists.catalog import Choice


def random_words(
    lang: str = "en",
    wordlist: Choice = "best",
    nwords: int = 5,
    bits_per_word: int = 12,
    ascii_only: bool = False,
    *,
    offensive: bool = False,
) -> str:
    """Draw `nwords` words securely from the 2^`bits_per_word` commonest that are all letters.

    `ascii_only` keeps to words in ASCII. Words that the list knows to be offensive are left out,
    unless `offensive` is true. `lang` and `wordlist` choose the list, as in `zipf_frequency`.

    Raises ValueError if the list has too few words, and LookupError if there is none.
    """
    opened = open_list(lang, wordlist)
    check_count("nwords", nwords)
    check_count("bits_per_word", bits_per_word)
    wanted = 2 ** min(int(bits_per_word), 32)

    def commonest() -> list[str]:
        entries = iter_flagged(opened, forbid=0 if offensive else OFFENSIVE)
        rules = opened.tokenizer.rules
        words = filter(_is_letters, (lower_case(entry[2], rules) for entry in entries))
        return list(islice(filter(str.isascii, words) if ascii_only else words, wanted))

    name = "passphrase words", wanted, bool(ascii_only), bool(offensive)
    choices = opened.derived(name, commonest)
    if len(choices) < wanted:
        raise ValueError(
            f"bits_per_word is {bits_per_word}, but the list has only {len(choices)} suitable words"
        )
    return " ".join(secrets.choice(choices) for _ in range(nwords))


def random_ascii_words(
    lang: str = "en",
    wordlist: Choice = "best",
    nwords: int = 5,
    bits_per_word: int = 12,
    *,
    offensive: bool = False,
) -> str:
    """Draw words of ASCII letters. The parameters and errors are those of `random_words`."""
    return random_words(lang, wordlist, nwords, bits_per_word, ascii_only=True, offensive=offensive)


def _is_letters(word: str) -> bool:
    # The vowel signs of Indic scripts are marks, which `isalpha` refuses.
    return word[0].isalpha() and all(category(char)[0] in "LM" for char in word)
