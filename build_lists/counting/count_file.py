"""The file that `wordfreq-build count` writes, and other people's count tables as sources.

    the<TAB>4
    London<TAB>2
    known<TAB>1
    well<TAB>1
    well-known<TAB>1
    # wordfreq-build counts: version 1 for en<TAB>0

UTF-8, one row for each key in its usual spelling, commonest first, and ties by code point.
A row with a hyphen is an extra: its parts have been counted too. The last row says so to
`make`. It comes last and counts 0, so that other programs see a plain table.
"""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import chain, islice
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from build_lists.counting.arrow_words import (
    WordCounts,
    joined,
    one_string,
    strings,
    to_arrow,
    to_numpy,
)
from build_lists.counting.spilling import Scratch, Totals
from build_lists.counting.summary import Summary
from build_lists.merging.tally import Tally
from build_lists.readers.count_tables import CountTable, read_counts
from build_lists.readers.files import Member, seekable
from build_lists.readers.limits import CorpusError
from build_lists.readers.numerals import Number
from build_lists.readers.sources import CorpusFiles, format_of, is_parquet, wrong_format

VERSION = 1

_MARK = re.compile(rb"# wordfreq-build counts: version (\d{1,9}) for (\w+)\W+0")
_ROWS_AT_ONCE = 2048
# What rates add up to: shares, per cent, per million, per billion.
_UNITS = (1, 100, 1e6, 1e9)


def write_count_file(
    file: IO[bytes], parts: Iterator[WordCounts], language: str, scratch: Scratch
) -> None:
    first = list(islice(parts, 2))
    if len(first) == 1:
        file.write(_lines(_sorted(first[0])))
    else:
        rows = _merged(chain(first, parts), scratch)
        file.writelines(f"{word}\t{-count}\n".encode() for count, word in rows)
    file.write(f"# wordfreq-build counts: version {VERSION} for {language}\t0\n".encode())


def _sorted(part: WordCounts) -> WordCounts:
    table = pa.RecordBatch.from_arrays([to_arrow(-part.counts), part.words], ["count", "word"])
    order = pc.sort_indices(table, [("count", "ascending"), ("word", "ascending")])
    return part.take(to_numpy(order))


def _lines(part: WordCounts) -> bytes:
    counts = to_arrow(part.counts).cast(pa.large_string())
    return joined(pc.binary_join_element_wise(part.words, counts, one_string(b"\t")[0])) + b"\n"


def _merged(parts: Iterable[WordCounts], scratch: Scratch) -> Iterator[tuple[int, str]]:
    """Sort more rows than memory holds."""
    for run, part in enumerate(map(_sorted, parts)):
        for start in range(0, len(part.counts), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            scratch.append(run, WordCounts(part.words[rows], part.counts[rows]))
    return merge(
        *(
            ((-count, word) for batch in scratch.read(run) for word, count in batch.rows())
            for run in scratch.runs()
        )
    )


def read_tables(files: CorpusFiles, language: str, own: Totals, summary: Summary) -> Tally | None:
    """Add our own count files to `own`, or give the tally of other people's tables."""
    rows: list[tuple[str, Number]] = []
    sizes = []
    before = own.tokens
    for member in files.members():
        encoding = files.encoding(member)
        found = "parquet" if is_parquet(member) else format_of(member, encoding)
        # The Leeds lists begin as web pages.
        if found not in ("lines", "xml"):
            raise wrong_format(member.name, found, "counts")
        with seekable(member) as file:
            is_own = _is_own(file, member, language)
            corpus = files.corpus
            table = read_counts(
                file,
                member.name,
                word_column=0 if is_own else corpus.word_column,
                count_column=1 if is_own else corpus.count_column,
                separator=corpus.separator,
                encoding=encoding,
            )
            if is_own:
                _add_own(table, own)
            else:
                rows += _as_occurrences(table)
                sizes.append(table.total or 0)
        summary.kept += table.rows
        summary.skipped += table.skipped
        if table.first_broken and not summary.first_fault:
            summary.first_fault = f"{member.name}: {table.first_broken!r}"
    if not sizes:
        return None
    if own.tokens > before:
        cause = "give files from `wordfreq-build count` and other tables as separate sources"
        raise CorpusError(files.corpus.location, cause)
    if not all(sizes):
        return Tally.of_table(rows, language)
    lowest = min((count for _, count in rows if count), default=1)
    return Tally.of_table(rows, language, sum(sizes), lowest_count=lowest)


def _is_own(file: IO[bytes], member: Member, language: str) -> bool:
    marks: set[tuple[bytes, bytes]] = set()
    data = b""
    # Sorting or joining files moves the mark, and a spreadsheet may save them as UTF-16.
    while block := file.read(1 << 20):
        data = data[-100:] + block.replace(b"\0", b"")
        marks.update(_MARK.findall(data))
    file.seek(0)
    for version, code in sorted(marks):
        if int(version) > VERSION:
            raise CorpusError(member.name, "these counts are from a newer wordfreq-lite")
        if code.decode() != language:
            raise CorpusError(member.name, f"these counts are for {code.decode()}, not {language}")
    return bool(marks)


def _add_own(table: CountTable, totals: Totals) -> None:
    table.mends = False
    highest: Number = 0
    for batch in table.batches():
        _add_rows(batch, totals)
        table.rows -= sum(not count for _, count in batch)
        highest = max(highest, max((count for _, count in batch), default=0))
    if highest > totals.tokens:
        raise CorpusError(table.name, "the rows for the parts of hyphenated words are missing")


def _add_rows(rows: Iterable[tuple[str, Number]], totals: Totals) -> None:
    counted = [(word, round(count)) for word, count in rows if count > 0.5]
    if counted:
        words, counts = zip(*counted, strict=True)
        totals.add(WordCounts(strings(words), np.array(counts, np.int64)))


def add_tally(tally: Tally, totals: Totals) -> None:
    as_key = dict(tally.counts)
    for (key, _), count in tally.forms.items():
        as_key[key] -= count
    forms = ((form, count) for (_, form), count in tally.forms.items())
    _add_rows(chain(as_key.items(), forms), totals)


def _as_occurrences(table: CountTable) -> list[tuple[str, Number]]:
    """Leeds gives rates per million, and Unilex per billion, beside the size of the corpus."""
    rows = list(table)
    listed = sum(value for _, value in rows)
    if not table.total or (listed <= table.total * 1.02 and not any(n % 1 for _, n in rows)):
        return rows
    scale = table.total / next((unit for unit in _UNITS if listed <= unit * 1.02), listed)
    return [(word, value * scale) for word, value in rows]
