"""Tables of words and their counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO

from build_lists.readers.columns import Column
from build_lists.readers.decoding import encoding_of, line_blocks
from build_lists.readers.files import HEAD_BYTES, buffered
from build_lists.readers.layout import Layout, find_layout
from build_lists.readers.limits import BROKEN, CorpusError, too_many_broken
from build_lists.readers.margins import without_margins
from build_lists.readers.numerals import Number

TOTAL_ROW = "[TOTAL]"

_SAMPLE_LINES = 2000
_STATED_SIZE = re.compile(r"corpus[- ]size:\s*(\d{1,18})\b", re.IGNORECASE)
# Google Books lists `run_VERB` beside `run`, which already includes it.
_TAGGED = re.compile(r"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.|START|END|ROOT)_?$")


class CountTable:
    """An iterable of a table's (word, number) rows, to be read once.

    `total` is the corpus size, if the table states one. A `[TOTAL]` row can come anywhere,
    so read `total` and `skipped` after the rows.
    """

    def __init__(self, name: str, layout: Layout, blocks: Iterator[list[str]], notes: list[str]):
        self.name = name
        self.layout = layout
        #: The lines above the first row.
        self.notes = notes
        stated = _STATED_SIZE.search("\n".join(notes))
        self.total: Number | None = int(stated[1]) if stated else None
        self.rows = 0
        #: Whether to mend double encoding, and to drop rows that repeat others.
        self.mends = True
        self.skipped: Counter[str] = Counter()
        self._blocks = blocks
        self.first_broken = ""

    def __iter__(self) -> Iterator[tuple[str, Number]]:
        return chain.from_iterable(self.batches())

    def batches(self) -> Iterator[list[tuple[str, Number]]]:
        batches = self._parsed()
        for rows in without_margins(batches, self.skipped) if self.mends else batches:
            self.rows += len(rows)
            yield rows
        broken = self.skipped[BROKEN]
        if too_many_broken(broken, self.rows + broken):
            cause = f"{broken:,} rows lack a word or a count, such as {self.first_broken!r}"
            raise CorpusError(self.name, cause)

    def _parsed(self) -> Iterator[list[tuple[str, Number]]]:
        word_at, count_at, by_year = self.layout.word, self.layout.count, self.layout.by_year
        # Digits alone are a count as they stand, up to this many.
        digits = 0 if self.layout.zipf else 18
        for lines in self._blocks:
            rows: list[tuple[str, Number]] = []
            for cells in self.layout.split(lines):
                try:
                    word, cell = cells[word_at], cells[count_at]
                except IndexError:
                    word = cell = ""
                if cell.isdecimal() and word.isalpha() and "Ã" not in word and len(cell) <= digits:
                    rows.append((word, int(cell)))
                elif row := self._unusual_row(word, cells[1:] if by_year else [cell], cells):
                    rows.append(row)
            yield rows

    def _unusual_row(
        self, word: str, counts: list[str], cells: list[str]
    ) -> tuple[str, Number] | None:
        try:
            if self.layout.by_year:
                number: Number = sum(abs(int(cell.split(",")[1][:18])) for cell in counts)
            elif counts[0].isdecimal() and len(counts[0]) < 19 and not self.layout.zipf:
                number = int(counts[0])
            else:
                number = self.layout.parse(counts[0])
        except (ValueError, IndexError):
            line = self.layout.separator.join(cells)
            is_header = [word] == self.layout.header[self.layout.word :][:1]
            if "".join(cells).strip() and not line.startswith("#") and not is_header:
                self.skipped[BROKEN] += 1
                self.first_broken = self.first_broken or line[:60]
            return None
        word = word.strip()
        if word == TOTAL_ROW:
            self.total = number
        elif not word:
            self.skipped["no word"] += 1
        elif not self.mends:
            return word, number
        elif "_" in word and _TAGGED.search(word):
            self.skipped["tagged with a part of speech"] += 1
        else:
            return _undo_double_encoding(word) if "Ã" in word else word, number
        return None


def read_counts(
    stream: IO[bytes],
    name: str,
    *,
    word_column: Column | None = None,
    count_column: Column | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    languages: Sequence[str] = (),
) -> CountTable:
    """Read a decompressed table. A column is a header's name, or an index from 0.

    What is not given is worked out from the first lines. The separator " " means any
    run of white space. `languages` narrows the choice of encodings.
    """
    source = buffered(stream, name)
    encoding = encoding or encoding_of(source.peek(HEAD_BYTES), name, languages)
    blocks = line_blocks(source, name, encoding)
    first = next(blocks, [])
    layout = find_layout(first[:_SAMPLE_LINES], name, word_column, count_column, separator)
    return CountTable(name, layout, chain([first[layout.start :]], blocks), first[: layout.start])


def _undo_double_encoding(word: str) -> str:
    """Part of the German SUBTLEX has `FÃ¼nf` for `Fünf`."""
    for encoding in ("cp1252", "latin-1"):
        try:
            return word.encode(encoding).decode("utf-8")
        except UnicodeError:
            continue
    return word
