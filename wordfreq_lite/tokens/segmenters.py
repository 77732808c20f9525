"""What the segmenters of spaceless scripts have in common."""

from collections.abc import Callable, Iterator
from unicodedata import category

# One function marks the cuts in a whole line, if context matters, and one then divides each run.
Segmenter = tuple[Callable[[str], str], Callable[[str], list[str]]]

# The segmenters need time or memory that grows faster than their input, and sentences are shorter.
WINDOW = 2000


def windows(text: str) -> Iterator[str]:
    """Divide long text at the end of a sentence or at a space, else between two graphemes."""
    start = 0
    while len(text) - start > WINDOW:
        earliest, end = start + WINDOW // 2, start + WINDOW
        breaks = (text.rfind(mark, earliest, end) + 1 for mark in "。 、,")
        letters = (at for at in range(end, earliest, -1) if category(text[at])[0] != "M")
        end = next(filter(None, breaks), 0) or next(letters, end)
        yield text[start:end]
        start = end
    yield text[start:]


def in_windows(cut: Callable[[str], list[str]], run: str) -> list[str]:
    if len(run) <= WINDOW:
        return cut(run)
    return [word for window in windows(run) for word in cut(window)]
