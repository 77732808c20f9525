from argparse import ArgumentParser, Namespace

from wordfreq_lite.analysis.keyness import Keyword, keywords
from wordfreq_lite.cli.hints import hint_at_language
from wordfreq_lite.cli.parser import add_json, add_list_options, add_text_input, count
from wordfreq_lite.cli.streams import print_table
from wordfreq_lite.files.documents import read_text

EPILOG = """The score is the log-likelihood of the word's uses against general usage,
or against the reference. log_ratio is log2 of how many times more often
the text has it.

examples:
  wordfreq-lite keywords article.txt --lang de -n 10
  wordfreq-lite keywords draft.docx --reference final.docx"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add_text_input(parser)
    add("--reference", metavar="FILE", help="compare with this text, in place of the list")
    add("-n", "--limit", type=count, default=20, metavar="N", help="how many (default: 20)")
    add("--min-uses", type=count, default=1, metavar="N", help="leave out words used less often")
    add("--no-names", action="store_true", help="leave out names")
    add_list_options(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    if options.file == options.reference == "-":
        raise ValueError("only one of the two texts can be standard input")
    text = read_text(options.file, options.lang, encoding=options.encoding)
    reference = options.reference
    if reference is not None:
        reference = read_text(reference, options.lang, encoding=options.encoding)
    hint_at_language(text, options)
    found = keywords(
        text,
        options.lang,
        options.limit,
        min_uses=options.min_uses,
        names=not options.no_names,
        reference=reference,
        wordlist=options.wordlist,
    )
    print_table(Keyword._fields, found, as_json=options.json)
