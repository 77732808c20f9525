"""Counting a shard's text in a language."""

import numpy as np

from build_lists.counting.arrow_words import WordCounts, concatenated, count_words, each_string
from wordfreq_lite.tokens import is_compound, tokenizer_for


def count_language(text: bytes, language: str) -> WordCounts:
    """Count the words that `tokenize` finds, and the longer ones that a list should hold too.

    Chinese is cut by the shipped list, so that would never find a new word. jieba's own
    dictionary and guesses do. Such a word is an extra, as a compound is: its parts are counted.
    """
    tokenizer = tokenizer_for(language)
    counts = count_words(text, tokenizer)
    if tokenizer.rules.segmenter != "jieba":
        return counts
    longer = count_words(text, tokenizer_for(language, external_wordlist=True))
    return concatenated([counts, _cut_by_us(longer, language)])


def running_words(counts: WordCounts, language: str) -> int:
    """How many words were in the text that `count_language` gave these counts for."""
    if tokenizer_for(language).rules.segmenter != "jieba":
        return counts.tokens
    return counts.tokens - _cut_by_us(counts, language).tokens


def _cut_by_us(counts: WordCounts, language: str) -> WordCounts:
    written_words = tokenizer_for(language).written_words
    is_cut = [
        len(word) > 1 and not is_compound(word) and len(written_words(word)[0]) > 1
        for word in each_string(counts.words)
    ]
    return counts.take(np.flatnonzero(is_cut))
