from argparse import ArgumentParser, Namespace

from wordfreq_lite.analysis.cite import methods_sentence, notice_text
from wordfreq_lite.cli.parser import add_list_options
from wordfreq_lite.lists.catalog import open_list

EPILOG = """example:
  wordfreq-lite cite --lang de"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add_list_options(parser)
    parser.add_argument("--credit", action="store_true", help="add the licence and the credit")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    opened = open_list(options.lang, options.wordlist)
    print(methods_sentence(opened))
    if options.credit:
        print(f"\n{notice_text(opened)}", end="")
