"""The `wordfreq-lite` command. Each subcommand is a module with `add_arguments(parser)`."""

from __future__ import annotations

import os
import sys

from wordfreq_lite import __version__
from wordfreq_lite.cli.parser import Parser
from wordfreq_lite.cli.runner import run_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

PROGRAM = "wordfreq-lite"
COMMANDS = {
    "zipf": "Print how common words are.",
    "annotate": "Add zipf, rank and status to a table of words.",
    "tokenize": "Cut text into words.",
    "top": "Print the commonest words.",
    "find": "Find words by pattern, length and frequency.",
    "match": "Give each word a control of the same length and frequency.",
    "contrast": "Pair rare with common words that are otherwise alike.",
    "profile": "Show how hard a text's vocabulary is.",
    "keywords": "Find the words that are typical of a text.",
    "study": "List the words to learn before reading a text.",
    "next": "Print the words that are likely to come next.",
    "languages": "List the languages, with their sources and licence.",
    "cite": "Describe a list in a sentence for a methods section.",
    "export": "Write a whole list, with its licence and credit.",
    "subset": "Copy some languages' lists to a folder, or into a small wheel.",
    "vectors": "Use word vectors.",
}
EXAMPLE = """example:
  wordfreq-lite zipf cat axolotl

`wordfreq-lite COMMAND --help` describes a command."""


def _main_parser() -> Parser:
    parser = Parser(prog=PROGRAM, description="How common is this word?", epilog=EXAMPLE)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _command_parser(name: str) -> Parser:
    """Import only this command, because imports are most of the time that a lookup takes."""
    parser = Parser(prog=f"{PROGRAM} {name}", description=COMMANDS[name])
    __import__(f"{__name__}.{name}", fromlist=["add_arguments"]).add_arguments(parser)
    return parser


def _restart_in_utf8() -> None:
    """Under an ASCII locale, only Python's UTF-8 mode reads both words and file names right."""
    is_garbled = sys.getfilesystemencoding() == "ascii" and not "".join(sys.argv[1:]).isascii()
    if is_garbled and not hasattr(sys, "frozen"):
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    if argv is None:
        _restart_in_utf8()
    first, *rest = (sys.argv[1:] if argv is None else argv) or ["--help"]

    def work() -> None:
        if first not in COMMANDS:
            # This prints the help, the version or a mistake, and exits.
            _main_parser().parse_args([first])
        options = _command_parser(first).parse_args(rest)
        options.run(options)

    return run_command(PROGRAM, work)
