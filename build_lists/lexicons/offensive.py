"""The words of a blocklist and their inflected forms, by endings learned from the list itself."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import nlargest
from itertools import permutations

from build_lists.lexicons.reading import Lexicons

_LEARNED_FROM = 30_000
_SHORTEST_STEM = 3
_LONGEST_ENDING = 5
_LONGEST_DROPPED = 2
# A change of ending is regular if these shares of all words, and of those with the ending, have it.
_SHARE_OF_ALL = 0.003
_SHARE_OF_ENDING = 0.1
_LEAST_WORDS = 5
# A word is seldom many times commoner than the form that a blocklist names.
_COMMONER_FORM = 3

Changes = dict[str, list[str]]


def offensive_words(
    words: Mapping[str, float], lexicons: Lexicons, is_name: Callable[[str], bool], *, inflect: bool
) -> set[str]:
    """Give the listed keys that are blocked, are a form of a blocked word, or are joined to one."""
    harmless = lexicons.labels["harmless"]
    blocked = (lexicons.blocked | lexicons.labels["offensive"]) - harmless
    found = set(blocked)
    if inflect:
        found.update(_forms(blocked, words, lambda key: key not in harmless and not is_name(key)))

    def is_joined(key: str) -> bool:
        parts = key.partition("'")[0].split("-")
        return not found.isdisjoint(parts) and key not in harmless and not is_name(key)

    joined = {key for key in words if ("-" in key or "'" in key) and is_joined(key)}
    return found.intersection(words) | joined


def _forms(
    blocked: set[str], words: Mapping[str, float], may_be: Callable[[str], bool]
) -> Iterator[str]:
    commonest = nlargest(_LEARNED_FROM, filter(str.isalpha, words), key=words.__getitem__)
    forwards = _regular_changes(filter(may_be, commonest))
    backwards = defaultdict(list)
    for old, news in forwards.items():
        for new in news:
            backwards[new].append(old)
    for word in blocked.intersection(words):
        frequency = words[word]
        for form in _changed(word, forwards):
            if form in words and words[form] <= _COMMONER_FORM * frequency and may_be(form):
                # `spices` belongs to `spice`, which is commoner than the blocked `spic`.
                rivals = set(_changed(form, backwards)) - blocked
                if all(words.get(rival, 0) <= frequency for rival in rivals):
                    yield form


def _cuts(word: str) -> Iterator[tuple[str, str]]:
    for at in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
        yield word[:at], word[at:]


def _changed(word: str, changes: Changes) -> Iterator[str]:
    return (stem + new for stem, old in _cuts(word) for new in changes.get(old, ()))


def _regular_changes(words: Iterable[str]) -> Changes:
    """Give each ending's regular replacements: in English, '' has 's', and 'y' has 'ies'."""
    endings_of = defaultdict(list)
    with_ending: Counter[str] = Counter()
    for word in words:
        for stem, ending in _cuts(word):
            endings_of[stem].append(ending)
            with_ending[ending] += 1
    seen = Counter(
        (old, new)
        for endings in endings_of.values()
        for old, new in permutations(endings, 2)
        if len(old) <= min(_LONGEST_DROPPED, len(new))
    )
    changes = defaultdict(list)
    for (old, new), count in seen.items():
        if count >= max(
            _LEAST_WORDS, _SHARE_OF_ALL * with_ending[""], _SHARE_OF_ENDING * with_ending[old]
        ):
            changes[old].append(new)
    return changes
