"""Writing a list in formats that other programs read."""

from __future__ import annotations

import csv
import json
import os
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO

from wordfreq_lite.arguments import check_count
from wordfreq_lite.caches import forget_lists
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.listing import classic_bins, iter_entries
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lookups import bin_values
from wordfreq_lite.tables.cells import as_text, text_writer

if TYPE_CHECKING:
    from collections.abc import Iterator

    from wordfreq_lite.lists.catalog import Choice
    from wordfreq_lite.lists.wordlist import WordList

FORMATS = ("tsv", "csv", "json", "cbpack")
_FORMAT_BY_SUFFIX = {".tsv": "tsv", ".txt": "tsv", ".csv": "csv", ".json": "json", ".gz": "cbpack"}
_COLUMNS = ("word", "zipf", "frequency", "rank")


def export_list(
    lang: str,
    out: str | os.PathLike[str] | BinaryIO,
    *,
    format: str | None = None,
    n: int | None = None,
    credit: bool = True,
    wordlist: Choice = "best",
) -> None:
    """Write a list, or its `n` commonest words, to a path or a binary file.

    `format` is 'tsv', 'csv', 'json' or 'cbpack'. By default it follows the name of `out`.
    `credit` includes the licence and credit, which whoever passes the data on must keep.
    """
    opened = open_list(lang, wordlist)
    if n is not None:
        check_count("n", n)
    if format is not None and format.lower() not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    n = len(opened) if n is None else min(n, len(opened))
    if not isinstance(out, str | os.PathLike):
        _write(opened, out, (format or "tsv").lower(), n, credit)
        return
    format = format.lower() if format else _format_of(os.fspath(out))
    if os.path.exists(out) and os.path.samefile(out, opened.path):
        raise ValueError(f"{out} is the list itself; write to another file")
    with atomic_write(out) as file:
        _write(opened, file, format, n, credit)
    if format == "cbpack":
        forget_lists()


def _format_of(path: str) -> str:
    name = path.lower()
    suffix = os.path.splitext(name)[1]
    if not suffix:
        return "tsv"
    if suffix in _FORMAT_BY_SUFFIX and (suffix != ".gz" or name.endswith(".msgpack.gz")):
        return _FORMAT_BY_SUFFIX[suffix]
    raise ValueError(f"{path}: end the name in .tsv, .csv, .json or .msgpack.gz, or give a format")


def _write(wordlist: WordList, file: BinaryIO, format: str, n: int, credit: bool) -> None:
    notice = {name: wordlist.header[name] for name in ("licence", "credit")} if credit else {}
    if format == "cbpack":
        file.write(_cbpack(wordlist, n, " ".join(filter(None, notice.values()))))
        return
    with text_writer(file) as text:
        if format == "json":
            _write_json(wordlist, text, n, notice)
        else:
            _write_table(wordlist, text, "," if format == "csv" else "\t", n, notice)


def _words(wordlist: WordList, n: int) -> Iterator[tuple[str, int]]:
    return ((spelling, bin) for _, bin, spelling in islice(iter_entries(wordlist), n))


def _write_table(
    wordlist: WordList, text: TextIO, separator: str, n: int, notice: dict[str, Any]
) -> None:
    """The notice has columns of its own, filled in the first row: comments would upset readers."""
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow((*_COLUMNS, *notice))
    values = [(f"{zipf:.2f}", str(share), str(rank)) for zipf, share, rank in bin_values(wordlist)]
    rows = ((as_text(word), *values[bin]) for word, bin in _words(wordlist, n))
    stated = tuple(as_text(" ".join(value.split())) for value in notice.values())
    writer.writerows(row + stated for row in islice(rows, 1))
    blank = ("",) * len(notice)
    writer.writerows(row + blank for row in rows)


def _write_json(wordlist: WordList, text: TextIO, n: int, notice: dict[str, Any]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    values = [encode(dict(zip(_COLUMNS[1:], row, strict=True)))[1:] for row in bin_values(wordlist)]
    if notice:
        about = {"language": wordlist.language, **notice, "sources": wordlist.header["sources"]}
        text.write(f'{encode(about)[:-1]}, "words": ')
    rows = (f'{{"word": {encode(word)}, {values[bin]}' for word, bin in _words(wordlist, n))
    text.writelines(("[\n", ",\n".join(rows), "\n]}\n" if notice else "\n]\n"))


def _cbpack(wordlist: WordList, n: int, credit: str) -> bytes:
    from wordfreq_lite.lists.cbpack import encode_cbpack

    bins = classic_bins(wordlist)
    if n < len(wordlist):
        head = list(islice(iter_entries(wordlist), n))
        kept = {key for key, _, _ in head}.union(wordlist.shapes)
        end = head[-1][1] + 1 if head else 0
        bins = [[key for key in keys if key in kept] for keys in bins[:end]]
    return encode_cbpack(bins, credit=credit)
