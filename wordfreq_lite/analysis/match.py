"""Control words of the same length and nearly the same frequency as their targets."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from itertools import chain, islice
from math import dist
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Unpack
from unicodedata import normalize

from wordfreq_lite.analysis.filters import (
    FilterOptions,
    Filters,
    select,
    shuffled,
    stimulus_filters,
)
from wordfreq_lite.analysis.likeness import matched_fields, points_of
from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS, is_capitalized
from wordfreq_lite.arguments import check_count, check_number
from wordfreq_lite.lists.block import LAST_BIN
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lookups import describe, stripped_words
from wordfreq_lite.scales import cB_to_zipf, freq_to_bin

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList


TOLERANCE = 0.25
# Controls within this many centibels count as equally good, which gives the seed a choice.
_AS_GOOD = 5
# On further fields, each target is compared with this many of the words nearest in frequency.
_COMPARED = 150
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
    match: str | Iterable[str] = ("length",),
    wordlist: Choice = "best",
    **filters: Unpack[FilterOptions],
) -> list[str]:
    """Give one control for each of `words`, in order: all distinct, and none a target.

    A control has its target's length, and a Zipf value within 0.05 if such a word is left, else
    within `tolerance`. It is capitalized only if its target is, both here and usually. `match`
    names further numeric fields of `describe`: the control is then the word within `tolerance`
    that is nearest on those. The same arguments, `seed` and list give the same controls.

    `filters` are those of `find_words`, such as `pattern` and `exclude`. By default, as far as the
    list can tell, controls are in the dictionary, and are neither names nor offensive.
    `lang` and `wordlist` choose the list, as in `zipf_frequency`.

    Raises ValueError for a target that is unknown, is a phrase, or has no control left.
    """
    opened = open_list(lang, wordlist)
    targets = stripped_words("words", words)
    exclude = targets + stripped_words("exclude", filters.get("exclude", ()))
    chosen = stimulus_filters(opened, {**filters, "exclude": exclude})
    fields = matched_fields(match)
    check_count("seed", seed)
    check_number("tolerance", tolerance)
    if tolerance < 0:
        raise ValueError(f"tolerance must not be negative, but is {tolerance}")
    if not targets:
        return []
    reach = int(min(tolerance * 100, LAST_BIN) + 1e-6)
    # Without names, few words but German nouns have a capital.
    capitals = chosen.capitals and (chosen.names or opened.language in CAPITALIZES_NOUNS)
    wanted = _target_slots(opened, targets, capitals)
    source = Random(int(seed))
    pools = _pools(opened, chosen, wanted, reach, source)

    def slots_near(length: int, capitalized: bool, bin: int) -> list[_Slot]:
        slots = (_Slot(length, capitalized, bin + step) for step in range(-reach, reach + 1))
        return sorted(
            filter(pools.__contains__, slots),
            key=lambda slot: max(abs(slot.bin - bin), _AS_GOOD) + source.random(),
        )

    near = [slots_near(*slot) for slot in wanted]
    if not fields:
        seats = _seats(targets, near, lambda slot: len(pools[slot]), tolerance)
        return [pools[slot].pop() for slot in seats]
    rivals = Counter(slot.length for slot in wanted)
    choices = [
        list(islice(chain(*map(pools.__getitem__, slots)), _COMPARED + rivals[slot.length]))
        for slot, slots in zip(wanted, near, strict=True)
    ]
    return _seats(targets, _nearest_first(opened, fields, targets, choices), lambda _: 1, tolerance)


def _target_slots(wordlist: WordList, targets: list[str], capitals: bool) -> list[_Slot]:
    if phrases := [target for target in targets if len(target.split()) > 1]:
        raise ValueError(f"only single words can be matched, not {_named(phrases)}")
    infos = [describe(wordlist, target) for target in targets]
    if unknown := [info.word for info in infos if info.status == "unknown"]:
        raise ValueError(f"there is no frequency to match for the unknown {_named(unknown)}")
    return [
        _Slot(
            len(normalize("NFC", info.word)),
            capitals and is_capitalized(info.word) and info.spelling.istitle(),
            freq_to_bin(info.frequency),
        )
        for info in infos
    ]


def _pools(
    wordlist: WordList, filters: Filters, wanted: list[_Slot], reach: int, source: Random
) -> dict[_Slot, list[str]]:
    """Give each slot's words, in a random order."""
    zipfs = [cB_to_zipf(-slot.bin) for slot in wanted]
    margin = (reach + 1) / 100
    needed = {
        (length, bin + step) for length, _, bin in set(wanted) for step in range(-reach, reach + 1)
    }
    entries = select(
        wordlist,
        filters.within(min(zipfs) - margin, max(zipfs) + margin),
        wanted=lambda entry: (len(entry[2]), entry[1]) in needed,
    )
    pools = defaultdict(list)
    for _, bin, word, _ in shuffled(entries, source):
        if not is_capitalized(word[1:]):
            pools[_Slot(len(word), is_capitalized(word), bin)].append(word)
    return pools


def _nearest_first(
    wordlist: WordList, fields: Sequence[str], targets: list[str], choices: list[list[str]]
) -> list[list[str]]:
    points = points_of(wordlist, fields, list(dict.fromkeys(chain(targets, *choices))))
    if lacking := [target for target in targets if target not in points]:
        raise ValueError(f"there is no value of {' or '.join(fields)} for {_named(lacking)}")

    def ordered(target: str, words: list[str]) -> list[str]:
        measured = filter(points.__contains__, words)
        return sorted(measured, key=lambda word: round(dist(points[target], points[word]), 9))

    return list(map(ordered, targets, choices, strict=True))


def _seats[Seat](
    targets: list[str], choices: list[list[Seat]], room: Callable[[Seat], int], tolerance: float
) -> list[Seat]:
    seating = _Seating(room)
    pairs = zip(targets, choices, strict=True)
    if unmatched := [target for target, seats in pairs if not seating.add(seats)]:
        raise ValueError(
            f"no control of the same length is left within {tolerance} Zipf of "
            f"{_named(unmatched)}; raise the tolerance"
        )
    return seating.slots


def _named(words: list[str]) -> str:
    more = f" and {len(words) - _MOST_NAMED} more" if len(words) > _MOST_NAMED else ""
    return ", ".join(map(repr, words[:_MOST_NAMED])) + more


class _Seating[Seat]:
    """Bipartite matching: earlier targets move aside where that makes room for a later one."""

    def __init__(self, room: Callable[[Seat], int]) -> None:
        self.slots: list[Seat] = []
        self._room = room
        self._choices: list[list[Seat]] = []
        self._seated: dict[Seat, list[int]] = defaultdict(list)
        # No chain of moves leads from these to a free place, and none ever will.
        self._hopeless: set[Seat] = set()

    def add(self, choices: list[Seat]) -> bool:
        """Seat one more target in the first of its choices that has room, or can be given it."""
        newcomer = len(self.slots)
        wanted_by: dict[Seat, int] = {}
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

    def _move_along(self, free: Seat, wanted_by: dict[Seat, int], newcomer: int) -> Seat:
        while (mover := wanted_by[free]) != newcomer:
            self._seated[free].append(mover)
            self.slots[mover], free = free, self.slots[mover]
            self._seated[free].remove(mover)
        self._seated[free].append(newcomer)
        return free
