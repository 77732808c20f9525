"""The commands that compare two spaces, two texts or two groups of words."""

import argparse
import sys

from wordfreq_lite.cli.parser import count
from wordfreq_lite.cli.vectors.common import (
    AddCommand,
    add_output,
    check_output,
    given,
    load,
    save,
    show,
)


def add_commands(command: AddCommand) -> None:
    summary = "rotate vectors into the space of others"
    sub = command("align", _align, summary, "fr.wfv en.wfv --pairs fr-en.tsv --out aligned.wfv")
    sub.add_argument("target", metavar="TARGET", help="the vectors whose space to use")
    sub.add_argument(
        "--pairs",
        metavar="FILE",
        help="rows of a word and its translation in TARGET (default: the words that both have)",
    )
    sub.add_argument("--target-lang", metavar="LANG", help="as --lang, for TARGET")
    add_output(sub)

    summary = "list the common words whose meaning differs most in two sets"
    sub = command("shift", _shift, summary, "1950s.wfv 2010s.wfv -n 10")
    sub.add_argument("other", metavar="OTHER", help="vectors from another corpus")
    sub.add_argument("-n", "--top", type=count, default=20, metavar="N", help="(default: 20)")
    sub.add_argument(
        "--common", type=count, metavar="N", help="compare the first N shared words (default: 5000)"
    )
    sub.add_argument(
        "--neighbours", type=count, metavar="N", help="how many to show from each (default: 5)"
    )

    summary = "give the word mover's distance between two texts"
    sub = command("distance", _distance, summary, 'en.wfv "a cat sleeps" "the kitten naps"')
    sub.add_argument("texts", nargs=2, metavar="TEXT", help="the text itself, in quotes")
    sub.add_argument("--other", metavar="VECTORS", help="aligned vectors for the second text")
    sub.add_argument("--other-lang", metavar="LANG", help="the second text's language")

    summary = "test whether two sets of words lean towards two others"
    example = "en.wfv --targets office,salary home,family --attributes he,man she,woman"
    sub = command("weat", _weat, summary, example)
    for flag, names in (("--targets", ("X", "Y")), ("--attributes", ("A", "B"))):
        text = "two sets, each of words between commas"
        sub.add_argument(flag, nargs=2, type=_words, required=True, metavar=names, help=text)
    sub.add_argument(
        "--permutations", type=count, metavar="N", help="the most splits to try (default: 100000)"
    )
    sub.add_argument("--seed", type=count, metavar="N", help="for drawing them (default: 0)")

    summary = "remove the direction that pairs of words define"
    sub = command("debias", _debias, summary, "en.wfv --pairs gender.tsv --out neutral.wfv")
    sub.add_argument("--pairs", required=True, metavar="FILE", help="rows such as: he she")
    sub.add_argument("--keep", metavar="FILE", help="words to leave as they are, one a line")
    add_output(sub)


def _words(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


def _align(args: argparse.Namespace) -> None:
    from wordfreq_lite.vectors import Vectors, align

    check_output(args, filter(None, [args.vectors, args.target, args.pairs]))
    # Without pairs, the two are in one language.
    lang = args.target_lang or (None if args.pairs else args.lang)
    target = Vectors.load(args.target, lang=lang, encoding=args.encoding)
    save(args, align(load(args, args.vectors), target, args.pairs))


def _shift(args: argparse.Namespace) -> None:
    from wordfreq_lite.vectors import Shift, shift

    a, b = load(args, args.vectors), load(args, args.other)
    shifts = shift(a, b, args.top, **given(args, "common", "neighbours"))
    rows = [(*found[:-2], *map(", ".join, found[-2:])) for found in shifts]
    show(args, [found._asdict() for found in shifts], [Shift._fields, *rows])


def _distance(args: argparse.Namespace) -> None:
    from wordfreq_lite import tokenize

    vectors = load(args, args.vectors)
    other = load(args, args.other, args.other_lang) if args.other else vectors
    languages = vectors.lang, args.other_lang or other.lang
    a, b = map(tokenize, args.texts, languages, strict=True)
    distance = vectors.text_distance(a, b, other=other, other_lang=languages[1])
    unknown = [
        word
        for words, space, lang in zip((a, b), (vectors, other), languages, strict=True)
        for word in words
        if not space.find(word, lang=lang, fallback=False)
    ]
    if unknown := list(dict.fromkeys(unknown)):
        print(f"left out, having no vector: {', '.join(unknown)}", file=sys.stderr)
    show(args, {"distance": distance, "unknown": unknown}, [[distance]])


def _weat(args: argparse.Namespace) -> None:
    from wordfreq_lite.vectors import weat

    (x, y), (a, b) = args.targets, args.attributes
    score = weat(load(args, args.vectors), x, y, a, b, **given(args, "permutations", "seed"))
    # Three decimals would show a small p-value as 0.
    show(args, score._asdict(), (score._asdict() | {"p_value": f"{score.p_value:.3g}"}).items())


def _debias(args: argparse.Namespace) -> None:
    from wordfreq_lite.tables.word_files import read_word_file
    from wordfreq_lite.vectors import debias

    check_output(args, filter(None, [args.vectors, args.pairs, args.keep]))
    vectors = load(args, args.vectors)
    keep = read_word_file(args.keep, vectors.lang) if args.keep else ()
    save(args, debias(vectors, args.pairs, keep=keep))
