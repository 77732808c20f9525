"""Plain text, and one field of JSON Lines, CSV or Parquet."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec

from build_lists.corpus import Corpus
from build_lists.readers.limits import CorpusError
from build_lists.readers.records import Piece, filled_lines, json_records, piece_text
from wordfreq_lite.files.decoding import text_lines
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.plain import without_marks
from wordfreq_lite.files.opening import Member, seekable
from wordfreq_lite.tables.delimited import DelimitedTable

DEFAULT_FIELD = "text"

# twarc's CSV gives a retweet the original's text, and tells it only by such a column.
_RETWEET_COLUMNS = (
    *("referenced_tweets.retweeted.id", "retweeted_user_id", "retweeted_username", "is_retweet"),
    "retweeted_status_id",
)
_NO_MARK = ("", "0", "false", "na", "nan", "none", "null")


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
        if "skipped" in record and piece.format == "column":
            log.skip(record["skipped"])
            continue
        try:
            value = record["text"] if piece.format == "column" else _look_up(record, field)
        except KeyError, TypeError:
            log.broken(_no_such_field(field, _listed(record)))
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


def _no_such_field(field: str, found: str) -> str:
    return f"there is no field {field!r}; choose one with --field (found: {found})"


def _listed(fields: Iterable[str]) -> str:
    return ", ".join(name[:40] for name in islice(fields, 20))


def csv_column(member: Member, corpus: Corpus, encoding: str) -> Iterator[bytes]:
    """One column, as JSON lines."""
    field = corpus.field or DEFAULT_FIELD
    table = DelimitedTable(text_lines(member, encoding), member.name, [field], corpus.separator)
    if table.separator == " " and not corpus.separator:
        # With no separator in it, this is one column of sentences.
        table = DelimitedTable(table.lines, member.name, [field], ",")
    if (column := table.column(field)) is None:
        raise CorpusError(member.name, _no_such_field(field, table.listed_names()))
    width = len(table.names)
    retweets = [at for at, name in enumerate(table.names) if _marks_retweets(name, corpus)]
    for line, _, row in islice(table.records(), table.start + 1, None):
        if width == 1:
            row = [table.separator.join(row)]
        if not any(map(str.strip, row)):
            continue
        if len(row) <= column or any(row[width:]):
            yield msgspec.json.encode({"broken": f"line {line} has {len(row)} cells, not {width}"})
        else:
            yield _row(row[column], [row[at] for at in retweets if at < len(row)])


def _marks_retweets(name: str, corpus: Corpus) -> bool:
    return corpus.kind == "twitter" and name.strip().lower() in _RETWEET_COLUMNS


def _row(text: object, retweet_marks: Iterable[object]) -> bytes:
    if any(str(mark).strip().lower() not in _NO_MARK for mark in retweet_marks):
        return msgspec.json.encode({"skipped": "retweet"})
    text = text.decode() if isinstance(text, bytes) else text
    return msgspec.json.encode({"text": text}, enc_hook=lambda other: False)


def parquet_column(member: Member, corpus: Corpus) -> Iterator[bytes]:
    """One column, as JSON lines."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    field = corpus.field or DEFAULT_FIELD
    try:
        with seekable(member) as file, pq.ParquetFile(file, buffer_size=1 << 20) as table:
            names = table.schema_arrow.names
            if field not in names:
                raise CorpusError(member.name, _no_such_field(field, _listed(names)))
            columns = [field, *(name for name in names if _marks_retweets(name, corpus))]
            for batch in table.iter_batches(256, columns=columns, use_threads=False):
                for text, *marks in zip(*(batch[n].to_pylist() for n in columns), strict=True):
                    yield _row(text, marks)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        cause = f"the Parquet file is cut off or damaged ({error})"
        raise CorpusError(member.name, cause) from None
