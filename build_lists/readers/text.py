"""Plain text, and one field of JSON Lines, CSV or Parquet."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import msgspec

from build_lists.corpus import Corpus
from build_lists.readers.decoding import wrong_encoding
from build_lists.readers.limits import MAX_RECORD_BYTES, CorpusError, record_too_long
from build_lists.readers.records import Piece, filled_lines, json_records, piece_text
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.plain import without_marks
from wordfreq_lite.files.opening import Member, seekable

DEFAULT_FIELD = "text"

_TITLE_ROWS = 20


def plain_lines(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    yield filled_lines(without_marks(piece_text(piece, log), piece.language))


def plain_fields(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    for texts in field_values(piece, corpus, log):
        yield [without_marks(text, piece.language) for text in texts]


def field_values(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    """Read JSON lines, which is also the form in which a column of a table is passed on."""
    field = corpus.field or DEFAULT_FIELD
    texts = []
    for record in json_records(piece, log):
        if "broken" in record and piece.format == "column":
            log.broken(record["broken"])
            continue
        try:
            value = record["text"] if piece.format == "column" else _look_up(record, field)
        except (KeyError, TypeError):
            log.broken(_no_such_field(field, list(record)))
            continue
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = "\n".join(value)
        if value is None or isinstance(value, str):
            texts.append(value or "")
        else:
            log.broken(f"the field {field!r} does not hold text")
    yield texts


def _look_up(record: Any, field: str) -> Any:
    for key in [field] if field in record else field.split("."):
        record = record[key]
    return record


def _no_such_field(field: str, fields: list[str]) -> str:
    found = ", ".join(name[:40] for name in fields[:20])
    return f"there is no field {field!r}; choose one with --field (found: {found})"


def csv_column(member: Member, corpus: Corpus, encoding: str) -> Iterator[bytes]:
    """One column, as JSON lines."""
    field = corpus.field or DEFAULT_FIELD
    lines = _lines(member, encoding)
    top = list(islice(lines, _TITLE_ROWS))
    start, separator, header = _find_header(top, field, corpus.separator, member.name)
    column = header.index(field.lower())
    # Tab-separated files seldom use quoting, and their text may well start with a quote.
    quoted = separator != "\t" or _uses_quoting(top[start:])
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    rows = csv.reader(
        chain(top[start + 1 :], lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    while True:
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            fault = f"line {start + 1 + rows.line_num} has a stray or unclosed quote ({error})"
            if "expected after" not in str(error):
                raise CorpusError(member.name, fault) from None
            yield msgspec.json.encode({"broken": fault})
            continue
        if len(header) == 1:
            row = [separator.join(row)]
        if not any(row):
            continue
        if len(row) <= column or any(row[len(header) :]):
            fault = f"line {start + 1 + rows.line_num} has {len(row)} cells, not {len(header)}"
            yield msgspec.json.encode({"broken": fault})
        else:
            yield msgspec.json.encode({"text": row[column]})


def _lines(member: Member, encoding: str) -> Iterator[str]:
    try:
        with io.TextIOWrapper(member.stream, encoding) as text:
            while line := text.readline(MAX_RECORD_BYTES):
                if len(line) == MAX_RECORD_BYTES:
                    raise record_too_long(member.name)
                yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise wrong_encoding(member.name, encoding) from None


def _find_header(
    top: list[str], field: str, separator: str | None, name: str
) -> tuple[int, str, list[str]]:
    for start, line in enumerate(top):
        for mark in separator or ",\t;|":
            header = [cell.strip().strip('"').lower() for cell in line.split(mark)]
            if field.lower() in header:
                return start, mark, header
    raise CorpusError(name, _no_such_field(field, [line.strip() for line in top[:1]]))


def _uses_quoting(lines: list[str]) -> bool:
    try:
        list(csv.reader(lines, delimiter="\t", strict=True))
    except csv.Error as error:
        return "expected after" not in str(error)
    return any(cell.startswith('"') for line in lines for cell in line.split("\t"))


def parquet_column(member: Member, corpus: Corpus) -> Iterator[bytes]:
    """One column, as JSON lines."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    field = corpus.field or DEFAULT_FIELD
    try:
        with seekable(member) as file, pq.ParquetFile(file, buffer_size=1 << 20) as table:
            if field not in table.schema_arrow.names:
                raise CorpusError(member.name, _no_such_field(field, table.schema_arrow.names))
            for batch in table.iter_batches(256, columns=[field], use_threads=False):
                for value in batch.column(0).to_pylist():
                    text = value.decode() if isinstance(value, bytes) else value
                    yield msgspec.json.encode({"text": text}, enc_hook=lambda other: False)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        cause = f"the Parquet file is cut off or damaged ({error})"
        raise CorpusError(member.name, cause) from None
