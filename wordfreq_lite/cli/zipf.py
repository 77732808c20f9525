from argparse import ArgumentParser, Namespace

from wordfreq_lite.cli.parser import add_json, add_list_options
from wordfreq_lite.cli.streams import print_json_array, print_row, read_words
from wordfreq_lite.frequency import zipf_frequency
from wordfreq_lite.lists.catalog import open_list

EPILOG = """Each line has a word and its Zipf value: 7 for `the`, 3 for once in a million
words, 0 for an unknown word. --json adds spelling, frequency, rank and status.

example:
  wordfreq-lite zipf Haus Eichhörnchen --lang de"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="default: each line of standard input"
    )
    add_list_options(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    opened = open_list(options.lang, options.wordlist)
    words = read_words(options.words)
    if options.json:
        from wordfreq_lite.lookups import describe

        print_json_array(describe(opened, word)._asdict() for word in words if word)
        return
    for word in words:
        if word:
            print_row(word, f"{zipf_frequency(word, options.lang, options.wordlist):.2f}")
        else:
            print()
