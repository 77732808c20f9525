"""Reading the tables and texts that a recipe names, in the layouts that their makers chose."""

import json
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from math import exp
from pathlib import Path

from build_lists.corpus import Corpus
from build_lists.counting.count_file import counts_in, tally_of_counts
from build_lists.counting.run import count_corpus
from build_lists.merging.tally import Rows, Tally
from build_lists.readers.count_tables import Counts
from build_lists.recipes.ranks import ranked_rows
from build_lists.recipes.recipe import RAW_FORMATS, Table
from wordfreq_lite.files.decoding import encoding_of, text_lines
from wordfreq_lite.files.opening import Member, open_members, plain_name
from wordfreq_lite.lists.cbpack import unpack_bins
from wordfreq_lite.scales import cB_to_freq
from wordfreq_lite.tokens import tokenizer_for

_AOSP_WORD = re.compile(r"^ ?word=(.+?),f=(\d{1,3})\b(.*)", re.MULTILINE)
_AOSP_ORIGINAL = re.compile(r",originalFreq=(\d{1,3})\b")
# Android's own dictionaries end near step 220 with one word. Others put hundreds on the last step.
_AOSP_CEILING = 254
_CROWDED_STEP = 20
_LARGEST_DOCUMENT = 1 << 30


def tally_of(tables: Sequence[Table], paths: Mapping[Table, Path]) -> Tally:
    """Count the files of one table, as `group_files` puts them together.

    `paths` says where each lies, as `fetch_all` gives it. Raises ValueError for a file that is
    not in its format, or that yields no words.
    """
    first = tables[0]
    if first.format in RAW_FORMATS:
        return _count_text(tables, paths)
    parts = [part for table in tables for part in _parts_of(table, paths[table])]
    if first.repeats_variants:
        rows = (row for part in parts for row in part.rows)
        parts = [Counts.of(_without_repeats(rows, first.language))]
    tally = tally_of_counts(parts, first.language, first.total, first.lowest_count, first.recut)
    if not tally.counts:
        raise ValueError(f"{first.name}: it yields no words")
    return tally


def rows_of(table: Table, path: Path) -> Rows:
    """Give one file's words and values, after its `omit` and `misread`."""
    return (row for part in _parts_of(table, path) for row in part.rows)


def _parts_of(table: Table, path: Path) -> Iterator[Counts]:
    mend = _mender(table)
    for member in members_of(table, path):
        if table.format == "ranks":
            # Lines are mended first, so that two spellings of a word get one rank.
            yield Counts.of(ranked_rows(map(mend, _lines(table, member)), table.language))
            continue
        for part in _member_parts(table, member):
            if table.omit or table.misread:
                mended = list(map(mend, part.words))
                part.words, part.values = [*filter(None, mended)], [*compress(part.values, mended)]
            yield part


def members_of(table: Table, path: Path) -> Iterator[Member]:
    """Open a table's file, which may lie inside a package. Raises ValueError if it is not there."""
    inside = "/" + plain_name(table.path)
    found = False
    for member in open_members(path, lambda name: not table.package or name.endswith(inside)):
        found = True
        yield member
    if not found:
        raise ValueError(f"{table.package or path}: it has no file {table.path}")


def _mender(table: Table) -> Callable[[str], str]:
    pairs = (table.misread + " " + table.misread.upper()).split()
    repairs = {ord(pair[0]): pair[1:] for pair in reversed(pairs)}
    if not table.omit:
        return lambda text: text.translate(repairs)
    omit = re.compile(table.omit)
    return lambda text: omit.sub("", text).translate(repairs)


def _lines(table: Table, member: Member) -> Iterator[str]:
    lines = text_lines(member, table.encoding or encoding_of(member, [table.language]))
    return (line.rstrip("\r\n") for line in lines)


