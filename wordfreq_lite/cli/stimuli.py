"""What the commands for experiments share: their options, their table and its summary."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev

from wordfreq_lite.analysis.cite import notice_of
from wordfreq_lite.analysis.fields import FIELDS, cell_value, field_values
from wordfreq_lite.cli.filters import add_filters, hint_at_unchecked
from wordfreq_lite.cli.parser import add_fields, add_json, add_list_options, count, names
from wordfreq_lite.lists.wordlist import WordList
from wordfreq_lite.tables.writing import format_of, write_table


def add_stimulus_options(parser: ArgumentParser, *, zipf_range: bool) -> None:
    add = parser.add_argument
    add(
        "--match",
        type=names,
        default=["length"],
        metavar="FIELDS",
        help="numeric fields of describe, such as length,old20 (default: length)",
    )
    add("--seed", type=count, default=0, metavar="N", help="another gives other words")
    add_fields(parser)
    add_list_options(parser)
    add("--out", default="-", metavar="FILE", help="a .csv, .tsv, .xlsx or .json file")
    add_json(parser)
    add_filters(parser, zipf_range=zipf_range)


def write_stimuli(
    wordlist: WordList, header: Sequence[str], rows: Iterable[Sequence[object]], options: Namespace
) -> None:
    format = "json" if options.json else format_of(options.out)
    write_table(
        sys.stdout.buffer if options.out == "-" else options.out,
        header,
        rows if format == "json" else (list(map(cell_value, row)) for row in rows),
        format,
        about=list(notice_of(wordlist).items()),
        mark_utf8=True,
    )
    sys.stdout.flush()
    hint_at_unchecked(wordlist)


def print_summary(
    wordlist: WordList,
    conditions: Mapping[str, Sequence[str]],
    fields: Sequence[str],
    options: Namespace,
) -> None:
    """Print each condition's means and spread, out of the table's way."""
    out = sys.stderr if options.out == "-" else sys.stdout
    print("field", "condition", "mean", "sd", "min", "max", sep="\t", file=out)
    for field in (name for name in fields if FIELDS[name].is_number):
        style = ".3g" if field == "frequency" else ".2f"
        for condition, words in conditions.items():
            rows = field_values(wordlist, [field], words)
            if values := [value for (value,) in rows if value is not None]:
                spread = stdev(values) if len(values) > 1 else 0.0
                figures = (
                    f"{n:{style}}" for n in (fmean(values), spread, min(values), max(values))
                )
                print(field, condition, *figures, sep="\t", file=out)
