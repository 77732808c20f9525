"""How far sources agree on words' frequencies."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple

import numpy as np

from build_lists.merging import Source

COMPARED_WORDS = 5000
_FEWEST_SHARED = 10
# A gap says little unless the word was expected this often.
_LEAST_EXPECTED = 5


class Agreement(NamedTuple):
    first: str
    second: str
    shared_words: int
    #: Of Zipf values. None if too few words are shared.
    correlation: float | None


class Dispute(NamedTuple):
    key: str
    #: In each source; None where the word is missing.
    zipfs: list[float | None]


class Comparison:
    """The commonest words of all the sources, side by side."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._names = [source.name for source in sources]
        keys: set[str] = set()
        for source in sources:
            counts = source.tally.counts
            # Count tables differ in whether they keep numbers, hyphens and apostrophes.
            words = ((count, key) for key, count in counts.items() if _is_plain(key))
            keys.update(key for _, key in nlargest(COMPARED_WORDS, words))
        self._keys = sorted(keys)
        self._counts = np.array(
            [[source.tally.counts.get(key, 0) for key in self._keys] for source in sources], float
        )
        self._sizes = np.array([[source.tally.total] for source in sources], float)
        gaps = np.array([[source.tally.lowest_count] for source in sources], float)
        self._zipfs = np.log10(np.maximum(self._counts, gaps) / self._sizes) + 9

    def agreements(self) -> Iterator[Agreement]:
        for a, b in combinations(range(len(self._names)), 2):
            shared = self._zipfs[[a, b]][:, (self._counts[[a, b]] > 0).all(0)]
            can_tell = shared.shape[1] >= _FEWEST_SHARED and np.ptp(shared, axis=1).all()
            correlation = float(np.corrcoef(shared)[0, 1]) if can_tell else None
            yield Agreement(self._names[a], self._names[b], shared.shape[1], correlation)

    def disputes(self, most: int) -> list[Dispute]:
        """The words with the widest gap. A missing word is taken to be just out of sight."""
        highest = np.where(self._counts >= _LEAST_EXPECTED, self._zipfs, -np.inf).max(0)
        gaps = np.round(highest - self._zipfs.min(0), 6)
        zipfs = np.where(self._counts > 0, self._zipfs, np.nan)
        return [
            Dispute(self._keys[i], [None if np.isnan(z) else float(z) for z in zipfs[:, i]])
            for i in np.argsort(-gaps, kind="stable")[:most]
            if gaps[i] > 0
        ]


def _is_plain(key: str) -> bool:
    return key.isalpha() or (key[0].isalpha() and not any(map(str.isascii, key)))
