import sys
from argparse import ArgumentParser, Namespace

from wordfreq_lite.analysis.annotate import annotate_table
from wordfreq_lite.cli.parser import add_encoding, add_fields, add_json, add_list_options, count

EPILOG = """Every other cell stays as it was. An unknown word gets an empty zipf.
A workbook is printed as TSV, unless --out ends in .xlsx.

example:
  wordfreq-lite annotate stimuli.csv --column word --lang de --out scored.csv"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add(
        "table",
        nargs="?",
        default="-",
        metavar="TABLE",
        help="CSV, TSV, xlsx or one word a line (default: standard input)",
    )
    add("--column", metavar="NAME", help="the column of words (default: word)")
    add_list_options(parser)
    add("--out", default="-", metavar="FILE", help="default: standard output")
    add_fields(parser)
    add(
        "--sheet",
        action="append",
        metavar="NAME",
        help="may be repeated (default: the first sheet that has the column)",
    )
    add("--header-row", type=count, metavar="N", help="counted from 1; seldom needed")
    add("--decimal", choices=(".", ","), metavar="MARK", help=". or , (default: as in the table)")
    add_encoding(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    done = annotate_table(
        sys.stdin.buffer if options.table == "-" else options.table,
        sys.stdout.buffer if options.out == "-" else options.out,
        options.lang,
        column=options.column,
        sheet=options.sheet,
        header_row=options.header_row,
        encoding=options.encoding,
        decimal_mark=options.decimal,
        as_json=options.json,
        wordlist=options.wordlist,
        add=options.add,
    )
    if done.sheets:
        rest = f"; --sheet can add {_listed(done.other_sheets)}" if done.other_sheets else ""
        print(f"Annotated {_listed(done.sheets)}{rest}.", file=sys.stderr)
    if done.likelier_language:
        doubt = f"These words look less like {options.lang} than {done.likelier_language}"
        print(f"{doubt}. Did you mean --lang {done.likelier_language}?", file=sys.stderr)


def _listed(sheets: list[str]) -> str:
    return f"the sheet{'s' * (len(sheets) > 1)} {', '.join(map(repr, sheets))}"
