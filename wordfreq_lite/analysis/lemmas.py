"""A word's dictionary form, and how common all the forms of that lemma are together."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING

from wordfreq_lite.caches import Memo
from wordfreq_lite.extras import require
from wordfreq_lite.scales import freq_to_zipf
from wordfreq_lite.tokens.morphemes import morphemes

if TYPE_CHECKING:
    from wordfreq_lite.lists.wordlist import WordList

# Our code for each language of simplemma 2, and simplemma's.
_SIMPLEMMA_CODES = {
    code: code
    for code in "ar ast bg ca cs cy da de el en enm eo es et fa fi fr ga gd gl grc gv he hi hu hy "  # noqa: SIM905
    "id is it ka la lb lt lv mk ml ms nb nl nn pl pt ro ru se sk sl sq sv sw tr uk".split()
} | {"fil": "tl", "sh": "hbs"}
MECAB_LANGUAGES = ("ja", "ko")
LEMMA_LANGUAGES = frozenset({*_SIMPLEMMA_CODES, *MECAB_LANGUAGES})

# Summing takes about a second for each 100,000 forms, and the rarer ones add little.
SUMMED_FORMS = 200_000
# No word is longer, and the lemmatizers are slow on long strings.
_LONGEST_WORD = 100
_CONTEXT = 20
# A lemma may be rarer than its forms, as Russian мочь is, but a real one has some use.
_RARER, _IMPLAUSIBLE, _HARDLY_USED = 3, 100, 3e-8
_UNREADABLE = re.compile("[\\s\0-\x1f\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Lemmas:
    """The lemmas of one list's words. Case is ignored, as the list ignores it."""

    def __init__(self, wordlist: WordList) -> None:
        language = wordlist.language
        if language not in LEMMA_LANGUAGES:
            known = " ".join(sorted(LEMMA_LANGUAGES))
            raise LookupError(f"there are no lemmas for {language!r}, only for: {known}")
        self._list = wordlist
        self._key = wordlist.tokenizer.key
        self._lemmatize = (_mecab if language in MECAB_LANGUAGES else _simplemma)(language)
        self._lemmas = Memo(self._lemma)
        words_so_far = list(accumulate(wordlist.header["words_per_bin"]))
        self._last_summed_bin = bisect_left(words_so_far, SUMMED_FORMS)

    def lemma(self, word: str) -> str:
        """Give the dictionary form of `word`, or the word itself if none is known."""
        lemma: str = self._lemmas[word]
        return lemma

    def _lemma(self, word: str) -> str:
        word = word.strip()
        entry = self._list.find(word)
        return self.of_spelling(entry[2] if entry else word.replace("’", "'"))

    def of_spelling(self, spelling: str) -> str:
        """Give the lemma of a word that is in the list's usual spelling, without looking it up."""
        is_word = 0 < len(spelling) <= _LONGEST_WORD and not _SURROGATE.search(spelling)
        lemma = self._lemmatize(spelling) if is_word else spelling
        if lemma == spelling or self._list.language in MECAB_LANGUAGES:
            return lemma
        return self._credible(lemma, spelling)

    def _credible(self, lemma: str, spelling: str) -> str:
        """simplemma's dictionaries have obsolete and made-up lemmas, which the list shows up."""
        # They mark the joint of a Dutch compound, and the spaces of an abbreviation's full form.
        if "_" not in spelling:
            lemma = lemma.replace("_", "")
        of_form, of_lemma = map(self._listed, (spelling, lemma))
        if of_lemma * _RARER > of_form:
            return lemma
        # `playe` and `preferr` have a letter too many, but the `d` of `pend` is in `pending` too.
        shorter = lemma[:-1]
        is_stem = spelling.startswith(lemma) and lemma[-1] not in ("e", shorter[-1:])
        least = max(of_form / _RARER, of_lemma * _IMPLAUSIBLE)
        if len(shorter) > 2 and not is_stem and self._listed(shorter) > least:
            return shorter
        is_made_up = of_lemma < _HARDLY_USED and of_form > of_lemma * _IMPLAUSIBLE
        return spelling if is_made_up else lemma

    def _listed(self, word: str) -> float:
        return self._list.listed_frequency(self._key(word)) or self._list.floor

    def is_lemma(self, spelling: str) -> bool:
        """Tell whether a word in the list's usual spelling is its own dictionary form."""
        lemma = self.of_spelling(spelling)
        return lemma == spelling or self._key(lemma) == self._key(spelling)

    def frequency(self, word: str) -> float:
        """Give the summed frequency of the listed forms of `word`'s lemma, or 0 if none is."""
        lemma_key = self._key(self.lemma(word))
        total = self._sums().get(lemma_key, 0.0)
        # The word itself and its dictionary form count however rare they are.
        for key in sorted({self._key(word.strip()), lemma_key}):
            entry = self._list.entry(key)
            if entry and entry[1] > self._last_summed_bin:
                total += 10 ** (entry[1] / -100)
        return total

    def zipf(self, word: str) -> float:
        """Give `frequency` on the Zipf scale, to two decimals, or 0 if no form is listed."""
        frequency = self.frequency(word)
        return max(0.0, round(freq_to_zipf(frequency), 2)) if frequency else 0.0

    def rank(self, word: str) -> int | None:
        """Give one more than the number of commoner lemmas, or None if no form is listed."""
        ascending = self._list.derived("lemma frequencies", lambda: sorted(self._sums().values()))
        frequency = self.frequency(word)
        return len(ascending) - bisect_right(ascending, frequency) + 1 if frequency else None

    def _sums(self) -> dict[str, float]:
        return self._list.derived("lemma sums", self._sum_forms)

    def _sum_forms(self) -> dict[str, float]:
        sums: dict[str, float] = defaultdict(float)
        for key, bin, spelling in self._list.iter_entries(0, self._last_summed_bin):
            lemma = self.of_spelling(spelling)
            sums[key if lemma == spelling else self._key(lemma)] += 10 ** (bin / -100)
        return dict(sums)


