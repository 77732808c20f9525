from argparse import ArgumentParser, Namespace
from itertools import chain

from wordfreq_lite.analysis.fields import field_names, field_values
from wordfreq_lite.analysis.likeness import matched_fields
from wordfreq_lite.analysis.match import TOLERANCE, match_words
from wordfreq_lite.cli.filters import check_not_out, filters_of
from wordfreq_lite.cli.stimuli import add_stimulus_options, print_summary, write_stimuli
from wordfreq_lite.cli.streams import read_words
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.tables.word_files import read_word_file

EPILOG = """The same words, seed and list give the same controls. As far as the list can
tell, they are in the dictionary, and are neither names nor offensive.

example:
  wordfreq-lite match anger sorrow delight --match old20 --seed 7"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("words", nargs="*", metavar="WORD", help="default: each line of standard input")
    add("--targets", metavar="FILE", help="take the words from this list or table")
    add(
        "--tolerance",
        type=float,
        default=TOLERANCE,
        metavar="ZIPF",
        help="the largest difference allowed (default: %(default)s)",
    )
    add_stimulus_options(parser, zipf_range=False)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    opened = open_list(options.lang, options.wordlist)
    fields = field_names(["zipf", *matched_fields(options.match), *options.add])
    if options.targets:
        check_not_out(options.targets, options)
        targets = options.words + read_word_file(options.targets, options.lang)
    else:
        targets = list(filter(None, read_words(options.words, options.lang)))
    controls = match_words(
        targets,
        options.lang,
        seed=options.seed,
        tolerance=options.tolerance,
        match=options.match,
        wordlist=options.wordlist,
        **filters_of(options),
    )
    conditions = {"target": targets, "control": controls}
    header = [*conditions, *(f"{role}_{field}" for field in fields for role in conditions)]
    values = (field_values(opened, fields, words) for words in conditions.values())
    rows = (
        (target, control, *chain(*zip(its, others, strict=True)))
        for target, control, its, others in zip(targets, controls, *values, strict=True)
    )
    write_stimuli(opened, header, rows, options)
    if options.out != "-":
        print_summary(opened, conditions, fields, options)
