"""The word pairs of a pocketsphinx language model: a bit-packed trie of order 3."""

import struct
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_HEADER = struct.Struct("<19sB3I4x")
_SIGNATURE = b"Trie Language Model"
# Probabilities and back-offs are indexes into three tables. The first is for the pairs.
_INDEX_BITS = 16
_TABLES = 3
_WORD = np.dtype([("probability", "<f4"), ("back_off", "<f4"), ("first_pair", "<u4")])
_LOG_OF_BASE = log(1.0001)


class Pairs(NamedTuple):
    """For each pair, two indexes into `words`, and the second word's chance after the first."""

    words: list[str]
    first: NDArray[np.int64]
    second: NDArray[np.int64]
    probability: NDArray[np.float64]


def read_pairs(data: bytes) -> Pairs:
    """Read a model's bytes, raising ValueError if they are of another kind or cut off."""
    if len(data) < _HEADER.size or not data.startswith(_SIGNATURE + b"\3"):
        raise ValueError("it is not a binary pocketsphinx language model of order 3")
    _, _, word_count, pair_count, triple_count = _HEADER.unpack_from(data)
    word_bits = word_count.bit_length()
    pair_bits = word_bits + 2 * _INDEX_BITS + triple_count.bit_length()
    words_at = _HEADER.size + _TABLES * 4 * 2**_INDEX_BITS
    pairs_at = words_at + (word_count + 1) * _WORD.itemsize
    triples_at = pairs_at + _packed_size(pair_count, pair_bits)
    names_at = triples_at + _packed_size(triple_count, word_bits + _INDEX_BITS) + 4
    words = data[names_at:].decode().split("\0")[:-1]
    if len(words) != word_count or not words:
        raise ValueError("the language model is cut off or damaged")

    # A word's pairs are those that end in it.
    starts = np.frombuffer(data, _WORD, word_count + 1, words_at)["first_pair"].astype(np.int64)
    if starts[0] or starts[-1] > pair_count or (np.diff(starts) < 0).any():
        raise ValueError("the language model is damaged")
    second = np.repeat(np.arange(word_count), np.diff(starts))
    offsets = pairs_at * 8 + np.arange(len(second)) * pair_bits
    first = _bits(data, offsets, word_bits)
    if first.max(initial=0) >= word_count:
        raise ValueError("the language model is damaged")
    logs = np.frombuffer(data, "<f4", 2**_INDEX_BITS, _HEADER.size).tolist()
    # numpy's exp differs in its last digit between processors.
    table = np.array([exp(min(0.0, value) * _LOG_OF_BASE) for value in logs])
    indexes = _bits(data, offsets + word_bits + _INDEX_BITS, _INDEX_BITS)
    return Pairs(words, first, second, table[indexes])


def _packed_size(entries: int, bits: int) -> int:
    """An array has one entry more than its count, and eight bytes to spare."""
    return ((entries + 1) * bits + 7) // 8 + 8


def _bits(data: bytes, offsets: NDArray[np.int64], width: int) -> NDArray[np.int64]:
    from_each_byte = np.ndarray(len(data) - 7, "<i8", data, strides=(1,))
    values: NDArray[np.int64] = (from_each_byte[offsets >> 3] >> (offsets & 7)) & (2**width - 1)
    return values
