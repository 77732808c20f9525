"""How far sources agree on words' frequencies."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from build_lists.merging.evidence import Evidence
from build_lists.merging.kinds import Kind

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

    def __init__(self, evidence: Evidence) -> None:
        self._names = [source.name for source in evidence.sources]
        # Count tables differ in whether they keep numbers, hyphens and apostrophes.
        plain = np.flatnonzero(np.isin(evidence.kinds, (Kind.WORD, Kind.FOREIGN_SCRIPT)))
        rates = evidence.rates[:, plain]
        commonest = np.unique(np.argsort(-rates, kind="stable")[:, :COMPARED_WORDS])
        self._keys = [evidence.keys[column] for column in plain[commonest]]
        self._counts = rates[:, commonest] * evidence.sizes[:, None]
        self._zipfs = np.log10(np.maximum(rates[:, commonest], evidence.floors[:, None])) + 9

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
