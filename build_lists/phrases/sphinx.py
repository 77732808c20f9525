"""The word pairs and triples of a pocketsphinx language model: a bit-packed trie of order 3."""

import struct
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_HEADER = struct.Struct("<19sB3I4x")
_SIGNATURE = b"Trie Language Model"
# Probabilities and back-offs are indexes into three tables: two for pairs, one for triples.
_INDEX_BITS = 16
_TABLE_BYTES = 4 * 2**_INDEX_BITS
_WORD = np.dtype([("probability", "<f4"), ("back_off", "<f4"), ("first_pair", "<u4")])
_LOG_OF_BASE = log(1.0001)


class Level(NamedTuple):
    """The pairs or the triples, each as a word and what follows it."""

    #: An index into the model's words.
    first: NDArray[np.int64]
    #: For a pair an index into the words, and for a triple into the pairs.
    rest: NDArray[np.int64]
    #: The chance of the last word after those before it.
    probability: NDArray[np.float64]


class Model(NamedTuple):
    words: list[str]
    pairs: Level
    triples: Level


def read_model(data: bytes) -> Model:
    """Read a model's bytes, raising ValueError if they are of another kind or cut off."""
    if len(data) < _HEADER.size or not data.startswith(_SIGNATURE + b"\3"):
        raise ValueError("it is not a binary pocketsphinx language model of order 3")
    _, _, word_count, pair_count, triple_count = _HEADER.unpack_from(data)
    word_bits = word_count.bit_length()
    pointer_bits = triple_count.bit_length()
    pair_bits, triple_bits = word_bits + 2 * _INDEX_BITS + pointer_bits, word_bits + _INDEX_BITS
    words_at = _HEADER.size + 3 * _TABLE_BYTES
    pairs_at = words_at + (word_count + 1) * _WORD.itemsize
    triples_at = pairs_at + _packed_size(pair_count, pair_bits)
    names_at = triples_at + _packed_size(triple_count, triple_bits) + 4
    words = data[names_at:].decode().split("\0")[:-1]
    if len(words) != word_count or not words:
        raise ValueError("the language model is cut off or damaged")

    def level(starts: NDArray[np.int64], most: int, at: int, bits: int, table: int) -> Level:
        """`starts` point from each shorter phrase to the entries that end in it."""
        if starts[0] or starts[-1] > most or (np.diff(starts) < 0).any():
            raise ValueError("the language model is damaged")
        offsets = at * 8 + np.arange(starts[-1]) * bits
        first = _bits(data, offsets, word_bits)
        if first.max(initial=0) >= word_count:
            raise ValueError("the language model is damaged")
        logs = np.frombuffer(data, "<f4", 2**_INDEX_BITS, _HEADER.size + table * _TABLE_BYTES)
        # numpy's exp differs in its last digit between processors.
        chances = np.array([exp(min(0.0, value) * _LOG_OF_BASE) for value in logs.tolist()])
        # A pair has its back-off before its probability.
        indexes = _bits(data, offsets + word_bits + (0 if table else _INDEX_BITS), _INDEX_BITS)
        return Level(
            first, np.repeat(np.arange(len(starts) - 1), np.diff(starts)), chances[indexes]
        )

    starts = np.frombuffer(data, _WORD, word_count + 1, words_at)["first_pair"].astype(np.int64)
    pairs = level(starts, pair_count, pairs_at, pair_bits, 0)
    pointers = pairs_at * 8 + np.arange(1, len(pairs.first) + 2) * pair_bits - pointer_bits
    starts = _bits(data, pointers, pointer_bits)
    return Model(words, pairs, level(starts, triple_count, triples_at, triple_bits, 2))


def _packed_size(entries: int, bits: int) -> int:
    """An array has one entry more than its count, and eight bytes to spare."""
    return ((entries + 1) * bits + 7) // 8 + 8


def _bits(data: bytes, offsets: NDArray[np.int64], width: int) -> NDArray[np.int64]:
    from_each_byte = np.ndarray(len(data) - 7, "<i8", data, strides=(1,))
    values: NDArray[np.int64] = (from_each_byte[offsets >> 3] >> (offsets & 7)) & (2**width - 1)
    return values