def lemmas_of(wordlist: WordList) -> Lemmas:
    """Give a list's lemmas.

    Raises LookupError for a language without lemmas, and ImportError without its extra.
    """
    return wordlist.derived("lemmas", lambda: Lemmas(wordlist))


def lemma_in_place(text: str, start: int, end: int, language: str) -> str | None:
    """Give the dictionary form of a Japanese or Korean word, as MeCab reads it in its sentence.

    Alone, 届け is a noun and 닦 has no part of speech. The result is None if MeCab cuts otherwise.
    """
    before = _UNREADABLE.sub(" ", text[max(0, start - _CONTEXT) : start])
    after = _UNREADABLE.sub(" ", text[end : end + _CONTEXT])
    word, left = text[start:end], len(before.replace(" ", ""))
    for surface, fields in morphemes(before + word + after, language) if word.isalpha() else ():
        if left == 0 and surface == word:
            if language == "ja":
                return _japanese_base_form([(surface, fields)])
            is_verb = fields[0].startswith(("VV", "VA", "VX"))
            return _korean_stem([(surface, fields)]) + "다" * is_verb
        left -= len(surface)
    return None


def _simplemma(language: str) -> Callable[[str], str]:
    lemmatize = require("simplemma", "lemmas").Lemmatizer(cache_max_size=0).lemmatize
    code = _SIMPLEMMA_CODES[language]
    return lambda word: lemmatize(word, code)


def _mecab(language: str) -> Callable[[str], str]:
    # This fails now if the extra is missing.
    morphemes("a", language)
    base_form = _japanese_base_form if language == "ja" else _korean_stem
    return lambda word: base_form(morphemes(word, language)) if word.isalpha() else word


def _japanese_base_form(pieces: list[tuple[str, list[str]]]) -> str:
    """Drop the endings, and give the last piece that is left in its base form: 食べた, 食べる."""
    while len(pieces) > 1 and pieces[-1][1][0] in ("助動詞", "助詞"):
        if pieces[-2][1][0] not in ("動詞", "形容詞", "助動詞"):
            break
        pieces.pop()
    *before, (surface, fields) = pieces
    return "".join(piece for piece, _ in before) + (surface if fields[6] == "*" else fields[6])


def _korean_stem(pieces: list[tuple[str, list[str]]]) -> str:
    """Drop endings (E) and particles (J), also where they have fused with the stem: 했, 하."""
    while len(pieces) > 1 and pieces[-1][1][0][0] in "EJ":
        pieces.pop()
    *before, (surface, fields) = pieces
    is_fused_verb = fields[4] == "Inflect" and fields[0].startswith(("V", "XS"))
    stem = fields[7].partition("/")[0] if is_fused_verb else surface
    return "".join(piece for piece, _ in before) + stem
