"""What `profile` and `study` share: a text, its names, and the words that its reader knows."""

import os
from argparse import ArgumentParser, Namespace

from wordfreq_lite.cli.hints import hint_at_language
from wordfreq_lite.files.documents import read_text
from wordfreq_lite.tables.word_files import read_word_file


def add_learner_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--known",
        action="append",
        default=[],
        metavar="FILE",
        help="a list of words that the reader knows; may be given several times",
    )
    parser.add_argument(
        "--names",
        type=lambda names: names.split(","),
        action="extend",
        default=[],
        metavar="NAMES",
        help="further names, such as 'Anna,Bad Homburg'",
    )


def read_text_and_known(options: Namespace) -> tuple[str, list[str]]:
    if [options.file, *options.known].count("-") > 1:
        raise ValueError("only one of the text and the known words can be standard input")
    lang, encoding = options.lang, options.encoding
    known = [word for path in options.known for word in read_word_file(path, lang, encoding)]
    text = read_text(options.file, lang, encoding=encoding)
    hint_at_language(text, options)
    return text, known


def check_output(path: str | None, options: Namespace) -> None:
    if path and path != "-" and os.path.exists(path):
        for given in filter(os.path.exists, [options.file, *options.known]):
            if os.path.samefile(given, path):
                raise ValueError(f"{path} is an input itself; write to another file")
