"""`wordfreq-lite vectors`. Each command imports numpy only when it runs, so `--help` needs none."""

import argparse

from wordfreq_lite.cli.parser import add_json
from wordfreq_lite.cli.vectors import comparisons, files, queries
from wordfreq_lite.cli.vectors.common import Run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the subcommands, each of which sets `run`."""
    parser.epilog = "example:\n  wordfreq-lite vectors nearest glove.txt cat"
    commands = parser.add_subparsers(
        title="commands", dest="vectors_command", metavar="COMMAND", required=True
    )

    def command(name: str, run: Run, summary: str, example: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  wordfreq-lite vectors {name} {example}",
            formatter_class=parser.formatter_class,
        )
        sub.set_defaults(run=run)
        many = "+" if name == "combine" else None
        sub.add_argument("vectors", metavar="VECTORS", nargs=many, help="a file of word vectors")
        sub.add_argument("--lang", help="the words' language (default: the file's, or en)")
        sub.add_argument("--encoding", default="utf-8", help="of VECTORS (default: utf-8)")
        add_json(sub)
        return sub

    for group in (files, queries, comparisons):
        group.add_commands(command)
