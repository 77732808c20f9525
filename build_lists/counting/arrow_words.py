"""Counting words in Arrow arrays, so that Python sees each distinct chunk of text only once."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, count, pairwise
from operator import not_
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from build_lists.counting.plain_words import are_words
from wordfreq_lite.tokens import COMPOUND_MARKS, Tokenizer

Integers = NDArray[np.int64]

_WORDS_AT_ONCE = 1 << 16
_BYTES_HASHED = 96
# 2^64 over the golden ratio, which spreads any change into the top bits.
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
# Marks that the word pattern treats as it does a space. Taking them out first makes counting
# an English dictionary 2.7 times as fast. A property test holds this to the tokenizer.
_NEVER_IN_A_WORD = b"!$%()<=>?[\\]^{|}~"
# These join only Hebrew letters, or begin a keycap emoji.
_NEVER_IN_AN_ASCII_WORD = _NEVER_IN_A_WORD + b'"*'
_NEVER_AT_AN_EDGE = '",.:;'
_SPACES = bytes.maketrans(_NEVER_IN_A_WORD, b" " * len(_NEVER_IN_A_WORD))
_ASCII_SPACES = bytes.maketrans(_NEVER_IN_AN_ASCII_WORD, b" " * len(_NEVER_IN_AN_ASCII_WORD))


class WordCounts(NamedTuple):
    """Words as they are written. A compound is an extra: its parts are counted too."""

    words: pa.LargeStringArray
    counts: Integers

    @property
    def tokens(self) -> int:
        return int(self.counts[~are_compounds(self.words)].sum())

    def take(self, rows: NDArray[Any]) -> WordCounts:
        return WordCounts(self.words.take(to_arrow(rows)), self.counts[rows])

    def slice(self, start: int, end: int) -> WordCounts:
        return WordCounts(self.words[start:end], self.counts[start:end])

    def rows(self) -> Iterator[tuple[str, int]]:
        return zip(each_string(self.words), self.counts.tolist(), strict=True)

    def pack(self) -> tuple[bytes, bytes]:
        return joined(self.words), self.counts.astype("<i8").tobytes()

    @classmethod
    def unpack(cls, words: bytes, counts: bytes) -> WordCounts:
        return cls(split_lines(words), np.frombuffer(counts, "<i8"))


def count_words(text: bytes, tokenizer: Tokenizer) -> WordCounts:
    """Count the words that `tokenizer.written_words` finds in UTF-8 text, and its compounds."""
    if tokenizer.reads_whole_lines:
        return _cut_chunks(*_distinct(pc.split_pattern(one_string(text), "\n")), tokenizer)
    spaces = _ASCII_SPACES if text.isascii() else _SPACES
    chunks, counts = _distinct(pc.ascii_split_whitespace(one_string(text.translate(spaces))))
    is_word = _flags(_are_plain(chunks, tokenizer))
    words = WordCounts(chunks, counts).take(np.flatnonzero(is_word))
    rest = WordCounts(chunks, counts).take(np.flatnonzero(~is_word))
    rest = summed([WordCounts(pc.ascii_trim(rest.words, _NEVER_AT_AN_EDGE), rest.counts)])
    is_word = _flags(_are_plain(rest.words, tokenizer))
    cut = _cut_chunks(*rest.take(np.flatnonzero(~is_word)), tokenizer)
    return _added(words, summed([rest.take(np.flatnonzero(is_word)), cut]))


def _are_plain(chunks: pa.LargeStringArray, tokenizer: Tokenizer) -> pa.BooleanArray:
    """Most chunks are ASCII letters: in most languages one word, which folds as Arrow does."""
    return pc.ascii_is_alnum(chunks) if tokenizer.plain_ascii else pc.is_null(chunks)


def _added(many: WordCounts, few: WordCounts) -> WordCounts:
    """What `summed` gives for two parts without repeats, but only `few` go into a hash table."""
    if not len(few.counts):
        return many
    found = pc.index_in(many.words, value_set=few.words)
    is_shared = _flags(found.is_valid())
    counts = few.counts.copy()
    counts[to_numpy(found.drop_null())] += many.counts[is_shared]
    return concatenated([many.take(np.flatnonzero(~is_shared)), WordCounts(few.words, counts)])


def _distinct(lists: pa.Array) -> tuple[pa.LargeStringArray, Integers]:
    distinct = lists.flatten().value_counts()
    return distinct.field("values"), to_numpy(distinct.field("counts"))


def _cut_chunks(chunks: pa.LargeStringArray, counts: Integers, tokenizer: Tokenizer) -> WordCounts:
    """Chunks with the same count are tokenized in one call."""
    # The tokenizer is slower on all of a text that has one compound, or one letter outside ASCII.
    batches = counts * 4 + are_compounds(chunks) * 2 + _flags(pc.string_is_ascii(chunks))
    if not len(batches):
        return summed([])
    order = np.argsort(batches, kind="stable")
    batches, texts = batches[order], list(each_string(chunks.take(to_arrow(order))))
    is_plain = are_words(texts, tokenizer)
    edges = [0, *(np.flatnonzero(np.diff(batches)) + 1).tolist(), len(batches)]
    words: list[str] = []
    ends = [0]
    for start, end in pairwise(edges):
        text = "\n".join(texts[start:end])
        if text.isascii():
            text = text.encode().translate(_ASCII_SPACES).decode()
        if is_plain[start:end].count(False) * 3 < end - start:
            words += _cut_around_words(text.split("\n"), is_plain[start:end], tokenizer)
        else:
            for part in text.splitlines() if tokenizer.reads_whole_lines else [text]:
                for found in tokenizer.written_words(part):
                    words += found
        ends.append(len(words))
    weights = np.repeat(batches[edges[:-1]] // 4, np.diff(ends))
    return summed([WordCounts(strings(words), weights)])


def _cut_around_words(chunks: list[str], is_word: list[bool], tokenizer: Tokenizer) -> list[str]:
    """Give the words and then the compounds of chunks, most of which are words already."""
    words: list[str] = []
    compounds: list[str] = []
    done = 0
    for at in compress(count(), map(not_, is_word)):
        cut, joined_up = tokenizer.written_words(chunks[at])
        words += chunks[done:at] + cut
        compounds += joined_up
        done = at + 1
    return words + chunks[done:] + compounds


def concatenated(parts: Sequence[WordCounts]) -> WordCounts:
    words = pa.concat_arrays([strings([]), *(part.words for part in parts)])
    return WordCounts(words, np.concatenate([np.zeros(0, np.int64), *(p.counts for p in parts)]))


def summed(parts: Sequence[WordCounts]) -> WordCounts:
    """One row for each word, in order of first appearance."""
    rows = concatenated(parts)
    encoded = rows.words.dictionary_encode()
    counts = np.zeros(len(encoded.dictionary), np.int64)
    np.add.at(counts, to_numpy(encoded.indices), rows.counts)
    return WordCounts(encoded.dictionary, counts)


def keys_of(words: pa.LargeStringArray, tokenizer: Tokenizer) -> pa.LargeStringArray:
    is_hard = pc.invert(_are_plain(words, tokenizer))
    hard = strings(list(map(tokenizer.key, each_string(words.filter(is_hard)))))
    if not len(hard):
        return pc.ascii_lower(words)
    return pc.replace_with_mask(pc.ascii_lower(words), is_hard, hard)


def hashed(keys: pa.LargeStringArray) -> Integers:
    """63 bits for each key, the same in every process. Keys are mixed in 8 bytes at a time."""
    if not len(keys):
        return np.zeros(0, np.int64)
    _, offsets, text = keys.buffers()
    edges = np.frombuffer(offsets, np.int64, len(keys) + 1, keys.offset * 8)
    data = bytes(text[edges[0] : edges[-1]]) + bytes(8)
    eights: NDArray[np.uint64] = np.ndarray(len(data) - 7, "<u8", data, strides=1)
    starts, sizes = edges[:-1] - edges[0], np.diff(edges)
    hashes: NDArray[np.uint64] = (eights[starts] & _FIRST_BYTES[np.minimum(sizes, 8)]) * _MIXER
    rows = np.flatnonzero(sizes > 8)
    for done in range(8, _BYTES_HASHED, 8):
        more = eights[starts[rows] + done] & _FIRST_BYTES[np.minimum(sizes[rows] - done, 8)]
        hashes[rows] = (hashes[rows] ^ (hashes[rows] >> np.uint64(29)) ^ more) * _MIXER
        rows = rows[sizes[rows] > done + 8]
    hashes = (hashes ^ (hashes >> np.uint64(29))) * _MIXER >> np.uint64(1)
    return hashes.view(np.int64)


def each_string(words: pa.LargeStringArray) -> Iterator[str]:
    batches = (words[i : i + _WORDS_AT_ONCE] for i in range(0, len(words), _WORDS_AT_ONCE))
    return chain.from_iterable(joined(batch).decode().split("\n") for batch in batches)


def has_digit(words: pa.LargeStringArray) -> NDArray[np.bool_]:
    return _matching(words, r"\pN", ~_flags(pc.utf8_is_alpha(words)))


def are_compounds(words: pa.LargeStringArray) -> NDArray[np.bool_]:
    return _matching(words, f"[{COMPOUND_MARKS}]", ~_flags(pc.ascii_is_alnum(words)))


def _matching(
    words: pa.LargeStringArray, pattern: str, suspects: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Patterns are slow, so only the `suspects` are tried."""
    rows = np.flatnonzero(suspects)
    suspects[rows] = _flags(pc.match_substring_regex(words.take(to_arrow(rows)), pattern))
    return suspects


