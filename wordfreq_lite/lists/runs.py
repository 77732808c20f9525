"""Cutting sorted keys into runs, so that their shared prefixes leave out the most text."""

from collections.abc import Iterator
from itertools import pairwise

_LONGEST_PREFIX = 24
# A lookup reads through one run.
_LONGEST_RUN = 48
# A new run must save this many letters. Fewer runs open sooner, and more take less room.
_RUN_COST = 4
# A score and the start of the run that it ends in are one int, so that `max` carries the start.
_POINT = 1 << 16
_GAINS = [[length * _POINT for length in range(most + 1)] for most in range(_LONGEST_PREFIX + 1)]


def cut_into_runs(keys: list[str]) -> tuple[list[str], bytes]:
    """Give the text of each run, and the length of the prefix that its keys share."""
    if not keys:
        return [], b""
    shared = _shared_with_previous(keys)
    runs, lengths = [], bytearray()
    for start, end in pairwise([*_short_enough(_best_cuts(shared), shared), len(keys)]):
        length = min(shared[start + 1 : end], default=0)
        # Each key but the first comes after a line feed.
        runs.append("\n".join(keys[start:end]).replace("\n" + keys[start][:length], "\n") + "\n")
        lengths.append(length)
    return runs, bytes(lengths)


def _shared_with_previous(keys: list[str]) -> bytes:
    """Count the letters that each key shares with the one before."""
    shared = bytearray(1)
    for before, key in pairwise(keys):
        length = 0
        for old, new in zip(before, key[:_LONGEST_PREFIX]):  # noqa: B905
            if old != new:
                break
            length += 1
        shared.append(length)
    return bytes(shared)


def _best_cuts(shared: bytes) -> list[int]:
    """Give each run's start, and then the end, by the Viterbi algorithm.

    `scores[n]` is the most letters saved so far, if the present run has a prefix of `n` letters.
    """
    scores, starts = [0], [0]
    fresh = 0
    for at in range(1, len(shared)):
        best, gains = max(scores), _GAINS[shared[at]]
        starts.append(best % _POINT)
        # A prefix that is longer than any so far can only be that of a run from the key before.
        scores += [fresh] * (len(gains) - len(scores))
        fresh = best - starts[-1] - _RUN_COST * _POINT + at
        scores = [
            longer if (longer := score + gain) > fresh else fresh
            for score, gain in zip(scores, gains)  # noqa: B905
        ]
    starts.append(max(scores) % _POINT)
    cuts = [len(shared)]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    return cuts[::-1]


def _short_enough(cuts: list[int], shared: bytes) -> Iterator[int]:
    """Give the starts of the runs, cutting a long one where its keys share least."""
    for start, end in pairwise(cuts):
        yield start
        while end - start > _LONGEST_RUN:
            places = shared[start + 1 : start + _LONGEST_RUN + 1]
            start += 1 + places.rfind(min(places))
            yield start
