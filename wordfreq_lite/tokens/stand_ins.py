"""Other keys that a query may mean: letters typed for each other, and what capitals hide."""

from __future__ import annotations

from itertools import combinations, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    # What is written, and what it may stand for.
    Swap = tuple[str, str]

_LONGEST_KEY = 48
_MOST_PAIRS = 100
_SHARP_S = ("ss", "ß")
_GREEK_ACCENTS = "α/ά ε/έ η/ή ι/ί ο/ό υ/ύ ω/ώ ϊ/ΐ ϋ/ΰ αϊ/άι εϊ/έι οϊ/όι αϋ/άυ"


def _read(row: str) -> list[Swap]:
    return [(plain, marked) for plain, _, marked in (pair.partition("/") for pair in row.split())]


def _swapped(key: str, swaps: Iterable[Swap], *, in_two_places: bool = True) -> list[str]:
    """Give `key` with a swap made in one place, or in two."""
    edits = sorted(
        (at, at + len(old), new)
        for old, new in swaps
        if old in key
        for at in range(len(key))
        if key.startswith(old, at)
    )
    keys = [key[:start] + new + key[end:] for start, end, new in edits]
    if in_two_places:
        pairs = islice(combinations(edits, 2), _MOST_PAIRS)
        keys += [
            key[:start] + new + key[end:later_start] + later + key[later_end:]
            for (start, end, new), (later_start, later_end, later) in pairs
            if end <= later_start
        ]
    return keys


class StandIns:
    """One language's row of stand-ins, with those that all languages share."""

    def __init__(self, row: str) -> None:
        pairs = [*_read(row), _SHARP_S]
        self._to_plain = [*((marked, plain) for plain, marked in pairs), ("\u200c", "")]
        self._swaps = pairs + self._to_plain

    def other_keys(self, key: str) -> list[str]:
        """Give the keys to try when `key` is not listed: `straße` for `strasse`."""
        if len(key) > _LONGEST_KEY:
            return []
        plainest = key
        for marked, plain in self._to_plain:
            plainest = plainest.replace(marked, plain)
        keys = dict.fromkeys([plainest, *_swapped(key, self._swaps)])
        keys.pop(key, None)
        return list(keys)


def hidden_by_capitals(key: str) -> list[str]:
    """Give the other keys that are written like `key` in capitals."""
    if len(key) > _LONGEST_KEY:
        return []
    keys = _swapped(key, [_SHARP_S, ("եվ", "և")])
    # A Greek word has one accent, which capitals leave out.
    if set(key).isdisjoint("άέήίόύώΐΰ"):
        keys += _swapped(key, _read(_GREEK_ACCENTS), in_two_places=False)
    return keys
