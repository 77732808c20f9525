"""One source's words, counted under the keys that lookups use."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Self

from build_lists.counting.plain_words import are_keys, are_words
from wordfreq_lite.tokens import is_compound, tokenizer_for

Rows = Iterable[tuple[str, float]]

# Longer than any dictionary word, and within what a list can hold.
LONGEST_WORD = 80
# A table that is cut at some count lacks about this times (rows x that count) of its tokens.
# Subtitle tables that are published both whole and cut give 1.2 (English) to 1.7 (Hungarian).
_TOKENS_BELOW_THE_CUT = 1.5
_ROWS_AT_ONCE = 4096
# Rows that are addresses, tags, entities, handles or undecodable bytes.
_MARKUP = re.compile(r"^[<\[{&@#/\\]|://|^www\.|[=\ufffd]")


@dataclass
class Tally:
    #: Occurrences by key. A hyphenated key is an extra entry: its parts are counted too.
    counts: dict[str, float]
    #: All running tokens, listed or not.
    total: float
    #: A word that is missing occurred less often than this.
    lowest_count: float = 1
    #: Occurrences of each written form that is not its own key, by (key, form).
    forms: dict[tuple[str, str], float] = field(default_factory=dict)

    @classmethod
    def of_written(
        cls, rows: Rows, lang: str, total: float | None = None, lowest_count: float | None = None
    ) -> Self:
        """Count rows that `Tokenizer.written_words` has cut already."""
        key_of = tokenizer_for(lang).key
        counts: dict[str, float] = defaultdict(int)
        forms: dict[tuple[str, str], float] = defaultdict(int)
        tokens: float = 0
        for form, count in rows:
            key = key_of(form)
            if not is_compound(key):
                tokens += count
            if key and len(key) <= LONGEST_WORD:
                counts[key] += count
                if form != key:
                    forms[key, form] += count
        return cls(dict(counts), total or tokens, lowest_count or 1, dict(forms))

    @classmethod
    def of_table(
        cls,
        rows: Rows,
        lang: str,
        total: float | None = None,
        *,
        lowest_count: float | None = None,
        recut: bool = False,
    ) -> Self:
        """Count a table that another tokenizer cut, by passing each row through ours.

        A table whose values are not occurrences needs `lowest_count`, the occurrences that its
        lowest value stands for. One of fractions is otherwise taken to reach down to 2.
        Spaceless scripts keep the table's cuts unless `recut` is set.
        """
        tokenizer = tokenizer_for(lang, external_wordlist=True)
        written: dict[str, float] = {}
        values: Counter[float] = Counter()
        were_cut: dict[str, float] = {}
        so_far = written.get
        for texts, numbers in _columns(rows):
            values.update(numbers)
            for text, value, is_word in zip(
                texts, numbers, are_words(texts, tokenizer), strict=True
            ):
                if value <= 0:
                    del values[value]
                elif is_word:
                    written[text] = so_far(text, 0) + value
                elif text.isalpha() or not _MARKUP.search(text):
                    words, compounds = tokenizer.written_words(text, segment=recut)
                    for word in words + compounds:
                        written[word] = so_far(word, 0) + value
                    if recut and len(words) > 1:
                        were_cut[text] = value
        # A string that the segmenter mostly cuts has no true count in the times that it did not.
        for text, value in were_cut.items():
            if written.get(text, value) < value:
                del written[text]
        if not written:
            return cls({}, 0)
        row_count = values.total()
        # A few stray rows do not make a table of counts a table of fractions.
        whole = Counter({value: times for value, times in values.items() if value % 1 == 0})
        holds_counts = whole.total() >= 0.99 * row_count
        lowest = min(whole if holds_counts else values)
        lowest_count = lowest_count or (lowest if holds_counts else 2)
        scale = lowest_count / lowest
        if scale != 1:
            written = dict(zip(written, [n * scale for n in written.values()], strict=True))
        # Most words are their own keys already, and stay where they are.
        others = [(form, written.pop(form)) for form in _other_than_keys(list(written), lang)]
        tally = cls.of_written(others, lang, None, lowest_count)
        tally.total += sum(written.values())
        for key, count in tally.counts.items():
            written[key] = written.get(key, 0) + count
        tally.counts = written
        if total:
            tally.total = max(total, tally.total)
        elif row_count >= 1000:
            # A shorter table is more likely the whole of a small count than the head of a corpus.
            tally.total += _TOKENS_BELOW_THE_CUT * row_count * max(lowest_count - 1, 0)
        return tally


def _columns(rows: Rows) -> Iterator[tuple[list[str], list[float]]]:
    cells: Iterator[Any] = chain.from_iterable(rows)
    while batch := list(islice(cells, 2 * _ROWS_AT_ONCE)):
        yield batch[::2], batch[1::2]


def _other_than_keys(forms: list[str], lang: str) -> Iterator[str]:
    """Give at least those forms that are not a single word and their own key."""
    tokenizer = tokenizer_for(lang)
    if tokenizer.rules.segmenter:
        yield from forms
        return
    for start in range(0, len(forms), _ROWS_AT_ONCE):
        batch = forms[start : start + _ROWS_AT_ONCE]
        for form, is_key in zip(batch, are_keys(batch, tokenizer), strict=True):
            is_key = is_key or (form.isalpha() and tokenizer.fold(form) == form)
            if not is_key or len(form) > LONGEST_WORD:
                yield form
