"""The options, loading and printing that the vector commands share."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from wordfreq_lite.cli.streams import print_json, print_row

if TYPE_CHECKING:
    from wordfreq_lite.vectors import Graph, Vectors

_FORMATS = ("wfv", "word2vec-binary", "word2vec-text", "glove", "csv", "tsv")
GRAPH_HELP = "an edge list, ConceptNet's assertions or a WordNet folder; may be repeated"

Run = Callable[[argparse.Namespace], None]
#: Takes a command's name, its function, a summary and an example, and gives its parser.
AddCommand = Callable[[str, Run, str, str], argparse.ArgumentParser]


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        required=True,
        metavar="FILE",
        help="ending in .wfv, .bin, .txt, .vec, .csv or .tsv, then perhaps .gz, .bz2 or .xz",
    )
    parser.add_argument("--format", choices=_FORMATS, help="of --out, if its name does not say")


def check_output(args: argparse.Namespace, inputs: Iterable[str]) -> None:
    """Find a mistake in --out before the long work, not after it."""
    from wordfreq_lite.vectors.formats import format_to_write

    format_to_write(args.out, args.format)
    if not os.path.isdir(folder := os.path.dirname(args.out) or "."):
        raise ValueError(f"{folder}: no such folder")
    if os.path.isfile(args.out) and any(
        os.path.exists(path) and os.path.samefile(args.out, path) for path in inputs
    ):
        raise ValueError(f"{args.out} is also an input; choose another name for --out")


def given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name)) is not None}


def load(args: argparse.Namespace, path: str, lang: str | None = None) -> Vectors:
    from wordfreq_lite.vectors import Vectors

    return Vectors.load(path, lang=lang or args.lang, encoding=args.encoding)


def load_graph(args: argparse.Namespace, sets: Sequence[Vectors]) -> Graph | None:
    from wordfreq_lite.vectors import Graph

    if not args.graph:
        return None
    lang = args.lang or sets[0].lang
    # ConceptNet has hundreds of languages, and only those of the vectors are of use.
    languages = {lang}.union(*(vectors.vocabulary.languages for vectors in sets))
    return Graph.load(*args.graph, lang=lang, languages=languages)


def show(args: argparse.Namespace, record: object, rows: Iterable[Sequence[object]]) -> None:
    if args.json:
        print_json(record)
        return
    for row in rows:
        print_row(*(f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row))


def describe(args: argparse.Namespace, vectors: Vectors) -> None:
    languages = sorted(vectors.vocabulary.languages)
    record = {"words": len(vectors), "dimensions": vectors.dimensions, "languages": languages}
    show(args, record, {**record, "languages": ",".join(languages)}.items())


def save(args: argparse.Namespace, vectors: Vectors) -> None:
    vectors.save(args.out, format=args.format)
    # With --out /dev/stdout, a summary would become part of the file.
    if os.path.isfile(args.out) and not args.out.startswith("/dev/"):
        describe(args, vectors)
