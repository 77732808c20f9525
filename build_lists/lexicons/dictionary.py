"""Which words count as dictionary words. Keyboard dictionaries hold misspellings too."""

import re
from collections.abc import Callable, Iterator, Mapping
from heapq import nlargest

from build_lists.lexicons.names import LEAST_FOR_A_NAME
from build_lists.lexicons.reading import Lexicons

# A Greek word of two syllables has an accent.
_LACKS_STRESS = re.compile("(?=.*[αεηιουω][^αεηιουω]+[αεηιουω])[α-ω]+")
_SHORTEST_STEM = 4
_LONGEST_LOOK_ALIKE = 6
_MISTYPED_WORDS = 60_000
# A slip of the finger is rare, and this many times rarer than its word.
_COMMONEST_SLIP = 5e-7
_RARER_AS_A_SLIP = 300
# In a language with few forms, two long words are seldom one letter apart by chance.
_RARER_AS_A_LONG_SLIP = {"en": 20}
# Our German dictionaries lack most forms of the words that start with an umlaut: öffentlichen.
_UMLAUT_FORM = re.compile("(?=[äöü])(?:über(?=.{4})(.+)|(.{4,}?)e[nrsm]?)")


def dictionary_test(
    language: str,
    words: Mapping[str, float],
    lexicons: Lexicons,
    capital_shares: Mapping[str, float],
) -> Callable[[str], bool]:
    # Only beside a second, edited dictionary can an entry be doubted.
    is_slip = _slip_test(language, words if lexicons.ordinary else {})

    def is_inflected(key: str) -> bool:
        """A dictionary in one case is made of lexemes, and may lack some of their forms."""
        stems = (key[:-cut] for cut in (1, 2) if len(key) - cut >= _SHORTEST_STEM)
        return not lexicons.any_case.isdisjoint(stems)

    def is_entry(key: str) -> bool:
        if key in lexicons.labels["not_words"]:
            return False
        if language == "el" and _LACKS_STRESS.fullmatch(key):
            return False
        if key in lexicons.ordinary or key in lexicons.any_case or key in lexicons.labels["words"]:
            return True
        # The entry `Ive` does not make a word of `ive`. Longer words seldom meet by chance.
        if key in lexicons.capitalized and (
            len(key) > _LONGEST_LOOK_ALIKE or capital_shares.get(key, 1) >= LEAST_FOR_A_NAME
        ):
            return True
        if key in lexicons.lower_case:
            return not is_slip(key) or is_inflected(key)
        form = _UMLAUT_FORM.fullmatch(key) if language == "de" else None
        return bool(form and is_entry(form[1] or form[2]))

    # As in a spelling checker, well-known is right because its parts are.
    return lambda key: is_entry(key) or ("-" in key and all(map(is_entry, key.split("-"))))


def _slip_test(language: str, words: Mapping[str, float]) -> Callable[[str], bool]:
    """Give a test for rare words that are one letter from a common one: adminstration."""
    if_long = _RARER_AS_A_LONG_SLIP.get(language, _RARER_AS_A_SLIP)
    common = nlargest(_MISTYPED_WORDS, words, key=words.__getitem__)
    commonest = {short: words[word] for word in reversed(common) for short in _shortened(word)}

    def is_slip(key: str) -> bool:
        if (frequency := words.get(key, 1)) > _COMMONEST_SLIP or not key.isalpha():
            return False
        rarer = if_long if len(key) > _LONGEST_LOOK_ALIKE else _RARER_AS_A_SLIP
        return any(commonest.get(short, 0) > rarer * frequency for short in _shortened(key))

    return is_slip


def _shortened(word: str) -> Iterator[str]:
    """The last letter stays, since a word with another ending is more often a form than a slip."""
    yield word
    yield from (word[:at] + word[at + 1 :] for at in range(len(word) - 1))
