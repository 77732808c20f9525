from argparse import ArgumentParser, Namespace

from wordfreq_lite.cli.parser import add_json, add_language, add_text_input
from wordfreq_lite.cli.streams import print_json_array
from wordfreq_lite.files.documents.reading import read_lines
from wordfreq_lite.tokens import tokenizer_for

EPILOG = """Each line of the text gives one line of case-folded tokens, with spaces between.
FILE may also be subtitles, HTML, EPUB, docx or PDF.

example:
  echo "L'hiver est là." | wordfreq-lite tokenize --lang fr"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add_text_input(parser)
    add_language(parser)
    parser.add_argument("--punctuation", action="store_true", help="keep punctuation as tokens")
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    tokenize = tokenizer_for(options.lang).tokenize
    text = read_lines(options.file, options.lang, options.encoding)
    lines = (tokenize(line, options.punctuation) for line in text)
    if options.json:
        print_json_array(lines)
    else:
        for tokens in lines:
            print(" ".join(tokens))
