"""A text's distinct words, with their places, and whether each is a name or a number."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import regex

from wordfreq_lite.analysis.places import token_places
from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS, CASED_SCRIPTS, is_capitalized
from wordfreq_lite.arguments import check_text
from wordfreq_lite.language_info import script_of
from wordfreq_lite.lists.wordlist import WordList
from wordfreq_lite.lookups import WordInfo, describe, stripped_words
from wordfreq_lite.preprocess import lower_case
from wordfreq_lite.tokens import tokenizer_for

Span = tuple[int, int]

# A word is inside a sentence, and not in a heading, if it follows another word and the run of
# capitalized words that holds it has a word in lower case on either side. `(?r)` matches backwards.
_NAME_PART = r"\p{Lu}[\p{L}'’]*"
_AFTER_A_WORD = regex.compile(r"(?r)\p{L},?[ -]")
_AFTER_LOWER_CASE = regex.compile(rf"(?r)\b\p{{Ll}}+,? (?:{_NAME_PART},?[ -]){{0,4}}")
_BEFORE_LOWER_CASE = regex.compile(rf"(?:[ -]{_NAME_PART}){{0,4}},? \p{{Ll}}{{4}}")
_LOOK_BACK = 80
# The Zipf value of function words, as in "read The Times".
_TOO_COMMON_FOR_A_NAME = 6
# Commoner English words that end in 's are contractions: it's, let's, here's.
_LAST_CONTRACTION_RANK = 4000


class Term(NamedTuple):
    """All the uses of one word in one role. `rose` and the name `Rose` are two terms."""

    word: str
    kind: Literal["word", "name", "number"]
    info: WordInfo
    places: list[Span]


def read_terms(
    text: str, wordlist: WordList, names: Iterable[str] = (), *, external_wordlist: bool = False
) -> Iterator[Term]:
    """Give the terms in order of first use, without symbols. `names` are known to be names."""
    check_text("text", text)
    tokenizer = tokenizer_for(wordlist.language, external_wordlist=external_wordlist)
    named = _offsets_of(stripped_words("names", names), text)
    places_by_token: dict[str, list[Span]] = defaultdict(list)
    for token, start, end in token_places(text, tokenizer):
        places_by_token[token].append((start, end))
    places_by_key: dict[str, list[Span]] = defaultdict(list)
    for token, places in places_by_token.items():
        if any(map(str.isalnum, token)):
            key = tokenizer.token_key(token)
            if _is_possessive(wordlist, key):
                key, places = key[:-2], [(start, end - 2) for start, end in places]
            places_by_key[key] += places
    has_case = script_of(wordlist.language) in CASED_SCRIPTS
    for key, places in places_by_key.items():
        info = describe(wordlist, key)
        places.sort()
        if key[0].isdecimal():
            yield Term(_commonest_form(text, places), "number", info, places)
            continue
        capitalized = [(start, end) for start, end in places if is_capitalized(text[start:end])]
        also_lower = len(capitalized) < len(places)
        as_name = (
            _names_among(text, wordlist, info, capitalized, also_lower) if has_case else capitalized
        )
        if named:
            known = (at for at in capitalized or places if at[0] in named and at[1] - 1 in named)
            as_name = sorted({*as_name, *known})
        if as_name:
            yield Term(_commonest_form(text, as_name), "name", info, as_name)
            places = sorted(set(places).difference(as_name))
        if places:
            yield Term(_as_a_word(text, wordlist, info, places), "word", info, places)


def _offsets_of(names: list[str], text: str) -> set[int]:
    """Give the offset of each character of these names, and of endings after an apostrophe."""
    if not any(names):
        return set()
    pattern = r"(?i)\L<names>(?:['’]\p{L}+)?"
    found = regex.finditer(pattern, text, names=list(filter(None, names)))
    return {offset for name in found for offset in range(*name.span())}


def _is_possessive(wordlist: WordList, key: str) -> bool:
    """Whoever knows `chemist` can read `chemist's`, which is a hundred times rarer."""
    if wordlist.language != "en" or not key.endswith("'s") or len(key) < 3:
        return False
    info = describe(wordlist, key)
    return not info.rank or info.rank > _LAST_CONTRACTION_RANK or is_capitalized(info.spelling)


def _names_among(
    text: str, wordlist: WordList, info: WordInfo, capitalized: list[Span], also_lower: bool
) -> list[Span]:
    """Tell which capitalized uses of a word are names, from the list and from the text."""
    # English I and I'm, and initials.
    if wordlist.language in CAPITALIZES_NOUNS or len(info.word) == 1 or info.word.startswith("i'"):
        return []
    if is_capitalized(info.spelling) or not (info.rank or also_lower):
        return capitalized
    if info.zipf >= _TOO_COMMON_FOR_A_NAME:
        return []
    inside = [at for at in capitalized if _is_inside_a_sentence(text, *at)]
    return capitalized if inside and not also_lower else inside


def _is_inside_a_sentence(text: str, start: int, end: int) -> bool:
    before = max(0, start - _LOOK_BACK), start
    # A word all in capitals is only stressed.
    if text[start:end].isupper() or not _AFTER_A_WORD.match(text, *before):
        return False
    return bool(_AFTER_LOWER_CASE.match(text, *before) or _BEFORE_LOWER_CASE.match(text, end))


def _commonest_form(text: str, places: list[Span]) -> str:
    return Counter(text[start:end] for start, end in places).most_common(1)[0][0]


def _as_a_word(text: str, wordlist: WordList, info: WordInfo, places: list[Span]) -> str:
    """Write a word as the text does, but without the capital that began a sentence."""
    lower = [(start, end) for start, end in places if not is_capitalized(text[start:end])]
    word = _commonest_form(text, lower or places)
    keeps_capital = is_capitalized(info.spelling) or wordlist.language in CAPITALIZES_NOUNS
    return word if lower or keeps_capital else lower_case(word, wordlist.tokenizer.rules)
