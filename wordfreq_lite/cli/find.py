from argparse import ArgumentParser, ArgumentTypeError, Namespace

from wordfreq_lite.analysis.find import find_words
from wordfreq_lite.cli.parser import add_json, add_list_options, add_pattern, count
from wordfreq_lite.cli.streams import print_json_array
from wordfreq_lite.lookups import lookup

EPILOG = """Words come one a line, commonest first, in their usual spelling.

example:
  wordfreq-lite find --length 5 --min-zipf 3.5 --no-names"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add_pattern(parser)
    add("--length", type=lengths, metavar="N", help="in characters: 5, or a range such as 4-7")
    add("--min-zipf", type=float, metavar="ZIPF", help="leave out rarer words")
    add("--max-zipf", type=float, metavar="ZIPF", help="leave out commoner words")
    add("--no-names", action="store_true", help="leave out words that are usually capitalized")
    add("--all-entries", action="store_true", help="admit numbers, emoji, don't and https too")
    add("-n", "--limit", type=count, metavar="N", help="stop after N words")
    add_list_options(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def lengths(text: str) -> tuple[int, int]:
    bounds = text.split("-", 1)
    if not all(map(str.isdecimal, bounds)):
        raise ArgumentTypeError(f"{text!r} is not a length such as 5 or 4-7")
    return int(bounds[0]), int(bounds[-1])


def run(options: Namespace) -> None:
    words = find_words(
        options.lang,
        pattern=options.pattern,
        length=options.length,
        min_zipf=options.min_zipf,
        max_zipf=options.max_zipf,
        names=not options.no_names,
        letters_only=not options.all_entries,
        limit=options.limit,
        wordlist=options.wordlist,
    )
    if options.json:
        print_json_array(lookup(word, options.lang, options.wordlist)._asdict() for word in words)
    elif words:
        print("\n".join(words))
