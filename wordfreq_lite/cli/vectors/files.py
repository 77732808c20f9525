"""The commands that describe a file of vectors, or make one from others."""

import argparse

from wordfreq_lite.cli.parser import add_wordlist
from wordfreq_lite.cli.vectors.common import (
    GRAPH_HELP,
    AddCommand,
    add_output,
    check_output,
    describe,
    given,
    load,
    load_graph,
    save,
)


def add_commands(command: AddCommand) -> None:
    command("info", _info, "count a file's words and dimensions", "glove.txt")

    sub = command("convert", _convert, "save vectors in another format", "glove.txt --out g.wfv")
    sub.add_argument("--limit", type=int, metavar="N", help="keep only the first N words")
    sub.add_argument("--labels", action="store_true", help="write words as /c/en/word")
    add_output(sub)

    summary = "keep the most frequent words, and merge their variants"
    sub = command("trim", _trim, summary, "cc.de.300.vec.gz --lang de -n 50000 --out de.wfv")
    sub.add_argument(
        "-n", "--top", type=int, metavar="N", help="how many words (default: all that are listed)"
    )
    add_wordlist(sub)
    add_output(sub)

    summary = "merge sets of vectors, and retrofit them to a graph"
    sub = command("combine", _combine, summary, "a.bin b.txt --graph wordnet --out both.wfv")
    sub.add_argument("--weights", type=float, nargs="+", metavar="W", help="one for each set")
    sub.add_argument("--dimensions", type=int, metavar="N", help="at most this many (default: 300)")
    sub.add_argument("--graph", action="append", metavar="PATH", help=GRAPH_HELP)
    sub.add_argument("--rounds", type=int, metavar="N", help="of retrofitting (default: 5)")
    sub.add_argument(
        "--own-weight",
        type=float,
        metavar="W",
        help="a word's, against its neighbours' 1 (default: 2.5)",
    )
    add_output(sub)


def _info(args: argparse.Namespace) -> None:
    describe(args, load(args, args.vectors))


def _convert(args: argparse.Namespace) -> None:
    from wordfreq_lite.vectors import Vectors

    check_output(args, [args.vectors])
    vectors = Vectors.load(args.vectors, lang=args.lang, encoding=args.encoding, limit=args.limit)
    save(args, vectors.with_labels() if args.labels else vectors)


def _trim(args: argparse.Namespace) -> None:
    from wordfreq_lite.vectors import trim

    check_output(args, [args.vectors])
    save(args, trim(args.vectors, args.top, **given(args, "lang", "wordlist", "encoding")))


def _combine(args: argparse.Namespace) -> None:
    from wordfreq_lite.vectors import merge, retrofit

    check_output(args, [*args.vectors, *(args.graph or ())])
    merging, fitting = given(args, "weights", "dimensions"), given(args, "rounds", "own_weight")
    if fitting and not args.graph:
        raise ValueError("--rounds and --own-weight need a --graph")
    sets = [load(args, path) for path in args.vectors]
    graph = load_graph(args, sets)
    only_retrofit = graph is not None and len(sets) == 1 and not merging
    vectors = sets[0] if only_retrofit else merge(sets, **merging)
    sets.clear()
    save(args, vectors if graph is None else retrofit(vectors, graph, **fitting))
