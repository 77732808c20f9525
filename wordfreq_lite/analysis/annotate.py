"""Adding each word's Zipf value, rank, status and other fields to a table."""

from __future__ import annotations

import os
import re
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, NoReturn

from wordfreq_lite.analysis.fields import cell_value, field_names, field_values
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.files.decoding import encoding_of, text_lines
from wordfreq_lite.files.opening import ZIP, InputError, open_one
from wordfreq_lite.language.decimal_marks import writes_decimal_comma
from wordfreq_lite.lists.catalog import available_languages, open_list
from wordfreq_lite.tables.appending import (
    Target,
    append_to_text,
    append_to_workbook,
    check_width,
    scored,
    sheet_rows,
)
from wordfreq_lite.tables.cells import text_writer
from wordfreq_lite.tables.delimited import DelimitedTable
from wordfreq_lite.tables.header import filled
from wordfreq_lite.tables.numerals import decimal_marks, parse_number
from wordfreq_lite.tables.word_files import (
    DEFAULT_COLUMN,
    QUOTED_NAMES,
    is_list,
    list_start,
    text_table,
)
from wordfreq_lite.tables.workbook import Sheet, Workbook
from wordfreq_lite.tables.writing import format_of, write_table

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList
    from wordfreq_lite.tables.appending import Values
    from wordfreq_lite.tables.header import Row, Table

    File = str | os.PathLike[str] | BinaryIO

_LAST_HEADER_ROW = 10_000
_SAMPLE_WORDS = 60
# Zipf 3, or once per million words.
_LAST_COMMON_BIN = 600
# The container of .xls files, and of xlsx files with a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORKBOOKS = (".xlsx", ".xlsm")
# What a failed formula shows, in any language: #WERT!, #¿NOMBRE?, #N/A, #Н/Д. A hashtag is a word.
_ERROR = re.compile(
    r"#(?:[^\sa-z]+[!?]|\w/\w|NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI)|(?:Err|Fehler):5\d\d"
)
# A workbook would show 007, 1.10 and 12.000 otherwise than they were written.
_SAFE_NUMBER = re.compile(r"-?(?:0(?:[.,][0-9]{1,15})?|[1-9][0-9]{0,8}(?:[.,][0-9]{0,5}[1-9])?)")
_ITEM_OR_DATE = re.compile(r"\s*[1-9]\d?\.\d\d?\s*")


class Annotated(NamedTuple):
    """What `annotate_table` did."""

    #: The sheets that were annotated, and the others that have the column.
    sheets: list[str]
    other_sheets: list[str]
    #: A language in which far more of the words are common, if there is one.
    likelier_language: str | None


def annotate_table(
    table: File,
    out: File,
    lang: str,
    *,
    column: str | None = None,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    decimal_mark: str | None = None,
    as_json: bool = False,
    wordlist: Choice = "best",
    add: str | Iterable[str] = (),
) -> Annotated:
    """Copy a CSV, TSV or xlsx file, or a list of words, with `zipf`, `rank` and `status` added.

    `table` and `out` are paths or binary files. A path gets the table's own format and encoding,
    unless its name or `as_json` asks for another format. A binary file gets UTF-8 text.
    `column` names the words, and `sheet` one or more sheets. `add` names more fields of
    `describe`. `header_row`, counted from 1, `encoding` and `decimal_mark` are read from the
    table unless given. `lang` and `wordlist` are those of `zipf_frequency`.
    Raises ValueError, and leaves a path `out` as it was, for a table that cannot be read.
    """
    scorer = _Scorer(open_list(lang, wordlist), add)
    if decimal_mark not in (None, ".", ","):
        raise ValueError(f"the decimal mark must be '.' or ',', not {decimal_mark!r}")
    if header_row is not None and not 1 <= header_row <= _LAST_HEADER_ROW:
        raise ValueError(f"the header row must be from 1 to {_LAST_HEADER_ROW}, not {header_row}")
    suffix = os.path.splitext(_path(out))[1].lower()
    format = "xlsx" if suffix in _WORKBOOKS else format_of(out)
    titles = [sheet] if isinstance(sheet, str) else list(sheet or ())
    others: list[Target] = []
    # The table is closed before `out` takes its place, as Windows needs if they are one file.
    with ExitStack() as files:
        sink = files.enter_context(atomic_write(out)) if isinstance(out, str | os.PathLike) else out
        file = files.enter_context(open_one(table))
        if file.head.startswith(_COMPOUND_FILE):
            raise InputError(file.name, "it is an old .xls file or has a password; save it as xlsx")
        if is_workbook := file.head.startswith(ZIP):
            targets, others = _sheet_targets(Workbook(file), titles, column, header_row)
        elif titles:
            raise InputError(file.name, f"it is not a workbook, so it has no sheet {titles[0]!r}")
        else:
            encoding = encoding or encoding_of(file, [lang])
            lines = text_lines(file, encoding)
            read = text_table(lines, file.name, column, header_row)
            targets = [_target(read, column, header_row) or _refuse(file.name, [read], column)]
        _check_out(_path(table), _path(out), is_workbook, as_json)
        first, format = targets[0], "json" if as_json else format
        own_mark = _decimal_mark(first, lang)
        mark = decimal_mark or own_mark or "."
        if is_workbook and format == "xlsx":
            append_to_workbook(targets, scorer.fields, scorer, sink)
        elif len(targets) > 1:
            raise ValueError("several sheets need an --out that ends in .xlsx")
        elif format in ("csv", "tsv") and _keeps_separator(first.table, suffix):
            with text_writer(sink, encoding if encoding and _path(out) else "utf-8") as text:
                append_to_text(first, scorer.fields, scorer, text, mark)
        else:
            names, rows = _converted(first, scorer, format, own_mark or mark)
            write_table(sink, names, rows, format, decimal_mark=mark, mark_utf8=True)
    return Annotated(_titles(targets), _titles(others), scorer.likelier_language())


