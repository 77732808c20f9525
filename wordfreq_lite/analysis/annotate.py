"""Adding each word's Zipf value, rank and status to a table."""

from __future__ import annotations

import csv
import os
import re
from contextlib import ExitStack
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO, TextIO

from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.files.decoding import encoding_of, text_lines
from wordfreq_lite.files.opening import open_one
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lookups import describe
from wordfreq_lite.tables.cells import (
    REMEMBERED_WORDS,
    Added,
    added_texts,
    as_text,
    text_writer,
    write_json_array,
)
from wordfreq_lite.tables.delimited import DelimitedTable
from wordfreq_lite.tables.header import Row, extent
from wordfreq_lite.tables.workbook import LARGEST_WORKBOOK, WorkbookTable, write_new_workbook

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

    File = str | os.PathLike[str] | BinaryIO
    Table = DelimitedTable | WorkbookTable

_LAST_HEADER_ROW = 10_000
_ZIP = b"PK\x03\x04"
# The container of .xls files, and of xlsx files with a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORKBOOKS = (".xlsx", ".xlsm")
# What a failed formula shows, in any language: #WERT!, #¿NOMBRE?, #N/A, #Н/Д. A hashtag is a word.
_ERROR = re.compile(
    r"#(?:[^\sa-z]+[!?]|\w/\w|NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI)|(?:Err|Fehler):5\d\d"
)


def annotate_table(
    table: File,
    out: File,
    lang: str,
    *,
    column: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    decimal_mark: str | None = None,
    as_json: bool = False,
    wordlist: Choice = "best",
) -> None:
    """Copy a CSV, TSV or xlsx file, or a list of words, with `zipf`, `rank` and `status` added.

    `table` and `out` are paths or binary files. A path gets the table's own format and encoding,
    unless its name asks for another format. A binary file gets UTF-8 text.
    """
    opened = open_list(lang, wordlist)
    if decimal_mark not in (None, ".", ","):
        raise ValueError(f"the decimal mark must be '.' or ',', not {decimal_mark!r}")
    if header_row is not None and not 1 <= header_row <= _LAST_HEADER_ROW:
        raise ValueError(f"the header row must be from 1 to {_LAST_HEADER_ROW}, not {header_row}")
    added = lru_cache(REMEMBERED_WORDS)(lambda word: _added(opened, word))
    name, suffix = _path(table) or "the input", os.path.splitext(_path(out))[1].lower()
    as_json = as_json or suffix == ".json"
    # The table is closed before `out` takes its place, as Windows needs if they are one file.
    with ExitStack() as files:
        target, source = out, table
        if isinstance(target, str | os.PathLike):
            target = files.enter_context(atomic_write(target))
        file = files.enter_context(open_one(source))
        start = file.head
        read: Table
        if start.startswith(_COMPOUND_FILE):
            raise ValueError(f"{name} is an old .xls file or has a password; save it as plain xlsx")
        if start.startswith(_ZIP):
            data = file.stream.read(LARGEST_WORKBOOK)
            read = WorkbookTable(data, name, column, header_row, sheet)
        elif sheet is not None:
            raise ValueError(f"{name} is not a workbook, so it has no sheet {sheet!r}")
        else:
            encoding = encoding or encoding_of(file, [lang])
            read = DelimitedTable(text_lines(file, encoding), name, column, header_row)
        _check_target(name, _path(out), suffix, isinstance(read, WorkbookTable), as_json)
        mark = decimal_mark or read.decimal_mark or "."
        if as_json:
            with text_writer(target) as text:
                _write_json(read, added, text)
        elif isinstance(read, WorkbookTable) and suffix in _WORKBOOKS:
            read.write(target, added)
        elif suffix in _WORKBOOKS:
            names, rows = _with_added(read, added)
            body = ((*cells, *values) for cells, values in rows)
            own_mark = read.decimal_mark or mark
            write_new_workbook(target, chain([names], body), read.header.column, own_mark)
        elif isinstance(read, DelimitedTable) and read.suits(suffix):
            with text_writer(target, encoding if encoding and _path(out) else "utf-8") as text:
                read.write(text, added, mark)
        else:
            # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
            with text_writer(target, "utf-8-sig" if suffix == ".csv" else "utf-8") as text:
                _write_text(read, added, text, "," if suffix == ".csv" else "\t", mark)


def _path(file: File) -> str:
    return os.fspath(file) if isinstance(file, str | os.PathLike) else ""


def _check_target(name: str, out: str, suffix: str, is_workbook: bool, as_json: bool) -> None:
    own_suffix = os.path.splitext(name)[1].lower()
    if suffix in (".xls", ".xlsb", ".ods") or (suffix in _WORKBOOKS and as_json):
        raise ValueError(f"cannot write {out}; end its name in .xlsx, .csv, .tsv or .json")
    # Excel refuses a workbook whose name does not say whether it has macros.
    if suffix in _WORKBOOKS and (suffix == ".xlsm") != (own_suffix == ".xlsm"):
        raise ValueError(f"cannot write {out}; an .xlsm file and its copy need the same ending")
    converts = as_json or is_workbook != (suffix in _WORKBOOKS)
    if converts and os.path.exists(out) and os.path.exists(name) and os.path.samefile(name, out):
        raise ValueError(f"{out} would be replaced by another format; write to another file")


def _added(wordlist: WordList, word: str) -> Added:
    if not word.strip() or _ERROR.fullmatch(word.strip()):
        return None, None, None
    info = describe(wordlist, word)
    return None if info.status == "unknown" else info.zipf, info.rank, info.status


def _with_added(
    table: Table, added: Callable[[str], Added]
) -> tuple[list[str], Iterator[tuple[Row, Added]]]:
    """Give the names and rows of the table alone, all equally wide, for another format."""
    rows: Iterable[Row] = table.rows()
    width = len(table.header.names)
    if isinstance(table, WorkbookTable):
        rows = list(rows)
        width = max([width, *map(extent, rows)])

    def padded(row: Row) -> list[str]:
        return [*row[:width], *[""] * (width - len(row))]

    names = padded(table.header.names) + table.header.added_names()
    return names, ((row, added(row[table.header.column])) for row in map(padded, rows))


def _write_text(
    table: Table, added: Callable[[str], Added], out: TextIO, separator: str, mark: str
) -> None:
    names, rows = _with_added(table, added)
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerow(map(as_text, names))
    for cells, values in rows:
        writer.writerow((*map(as_text, cells), *added_texts(values, mark)))


def _write_json(table: Table, added: Callable[[str], Added], out: TextIO) -> None:
    names, rows = _with_added(table, added)
    keys: dict[str, None] = {}
    for number, name in enumerate(map(str.strip, names), 1):
        while not name or name in keys:
            name = f"{name or 'column'}_{number}"
        keys[name] = None
    filled = ((*cells, *values) for cells, values in rows if extent(cells))
    write_json_array(out, (dict(zip(keys, row, strict=True)) for row in filled))
