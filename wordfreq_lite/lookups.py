"""All that a list knows about one word."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from wordfreq_lite.arguments import check_text
from wordfreq_lite.frequency import at_least_zipf
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lists.estimate import estimate
from wordfreq_lite.scales import cB_to_freq, cB_to_zipf, freq_to_zipf, three_digits

if TYPE_CHECKING:
    from collections.abc import Iterable

    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList


class WordInfo(NamedTuple):
    """A word's values. Only a listed single word has a rank, and a spelling other than `word`."""

    word: str
    spelling: str
    zipf: float
    frequency: float
    rank: int | None
    status: Literal["listed", "estimated", "unknown"]


def lookup(word: str, lang: str, wordlist: Choice = "best") -> WordInfo:
    """Give a word's usual spelling, Zipf value, frequency, rank, and where the value is from.

    `word`, `lang` and `wordlist`, and the errors, are those of `zipf_frequency`.
    """
    opened = open_list(lang, wordlist)
    check_text("word", word)
    return describe(opened, word)


def describe(wordlist: WordList, word: str) -> WordInfo:
    if entry := wordlist.find(word.strip()):
        _, bin, spelling = entry
        return WordInfo(word, spelling, *bin_values(wordlist)[bin], "listed")
    text, phrase = wordlist.without_capitals(word), None
    if wordlist.tokenizer.rules.segmenter or len(word.split(None, 1)) > 1:
        from wordfreq_lite.lists.phrases import phrase_frequency

        phrase = phrase_frequency(wordlist, text)
    # The list's memos are passed by, so that a long table of rare words takes no memory.
    frequency, is_counted = phrase or (estimate(wordlist, text), False)
    if frequency := three_digits(frequency):
        zipf = at_least_zipf(round(freq_to_zipf(frequency), 2), 0.0)
        return WordInfo(word, word, zipf, frequency, None, "listed" if is_counted else "estimated")
    return WordInfo(word, word, 0.0, 0.0, None, "unknown")


def bin_values(wordlist: WordList) -> list[tuple[float, float, int]]:
    """Give each bin's Zipf value, frequency and rank."""

    def values(bin: int) -> tuple[float, float, int]:
        zipf = at_least_zipf(cB_to_zipf(-bin), 0.0)
        return zipf, three_digits(cB_to_freq(-bin)), wordlist.rank(bin)

    bins = range(len(wordlist.header["words_per_bin"]))
    return wordlist.derived("bin values", lambda: list(map(values, bins)))


def stripped_words(name: str, words: Iterable[str]) -> list[str]:
    """Check an argument that holds several words, and drop the space around each."""
    if isinstance(words, str):
        raise TypeError(f"{name} must be an iterable of str, not one string")
    listed = list(words)
    for word in listed:
        check_text(f"each of {name}", word)
    return [word.strip() for word in listed]
