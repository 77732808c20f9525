"""Tables as text: cells between tabs, semicolons, bars, commas or spaces."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import batched, chain, islice

from wordfreq_lite.files.decoding import LONGEST_LINE
from wordfreq_lite.files.opening import InputError
from wordfreq_lite.tables.header import (
    MOST_TITLE_ROWS,
    TOP_ROWS,
    Row,
    Table,
    has_number,
    is_comment,
    plain,
)

# A comma comes last, as it may be a decimal mark.
_SEPARATORS = "\t;|,"
_LINES_AT_ONCE = 64
_SPACED_NUMBER = re.compile(r"(?<![^ ])\d[\d,.]*+(?!\S)")


class DelimitedTable(Table):
    """A table in `lines`, each of which has its line end.

    A quoted cell may hold line breaks, unless `one_line` says that each row is a line. A table
    with no other separator is cut at runs of spaces.
    """

    def __init__(
        self,
        lines: Iterator[str],
        name: str,
        labels: Collection[str] = (),
        separator: str | None = None,
        header_row: int | None = None,
        *,
        one_line: bool = False,
    ) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        self.name, self._one_line = name, one_line
        self.top_lines = list(islice(lines, TOP_ROWS + (header_row or 0)))
        self.lines = chain(self.top_lines, lines)
        self.separator = separator or self._find_separator(set(map(plain, labels)))
        super().__init__(name, self._sample(self.separator), labels, header_row)

    def rows(self, first: int) -> Iterator[Row]:
        return (cells for _, _, cells in islice(self.records(), first, None))

    def even_runs(self, first: int, width: int) -> Iterator[tuple[list[str], Iterable[Row]]]:
        """Give a few lines at a time. Those that are even and unquoted are cut in one call."""
        mark, lines = self.separator, islice(self.lines, first, None)
        for batch in batched(lines, _LINES_AT_ONCE, strict=False):
            text = "".join(batch).replace("\r\n", "\n")
            cells = text.replace("\n", f"{mark}\n{mark}").split(mark)[:-1]
            is_even = cells[width :: width + 1] == ["\n"] * len(batch) and '"' not in text
            if is_even and (mark != " " or ("" not in cells and "\t" not in text)):
                del cells[width :: width + 1]
                yield cells, ()
            else:
                yield [], (row[2] for row in self._records(iter(batch), mark, width))

    def records(self) -> Iterator[tuple[int, str, list[str]]]:
        """Give each row's line number, its text as written, and its cells."""
        return self._records(self.lines, self.separator, len(self.names))

    def _records(
        self, lines: Iterator[str], separator: str, width: int
    ) -> Iterator[tuple[int, str, list[str]]]:
        number = 1
        put_back: list[str] = []
        source = iter(lambda: put_back.pop() if put_back else next(lines, ""), "")
        while line := put_back.pop() if put_back else next(lines, ""):
            cells = split(line, separator)
            if '"' not in line:
                yield number, line, cells
                number += 1
                continue
            taken = [line]
            more = () if self._one_line else (taken.append(x) or x for x in source)  # type: ignore[func-returns-value]
            quoted = _parse(chain([line], more), separator, strict=True)
            # A list of tokens may hold `"` as a word, and TSV is often written with no quoting.
            may_be_bare = len(cells) == width and (separator == "\t" or '"' in cells)
            if may_be_bare and (len(quoted) != width or _are_rows(taken, separator, width)):
                put_back += taken[:0:-1]
                del taken[1:]
            elif quoted:
                cells = quoted
            elif not self._one_line:
                # Text after a closing quote is forgiven, within one line.
                cells = _parse(iter([line]), separator, strict=False)
                if len(taken) > 1 or line.count('"') % 2:
                    raise InputError(self.name, f"line {number} has an unclosed quote")
            yield number, "".join(taken), cells
            number += len(taken)

    def _sample(self, separator: str) -> list[Row]:
        """Give the rows before any faulty one, which `records` reports."""
        rows: list[Row] = []
        width = 1 + max((x.count(separator) for x in self.top_lines if '"' not in x), default=-1)
        with suppress(InputError):
            rows.extend(row[2] for row in self._records(iter(self.top_lines), separator, width))
        return rows

    def _find_separator(self, labels: set[str]) -> str:
        """Take the one that parts most rows. Among several, a header with a label decides."""
        merits = {}
        for mark in _SEPARATORS:
            rows = [row for row in self._sample(mark) if row and not is_comment(row)]
            # The comma in `the 1,234` parts nothing.
            texts = [mark.join(row) for row in rows]
            parted = [
                len(row) > 1 and mark in (_SPACED_NUMBER.sub("", text) if " " in text else text)
                for row, text in zip(rows, texts, strict=True)
            ]
            if True not in parted[:MOST_TITLE_ROWS]:
                continue
            parted = parted[parted.index(True) :]
            headers = [row for row in rows[:MOST_TITLE_ROWS] if labels & set(map(plain, row))]
            named = max((len(row) - 1 for row in headers), default=0)
            if 2 * sum(parted) > len(parted) and (named or sum(parted) > 1 or len(rows) == 1):
                merits[mark] = named, 3 * sum(parted) >= 2 * len(rows)
            elif named and len(parted) < 5:
                merits[mark] = 0, False
        return max(merits, key=merits.__getitem__, default=" ")


def split(line: str, separator: str) -> list[str]:
    """Cut a line that has no quoting."""
    line = line.rstrip("\r\n")
    if separator == " ":
        cells = line.replace("\t", " ").split(" ")
        return [cell for cell in cells if cell] if "" in cells else cells
    return line.split(separator) if line else []


def _parse(lines: Iterator[str], separator: str, *, strict: bool) -> list[str]:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))
    except csv.Error:
        return []


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Tell whether what seems one cell with line breaks is whole rows of words and numbers."""
    rows = [row for line in lines if (row := split(line, separator))]
    is_closed_alike = separator == "\t" or rows[0].index('"') == [*rows[-1], '"'].index('"')
    return (
        len(rows) > 1
        and is_closed_alike
        and all(len(row) == width and has_number(row) for row in rows)
    )