class _Scorer:
    """Gives the new cells of many words at once."""

    def __init__(self, wordlist: WordList, add: str | Iterable[str]) -> None:
        self.fields = field_names(("zipf", "rank", "status", *field_names(add)))
        self._wordlist = wordlist
        self._sample: set[str] = set()
        # A missing extra is reported before anything is written.
        field_values(wordlist, self.fields, [])

    def __call__(self, words: list[str]) -> list[Values]:
        real = [word for word in words if word.strip() and not _ERROR.fullmatch(word.strip())]
        single = (word.strip() for word in real if word.strip().isalpha())
        self._sample.update(islice(single, _SAMPLE_WORDS - len(self._sample)))
        rows = zip(real, field_values(self._wordlist, self.fields, real), strict=True)
        cells = {
            word: (None if status == "unknown" else zipf, rank, status, *map(cell_value, more))
            for word, (zipf, rank, status, *more) in rows
        }
        blank = (None,) * len(self.fields)
        return [cells.get(word, blank) for word in words]

    def likelier_language(self) -> str | None:
        """Nonwords and rare words are common in no language, so they raise no doubt."""

        def common(wordlist: WordList) -> int:
            entries = map(wordlist.find, self._sample)
            return sum(entry[1] <= _LAST_COMMON_BIN for entry in entries if entry)

        own, size = common(self._wordlist), len(self._sample)
        if size < 3 or 2 * own >= size:
            return None
        counts = {code: common(open_list(code)) for code in available_languages()}
        counts.pop(self._wordlist.language, None)
        best = max(counts, key=counts.__getitem__, default=None)
        return best if best and counts[best] >= max(2 * own + 1, size / 2) else None


def _path(file: File) -> str:
    return os.fspath(file) if isinstance(file, str | os.PathLike) else ""


def _titles(targets: list[Target]) -> list[str]:
    return [target.table.title for target in targets if isinstance(target.table, Sheet)]


def _target(table: Table, column: str | None, header_row: int | None) -> Target | None:
    at = table.column(column or DEFAULT_COLUMN)
    is_bare = column is None and header_row is None and is_list(table)
    if is_bare and not (at is not None and list_start(table)) and (table.separator or table.names):
        at = max(len(table.names) - 1, 0) if isinstance(table, Sheet) else 0
        return Target(table, -1, at, [*[""] * at, DEFAULT_COLUMN])
    if at is None:
        return None
    widths = {len(row) for row in table.top[table.start + 1 :] if row}
    # R leaves the first column out of the header. Without its quotes, any might be unnamed.
    lines = table.top_lines if isinstance(table, DelimitedTable) else [""]
    if widths == {len(table.names) + 1} and QUOTED_NAMES.fullmatch(lines[0]) and lines[1][0] == '"':
        return Target(table, table.start, at + 1, ["", *table.names])
    is_named_list = is_bare and table.separator == "\t"
    return Target(table, table.start, at, [DEFAULT_COLUMN] if is_named_list else table.names)


def _refuse(name: str, tables: Sequence[Table], column: str | None) -> NoReturn:
    lack = "a column is needed" if column is None else f"there is no column {column!r}"
    seen = "; ".join(
        table.listed_names() + (f" in sheet {table.title!r}" if isinstance(table, Sheet) else "")
        for table in tables
    )
    raise InputError(name, f"{lack}; the columns are: {seen} (choose one with --column)")


