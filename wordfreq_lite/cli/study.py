from argparse import ArgumentParser, Namespace

from wordfreq_lite.analysis.study import StudyWord, anki_notes, study_words
from wordfreq_lite.cli.learner import add_learner_options, check_output, read_text_and_known
from wordfreq_lite.cli.parser import add_json, add_list_options, add_text_input, count
from wordfreq_lite.cli.streams import print_table
from wordfreq_lite.files.atomic import atomic_write

EPILOG = """The words are dictionary forms beyond the learner's level, the most used first,
each with a sentence from the text.

example:
  wordfreq-lite study chapter.epub --lang es --level 2000 --anki cards.txt"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add_text_input(parser)
    add("-n", "--limit", type=count, default=20, metavar="N", help="how many (default: 20)")
    add(
        "--level",
        type=count,
        default=3000,
        metavar="N",
        help="the learner knows this many of the commonest words (default: 3000)",
    )
    add("--anki", metavar="FILE", help="also write flashcards, for File > Import in Anki")
    add_learner_options(parser)
    add_list_options(parser)
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    check_output(options.anki, options)
    text, known = read_text_and_known(options)
    words = study_words(
        text,
        options.lang,
        options.limit,
        level=options.level,
        known=known,
        names=options.names,
        wordlist=options.wordlist,
    )
    if options.anki == "-":
        print(anki_notes(words), end="")
        return
    if options.anki:
        with atomic_write(options.anki) as file:
            file.write(anki_notes(words).encode(errors="replace"))
    print_table(StudyWord._fields, words, as_json=options.json)
