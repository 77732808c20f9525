"""Tables of words and their counts, as text, a workbook or JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress
from math import fsum

import numpy as np

from build_lists.corpus import Corpus
from build_lists.readers import columns
from build_lists.readers.limits import too_many_broken
from wordfreq_lite.files.decoding import encoding_of, text_blocks, text_lines
from wordfreq_lite.files.documents.log import BROKEN
from wordfreq_lite.files.opening import ZIP, InputError, Member
from wordfreq_lite.tables.delimited import DelimitedTable
from wordfreq_lite.tables.header import COMMENT, TOP_ROWS, Table, has_number
from wordfreq_lite.tables.numerals import Number, decimal_marks, parse_number
from wordfreq_lite.tables.workbook import Workbook

_STATED_SIZE = re.compile(r"corpus[- ]size: *(\d{1,18})\b", re.IGNORECASE)
# Google Books lists `run_VERB` beside `run`, which already includes it.
_TAGGED = re.compile(r"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.|START|END|ROOT)_?$")
_THOUSANDS = re.compile(r"(.*?\D)[ \xa0]([1-9]\d{0,2}(?: \d{3})+)")
# What rates add up to: shares, per cent, per million, per billion.
_UNITS = (1, 100, 1e6, 1e9)


@dataclass
class Counts:
    words: list[str] = field(default_factory=list)
    values: list[Number] = field(default_factory=list)
    #: The size of the corpus, if the table states it. The rows are then occurrences.
    total: Number | None = None
    skipped: Counter[str] = field(default_factory=Counter)
    first_broken: str = ""
    #: Whether `wordfreq-build count` wrote it, so that its rows are our own tokens.
    is_own: bool = False

    @classmethod
    def of(cls, rows: Iterable[tuple[str, Number]]) -> Counts:
        listed = list(rows)
        return cls([word for word, _ in listed], [value for _, value in listed])

    @property
    def rows(self) -> Iterator[tuple[str, Number]]:
        return zip(self.words, self.values, strict=True)


def read_counts(file: Member, corpus: Corpus, language: str) -> Counts:
    """Read a table with the options of `corpus`, and work out those that are not given.

    Raises `InputError`, naming the option that settles it, if it can be read in several ways.
    """
    counts, name, mark = Counts(), file.name, "."
    given = [label for label in (corpus.word_column, corpus.count_column) if isinstance(label, str)]
    labels = (*given, *columns.WORD_LABELS, *columns.COUNT_LABELS)
    encoding = "" if file.head.startswith(ZIP) else corpus.encoding or encoding_of(file, [language])
    if not encoding:
        sheets: list[Table] = [sheet for sheet in Workbook(file).sheets(labels) if sheet.names]
        sheets = [sheet for sheet in sheets if any(map(has_number, sheet.top))] or sheets
        if len(sheets) != 1:
            raise InputError(name, f"{len(sheets)} sheets could hold the counts; keep only one")
        words, cells, heading = columns.two_columns(sheets[0], corpus)
    elif re.match(r'\ufeff?\s*\{\s*"', file.head[:200].decode(encoding, "ignore")):
        try:
            pairs = json.loads("".join(text_blocks(file, encoding)), object_pairs_hook=list)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(name, f"this JSON is not {{word: count}} ({error})") from None
        words, cells, heading = [pair[0] for pair in pairs], [str(pair[1]) for pair in pairs], ""
    else:
        lines = text_lines(file, encoding)
        table = DelimitedTable(lines, name, labels, corpus.separator, one_line=True)
        if stated := _STATED_SIZE.search("".join(table.top_lines)):
            counts.total = int(stated[1])
        words, cells, heading = columns.two_columns(table, corpus)
        if table.separator == " " and max(map(len, cells), default=0) == 3:
            _join_thousands(name, words, cells)
        mark = _decimal_mark(set(cells))
    words, values = _sound_rows(name, words, cells, mark, counts)
    if corpus.ranks:
        # Zipf's law, with Mandelbrot's shift for the first ranks.
        values = [1 / (abs(rank) + 2.7) for rank in values]
    elif "zipf" in heading.lower() and max(values) <= 9:
        values = [10**zipf if zipf else 0 for zipf in values]
    else:
        if (at := columns.total_row(name, words, values)) is not None:
            counts.skipped["the sum of the other rows"] += 1
            del words[at], values[at]
        if corpus.count_column is None and (held := columns.other_numbers(heading, words, values)):
            options = "--ranks if they are ranks, or " * held.startswith("ranks") + "--count-column"
            raise InputError(name, f"its numbers may be {held}; give {options} if they are counts")
        if min(values) < 0:
            raise InputError(name, f"the count of {words[values.index(min(values))]!r} is below 0")
    # Leeds gives rates per million, and Unilex per billion, beside the size of the corpus.
    if counts.total and (
        (listed := fsum(values)) > counts.total * 1.02 or any(value % 1 for value in values)
    ):
        scale = counts.total / next((unit for unit in _UNITS if listed <= unit * 1.02), listed)
        values = [value * scale for value in values]
    counts.words, counts.values = words, values
    return counts


def _decimal_mark(cells: set[str]) -> str:
    """Go by the whole column. Counts are whole, so 1.234 beside 56 is a thousand and more."""
    for mark, _ in decimal_marks(cells).most_common(1):
        return mark
    is_comma = any("," in cell for cell in cells)
    # With nothing but the likes of 3.072, these are as likely logarithms.
    are_decimals = len(cells) > 2 and all(re.fullmatch(r" *\d[.,]\d{3} *", cell) for cell in cells)
    return "," if is_comma == are_decimals else "."


def _join_thousands(name: str, words: list[str], cells: list[str]) -> None:
    """Read `the 12 345` as one number, where that puts the table in order."""
    doubt = ""
    for at, word in enumerate(words):
        if word[-1:].isdigit() and (found := _THOUSANDS.fullmatch(f"{word} {cells[at]}")):
            doubt, (words[at], cells[at]) = found[0], found.groups()
    values = [value for value in map(parse_number, cells) if value] if doubt else []
    if sorted(values) not in (values, values[::-1]):
        raise InputError(name, f"{doubt!r} may end in one number or two; put tabs between columns")


def _sound_rows(
    name: str, words: list[str], cells: list[str], mark: str, counts: Counts
) -> tuple[list[str], list[Number]]:
    """Give the rows that have a word and a number, and note what became of the others."""
    numbers = ((cell, parse_number(cell, mark)) for cell in set(cells))
    value_of = {cell: n for cell, n in numbers if n is not None and -1e18 < n < 1e18}
    kept = list(map(value_of.__contains__, cells))
    last = next((at for at in reversed(range(len(kept))) if kept[at]), 0)
    is_plain = np.array(kept, bool) & np.fromiter(map(str.isalpha, words), bool, len(words))
    if "Ã" in "".join(words):
        is_plain &= ["Ã" not in word for word in words]
    for at in np.flatnonzero(~is_plain).tolist():
        word = words[at] = _undo_double_encoding(words[at].strip())
        cell = cells[at]
        if not kept[at] and (text := f"{word} {cell}".strip()) and not COMMENT.match(text):
            # The commonest words are at one end or the other.
            matters = word.isalpha() and not TOP_ROWS < at < last - TOP_ROWS
            if re.search(r"\d", cell) or (matters and (at < last or cell == columns.OVERLONG)):
                raise InputError(
                    name, f"cannot read the count of {word[:60]!r}: {cell[:60] or 'none'}"
                )
            counts.skipped[BROKEN] += 1
            counts.first_broken = counts.first_broken or text[:60]
        elif kept[at] and word == "[TOTAL]":
            counts.total, kept[at] = value_of[cell], False
        elif kept[at] and (not word or ("_" in word and _TAGGED.search(word))):
            counts.skipped["tagged with a part of speech" if word else "no word"] += 1
            kept[at] = False
    values = list(map(value_of.__getitem__, compress(cells, kept)))
    if not values or too_many_broken(counts.skipped[BROKEN], len(cells)):
        cause = f"{counts.skipped[BROKEN]:,} rows lack a word or a count: {counts.first_broken!r}"
        raise InputError(name, cause if counts.first_broken else "it has no words with counts")
    return list(compress(words, kept)), values


def _undo_double_encoding(word: str) -> str:
    """Part of the German SUBTLEX has `FÃ¼nf` for `Fünf`."""
    for encoding in ("cp1252", "latin-1") if "Ã" in word else ():
        with suppress(UnicodeError):
            return word.encode(encoding).decode("utf-8")
    return word
