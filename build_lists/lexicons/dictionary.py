"""Which words count as dictionary words. Keyboard dictionaries hold misspellings too."""

import re
from collections.abc import Callable, Iterator, Mapping
from heapq import nlargest

from build_lists.lexicons.names import LEAST_FOR_A_NAME
from build_lists.lexicons.reading import Lexicons

# A Greek word of two syllables has an accent.
_LACKS_STRESS = re.compile("(?=.*[αεηιουω][^αεηιουω]+[αεηιουω])[α-ω]+")
_SHORTEST_STEM = 4
_MISTYPED_WORDS = 20_000
# A slip of the finger is at least this many times rarer than its word, and rare in itself.
_RARER_AS_A_SLIP = 300
_COMMONEST_SLIP = 5e-7


def dictionary_test(
    language: str,
    words: Mapping[str, float],
    lexicons: Lexicons,
    capital_shares: Mapping[str, float],
) -> Callable[[str], bool]:
    # Only beside a second, edited dictionary can an entry be doubted.
    is_slip = _slip_test(words if lexicons.ordinary else {})

    def is_inflected(key: str) -> bool:
        stems = (key[:-cut] for cut in (1, 2) if len(key) - cut >= _SHORTEST_STEM)
        return any(stem in lexicons.any_case or stem in lexicons.ordinary for stem in stems)

    def is_entry(key: str) -> bool:
        if key in lexicons.labels["not_words"]:
            return False
        if language == "el" and _LACKS_STRESS.fullmatch(key):
            return False
        if key in lexicons.ordinary or key in lexicons.any_case:
            return True
        if key in lexicons.capitalized and capital_shares.get(key, 1) >= LEAST_FOR_A_NAME:
            return True
        return key in lexicons.lower_case and (not is_slip(key) or is_inflected(key))

    # As in a spelling checker, well-known is right because its parts are.
    return lambda key: is_entry(key) or ("-" in key and all(map(is_entry, key.split("-"))))


def _slip_test(words: Mapping[str, float]) -> Callable[[str], bool]:
    """Give a test for rare words that are one letter from a common one: adminstration."""
    common = nlargest(_MISTYPED_WORDS, words, key=words.__getitem__)
    commonest = {short: words[word] for word in reversed(common) for short in _shortened(word)}

    def is_slip(key: str) -> bool:
        if (frequency := words.get(key, 1)) > _COMMONEST_SLIP or not key.isalpha():
            return False
        return any(commonest.get(s, 0) > _RARER_AS_A_SLIP * frequency for s in _shortened(key))

    return is_slip


def _shortened(word: str) -> Iterator[str]:
    """The last letter stays, since a word with another ending is more often a form than a slip."""
    yield word
    yield from (word[:at] + word[at + 1 :] for at in range(len(word) - 1))
