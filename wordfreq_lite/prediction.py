"""Which words are likely to come next."""

from __future__ import annotations

import sys
from itertools import islice
from typing import TYPE_CHECKING

from wordfreq_lite.arguments import check_count, check_text
from wordfreq_lite.lists import OFFENSIVE
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lists.phrases import SENTENCE_MARKS, frequency_of, phrases_of, words_in
from wordfreq_lite.scales import three_digits

if TYPE_CHECKING:
    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

# However a context was seen to go on, it may go on otherwise.
_MOST_SURE = 0.99
# More characters than the longest context has.
_LOOK_BACK = 200


def next_words(
    text: str, lang: str, n: int = 10, *, wordlist: Choice = "best", offensive: bool = False
) -> list[tuple[str, float]]:
    """Give the `n` words likeliest to follow `text`, as (word, probability), likeliest first.

    `lang` is a language tag, and `wordlist` chooses the list, as in `zipf_frequency`. Only words
    that were counted after the text's last words are given, so there may be fewer than `n`, and
    none after the end of a sentence. Words that the list knows to be offensive are left out, unless
    `offensive` is true. Raises LookupError if the list has no phrases.
    """
    opened = open_list(lang, wordlist)
    check_text("text", text)
    check_count("n", n)
    if not (phrases := phrases_of(opened)):
        raise LookupError(
            f"there are no phrases beside {opened.path}; `wordfreq-lite languages` shows which "
            "languages have them, and `wordfreq-build make --phrases` counts your own"
        )
    words = words_in(opened, _last_sentence(text))
    found: list[tuple[str, float]] = []
    longer: list[str] = []
    left = 1.0
    # The longest context speaks first, and each shorter one divides what is left.
    for start in range(max(0, len(words) - len(phrases.floors)), len(words)):
        context = " ".join(key for key, _, _ in words[start:])
        if counted := phrases.total(context):
            total = max(frequency_of(phrases, words[start:])[0], counted / _MOST_SURE)
            new = (
                (spelling, left * frequency / total)
                for key, frequency in phrases.followers(context)
                if not any(phrases.frequency(other, key) for other in longer)
                and (offensive or not (opened.flags(key) or 0) & OFFENSIVE)
                and (spelling := _spelling(opened, key))
            )
            found += islice(new, min(n, sys.maxsize))
            longer.append(context)
            left *= 1 - counted / total
    found.sort(key=lambda pair: -pair[1])
    return [(word, three_digits(chance)) for word, chance in found[:n]]


def _spelling(wordlist: WordList, key: str) -> str | None:
    """A small list lacks some of the words that its large twin's phrases have."""
    if entry := wordlist.entry(key):
        return entry[2]
    return key if wordlist.frequencies[key] else None


def _last_sentence(text: str) -> str:
    tail = text.rstrip()[-_LOOK_BACK:]
    return tail[max(map(tail.rfind, SENTENCE_MARKS)) + 1 :]
