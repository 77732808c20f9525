"""Control words of the same length and nearly the same frequency as their targets."""

from __future__ import annotations

from collections import defaultdict, deque
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from wordfreq_lite.analysis.find import entries_between, spelling_test
from wordfreq_lite.analysis.spelling import is_capitalized
from wordfreq_lite.arguments import check_count, check_number
from wordfreq_lite.lists.block import LAST_BIN
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lookups import describe, stripped_words
from wordfreq_lite.scales import cB_to_zipf, freq_to_bin

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from wordfreq_lite.analysis.find import Pattern
    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

TOLERANCE = 0.25
# Controls within this many centibels count as equally good, which gives the seed a choice.
_AS_GOOD = 5
_MOST_NAMED = 10


class _Slot(NamedTuple):
    """Words that are interchangeable as controls."""

    length: int
    capitalized: bool
    bin: int


def match_words(
    words: Iterable[str],
    lang: str,
    *,
    seed: int = 0,
    tolerance: float = TOLERANCE,
    pattern: Pattern | None = None,
    exclude: Iterable[str] = (),
    wordlist: Choice = "best",
) -> list[str]:
    """Give one control for each word, in order: all distinct, and none a target or in `exclude`.

    A control has its target's length, and a Zipf value within 0.05 if such a word is left, else
    within `tolerance`. It is capitalized only if its target is, both here and usually.
    """
    opened = open_list(lang, wordlist)
    targets = stripped_words("words", words)
    taken = set(map(opened.tokenizer.key, targets + stripped_words("exclude", exclude)))
    check_count("seed", seed)
    check_number("tolerance", tolerance)
    if tolerance < 0:
        raise ValueError(f"tolerance must not be negative, but is {tolerance}")
    if not targets:
        return []
    reach = int(min(tolerance * 100, LAST_BIN) + 1e-6)
    wanted = _target_slots(opened, targets)
    candidates_in = _candidates(opened, wanted, reach, pattern, taken)

    # Only `random()` is promised to give the same numbers in every version of Python.
    random = Random(int(seed)).random
    seating = _Seating(lambda slot: len(candidates_in(slot)))
    bins = {bin for bin, words in enumerate(opened.header["words_per_bin"]) if words}
    unmatched = []
    for target, (length, capitalized, bin) in zip(targets, wanted, strict=True):
        steps = sorted(
            range(-reach, reach + 1), key=lambda step: max(abs(step), _AS_GOOD) + random()
        )
        near = [_Slot(length, capitalized, bin + step) for step in steps if bin + step in bins]
        if not seating.add(near):
            unmatched.append(target)
    if unmatched:
        raise ValueError(
            f"no control of the same length is left within {tolerance} Zipf of "
            f"{_named(unmatched)}; raise the tolerance"
        )
    pools = map(candidates_in, seating.slots)
    return [pool.pop(int(random() * len(pool))) for pool in pools]


def _target_slots(wordlist: WordList, targets: list[str]) -> list[_Slot]:
    if phrases := [target for target in targets if len(target.split()) > 1]:
        raise ValueError(f"only single words can be matched, not {_named(phrases)}")
    infos = [describe(wordlist, target) for target in targets]
    if unknown := [info.word for info in infos if info.status == "unknown"]:
        raise ValueError(f"there is no frequency to match for the unknown {_named(unknown)}")
    return [
        _Slot(
            len(normalize("NFC", info.word)),
            is_capitalized(info.word) and info.spelling.istitle(),
            freq_to_bin(info.frequency),
        )
        for info in infos
    ]


def _candidates(
    wordlist: WordList, wanted: list[_Slot], reach: int, pattern: Pattern | None, taken: set[str]
) -> Callable[[_Slot], list[str]]:
    """Give each slot's words. They are tested on first use, since most slots are never tried."""
    zipfs = [cB_to_zipf(-slot.bin) for slot in wanted]
    margin = (reach + 1) / 100
    entries = entries_between(wordlist, min(zipfs) - margin, max(zipfs) + margin)
    lengths = {slot.length for slot in wanted}
    passes = spelling_test(wordlist, pattern)
    untested = defaultdict(list)
    for key, bin, spelling in entries:
        if len(spelling) in lengths and key not in taken:
            untested[len(spelling), is_capitalized(spelling), bin].append(spelling)

    @cache
    def candidates_in(slot: _Slot) -> list[str]:
        return [word for word in untested[slot] if not is_capitalized(word[1:]) and passes(word)]

    return candidates_in


def _named(words: list[str]) -> str:
    more = f" and {len(words) - _MOST_NAMED} more" if len(words) > _MOST_NAMED else ""
    return ", ".join(map(repr, words[:_MOST_NAMED])) + more


class _Seating:
    """Bipartite matching: earlier targets move aside where that makes room for a later one."""

    def __init__(self, room: Callable[[_Slot], int]) -> None:
        self.slots: list[_Slot] = []
        self._room = room
        self._choices: list[list[_Slot]] = []
        self._seated: dict[_Slot, list[int]] = defaultdict(list)
        # No chain of moves leads from these to a free place, and none ever will.
        self._hopeless: set[_Slot] = set()

    def add(self, choices: list[_Slot]) -> bool:
        """Seat one more target in the first of its choices that has room, or can be given it."""
        newcomer = len(self.slots)
        wanted_by: dict[_Slot, int] = {}
        movers = deque([newcomer])
        while movers:
            mover = movers.popleft()
            for slot in choices if mover == newcomer else self._choices[mover]:
                if slot in wanted_by or slot in self._hopeless:
                    continue
                wanted_by[slot] = mover
                if len(self._seated[slot]) < self._room(slot):
                    self.slots.append(self._move_along(slot, wanted_by, newcomer))
                    self._choices.append(choices)
                    return True
                movers += self._seated[slot]
        self._hopeless.update(wanted_by)
        return False

    def _move_along(self, free: _Slot, wanted_by: dict[_Slot, int], newcomer: int) -> _Slot:
        while (mover := wanted_by[free]) != newcomer:
            self._seated[free].append(mover)
            self.slots[mover], free = free, self.slots[mover]
            self._seated[free].remove(mover)
        self._seated[free].append(newcomer)
        return free
