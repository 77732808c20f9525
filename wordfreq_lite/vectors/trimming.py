"""Cutting vectors down to the most frequent words, and merging each word's variants."""

import os
from collections.abc import Iterable

import numpy as np

from .formats import open_blocks
from .formats.blocks import Block, split_blocks
from .space import Vectors
from .streams import StrPath
from .terms import list_finder, primary_language, spelling, split_label, variant_key


def trim(
    source: Vectors | StrPath,
    n: int | None = None,
    *,
    lang: str | None = None,
    wordlist: str = "best",
    format: str | None = None,
    encoding: str = "utf-8",
) -> Vectors:
    """The `n` commonest listed words of `source`, vectors or a file, or all of them, in order.

    Variants of case and punctuation become one word: the mean of their vectors, each weighted by
    one over its row number. A file is read once, and memory depends only on `n`. `lang` and
    `wordlist` choose the list; `format` and `encoding` are as in `Vectors.load`. Raises ValueError
    for a damaged file or one with no listed word, and LookupError for a language with no list.
    """
    if n is not None and n < 1:
        raise ValueError(f"n must be at least 1, not {n}")
    if isinstance(source, Vectors):
        blocks = split_blocks(source.words, source.matrix)
        return _trim(blocks, n, lang or source.lang, wordlist)
    with open_blocks(os.fspath(source), format, encoding) as contents:
        return _trim(contents.blocks, n, lang or contents.lang or "en", wordlist)


def _trim(blocks: Iterable[Block], n: int | None, tag: str, wordlist: str) -> Vectors:
    find, lang = list_finder(tag, wordlist), primary_language(tag)
    variants = Variants(n)
    for block in blocks:
        groups = []
        for row, term in enumerate(block.words):
            term_lang, word = split_label(term, lang)
            if term_lang == lang:
                listed, frequency = find(key := variant_key(word, lang))
                if frequency:
                    groups.append((row, listed, spelling(key, word, lang), frequency))
        variants.add(block, groups)
    if not variants.names:
        raise ValueError(f"none of the words is in the list for {tag!r}")
    return Vectors(*variants.means(), lang=lang)


class Variants:
    """Running means of vectors by key, for the `n` commonest keys."""

    def __init__(self, n: int | None = None) -> None:
        self._n = n
        self._rows_seen = 0
        self._slots: dict[str, int] = {}
        self._weights: list[float] = []
        self._means = np.empty((0, 0), np.float32)
        self._frequencies: list[float] = []
        self._lowest = -1.0
        self.names: list[str] = []

    def add(self, block: Block, groups: Iterable[tuple[int, str, str, float]]) -> None:
        """Take some of a block's rows, each with its key, and the key's spelling and frequency."""
        start = len(self.names)
        if start + len(block.words) > len(self._means):
            shape = ((start + len(block.words)) * 9 // 8, block.matrix.shape[1])
            self._means.resize(shape, refcheck=False)
        for row, key, name, frequency in groups:
            weight = 1 / (self._rows_seen + row + 1)
            slot = self._slots.get(key)
            if slot is not None:
                self._weights[slot] += weight
                share = weight / self._weights[slot]
                self._means[slot] += share * (block.matrix[row] - self._means[slot])
            elif frequency > self._lowest:
                self._means[len(self.names)] = block.matrix[row]
                self._slots[key] = len(self.names)
                self._weights.append(weight)
                self._frequencies.append(frequency)
                self.names.append(name)
        self._rows_seen += len(block.words)
        if self._n is not None and len(self.names) > self._n * 3 // 2:
            self._keep_best()
            # Ties go to the earlier word, so a word that was let go can never come back.
            self._lowest = self._frequencies[-1]

    def _keep_best(self) -> None:
        keys = sorted(self._slots, key=lambda key: -self._frequencies[self._slots[key]])[: self._n]
        slots = [self._slots[key] for key in keys]
        self._means = self._means[slots]
        self._weights = [self._weights[slot] for slot in slots]
        self._frequencies = [self._frequencies[slot] for slot in slots]
        self.names = [self.names[slot] for slot in slots]
        self._slots = {key: slot for slot, key in enumerate(keys)}

    def means(self) -> Block:
        """The words, commonest first, and their vectors."""
        self._keep_best()
        return Block(self.names, self._means)
