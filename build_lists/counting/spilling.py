"""Exact sums of word counts, which go to disk when they outgrow memory."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise
from typing import IO

import numpy as np

from build_lists.counting.arrow_words import (
    Integers,
    WordCounts,
    concatenated,
    hashed,
    keys_of,
    summed,
)
from wordfreq_lite.tokens.tokenizer import Tokenizer

# Summing this many rows takes about 300 MiB.
MOST_ROWS = 2_000_000
# Each part is summed by itself, so memory holds up to half a billion distinct words.
_PARTS = 256
_NO_HASHES: Integers = np.zeros(0, np.int64)

#: Given rows and the hashes of their keys, gives the rows to keep.
Choice = Callable[[WordCounts, Integers], WordCounts]


class Scratch:
    """Batches of counts in a nameless file, which the system removes even after a kill."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._file: IO[bytes] | None = None
        self._places: defaultdict[int, list[tuple[int, int, int, int]]] = defaultdict(list)

    def append(self, run: int, batch: WordCounts, hashes: Integers = _NO_HASHES) -> None:
        if self._file is None:
            os.makedirs(self._folder, exist_ok=True)
            self._file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        words, counts = batch.pack()
        start = self._file.seek(0, os.SEEK_END)
        self._places[run].append((start, hashes.nbytes, len(counts), len(words)))
        self._file.writelines((hashes.tobytes(), counts, words))

    def runs(self) -> list[int]:
        return sorted(self._places)

    def read(self, run: int) -> Iterator[WordCounts]:
        for start, hashes, counts, words in self._places[run]:
            data = self._bytes(start + hashes, counts + words)
            yield WordCounts.unpack(data[counts:], data[:counts])

    def read_numbers(self, run: int) -> Iterator[tuple[Integers, Integers]]:
        """Each batch's hashes and counts, without its words."""
        for start, hashes, counts, _ in self._places[run]:
            data = self._bytes(start, hashes + counts)
            yield np.frombuffer(data[:hashes], np.int64), np.frombuffer(data[hashes:], "<i8")

    def _bytes(self, start: int, size: int) -> bytes:
        assert self._file
        self._file.seek(start)
        return self._file.read(size)

    def close(self) -> None:
        if self._file:
            self._file.close()


class Totals:
    """One language's counts in one source."""

    def __init__(self, tokenizer: Tokenizer | None, folder: str, most_rows: int) -> None:
        """Without a `tokenizer`, the words are keys already."""
        self.tokens = 0
        self._tokenizer = tokenizer
        self._most_rows = most_rows
        self._batches: list[WordCounts] = []
        self._rows = 0
        self._is_summed = False
        self._is_worth_summing = True
        self._scratch = Scratch(folder)

    def add(self, batch: WordCounts, tokens: int | None = None) -> None:
        """`tokens` is how many running words the batch stands for, if it has extras in Chinese."""
        self.tokens += batch.tokens if tokens is None else tokens
        self._batches.append(batch)
        self._is_summed = False
        self._rows += len(batch.counts)
        if self._rows > self._most_rows:
            self._make_room()

    def _make_room(self) -> None:
        rows = self._rows
        if self._is_worth_summing:
            self._rows = len(self._in_memory().counts)
            # Where most rows are new words, summing them takes long and saves little disk.
            self._is_worth_summing = self._rows < rows * 2 / 3
        if self._rows > self._most_rows // 2:
            self._spill()

    def parts(self, choose: Choice | None = None) -> Iterator[WordCounts]:
        """The sums, in parts that each hold all the written forms of their keys."""
        if not self._scratch.runs():
            whole = self._in_memory()
            yield choose(whole, self._hashes(whole)) if choose else whole
            return
        self._spill()
        for run in self._scratch.runs():
            batches = self._scratch.read(run)
            if choose:
                hashes = (found for found, _ in self._scratch.read_numbers(run))
                batches = map(choose, batches, hashes, strict=True)
            yield self._summed(batches)

    def sums_by_hash(self) -> Iterator[tuple[Integers, Integers]]:
        """In parts, the hashes of the keys and the count of each. This is quicker than `parts`."""
        if not self._scratch.runs():
            whole = self._in_memory()
            yield _by_hash([(self._hashes(whole), whole.counts)])
            return
        self._spill()
        for run in self._scratch.runs():
            yield _by_hash(self._scratch.read_numbers(run))

    def exceeds(self, words: int) -> bool:
        """Are there more distinct words than this?"""
        return any(seen > words for seen in accumulate(len(p.counts) for p in self.parts()))

    def set_aside(self) -> None:
        """Free the memory of a finished source, unless it takes little."""
        if self._rows > self._most_rows // 10:
            self._spill()

    def close(self) -> None:
        self._scratch.close()

    def _in_memory(self) -> WordCounts:
        if not self._is_summed:
            self._batches, self._is_summed = [summed(self._batches)], True
        return self._batches[0]

    def _hashes(self, batch: WordCounts) -> Integers:
        return hashed(keys_of(batch.words, self._tokenizer) if self._tokenizer else batch.words)

    def _summed(self, batches: Iterable[WordCounts]) -> WordCounts:
        held: list[WordCounts] = []
        rows = 0
        for batch in batches:
            held.append(batch)
            rows += len(batch.counts)
            if rows > self._most_rows:
                held, rows = [summed(held)], 0
        return summed(held)

    def _spill(self) -> None:
        if not self._rows:
            return
        batch = self._in_memory() if self._is_worth_summing else concatenated(self._batches)
        self._batches, self._rows, self._is_summed = [], 0, False
        hashes = self._hashes(batch)
        # By the top bits, so that a part's hashes lie close together when they are looked up.
        parts = ((hashes >> 31) * _PARTS >> 32).astype(np.uint8)
        order = np.argsort(parts, kind="stable")
        batch, hashes = batch.take(order), hashes[order]
        for part, (start, end) in enumerate(pairwise([0, *np.bincount(parts).cumsum().tolist()])):
            if start < end:
                self._scratch.append(part, batch.slice(start, end), hashes[start:end])


def _by_hash(batches: Iterable[tuple[Integers, Integers]]) -> tuple[Integers, Integers]:
    hashes, counts = map(np.concatenate, zip(*batches, strict=True))
    order = np.argsort(hashes)
    hashes = hashes[order]
    starts = np.flatnonzero(np.diff(hashes, prepend=-1))
    return hashes[starts], np.add.reduceat(counts[order], starts)
