from argparse import ArgumentParser, Namespace

from wordfreq_lite.analysis.export import format_of
from wordfreq_lite.cli import export
from wordfreq_lite.cli.parser import count

EPILOG = """Words come one a line, commonest first, in their usual spelling. With --add, or
with --out and a name such as words.xlsx, they come as a table.

example:
  wordfreq-lite find --length 5 --dictionary --no-names --no-offensive -n 2000"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument(
        "-n", "--limit", dest="n", type=count, metavar="N", help="stop after N words"
    )
    export.add_output_options(parser)
    parser.set_defaults(run=run, credit=False, letters_only=True)


def run(options: Namespace) -> None:
    options.format = options.format or format_of(options.out, "tsv" if options.add else "words")
    if options.format == "json":
        # Each word has the fields of `lookup`.
        options.add = ["spelling", "status", *options.add]
    export.run(options)
