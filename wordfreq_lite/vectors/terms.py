"""Words as vector files and graphs spell them: ConceptNet labels, variants and phrases."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from wordfreq_lite.language.tags import language_code
from wordfreq_lite.listing import get_frequency_dict
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.scales import freq_to_zipf
from wordfreq_lite.tokens import tokenizer_for

_LABEL = re.compile(r"/c/([^/]+)/(.+)", re.DOTALL)
_GAPS = re.compile(r"[\s_]+")
# These make a different word: c#, @home, 5%, and, at the start only, 's and -ing.
_MEANINGFUL = "#@%&*/"
_MEANINGFUL_AT_START = _MEANINGFUL + "'-"


def primary_language(lang: str) -> str:
    """The code that labels use for a language tag: `pt` for `pt-BR`."""
    code = language_code(lang)
    return "no" if code == "nb" else code


def is_label(term: str) -> bool:
    return _LABEL.match(term) is not None


def label(lang: str, word: str) -> str:
    return f"/c/{lang}/{word}"


def split_label(term: str, lang: str) -> tuple[str, str]:
    """A term's language and word. `/c/fr/chat` is French; a plain word is in `lang`."""
    match = _LABEL.match(term)
    return (match[1], match[2]) if match else (lang, term)


@lru_cache(maxsize=1024)
def _normalizer(lang: str) -> Callable[[str], str]:
    try:
        return tokenizer_for(lang).key
    except LookupError:
        # Some of ConceptNet's codes are Wiktionary's own, and no language tag.
        return tokenizer_for("und").key


def variant_key(word: str, lang: str) -> str:
    """What a word's variants share: its normal form, without punctuation at either end.

    A phrase is joined with underscores, as in word2vec and ConceptNet.
    """
    key = _normalizer(lang)(word)
    if key.isalnum():
        return key
    key = _GAPS.sub("_", key)
    start, end = 0, len(key)
    while start < end and _is_loose(key[start], _MEANINGFUL_AT_START):
        start += 1
    while start < end and _is_loose(key[end - 1], _MEANINGFUL):
        end -= 1
    return key[start:end] or key


def _is_loose(character: str, meaningful: str) -> bool:
    return unicodedata.category(character)[0] == "P" and character not in meaningful


class Spellings(dict[str, int]):
    """Numbers by key. `find` takes `ß` and `ss` for each other if it has only one of the two.

    Capitals, Swiss German, and case-folded files such as ConceptNet's all write `ss`.
    """

    def find(self, key: str) -> int | None:
        found = self.get(key)
        if found is None and "ss" in (plain := without_sharp_s(key)):
            return self.get(plain, self._sharp.get(plain))
        return found

    @cached_property
    def _sharp(self) -> dict[str, int]:
        return {without_sharp_s(key): number for key, number in self.items() if "ß" in key}


def without_sharp_s(key: str) -> str:
    return key.replace("ß", "ss")


def spelling(key: str, word: str, lang: str) -> str:
    """What to call the variants of `word`. A key may be in another script, as Serbian's are."""
    lower = word.lower()
    differs = lower != key and lower.isalpha() and lower.casefold() != key.casefold()
    return lower if differs and variant_key(lower, lang) == key else key


def list_finder(lang: str, wordlist: str) -> Callable[[str], tuple[str, float]]:
    """A function from a key to the list's own key and its frequency, which is 0 if unlisted.

    Estimates would put `of_the` among the commonest words.
    """
    frequencies, listed = get_frequency_dict(lang, wordlist), open_list(lang, wordlist)

    def find(key: str) -> tuple[str, float]:
        # The dict is much the faster, and the list is asked only about other spellings.
        frequency = dict.get(frequencies, key, 0.0)
        if not frequency and ("ss" in key or not key.isascii()) and (entry := listed.find(key)):
            return entry[0], frequencies[entry[0]]
        return key, frequency

    return find


def zipf_values(words: Iterable[str], lang: str) -> list[float]:
    """The Zipf value of each listed word, and 0 for the rest."""
    found = map(list_finder(lang, "best"), map(_normalizer(lang), words))
    return [round(freq_to_zipf(frequency), 2) if frequency else 0.0 for _, frequency in found]
