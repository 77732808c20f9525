"""The common words of a list that a reader should check."""

from typing import NamedTuple

import numpy as np

from build_lists.merging import Merge
from build_lists.merging.kinds import SHAPES

# Zipf 4.3: about the 5,000 commonest words.
COMMON = 2e-5
FAR = 10


class Suspect(NamedTuple):
    key: str
    frequency: float
    #: In each source: its rate, 0 if it lacks the word, or None if it has no say.
    rates: list[float | None]


def suspects(merge: Merge, most: int) -> tuple[list[Suspect], list[Suspect]]:
    """Give the commonest words that are far from most witnesses, and those that rest on one."""
    evidence, frequencies = merge.evidence, merge.frequencies
    common = np.flatnonzero((frequencies >= COMMON) & ~np.isin(evidence.kinds, SHAPES))
    common = common[np.argsort(-frequencies[common], kind="stable")]
    merged, rates = frequencies[common], evidence.rates[:, common]
    bounds = np.where(rates > 0, rates, evidence.ceilings[:, common])
    has_say = (rates > 0) | (bounds < merged)
    is_near = has_say & (bounds * FAR >= merged) & (bounds <= FAR * merged)
    is_outside = 2 * evidence.by_witness(is_near).sum(0) < evidence.by_witness(has_say).sum(0)
    is_lone = evidence.by_witness(rates * FAR >= merged).sum(0) == 1

    def listed(places: np.ndarray) -> list[Suspect]:
        return [
            Suspect(
                evidence.keys[common[place]],
                float(merged[place]),
                np.where(has_say[:, place], rates[:, place], None).tolist(),  # type: ignore[call-overload]
            )
            for place in np.flatnonzero(places)[:most]
        ]

    return listed(is_outside & ~is_lone), listed(is_lone)
