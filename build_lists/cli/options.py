"""The options that the builder's commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

import build_lists


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def add_common_options(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="cores to use (default: all)")
    parser.add_argument("--quiet", action="store_true", help="show no progress and no summary")


def add_counting_options(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", required=True, help="a language, or several: en,de,fr")
    add_common_options(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="count on this Dask cluster")
    parser.add_argument(
        "--work-dir", metavar="DIR", help="keep finished shards here, also after a success"
    )


def tell(options: Namespace, message: object) -> None:
    if not options.quiet:
        print(message, file=sys.stderr, flush=True)


def run_of(options: Namespace) -> build_lists.Run:
    return build_lists.Run(
        jobs=options.jobs,
        scheduler=options.scheduler,
        work_dir=options.work_dir,
        progress=not options.quiet,
        on_counted=lambda summary: tell(options, summary),
    )