# pyarrow's own conversions import pandas if it is installed, which costs each process 0.35 s.


def strings(words: Sequence[str]) -> pa.LargeStringArray:
    """An array of words, none of which is empty or has a line end."""
    return split_lines("\n".join(words).encode())


def joined(words: pa.LargeStringArray) -> bytes:
    whole = pa.LargeListArray.from_arrays(to_arrow(np.array([0, len(words)])), words)
    return bytes(pc.binary_join(whole, one_string(b"\n"))[0].as_buffer())


def to_arrow(numbers: NDArray[Any]) -> pa.Int64Array:
    data = pa.py_buffer(np.ascontiguousarray(numbers, np.int64))
    return pa.Array.from_buffers(pa.int64(), len(numbers), [None, data])


def to_numpy(numbers: pa.Array) -> Integers:
    if not len(numbers):
        return np.zeros(0, np.int64)
    numbers = numbers.cast(pa.int64())
    return np.frombuffer(numbers.buffers()[1], np.int64, len(numbers), numbers.offset * 8)


def _flags(flags: pa.BooleanArray) -> NDArray[np.bool_]:
    return to_numpy(flags).astype(bool)


def one_string(data: bytes) -> pa.LargeStringArray:
    offsets = pa.py_buffer(np.array([0, len(data)], np.int64))
    return pa.Array.from_buffers(pa.large_string(), 1, [None, offsets, pa.py_buffer(data)])


def split_lines(data: bytes) -> pa.LargeStringArray:
    return pc.split_pattern(one_string(data), "\n").flatten()[: None if data else 0]
