"""Reading the count tables that a recipe names, in the layouts that their makers chose."""

import json
import re
from collections.abc import Iterator
from math import exp
from pathlib import Path

from build_lists.merging.tally import Rows, Tally
from build_lists.readers.count_tables import read_counts
from build_lists.readers.files import Member, open_members, plain_name
from build_lists.recipes.recipe import Table
from wordfreq_lite.lists.cbpack import unpack_bins
from wordfreq_lite.scales import cB_to_freq
from wordfreq_lite.tokens import tokenizer_for

_AOSP_WORD = re.compile(r"^ word=(.+?),f=\d+.*?,originalFreq=(\d{1,3})\b", re.MULTILINE)
_LARGEST_DOCUMENT = 1 << 30


def tally_of(table: Table, path: Path) -> Tally:
    rows = rows_of(table, path)
    if table.misread:
        pairs = (table.misread + " " + table.misread.upper()).split()
        repairs = {ord(pair[0]): pair[1:] for pair in reversed(pairs)}
        rows = ((word.translate(repairs), value) for word, value in rows)
    if table.repeats_variants:
        rows = _without_repeats(rows, table.language)
    tally = Tally.of_table(rows, table.language, lowest_count=table.lowest_count, recut=table.recut)
    if not tally.counts:
        raise ValueError(f"{table.name}: it yields no words")
    return tally


def rows_of(table: Table, path: Path) -> Rows:
    inside = "/" + plain_name(table.path)
    found = False
    for member in open_members(path, lambda name: not table.package or name.endswith(inside)):
        found = True
        yield from _member_rows(table, member)
    if not found:
        raise ValueError(f"{table.package or path}: it has no file {table.path}")


def _member_rows(table: Table, member: Member) -> Rows:
    if table.format == "counts":
        return read_counts(
            member.stream,
            table.name,
            word_column=table.word_column,
            count_column=table.count_column,
            separator=table.separator,
            encoding=table.encoding,
            languages=[table.language],
        )
    data = member.stream.read(_LARGEST_DOCUMENT)
    if table.format == "cbpack":
        bins = enumerate(unpack_bins(data, table.name))
        return (
            (word, share) for bin, words in bins for share in [cB_to_freq(-bin)] for word in words
        )
    try:
        if table.format == "aosp":
            # The scale is calibrated in the merge. Until then, a step is about a factor of 1.1.
            return [(word, 1.1 ** int(step)) for word, step in _AOSP_WORD.findall(data.decode())]
        convert = exp if table.format == "json-log" else float
        return [(word, convert(value)) for word, value in json.loads(data).items()]
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError(f"{table.name}: it is not in the format {table.format}: {error}") from None


def _without_repeats(rows: Rows, language: str) -> Iterator[tuple[str, float]]:
    """Count once a word that is listed under each of its spellings with the count of all."""
    key_of = tokenizer_for(language).key
    seen = set()
    for word, value in rows:
        if (identity := (key_of(word), word[0].isupper(), value)) not in seen:
            seen.add(identity)
            yield word, value
