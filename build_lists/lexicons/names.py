"""Telling names from ordinary words, by dictionaries and by capitals."""

from collections.abc import Callable, Mapping

from build_lists.lexicons.reading import Lexicons
from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS

# The share of capitals from which a word is a name. Any word may open a sentence or stand in a
# title, so one that may well be ordinary needs more: pearl has about 0.8, and john 0.95.
_IF_MAYBE_ORDINARY = 0.9
_OTHERWISE = 0.7
# A rarer word's capitals come from a few titles, and do not outweigh a dictionary.
_TRUSTED_AGAINST_EDITED = 3e-6
_TRUSTED_AGAINST_LOWER_CASE = 3e-7
# A dictionary's `Como` is no evidence on a word that is nearly always written `como`.
LEAST_FOR_A_NAME = 0.2

_NOUN_ENDINGS = ("e", "en", "n", "s", "es", "er", "ern", "nen", "se", "sen", "ses", "ien")
# Plurals that replace an ending: Thema, Themen; Museum, Museen; Risiko, Risiken.
_REPLACED_BY_EN = ("a", "um", "o", "us")
_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")
_LINKS = ("", "s", "n", "en", "es", "-")
# Shorter compounds are more often names: Hoffmann, Freiburg.
_SHORTEST_COMPOUND = 10
_SHORTEST_PART = 3


def name_test(
    language: str,
    words: Mapping[str, float],
    lexicons: Lexicons,
    capital_shares: Mapping[str, float],
) -> Callable[[str], bool] | None:
    """Give a test for the keys that are mostly names, or None if there is no way to tell."""
    has_evidence = capital_shares or lexicons.capitalized
    if not has_evidence or not _can_be_capitalized(words):
        return None
    if language not in CAPITALIZES_NOUNS:
        by_evidence = _by_capitals
    elif lexicons.ordinary:
        by_evidence = _by_nouns
    else:
        return None

    def is_name(key: str) -> bool:
        if key in lexicons.labels["names"]:
            return True
        if key in lexicons.labels["ordinary"] or not any(map(str.isalpha, key)):
            return False
        start, _, ending = key.partition("'")
        # London's and İzmir'de are what their starts are, unlike O'Brien.
        if ending and len(ending) <= len(start) + 1:
            is_contraction = key in lexicons.lower_case and key not in lexicons.capitalized
            return not is_contraction and is_name(start)
        frequency = words.get(key, 0)
        if frequency < _TRUSTED_AGAINST_EDITED and key in lexicons.ordinary:
            return False
        is_only_lower_case = key in lexicons.lower_case and key not in lexicons.capitalized
        if frequency < _TRUSTED_AGAINST_LOWER_CASE and is_only_lower_case:
            return False
        return by_evidence(key, lexicons, capital_shares.get(key))

    return is_name


def _can_be_capitalized(words: Mapping[str, float]) -> bool:
    cased = sum(frequency for key, frequency in words.items() if key[0].title() != key[0])
    return cased > sum(words.values()) / 2


def _by_capitals(key: str, lexicons: Lexicons, share: float | None) -> bool:
    is_capitalized, is_lower_case = key in lexicons.capitalized, key in lexicons.lower_case
    if key in lexicons.ordinary:
        return is_capitalized and (share or 0) >= _IF_MAYBE_ORDINARY
    if is_capitalized and not is_lower_case:
        return share is None or share >= LEAST_FOR_A_NAME
    # Some dictionaries keep one spelling of each word, and that is `chile` and `ahmet`.
    is_vouched_for = is_lower_case and not (is_capitalized or lexicons.ordinary)
    may_be_ordinary = is_vouched_for or key in lexicons.any_case or not lexicons.has_dictionary
    return len(key) > 1 and (share or 0) >= (_IF_MAYBE_ORDINARY if may_be_ordinary else _OTHERWISE)


def _by_nouns(key: str, lexicons: Lexicons, share: float | None) -> bool:
    """Where all nouns have a capital, a name is a capitalized word that is no form of a noun."""
    if key in lexicons.ordinary or not _by_capitals(key, lexicons, share):
        return False
    return not (_is_noun(key, lexicons) or _is_compound(key, lexicons))


def _is_noun(key: str, lexicons: Lexicons) -> bool:
    if key in lexicons.ordinary:
        return True
    # Hans only looks like a form of Han, so the form must be in a dictionary too.
    if key not in lexicons.any_case:
        return False
    stems = [key, *(key.removesuffix(ending) for ending in _NOUN_ENDINGS if key.endswith(ending))]
    stems += [stem.translate(_WITHOUT_UMLAUTS) for stem in stems]
    if key.endswith("en"):
        stems += [key[:-2] + ending for ending in _REPLACED_BY_EN]
    return any(
        len(stem) >= _SHORTEST_PART
        and stem in lexicons.ordinary
        and stem not in lexicons.labels["names"]
        for stem in stems
    )


def _is_compound(key: str, lexicons: Lexicons) -> bool:
    if len(key) < _SHORTEST_COMPOUND and "-" not in key:
        return False
    for cut in range(_SHORTEST_PART - 1, len(key) - _SHORTEST_PART):
        start = key[:cut]
        starts = [start.removesuffix(link) for link in _LINKS if start.endswith(link)]
        is_known = any(word in lexicons.ordinary or word in lexicons.lower_case for word in starts)
        if is_known and _is_noun(key[cut:], lexicons):
            return True
    return False