def _sheet_targets(
    book: Workbook, titles: list[str], column: str | None, header_row: int | None
) -> tuple[list[Target], list[Target]]:
    """Give the chosen sheets, or else the first that has the column, and the others that do."""
    sheets = {s.title.casefold(): s for s in book.sheets([column or DEFAULT_COLUMN], header_row)}
    chosen = []
    for key, title in {title.casefold(): title for title in titles}.items():
        if key not in sheets:
            names = ", ".join(repr(sheet.title) for sheet in sheets.values())
            raise InputError(book.name, f"there is no sheet {title!r}; the sheets are: {names}")
        sheet = sheets.pop(key)
        chosen.append(_target(sheet, column, header_row) or _refuse(book.name, [sheet], column))
    used = [sheet for sheet in sheets.values() if sheet.names]
    found = [target for sheet in used if (target := _target(sheet, column, header_row))]
    # A sheet of one column may be notes, unless it is the only one.
    found = [target for target in found if target.header >= 0 or len(used) + len(chosen) == 1]
    if chosen:
        return chosen, found
    return found[:1] or _refuse(book.name, list(sheets.values()), column), found[1:]


def _check_out(name: str, out: str, is_workbook: bool, as_json: bool) -> None:
    own_suffix, suffix = (os.path.splitext(path)[1].lower() for path in (name, out))
    if suffix in (".gz", ".bz2", ".xz", ".zst", ".zip") or (suffix in _WORKBOOKS and as_json):
        raise ValueError(f"cannot write {out}; end its name in .xlsx, .csv, .tsv or .json")
    # Excel refuses a workbook whose name does not say whether it has macros.
    if suffix in _WORKBOOKS and (suffix == ".xlsm") != (own_suffix == ".xlsm"):
        raise ValueError(f"cannot write {out}; an .xlsm file and its copy need the same ending")
    converts = as_json or suffix == ".json" or is_workbook != (suffix in _WORKBOOKS)
    if converts and os.path.exists(out) and os.path.exists(name) and os.path.samefile(name, out):
        raise ValueError(f"{out} would be replaced by another format; write to another file")


def _keeps_separator(table: Table, suffix: str) -> bool:
    """Tell whether a copy whose name ends in `suffix` can have the table's own separator."""
    if not table.separator or suffix not in (".csv", ".tsv") or table.name.lower().endswith(suffix):
        return bool(table.separator)
    return table.separator in ("\t" if suffix == ".tsv" else ",;|")


def _decimal_mark(target: Target, lang: str) -> str | None:
    """Give the mark of the table's own numbers or, between semicolons, of its language."""
    table, at = target.table, target.column
    cells = [cell for row in table.top[target.header + 1 :] for cell in (*row[:at], *row[at + 1 :])]
    # Spreadsheets use semicolons because of decimal commas, and 1.1 may be an item or a date.
    if table.separator == ";":
        marks = decimal_marks(cell for cell in cells if not _ITEM_OR_DATE.fullmatch(cell))
        has_commas = any("," in cell and parse_number(cell, ",") for cell in cells)
        if marks[","] or (not marks and (has_commas or writes_decimal_comma(lang))):
            return ","
    # 1,523,000 tells nothing of decimals.
    marks = decimal_marks(cell for cell in cells if (parse_number(cell) or 0) % 1)
    return max(marks, key=marks.__getitem__, default=None)


def _converted(
    target: Target, scorer: _Scorer, format: str, mark: str
) -> tuple[list[str], Iterator[Sequence[object]]]:
    """Give the names and rows of the table alone, all equally wide, for another format."""
    table, width = target.table, len(target.names)
    if isinstance(table, DelimitedTable):
        records = islice(table.records(), target.header + 1, None)
        rows: Iterable[Row] = (check_width(target, line, cells) for line, _, cells in records)
    else:
        rows = sheet_rows(target)[1]
        width = max([width, *map(len, rows)])

    def padded(row: Row) -> list[str]:
        return [*row[:width], *[""] * (width - len(row))]

    def typed(at: int, cell: str) -> object:
        is_number = at != target.column and _SAFE_NUMBER.fullmatch(cell)
        has_own_mark = {".", ","}.intersection(cell) <= {mark}
        return parse_number(cell, mark) if is_number and has_own_mark else cell

    names = padded(target.names) + target.new_names(scorer.fields)
    if format == "json":
        rows = filter(filled, rows)
        keys: dict[str, None] = {}
        for number, name in enumerate(map(str.strip, names), 1):
            while not name or name in keys:
                name = f"{name or 'column'}_{number}"
            keys[name] = None
        names = list(keys)
    pairs = scored(map(padded, rows), target, scorer)
    if format == "xlsx":
        return names, (
            (*map(typed, range(width), row, strict=False), *values) for row, values in pairs
        )
    return names, ((*row, *values) for row, values in pairs)
