import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from wordfreq_lite.analysis.contrast import contrast_words
from wordfreq_lite.analysis.fields import field_names, field_values
from wordfreq_lite.cli.filters import filters_of
from wordfreq_lite.cli.parser import count
from wordfreq_lite.cli.stimuli import add_stimulus_options, print_summary, write_stimuli
from wordfreq_lite.lists.catalog import open_list

EPILOG = """The table has a row for each word. Each condition's means and spread follow, on
standard error unless you give --out. As far as the list can tell, the words are
in the dictionary, and are neither names nor offensive.

example:
  wordfreq-lite contrast 60 --low 2.5-3.2 --high 4.5-5.5 --match length,old20"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("number", nargs="?", type=count, default=20, metavar="N", help="of pairs (default: 20)")
    add("-n", type=count, help="the same as N")
    for name, example in (("low", "2.5-3.2"), ("high", "4.5-5.5")):
        text = f"the Zipf values of the {name} words, such as {example}"
        add(f"--{name}", type=zipf_range, required=True, metavar="RANGE", help=text)
    add_stimulus_options(parser, zipf_range=False)
    parser.set_defaults(run=run)


def zipf_range(text: str) -> tuple[float, float]:
    if not (found := re.fullmatch(r"(\d+(?:\.\d+)?)-(\d+(?:\.\d+)?)", text)):
        raise ArgumentTypeError(f"{text!r} is not a range such as 2.5-3.2")
    return float(found[1]), float(found[2])


def run(options: Namespace) -> None:
    opened = open_list(options.lang, options.wordlist)
    fields = field_names(["zipf", *options.match, *options.add])
    pairs = contrast_words(
        options.lang,
        options.number if options.n is None else options.n,
        low=options.low,
        high=options.high,
        match=options.match,
        seed=options.seed,
        wordlist=options.wordlist,
        **filters_of(options),
    )
    words = [word for pair in pairs for word in pair]
    rows = (
        (place // 2 + 1, ("low", "high")[place % 2], words[place], *values)
        for place, values in enumerate(field_values(opened, fields, words))
    )
    write_stimuli(opened, ("pair", "condition", "word", *fields), rows, options)
    print_summary(opened, {"low": words[::2], "high": words[1::2]}, fields, options)
