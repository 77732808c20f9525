import sys
from argparse import ArgumentParser, Namespace

from wordfreq_lite.cli.parser import add_json, add_list_options, count
from wordfreq_lite.cli.streams import print_table
from wordfreq_lite.prediction import next_words

EPILOG = """Only words that were counted after the last words of TEXT are printed.

example:
  wordfreq-lite next "thank you very" -n 3"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("text", nargs="+", metavar="TEXT", help="the words so far")
    add("-n", "--limit", type=count, default=10, metavar="N", help="how many (default: 10)")
    add("--offensive", action="store_true", help="keep words that are known to be offensive")
    add_list_options(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    text = " ".join(options.text)
    found = next_words(
        text, options.lang, options.limit, wordlist=options.wordlist, offensive=options.offensive
    )
    if not found and options.limit:
        print("No word was counted after the end of this text.", file=sys.stderr)
    # Two decimals, which suit a Zipf value, would make most probabilities 0.
    rows = found if options.json else [(word, f"{chance:.3g}") for word, chance in found]
    print_table(("word", "probability"), rows, as_json=options.json)