def _count_text(tables: Sequence[Table], paths: Mapping[Table, Path]) -> Tally:
    first = tables[0]
    is_edited = bool(first.line_prefix or first.omit or first.misread)
    with tempfile.TemporaryDirectory() as scratch:
        if is_edited or first.package:
            for number, table in enumerate(tables):
                _copy_text(table, paths[table], Path(scratch, f"{number:06}"), is_edited)
        corpus = Corpus(
            first.format,
            scratch if is_edited or first.package else [paths[table] for table in tables],
            field=first.field,
            encoding="utf-8" if is_edited and first.encoding else first.encoding,
            separator=first.separator,
            drop_repeats=first.drop_repeats,
        )
        try:
            return count_corpus(corpus, first.language)
        except ValueError as error:
            raise ValueError(f"{first.name}: {str(error).replace(scratch, 'its text')}") from None


def _copy_text(table: Table, path: Path, folder: Path, is_edited: bool) -> None:
    mend, prefix = _mender(table), table.line_prefix
    folder.mkdir()
    for number, member in enumerate(members_of(table, path)):
        # The suffix tells the readers a table from plain text.
        with open(folder / f"{number:06}{Path(plain_name(member.name)).suffix}", "wb") as copy:
            if not is_edited:
                shutil.copyfileobj(member.stream, copy)
                continue
            for line in _lines(table, member):
                if line.startswith(prefix):
                    copy.write(f"{mend(line.removeprefix(prefix))}\n".encode())


def _member_parts(table: Table, member: Member) -> Iterable[Counts]:
    if table.format != "counts":
        return [Counts.of(_member_rows(table, member))]
    options = Corpus(
        "counts",
        table.path,
        word_column=table.word_column,
        count_column=table.count_column,
        separator=table.separator,
        encoding=table.encoding,
    )
    return counts_in(replace(member, name=table.name), options, table.language)


def _member_rows(table: Table, member: Member) -> Rows:
    data = member.stream.read(_LARGEST_DOCUMENT)
    if table.format == "cbpack":
        bins = enumerate(unpack_bins(data, table.name))
        return (
            (word, share) for bin, words in bins for share in [cB_to_freq(-bin)] for word in words
        )
    try:
        if table.format == "aosp":
            return _aosp_rows(data.decode())
        convert = exp if table.format == "json-log" else float
        return [(word, convert(value)) for word, value in json.loads(data).items()]
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError(f"{table.name}: it is not in the format {table.format}: {error}") from None


def _aosp_rows(text: str) -> Rows:
    """Give a keyboard dictionary's words. The merge calibrates their values."""
    steps = []
    for word, step, rest in _AOSP_WORD.findall(text):
        if "not_a_word=true" not in rest:
            # `f` has been edited to suit a keyboard, wherever the original stands beside it.
            original = _AOSP_ORIGINAL.search(rest)
            steps.append((word, int(original[1] if original else step)))
    sizes = Counter(step for _, step in steps)
    top = max(sizes, default=0)
    if top < _AOSP_CEILING or sizes[top] < _CROWDED_STEP:
        # A step is about a factor of 1.1.
        return [(word, 1.1**step) for word, step in steps]
    # This scale is not logarithmic, and is cut off above: its top step gives no value at all.
    ranks, above = {}, 0
    for step, size in sorted(sizes.items(), reverse=True):
        ranks[step] = above + size / 2
        above += size
    # Nor must such a word get a value from its rarer spellings and compounds.
    capped = {word.lower() for word, step in steps if step == top}
    return [
        (word, above / ranks[step])
        for word, step in steps
        if capped.isdisjoint([word.lower(), *re.split(r"[-.' ]", word.lower())])
    ]


def _without_repeats(rows: Rows, language: str) -> Iterator[tuple[str, float]]:
    """Count once a word that is listed under each of its spellings with the count of all."""
    key_of = tokenizer_for(language).key
    seen = set()
    for word, value in rows:
        if (identity := (key_of(word), word[0].isupper(), value)) not in seen:
            seen.add(identity)
            yield word, value
