"""Chinese, cut by jieba, or by its faster port rjieba where that is installed."""

import warnings
from collections.abc import Callable
from importlib import import_module
from itertools import accumulate, pairwise
from typing import Any

from wordfreq_lite.tokens.keys import simplified_chinese_table
from wordfreq_lite.tokens.segmenters import Segmenter, in_windows

Cut = Callable[[str], list[str]]


def chinese_segmenter(dictionary: dict[str, int] | None) -> Segmenter:
    """Cut by a dictionary of Simplified words and their counts or, for None, by jieba's own."""
    if dictionary is None:
        cut_simplified = _jieba_with_its_own_dictionary()
    else:
        try:
            cut_simplified = rjieba_with(dictionary)
        except ImportError:
            cut_simplified = jieba_with(dictionary)
    simplified_table = simplified_chinese_table()

    def cut(run: str) -> list[str]:
        simplified = run.translate(simplified_table)
        words = in_windows(cut_simplified, simplified)
        if simplified == run:
            return words
        # The table is one character for one, so the cuts fall in the same places.
        return [run[a:b] for a, b in pairwise(accumulate(map(len, words), initial=0))]

    return str, cut


def rjieba_with(counts: dict[str, int]) -> Cut:
    segmenter = import_module("rjieba").Jieba.empty()
    for word, count in counts.items():
        segmenter.add_word(word, count, None)
    cut = segmenter.cut
    return lambda run: cut(run, False)


def jieba_with(counts: dict[str, int]) -> Cut:
    segmenter = _empty_jieba()
    # jieba's table also holds each start of a word, with a count of 0.
    starts = {word[:end]: 0 for word in counts for end in range(1, len(word))}
    segmenter.FREQ, segmenter.total = starts | counts, sum(counts.values())

    def cut(run: str) -> list[str]:
        # What `cut(run, HMM=False)` does, less its checks for text that is not Chinese.
        route: dict[int, tuple[float, int]] = {}
        segmenter.calc(run, segmenter.get_DAG(run), route)
        words, start = [], 0
        while start < len(run):
            words.append(run[start : (start := route[start][1] + 1)])
        return words

    return cut


def _jieba_with_its_own_dictionary() -> Cut:
    segmenter = _empty_jieba()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    cut: Cut = segmenter.lcut
    return cut


def _empty_jieba() -> Any:
    with warnings.catch_warnings():
        # jieba's own source has invalid escapes, and imports the deprecated pkg_resources.
        warnings.simplefilter("ignore")
        import jieba

    segmenter = jieba.Tokenizer()
    # Its `initialize` would log, and write a cache in the temporary folder.
    segmenter.initialized = True
    return segmenter
