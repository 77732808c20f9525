"""Counting the pairs of neighbouring words in a user's corpora."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import chain, pairwise

import numpy as np

from build_lists.corpus import Corpus
from build_lists.counting.arrow_words import WordCounts, strings, summed
from build_lists.counting.run import Job, Session
from build_lists.counting.spilling import Totals
from build_lists.merging import Merged
from build_lists.phrases.table import MOST_PHRASES, PhraseTable, pack_tables
from wordfreq_lite.caches import Memo
from wordfreq_lite.lists.phrases import SENTENCE_MARKS, has_digit, phrase_words
from wordfreq_lite.tokens import tokenizer_for

# An ASCII mark before a letter or digit is inside a word, as in `example.org` or `3.5`.
_ASCII_MARKS = "".join(filter(str.isascii, SENTENCE_MARKS))
_OTHER_MARKS = "".join(mark for mark in SENTENCE_MARKS if not mark.isascii())
_BREAK = re.compile(rf"[{_ASCII_MARKS}](?![0-9A-Za-z])|[{_OTHER_MARKS}\n\r\v\f\x85\u2028\u2029]")
_GAP = "\0"
# Pairs are held as Python objects for this many characters at a time.
_BATCH = 1 << 20
_LONGEST_WORD = 100


def count_pairs(text: bytes, language: str) -> WordCounts:
    """Count each two words that follow each other in one sentence and line of UTF-8 text."""
    tokenizer = tokenizer_for(language)

    def words_in(piece: str) -> list[str]:
        if piece == _GAP:
            return [_GAP]
        words = phrase_words(tokenizer, piece)
        return [_GAP if has_digit(w) or len(w) > _LONGEST_WORD else w for w in words]

    remembered = Memo(words_in).__getitem__
    whole, batches, start = text.decode().replace(_GAP, " "), [], 0
    while start < len(whole):
        last = _BREAK.search(whole, start + _BATCH)
        end = last.end() if last else len(whole)
        if tokenizer.rules.segmenter:
            sentences = _BREAK.split(whole[start:end])
            words = chain.from_iterable([*words_in(sentence), _GAP] for sentence in sentences)
        else:
            chunks = _BREAK.sub(f" {_GAP} ", whole[start:end]).split()
            words = chain.from_iterable(map(remembered, chunks))
        counts = {f"{a} {b}": n for (a, b), n in Counter(pairwise(words)).items() if a != _GAP != b}
        batches.append(WordCounts(strings(list(counts)), np.fromiter(counts.values(), np.int64)))
        start = end
    return summed(batches)


class PairCounts:
    """The pairs of each source and language of a build, which go to disk as they grow."""

    def __init__(self, session: Session) -> None:
        if all(corpus.kind == "counts" for corpus in session.corpora):
            raise ValueError("phrases are counted in text, and the sources are all count tables")
        self._session = session
        self._totals: dict[int, dict[str, Totals]] = {}
        #: For `session.each_source`.
        self.job = Job(count_pairs, self._add)

    def _add(self, corpus: Corpus, language: str, pairs: WordCounts) -> None:
        # A source is summarized when it is finished.
        source = len(self._session.summaries)
        if source not in self._totals:
            for earlier in self._totals.get(source - 1, {}).values():
                earlier.set_aside()
            self._totals[source] = self._session.new_totals(of_keys=True)
        self._totals[source][language].add(pairs)

    def pack(self, merged: Merged, weight_of: Callable[[Corpus], float]) -> bytes:
        """Give the phrase file that goes with a language's merged list."""
        language, session = merged.language, self._session
        tables = [
            _table(summary.name, totals[language], tokens, weight_of(session.corpora[at]))
            for at, totals in self._totals.items()
            if (tokens := (summary := session.summaries[at]).tokens[language])
        ]
        if not any(table.frequencies for table in tables):
            raise ValueError(f"no source has two words in a row in {language}, so no phrases")
        return pack_tables(language, merged.frequencies, tables, merged.licence)


def _table(name: str, pairs: Totals, tokens: int, weight: float) -> PhraseTable:
    """Give the commonest of one source's `pairs`, as shares of its `tokens` running words."""
    held: list[WordCounts] = []
    lowest_count = 1
    for part in pairs.parts():
        held.append(part.take(np.flatnonzero(part.counts >= lowest_count)))
        if sum(len(batch.counts) for batch in held) > 2 * MOST_PHRASES[2]:
            kept, lowest_count = _commonest(held, lowest_count)
            held = [kept]
    kept, lowest_count = _commonest(held, lowest_count)
    frequencies = {pair: count / tokens for pair, count in kept.rows()}
    return PhraseTable(name, frequencies, {2: lowest_count / tokens}, weight)


def _commonest(batches: list[WordCounts], lowest_count: int) -> tuple[WordCounts, int]:
    """All pairs of one count stay or go together, so that their order cannot matter."""
    pairs, first_out = summed(batches), -MOST_PHRASES[2] - 1
    if len(pairs.counts) > MOST_PHRASES[2]:
        lowest_count = int(np.partition(pairs.counts, first_out)[first_out]) + 1
    return pairs.take(np.flatnonzero(pairs.counts >= lowest_count)), lowest_count
