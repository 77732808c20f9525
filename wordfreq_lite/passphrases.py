"""Passphrases of common words."""

from __future__ import annotations

import secrets
from itertools import islice
from typing import TYPE_CHECKING
from unicodedata import category

from wordfreq_lite.arguments import check_count
from wordfreq_lite.listing import iter_wordlist
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from wordfreq_lite.lists.catalog import Choice


def random_words(
    lang: str = "en",
    wordlist: Choice = "best",
    nwords: int = 5,
    bits_per_word: int = 12,
    ascii_only: bool = False,
) -> str:
    """Draw `nwords` words securely from the 2^`bits_per_word` commonest that are all letters."""
    opened = open_list(lang, wordlist)
    check_count("nwords", nwords)
    check_count("bits_per_word", bits_per_word)
    wanted = 2 ** min(int(bits_per_word), 32)

    def commonest() -> list[str]:
        words = filter(_is_letters, iter_wordlist(lang, wordlist))
        return list(islice(filter(str.isascii, words) if ascii_only else words, wanted))

    choices = opened.derived(("passphrase words", wanted, bool(ascii_only)), commonest)
    if len(choices) < wanted:
        raise ValueError(
            f"bits_per_word is {bits_per_word}, but the list has only {len(choices)} suitable words"
        )
    return " ".join(secrets.choice(choices) for _ in range(nwords))


def random_ascii_words(
    lang: str = "en", wordlist: Choice = "best", nwords: int = 5, bits_per_word: int = 12
) -> str:
    """Like `random_words`, from words of ASCII letters."""
    return random_words(lang, wordlist, nwords, bits_per_word, ascii_only=True)


def _is_letters(word: str) -> bool:
    # The vowel signs of Indic scripts are marks, which `isalpha` refuses.
    return word[0].isalpha() and all(category(char)[0] in "LM" for char in word)
