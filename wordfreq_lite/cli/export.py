import sys
from argparse import ArgumentParser, Namespace

from wordfreq_lite.analysis.cite import notice_text
from wordfreq_lite.analysis.export import (
    BINARY_FORMATS,
    FORMATS,
    WITHOUT_CREDIT,
    export_list,
    format_of,
)
from wordfreq_lite.cli.filters import add_filters, filters_of
from wordfreq_lite.cli.parser import add_fields, add_list_options, count
from wordfreq_lite.lists.catalog import open_list

EPILOG = """A table's columns are word, zipf, frequency and rank. Where a format has no place
for the licence and credit, they go to FILE.credit.txt, or to standard error.

examples:
  wordfreq-lite export --lang fr --wordlist small --out french.csv
  wordfreq-lite export --format symspell -n 80000 --out english.txt"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument("-n", type=count, help="only the N commonest words")
    add_output_options(parser)
    parser.set_defaults(run=run, credit=True)


def add_output_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--sample", type=count, metavar="N", help="draw N of the words, in a random order")
    add("--seed", type=count, default=0, metavar="N", help="another gives another sample")
    add_fields(parser)
    add_list_options(parser)
    add("--out", default="-", metavar="FILE", help="default: standard output")
    add(
        "--format",
        type=str.lower,
        choices=FORMATS,
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (default: by the file's name)",
    )
    add("--json", dest="format", action="store_const", const="json", help="as --format json")
    add_filters(parser)


def run(options: Namespace) -> None:
    is_printed = options.out == "-"
    format = options.format or format_of(options.out)
    if format in BINARY_FORMATS and is_printed and sys.stdout.isatty():
        raise ValueError(f"{format} is not text; give --out FILE")
    filters = filters_of(options)
    # Whoever asks for five letters means letters, as in `find`.
    if "length" in filters or "pattern" in filters:
        filters.setdefault("letters_only", True)
    export_list(
        options.lang,
        sys.stdout.buffer if is_printed else options.out,
        format=format,
        n=options.n,
        add=options.add,
        sample=options.sample,
        seed=options.seed,
        # Whatever is saved in a file is likely to be passed on.
        credit=options.credit or not is_printed or format in BINARY_FORMATS,
        wordlist=options.wordlist,
        **filters,
    )
    if options.credit and is_printed and format in WITHOUT_CREDIT:
        sys.stdout.flush()
        sys.stderr.write(notice_text(open_list(options.lang, options.wordlist)))
