"""`wordfreq-build vectors`."""

from argparse import ArgumentParser, Namespace

import build_lists
from build_lists.cli.options import add_common_options, positive, run_of, tell
from build_lists.cli.source_options import add_sources, corpora_of
from wordfreq_lite.cli.parser import count

_SIZES = {
    "dimensions": "the most numbers in a vector (default: 300)",
    "window": "how many words on each side are neighbours (default: 5)",
    "min_count": "leave out words that are used less often (default: 5)",
    "max_words": "keep only this many of the commonest words (default: 300000)",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_train)
    parser.add_argument("--lang", required=True, help="the language of the texts")
    parser.add_argument(
        "--out", required=True, metavar="FILE", help="ending in .wfv, .bin, .txt, .vec or .csv"
    )
    for name, text in _SIZES.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=positive, metavar="N", help=text)
    parser.add_argument(
        "--by-line", action="store_true", help="take each line as a text of its own"
    )
    parser.add_argument("--seed", type=count, metavar="N", help="for chance (default: 0)")
    add_common_options(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="tokenize on this Dask cluster")
    parser.add_argument(
        "--work-dir", metavar="DIR", help="for temporary files (default: the folder of --out)"
    )
    add_sources(parser, weighted=False)


def _train(options: Namespace) -> None:
    names = (*_SIZES, "by_line", "seed")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    vectors = build_lists.train_vectors(
        corpora_of(options), options.lang, options.out, run_of(options), **given
    )
    tell(options, f"{vectors.lang}: {len(vectors):,} words, {vectors.dimensions} dimensions")
    print(options.out)
