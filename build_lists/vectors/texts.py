"""The corpus as numbers. It is read once, and kept until its vocabulary is known."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from build_lists.counting.arrow_words import (
    Integers,
    WordCounts,
    each_string,
    joined,
    split_lines,
    strings,
    summed,
    to_numpy,
)
from build_lists.counting.spilling import Totals
from build_lists.vectors.array_file import ArrayFile, Stored
from wordfreq_lite.tokens import tokenizer_for

Numbers = NDArray[np.int32]

_WORDS_AT_ONCE = 100_000


class Numbered(NamedTuple):
    """A shard's text."""

    #: Its distinct words, one a line.
    words: bytes
    #: Each word of the text in turn, as a line number of `words`.
    text: Numbers
    #: How many words each line of the text has.
    line_lengths: Numbers


def numbered(text: bytes, language: str) -> Numbered:
    """Tokenize one shard. This runs in the workers."""
    tokenize = tokenizer_for(language, external_wordlist=True).tokenize
    words: list[str] = []
    parts, lengths = [], []
    for line in text.splitlines():
        found = tokenize(line.decode())
        lengths.append(len(found))
        words += found
        if len(words) > _WORDS_AT_ONCE:
            parts.append(strings(words))
            words = []
    encoded = pa.concat_arrays([*parts, strings(words)]).dictionary_encode()
    numbers = to_numpy(encoded.indices).astype(np.int32)
    return Numbered(joined(encoded.dictionary), numbers, np.array(lengths, np.int32))


class Texts:
    """Every shard's text, and the count of each word."""

    def __init__(self, file: ArrayFile, totals: Totals) -> None:
        self._file, self._totals = file, totals
        self._shards: list[tuple[Stored, Stored, Stored]] = []

    def __len__(self) -> int:
        return len(self._shards)

    def add(self, shard: Numbered, by_line: bool) -> None:
        """Keep a shard, as a passage for each line or as one passage."""
        if len(shard.text):
            self._totals.add(WordCounts(split_lines(shard.words), np.bincount(shard.text)))
            put, words = self._file.put, np.frombuffer(shard.words, np.uint8)
            lengths = shard.line_lengths if by_line else np.array([len(shard.text)])
            self._shards.append((put(words), put(shard.text), put(lengths)))

    def vocabulary(self, min_count: int, max_words: int) -> WordCounts:
        """The commonest words. Those with equal counts are in alphabetical order."""
        best = summed([])
        for part in self._totals.parts():
            best = summed([best, part.take(np.flatnonzero(part.counts >= min_count))])
            order = to_numpy(pc.sort_indices(best.words))
            best = best.take(order[np.argsort(-best.counts[order], kind="stable")[:max_words]])
        return best

    def in_rows(self, vocabulary: WordCounts) -> Iterator[tuple[Integers, Integers]]:
        """Each shard's words as rows of `vocabulary`, without the others, and their passages."""
        rows = {word: row for row, word in enumerate(each_string(vocabulary.words))}
        for stored in self._shards:
            words, text, lengths = map(self._file.get, stored)
            own = np.array([rows.get(word, -1) for word in words.tobytes().decode().split("\n")])
            text, passages = own[text], np.repeat(np.arange(len(lengths)), lengths)
            yield text[text >= 0], passages[text >= 0]
