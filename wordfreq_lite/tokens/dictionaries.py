"""Where a segmenter is handed its words. Lists need the tokenizer, so it cannot open one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

#: By a segmenter's name, a function that gives words and their counts when they are first needed.
DICTIONARIES: dict[str, Callable[[], dict[str, int]]] = {}
