"""Everything that the runtime remembers, bounded and safe across threads and forks."""

from __future__ import annotations

import os
from _thread import RLock
from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    class Cached[**Arguments, Result](Protocol):
        def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result: ...
        def cache_clear(self) -> None: ...


# Entries in all memos together, at about 120 bytes each: the vocabulary of millions of words.
MEMO_BUDGET = 170_000
LONGEST_REMEMBERED = 512
# A long text, such as a URL, counts as one more entry for each so many characters.
_CHARACTERS_PER_ENTRY = 32

_lock = RLock()
_loaded: dict[str, dict[Any, Any]] = {}
_memos: set[ref[Memo]] = set()
_room = MEMO_BUDGET


class Memo(dict[str, "Any"]):
    """Answers by text: `memo[text]` computes a missing one, and a hit never leaves C."""

    __slots__ = ("__weakref__", "_compute")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, compute: Callable[[str], Any]) -> None:
        self._compute = compute
        _memos.add(ref(self, _memos.discard))

    def __missing__(self, text: str) -> Any:
        global _room
        answer = self._compute(text)
        if (length := len(text)) <= LONGEST_REMEMBERED:
            _room -= 1 + length // _CHARACTERS_PER_ENTRY
            if _room < 0:
                _empty_memos()
            self[text] = answer
        return answer


def _empty_memos() -> None:
    global _room
    _room = MEMO_BUDGET
    for reference in _memos.copy():
        if memo := reference():
            memo.clear()


def shelf(name: str) -> dict[Any, Any]:
    """Give the named dictionary of loaded things, which `clear_caches` empties in place."""
    return _loaded.setdefault(name, {})


def load_once[Value](things: dict[Any, Value], key: object, load: Callable[[], Value]) -> Value:
    """Give `things[key]`, calling `load` in only one of the threads that ask first."""
    try:
        return things[key]
    except KeyError:
        pass
    with _lock:
        if key not in things:
            things[key] = load()
        return things[key]


def forget_lists() -> None:
    """Make the next lookup read its list from disk again."""
    with _lock:
        for name, things in list(_loaded.items()):
            if name.startswith("lists"):
                things.clear()


def clear_caches() -> None:
    """Give back the memory of opened lists, segmenters and remembered answers."""
    import gc

    with _lock:
        _empty_memos()
        for things in list(_loaded.values()):
            things.clear()
    # A list and its memos refer to each other.
    gc.collect()


def with_cache_clear[**Arguments, Value](
    function: Callable[Arguments, Value],
) -> Cached[Arguments, Value]:
    """Give a function the `cache_clear` that programs written for wordfreq call."""
    cached: Any = function
    cached.cache_clear = clear_caches
    return cached  # type: ignore[no-any-return]


def _renew_lock() -> None:
    """Drop a lock that was held by a thread which the forked child does not have."""
    global _lock
    _lock = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)
