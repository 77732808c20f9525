"""Writing a list, or some of its words, in formats that other programs read."""

from __future__ import annotations

import csv
import json
import os
from functools import partial
from itertools import batched
from operator import itemgetter
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO, Unpack

from wordfreq_lite.analysis import export_formats as formats
from wordfreq_lite.analysis.cite import notice_text
from wordfreq_lite.analysis.fields import Batch, cell_value, field_names, field_values
from wordfreq_lite.analysis.filters import FilterOptions, Filters, draw, select
from wordfreq_lite.arguments import check_count
from wordfreq_lite.caches import forget_lists
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lookups import bin_values
from wordfreq_lite.tables.cells import as_text, cell_text, text_writer
from wordfreq_lite.tables.writing import write_table

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from wordfreq_lite.lists.catalog import Choice

_TABLES = ("tsv", "csv", "xlsx", "json")
_LAYOUTS = {
    "words": formats.write_words,
    "compact": formats.write_compact,
    "symspell": formats.write_symspell,
    "aosp": formats.write_aosp,
    "yomitan": formats.write_yomitan,
    "cbpack": formats.write_cbpack,
}
FORMATS = (*_TABLES, *_LAYOUTS)
BINARY_FORMATS = ("xlsx", "yomitan", "cbpack")
#: These have no place for the credit but among the words, so it gets a file of its own.
WITHOUT_CREDIT = ("tsv", "csv", "words", "symspell")
_FORMAT_BY_ENDING = {f".{name}": name for name in _TABLES} | {
    ".combined": "aosp",
    ".zip": "yomitan",
    ".msgpack.gz": "cbpack",
}
_COLUMNS = ("word", "zipf", "frequency", "rank")
_BATCH = 5000


def export_list(
    lang: str,
    out: str | os.PathLike[str] | BinaryIO,
    *,
    format: str | None = None,
    n: int | None = None,
    add: str | Iterable[str] = (),
    sample: int | None = None,
    seed: int = 0,
    credit: bool = True,
    wordlist: Choice = "best",
    **filters: Unpack[FilterOptions],
) -> None:
    """Write a list to `out`, a path or a binary file, commonest word first.

    `lang` and `wordlist` choose the list, as in `zipf_frequency`.
    `format` is 'tsv', 'csv', 'xlsx', 'json', 'words', 'compact', 'symspell', 'aosp', 'yomitan' or
    'cbpack'. By default it follows the name of `out`. `add` names fields of `describe` as further
    columns of the first four. `filters`, `sample` and `seed` are those of `find_words`, and `n`
    is its `limit`. Without filters every entry is written, but 'symspell' and 'aosp' get only
    words, and those from the dictionary if the list has one.

    `credit` includes the licence and credit, which whoever passes the data on must keep. If the
    format has no place for them and `out` is a path, they go to that path plus `.credit.txt`.

    Raises what `find_words` and `describe` do, and ValueError for an unknown format.
    """
    opened = open_list(lang, wordlist)
    if n is not None:
        check_count("n", n)
    path = os.fspath(out) if isinstance(out, str | os.PathLike) else ""
    format = format_of(path) if format is None else format.lower()
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    added = tuple(name for name in field_names(add) if name not in _COLUMNS)
    if added and format not in _TABLES:
        raise ValueError(f"{format} has no room for more fields; use {', '.join(_TABLES)}")
    field_values(opened, added, [])
    if os.path.exists(path) and os.path.samefile(path, opened.path):
        raise ValueError(f"{out} is the list itself; write to another file")

    is_for_typing = format in ("symspell", "aosp")
    if is_for_typing:
        filters = {"dictionary": opened.knows("in_dictionary"), "letters_only": True, **filters}
    chosen = Filters(**filters)
    entries = draw(select(opened, chosen, n, joiners="'-" * is_for_typing), sample, seed)
    words = formats.Selection(opened, entries, credit, chosen.lemmas)
    write: Callable[[BinaryIO, formats.Selection], None]
    write = _LAYOUTS.get(format) or partial(_write_rows, format=format, added=added)
    if not isinstance(out, str | os.PathLike):
        write(out, words)
        return
    with atomic_write(path) as file:
        write(file, words)
        is_pipe = os.path.exists(path) and not os.path.isfile(path)
        if credit and format in WITHOUT_CREDIT and not is_pipe and (text := notice_text(opened)):
            with atomic_write(f"{path}.credit.txt") as beside:
                beside.write(text.encode())
    if format == "cbpack":
        forget_lists()


def format_of(path: str, plain: str = "tsv") -> str:
    """Give the format that a file's name asks for. That of `.txt`, or of no ending, is `plain`."""
    name = path.lower()
    if os.path.splitext(name)[1] in ("", ".txt"):
        return plain
    for ending, format in _FORMAT_BY_ENDING.items():
        if name.endswith(ending):
            return format
    raise ValueError(f"{path}: end the name in {', '.join(_FORMAT_BY_ENDING)}, or give a format")


def _write_rows(
    file: BinaryIO, words: formats.Selection, *, format: str, added: tuple[str, ...]
) -> None:
    """The words of a bin share their numbers, so a text format writes those out only once."""
    names, values = (*_COLUMNS, *added), bin_values(words.wordlist)
    if format == "xlsx":
        rows = _rows(words, added, lambda _, value: cell_value(value))
        cells = ((word, *values[bin], *more) for word, bin, *more in rows)
        write_table(file, names, cells, format, about=list(words.notice.items()))
        return
    with text_writer(file) as text:
        if format == "json":
            _write_json(text, words, added)
            return
        texts = [tuple(map(cell_text, row)) for row in values]
        rows = _rows(words, added, lambda _, value: cell_text(cell_value(value)))
        writer = csv.writer(text, delimiter="," if format == "csv" else "\t", lineterminator="\n")
        writer.writerow(names)
        writer.writerows((as_text(row[0]), *texts[row[1]], *row[2:]) for row in rows)


def _write_json(text: TextIO, words: formats.Selection, added: tuple[str, ...]) -> None:
    encode, wordlist = json.JSONEncoder(ensure_ascii=False).encode, words.wordlist
    if words.notice:
        about = {
            "language": wordlist.language,
            **words.notice,
            "sources": wordlist.header["sources"],
        }
        text.write(f'{encode(about)[:-1]}, "words": ')
    texts = [
        encode(dict(zip(_COLUMNS[1:], row, strict=True)))[1:-1] for row in bin_values(wordlist)
    ]
    rows = _rows(words, added, lambda name, value: f', "{name}": {encode(value)}')
    lines = (f'{{"word": {encode(row[0])}, {texts[row[1]]}{"".join(row[2:])}}}' for row in rows)
    text.writelines(("[\n", ",\n".join(lines), "\n]}\n" if words.notice else "\n]\n"))


def _rows(
    words: formats.Selection, added: tuple[str, ...], as_cell: Callable[[str, Any], Any]
) -> Iterator[tuple[Any, ...]]:
    """Give each word, its bin and its further cells."""
    entries = iter(words.entries)
    for part in batched(entries, _BATCH, strict=False):
        batch = Batch.of_entries(words.wordlist, part)
        columns = [map(partial(as_cell, name), batch.column(name)) for name in added]
        yield from zip(batch.words, map(itemgetter(1), part), *columns, strict=True)
