"""The file that `wordfreq-build count` writes, and other people's count tables as sources.

    # wordfreq-build counts: version 2 for en<TAB>0
    the<TAB>4
    London<TAB>2
    known<TAB>1
    well<TAB>1
    well-known<TAB>1
    # wordfreq-build counts: end<TAB>0

UTF-8, one row for each key in its usual spelling, commonest first, and ties by code point.
A row with a hyphen is an extra: its parts have been counted too. The first row says so to
`make`, and the last that nothing is cut off. Both count 0, so that other programs see a plain
table. Version 1 had only the first of the two, and had it last.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import batched, chain, compress, islice
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from build_lists.corpus import Corpus
from build_lists.counting.arrow_words import (
    WordCounts,
    joined,
    one_string,
    strings,
    to_arrow,
    to_numpy,
)
from build_lists.counting.languages import running_words
from build_lists.counting.spilling import Scratch, Totals
from build_lists.counting.summary import Summary
from build_lists.merging.tally import Tally
from build_lists.readers.count_tables import Counts, read_counts
from build_lists.readers.limits import CorpusError
from build_lists.readers.sources import CorpusReader, format_of, is_parquet, wrong_format
from wordfreq_lite.files.decoding import encoding_of, text_lines
from wordfreq_lite.files.opening import ZIP, Member, buffered, seekable
from wordfreq_lite.tables.delimited import DelimitedTable
from wordfreq_lite.tables.numerals import Number, is_number

VERSION = 2

_MARK = re.compile(rb"# wordfreq-build counts: (?:version (\d{1,9}) for (\w+)|end)\W{1,9}0")
_ROWS_AT_ONCE = 2048
_MIXED = "give files from `wordfreq-build count` and other tables as separate sources"


def write_count_file(
    file: IO[bytes], parts: Iterator[WordCounts], language: str, scratch: Scratch
) -> None:
    file.write(f"# wordfreq-build counts: version {VERSION} for {language}\t0\n".encode())
    first = list(islice(parts, 2))
    if len(first) == 1:
        file.write(_lines(_sorted(first[0])))
    else:
        rows = _merged(chain(first, parts), scratch)
        file.writelines(f"{word}\t{-count}\n".encode() for count, word in rows)
    file.write(b"# wordfreq-build counts: end\t0\n")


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


def read_tables(files: CorpusReader, language: str, own: Totals, summary: Summary) -> Tally | None:
    """Add our own count files to `own`, or give the tally of other people's tables."""
    tables = []
    before = own.tokens
    for member in files.members():
        if is_parquet(member) or not member.head.startswith(ZIP):
            found = "parquet" if is_parquet(member) else format_of(member, files.encoding(member))
            # The Leeds lists begin as web pages.
            if found not in ("lines", "xml", "json", "json lines"):
                raise wrong_format(member.name, found, "counts")
        for table in counts_in(member, files.corpus, language):
            if table.is_own:
                own.add(_as_batch(table.words, table.values), round(table.total or 0))
            else:
                tables.append(table)
            summary.kept += len(table.words)
            summary.skipped += table.skipped
            if table.first_broken and not summary.first_fault:
                summary.first_fault = f"{member.name}: {table.first_broken!r}"
    if tables and own.tokens > before:
        raise CorpusError(files.corpus.location, _MIXED)
    return tally_of_counts(tables, language) if tables else None


def tally_of_counts(
    tables: Sequence[Counts],
    language: str,
    total: float | None = None,
    lowest_count: float | None = None,
    recut: bool = False,
) -> Tally:
    """Count the tables of one source, for `make` and `recipe` alike."""
    rows = chain.from_iterable(table.rows for table in tables)
    if any(table.is_own for table in tables):
        if not all(table.is_own for table in tables):
            raise ValueError(_MIXED)
        total = total or sum(table.total or 0 for table in tables)
        return Tally.of_written(rows, language, total, lowest_count)
    if not lowest_count and all(table.total for table in tables):
        total = total or sum(table.total or 0 for table in tables)
        lowest_count = min((n for table in tables for n in table.values if n), default=1)
    return Tally.of_table(rows, language, total, lowest_count=lowest_count, recut=recut)


def counts_in(member: Member, corpus: Corpus, language: str) -> Iterator[Counts]:
    """Yield someone else's table whole, or a count file of ours in parts, as it may be huge."""
    with seekable(member) as stream:
        version = _own_version(stream, member.name, language)
        file = Member(member.name, buffered(stream, member.name))
        if not version:
            yield read_counts(file, corpus, language)
            return
        lines = text_lines(file, corpus.encoding or encoding_of(file, [language]))
        rows = DelimitedTable(lines, file.name, (), corpus.separator, one_line=True).rows(0)
        highest = tokens = 0.0
        for batch in batched(rows, _ROWS_AT_ONCE * 16, strict=False):
            pairs = [(row[0], _own_count(row, file.name)) for row in batch if len(row) > 1]
            part = Counts.of(pair for pair in pairs if pair[1])
            highest = max([highest, *part.values])
            words = _as_batch(part.words, part.values)
            # Since version 2, Chinese has extras too.
            size = running_words(words, language) if version > 1 else words.tokens
            tokens += size
            yield replace(part, total=size, is_own=True)
        if highest > tokens:
            raise CorpusError(file.name, "the rows for the parts of hyphenated words are missing")


def _own_count(row: Sequence[str], name: str) -> Number:
    """A spreadsheet may have added a header, or marks between thousands."""
    digits = row[1] if row[1].isdecimal() else re.sub(r"[.,' \xa0](?=\d{3})", "", row[1].strip())
    if digits.isdecimal() and len(digits) < 19 and not any(row[2:]):
        return int(digits)
    if any(map(is_number, row[1:])):
        raise CorpusError(name, f"cannot read the count of {row[0][:60]!r}")
    return 0


def _own_version(file: IO[bytes], name: str, language: str) -> int:
    """Give the version of a count file of ours, and 0 for any other table."""
    marks: Counter[tuple[bytes, bytes]] = Counter()
    rest = b""
    # Sorting or joining files moves the marks, and a spreadsheet may save them as UTF-16.
    while block := file.read(1 << 20):
        data = rest + block.replace(b"\0", b"")
        marks.update(_MARK.findall(data))
        rest = _MARK.split(data[-100:])[-1]
    file.seek(0)
    ends = marks.pop((b"", b""), 0)
    for version, code in sorted(marks):
        if int(version) > VERSION:
            raise CorpusError(name, "these counts are from a newer wordfreq-lite")
        if code.decode() != language:
            raise CorpusError(name, f"these counts are for {code.decode()}, not {language}")
    if ends != marks[b"2", language.encode()]:
        cause = "this count file is cut off: it lacks its first or last `# wordfreq-build` row"
        raise CorpusError(name, cause)
    return max((int(version) for version, _ in marks), default=0)


def _as_batch(words: list[str], values: list[Number]) -> WordCounts:
    counts = np.fromiter(map(round, values), np.int64, len(values))
    return WordCounts(strings(list(compress(words, (counts > 0).tolist()))), counts[counts > 0])


def add_tally(tally: Tally, totals: Totals) -> None:
    as_key = dict(tally.counts) if tally.forms else tally.counts
    for (key, _), count in tally.forms.items():
        as_key[key] -= count
    forms = [form for _, form in tally.forms]
    totals.add(_as_batch([*as_key, *forms], [*as_key.values(), *tally.forms.values()]))
