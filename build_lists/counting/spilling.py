"""Exact sums of word counts, which go to disk when they outgrow memory."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import IO

import numpy as np

from build_lists.counting.arrow_words import WordCounts, hashed, keys_of, summed
from wordfreq_lite.tokens.tokenizer import Tokenizer

# Summing this many rows takes about 300 MiB.
MOST_ROWS = 2_000_000
# Each part is summed by itself, so memory holds up to half a billion distinct words.
_PARTS = 256


class Scratch:
    """Batches of counts in a nameless file, which the system removes even after a kill."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._file: IO[bytes] | None = None
        self._places: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)

    def append(self, run: int, batch: WordCounts) -> None:
        if self._file is None:
            os.makedirs(self._folder, exist_ok=True)
            self._file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        words, counts = batch.pack()
        self._places[run].append((self._file.seek(0, os.SEEK_END), len(words), len(counts)))
        self._file.write(words + counts)

    def runs(self) -> list[int]:
        return sorted(self._places)

    def read(self, run: int) -> Iterator[WordCounts]:
        for start, words, counts in self._places[run]:
            assert self._file
            self._file.seek(start)
            yield WordCounts.unpack(self._file.read(words), self._file.read(counts))

    def close(self) -> None:
        if self._file:
            self._file.close()


class Totals:
    """One language's counts in one source."""

    def __init__(self, tokenizer: Tokenizer, folder: str, most_rows: int) -> None:
        self.tokens = 0
        self._tokenizer = tokenizer
        self._most_rows = most_rows
        self._batches: list[WordCounts] = []
        self._rows = 0
        self._scratch = Scratch(folder)

    def add(self, batch: WordCounts) -> None:
        self.tokens += batch.tokens
        self._batches.append(batch)
        self._rows += len(batch.counts)
        if self._rows > self._most_rows:
            self._batches = [summed(self._batches)]
            self._rows = len(self._batches[0].counts)
            if self._rows > self._most_rows // 2:
                self._spill()

    def parts(self) -> Iterator[WordCounts]:
        """The sums, in parts that each hold all the written forms of their keys."""
        if not self._scratch.runs():
            self._batches = [summed(self._batches)]
            yield self._batches[0]
            return
        self._spill()
        for run in self._scratch.runs():
            held: list[WordCounts] = []
            rows = 0
            for batch in self._scratch.read(run):
                held.append(batch)
                rows += len(batch.counts)
                if rows > self._most_rows:
                    held, rows = [summed(held)], 0
            yield summed(held)

    def exceeds(self, words: int) -> bool:
        """Are there more distinct words than this?"""
        return any(seen > words for seen in accumulate(len(p.counts) for p in self.parts()))

    def set_aside(self) -> None:
        """Free the memory of a finished source, unless it takes little."""
        if self._rows > self._most_rows // 10:
            self._spill()

    def close(self) -> None:
        self._scratch.close()

    def _spill(self) -> None:
        batch = self._batches[0] if len(self._batches) == 1 else summed(self._batches)
        self._batches, self._rows = [], 0
        # By the top bits, so that a part's hashes lie close together when they are looked up.
        parts = hashed(keys_of(batch.words, self._tokenizer)) * _PARTS >> 32
        order = np.argsort(parts, kind="stable")
        for part, rows in enumerate(np.split(order, np.bincount(parts, minlength=1).cumsum())):
            if len(rows):
                self._scratch.append(part, batch.take(rows))
