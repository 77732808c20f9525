"""Cutting lines into records, whether or not their writer quoted its cells."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import tee

from wordfreq_lite.tables.header import Header, Row, extent


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def sample_rows(lines: list[str], separator: str, *, strict: bool = False) -> list[Row]:
    """Give the rows before any faulty record, which `read_records` reports."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))
    return rows


def read_records(
    lines: Iterable[str], name: str, separator: str, header: Header
) -> Iterator[tuple[str, list[str]]]:
    """Give each record as it was written, and its cells."""
    taken: list[str] = []

    def take() -> Iterator[str]:
        rest = iter(lines)
        while line := next(rest, ""):
            taken.append(line)
            if '"' in line and len(taken) == 1 and _may_be_unquoted(line, separator, header):
                rest, ahead = tee(rest)
                # The second line of a cell with a line break does not look like a whole row.
                if next(filter(str.strip, ahead), line).count(separator) == line.count(separator):
                    line = separator.join(map(quoted, line.rstrip("\r\n").split(separator)))
                del ahead
            yield line
        # The reader comes here within a record only if a quote is still open.
        taken.append("")

    reader = csv.reader(take(), delimiter=separator, skipinitialspace=True)
    width = len(header.names)
    try:
        for index, cells in enumerate(reader):
            if len(taken) > 1:
                list(csv.reader(taken, reader.dialect, strict=True))
            if len(cells) > width and index > header.row and extent(cells) > width:
                raise ValueError(
                    f"{name}: line {reader.line_num} has {extent(cells)} cells, but the header "
                    f"has {width}; name each column, even one of row names (in R: col.names=NA), "
                    f"and quote cells that hold {separator!r}"
                )
            yield "".join(taken), cells
            taken.clear()
    except csv.Error as error:
        line = reader.line_num - sum(map(bool, taken)) + 1
        raise ValueError(
            f"{name}: line {line} has an unclosed quote or a huge cell ({error})"
        ) from None


def _may_be_unquoted(line: str, separator: str, header: Header) -> bool:
    """Tell whether a line is a whole row only if its quotation marks are plain text."""
    cells = line.rstrip("\r\n").split(separator)
    # TSV is often written without quoting. Elsewhere, only the mark as a word suggests that.
    if len(cells) != len(header.names) or (separator != "\t" and cells[header.column] != '"'):
        return False
    return list(map(len, sample_rows([line], separator, strict=True))) != [len(cells)]
