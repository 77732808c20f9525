"""How common a phrase is, from the phrase file beside a list."""

from __future__ import annotations

import os
from itertools import combinations
from math import sqrt

from wordfreq_lite.caches import Memo, load_once, shelf
from wordfreq_lite.lists import ListFormatError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wordfreq_lite.lists.phrase_file import PhraseFile
    from wordfreq_lite.lists.wordlist import WordList
    from wordfreq_lite.tokens import Tokenizer

    # A key, its frequency, and whether it has a digit.
    Word = tuple[str, float, bool]

#: No phrase is counted across one of these, nor across a line end.
SENTENCE_MARKS = ".!?…;:。！？；：؟؛۔।॥։።။។"
# A chain of many pairs must stay above 0, which means unknown.
_LEAST_FREQUENCY = 1e-300
# A table that ends above this lacks everyday expressions, so it says little by lacking a phrase.
_SHALLOW_FLOOR = 1e-6

_files = shelf("lists of phrases")


def phrases_path(folder: str | os.PathLike[str], language: str) -> str:
    return os.path.join(folder, f"phrases_{language}.msgpack")


def _path_beside(wordlist: WordList) -> str | None:
    def find() -> str | None:
        folder, name = os.path.split(wordlist.path)
        path = phrases_path(folder, wordlist.language)
        names = (f"{size}_{wordlist.language}.msgpack" for size in ("small", "large"))
        return path if name in names and os.path.isfile(path) else None

    return wordlist.derived("phrases path", find)


def phrases_of(wordlist: WordList) -> PhraseFile | None:
    """Give the phrases beside a small or large list. They do not speak for any other list."""

    def read() -> PhraseFile | None:
        if not (path := _path_beside(wordlist)):
            return None
        from wordfreq_lite.lists.phrase_file import PhraseFile

        phrases: PhraseFile = load_once(_files, path, lambda: PhraseFile(path))
        if phrases.language != wordlist.language:
            cause = f"it is for {phrases.language!r}, not for {wordlist.language!r}"
            raise ListFormatError(path, cause)
        return phrases

    return wordlist.derived("phrases", read)


def phrase_words(tokenizer: Tokenizer, text: str) -> list[str]:
    """Give the keys that a phrase is made of. `well-being` and `l'eau` are one each."""
    if tokenizer.rules.segmenter:
        return list(map(tokenizer.token_key, tokenizer.words(text)))
    words: list[str] = []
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
    segmenter = wordlist.tokenizer.rules.segmenter
    if not (segmenter or len(text.split(None, 1)) > 1) or not _path_beside(wordlist):
        return None
    # Without spaces, only the segmenter can tell a phrase from a word.
    if segmenter and len(phrase_words(wordlist.tokenizer, text)) < 2:
        return None
    words = words_in(wordlist, text)
    if len(words) < 2 or not (phrases := phrases_of(wordlist)):
        return None
    return frequency_of(phrases, words)


def words_in(wordlist: WordList, text: str) -> list[Word]:
    """Give `phrase_words` with what the list says of each."""

    def read(chunk: str) -> list[Word]:
        return [
            (key, wordlist.listed_frequency(key) or wordlist.frequencies[key], has_digit(key))
            for key in phrase_words(wordlist.tokenizer, chunk)
        ]

    if wordlist.tokenizer.rules.segmenter:
        return read(text)
    remembered = wordlist.derived("phrase words", lambda: Memo(read))
    return [word for chunk in text.split() for word in remembered[chunk]]


def frequency_of(phrases: PhraseFile, words: list[Word]) -> tuple[float, bool]:
    """Give the frequency of one or more words in a row, and whether that phrase was counted."""
    keys, alone, is_number = zip(*words, strict=True)
    rarest, floors, listed = min(alone), phrases.floors, phrases.frequency
    if not rarest or len(keys) == 1:
        return rarest, False
    if len(keys) in floors and (whole := listed(" ".join(keys[:-1]), keys[-1])):
        return min(whole, rarest), True
    if len(keys) in floors and floors[2] > _SHALLOW_FLOOR:
        return _upper_estimate(phrases, words), False
    chained, most = alone[0], rarest
    # The frequencies of the listed phrases that end at the word before, by where they start.
    contexts: dict[int, float] = {}
    for at in range(1, len(keys)):
        before, last = alone[at - 1], alone[at]
        parts, chance = {}, 0.0
        for start in range(at - 1, max(0, at - len(floors)) - 1, -1):
            part = parts[start] = listed(" ".join(keys[start:at]), keys[at])
            # If an unlisted phrase were commoner than the floor, it would be listed.
            limit = part or (1.0 if True in is_number[start : at + 1] else floors[at - start + 1])
            if start == at - 1:
                limit = min(limit, before, last, part or _unlisted_pair(before, last))
                chance = limit / before
            elif part and contexts.get(start):
                # The longest context in which the word was counted gives its chance.
                chance = min(part / contexts[start], 1.0)
            # A phrase is never commoner than any part of it.
            most = min(most, limit)
        chained *= chance
        contexts = parts
    return max(min(chained, most), _LEAST_FREQUENCY), False


def _upper_estimate(phrases: PhraseFile, words: list[Word]) -> float:
    """Give the estimate from the words alone, held below what the table allows each part."""
    keys, alone, is_number = zip(*words, strict=True)
    most: float = 1 / sum(1 / frequency for frequency in alone)
    for start, last in combinations(range(len(keys)), 2):
        if True not in is_number[start : last + 1]:
            counted = phrases.frequency(" ".join(keys[start:last]), keys[last])
            # Half, so that it stays below the rarest phrase that was counted.
            most = min(most, counted or phrases.floors[last - start + 1] / 2)
    return most


def _unlisted_pair(first: float, second: float) -> float:
    """Words that people put together meet more often than by chance, and less than always.

    On English pairs cut from the table, this is off by 0.4 to 0.5 Zipf, and chance by 0.8.
    """
    return min(first, second) * sqrt(max(first, second)) / 2
