"""How common a phrase is, and which words come next, from the phrase file beside a list."""

from __future__ import annotations

import os
from math import sqrt

from wordfreq_lite.arguments import check_count, check_text
from wordfreq_lite.caches import load_once, shelf
from wordfreq_lite.lists import ListFormatError
from wordfreq_lite.lists.catalog import list_name, open_list
from wordfreq_lite.lists.estimate import estimate
from wordfreq_lite.scales import three_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.phrase_file import PhraseFile
    from wordfreq_lite.lists.wordlist import WordList
    from wordfreq_lite.tokens import Tokenizer

#: No phrase is counted across one of these, nor across a line end.
SENTENCE_MARKS = ".!?…;:。！？；：؟؛۔।॥։።။។"
# A chain of many pairs must stay above 0, which means unknown.
_LEAST_FREQUENCY = 1e-300
# However a context was seen to go on, it may go on otherwise.
_MOST_SURE = 0.99
# More characters than the longest context has.
_LOOK_BACK = 200

_files = shelf("lists of phrases")


def phrases_path(folder: str | os.PathLike[str], language: str) -> str:
    return os.path.join(folder, list_name("phrases", language))


def phrases_of(wordlist: WordList) -> PhraseFile | None:
    """Give the phrases beside a small or large list. They do not speak for any other list."""

    def find() -> PhraseFile | None:
        folder, name = os.path.split(wordlist.path)
        language = wordlist.language
        path = phrases_path(folder, language)
        names = (list_name(size, language) for size in ("small", "large"))
        if name not in names or not os.path.isfile(path):
            return None
        from wordfreq_lite.lists.phrase_file import PhraseFile

        phrases: PhraseFile = load_once(_files, path, lambda: PhraseFile(path))
        if phrases.language != language:
            raise ListFormatError(path, f"it is for {phrases.language!r}, not for {language!r}")
        return phrases

    return wordlist.derived("phrases", find)


def phrase_words(tokenizer: Tokenizer, text: str) -> list[str]:
    """Give the keys that a phrase is made of. `well-being` and `l'eau` are one each."""
    if tokenizer.rules.segmenter:
        return list(map(tokenizer.token_key, tokenizer.words(text)))
    words = []
    for chunk in text.split():
        found = list(map("".join, tokenizer.groups(chunk)))
        if len(found) > 1 and (elided := "'".join(found)) in tokenizer.fold(chunk):
            found = [elided]
        words += map(tokenizer.token_key, found)
    return words


def has_digit(word: str) -> bool:
    """Numbers are too many to count one by one, so no table has a phrase with one."""
    return not word.isalpha() and any(map(str.isdecimal, word))


def phrase_frequency(wordlist: WordList, text: str) -> tuple[float, bool] | None:
    """Give a phrase's frequency, which is 0 if a word is unknown, and whether it was counted.

    The result is None for a single word, and for a list without phrases.
    """
    tokenizer = wordlist.tokenizer
    if not tokenizer.rules.segmenter and len(text.split(None, 1)) < 2:
        return None
    # A segmenter takes long to load, so it is only asked if there are phrases.
    if tokenizer.rules.segmenter and not _has_phrases(wordlist):
        return None
    words = phrase_words(tokenizer, text)
    if len(words) < 2 or not (phrases := phrases_of(wordlist)):
        return None
    return _frequency(wordlist, phrases, words)


def _has_phrases(wordlist: WordList) -> bool:
    path = phrases_path(os.path.dirname(wordlist.path), wordlist.language)
    return wordlist.derived("has phrases", lambda: os.path.isfile(path))


def _frequency(wordlist: WordList, phrases: PhraseFile, words: list[str]) -> tuple[float, bool]:
    alone = [wordlist.listed_frequency(word) or estimate(wordlist, word) for word in words]
    rarest = min(alone)
    if not rarest or len(words) == 1:
        return rarest, False
    longest = max(phrases.floors)

    def listed(start: int, end: int) -> float:
        return phrases.frequency(" ".join(words[start : end - 1]), words[end - 1])

    if len(words) <= longest and (whole := listed(0, len(words))):
        return min(whole, rarest), True
    chained, most = alone[0], rarest
    for end in range(2, len(words) + 1):
        before, last = alone[end - 2 : end]
        floor = _floor(phrases, words[end - 2 : end])
        pair = min(listed(end - 2, end) or min(_unlisted_pair(before, last), floor), before, last)
        # The word's chance after the longest context that it was counted in.
        chance, most = pair / before, min(most, pair)
        for start in range(end - 3, max(0, end - longest) - 1, -1):
            part = listed(start, end)
            if part and (context := listed(start, end - 1)):
                chance = min(part / context, 1.0)
            # A phrase is never commoner than any part of it.
            most = min(most, part or _floor(phrases, words[start:end]))
        chained *= chance
    return max(min(chained, most), _LEAST_FREQUENCY), False


def _floor(phrases: PhraseFile, words: list[str]) -> float:
    """If the phrase were commoner than this, it would be listed."""
    return 1.0 if any(map(has_digit, words)) else phrases.floors[len(words)]


def _unlisted_pair(first: float, second: float) -> float:
    """Words that people put together meet more often than by chance, and less than always.

    On English pairs cut from the table, this is off by 0.4 to 0.5 Zipf, and chance by 0.8.
    """
    return min(first, second) * sqrt(max(first, second)) / 2


def next_words(
    text: str, lang: str, n: int = 10, *, wordlist: Choice = "best"
) -> list[tuple[str, float]]:
    """Give the `n` words likeliest to follow `text`, as (word, probability), likeliest first.

    `lang` is a language tag, and `wordlist` chooses the list, as in `zipf_frequency`. Only words
    that were counted after the text's last words are given, so there may be fewer than `n`, and
    none after the end of a sentence. Raises LookupError if the list has no phrases.
    """
    opened = open_list(lang, wordlist)
    check_text("text", text)
    check_count("n", n)
    if not (phrases := phrases_of(opened)):
        raise LookupError(
            f"there are no phrases beside {opened.path}; `wordfreq-lite languages` shows which "
            "languages have them, and `wordfreq-build make --phrases` counts your own"
        )
    words = phrase_words(opened.tokenizer, _last_sentence(text))
    chances: dict[str, float] = {}
    left = 1.0
    # The longest context speaks first, and each shorter one divides what is left.
    for length in range(min(len(words), max(phrases.floors) - 1), 0, -1):
        followers = phrases.followers(" ".join(words[-length:]))
        context, _ = _frequency(opened, phrases, words[-length:])
        total = max(context, sum(followers.values()) / _MOST_SURE)
        found = {word: left * f / total for word, f in followers.items() if word not in chances}
        left -= sum(found.values())
        chances |= found
    likeliest = []
    for word in sorted(chances, key=lambda word: (-chances[word], word)):
        if len(likeliest) == n:
            break
        entry = opened.entry(word)
        if entry or estimate(opened, word):
            likeliest.append((entry[2] if entry else word, three_digits(chances[word])))
    return likeliest


def _last_sentence(text: str) -> str:
    tail = text.rstrip()[-_LOOK_BACK:]
    return tail[max(map(tail.rfind, SENTENCE_MARKS)) + 1 :]
