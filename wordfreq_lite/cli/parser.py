"""The argument parser, and the options that several commands take."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

EXIT_USAGE = 2


def _formatter(prog: str) -> RawDescriptionHelpFormatter:
    # Asking the terminal for its width would import shutil on every run.
    return RawDescriptionHelpFormatter(prog, width=80)


class Parser(ArgumentParser):
    """Reports a mistake in one line."""

    def __init__(self, **settings: Any) -> None:
        settings.setdefault("formatter_class", _formatter)
        super().__init__(**settings)

    def error(self, message: str) -> NoReturn:
        self.exit(EXIT_USAGE, f"{self.prog}: {message} (see --help)\n")


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", default="en", help="a tag such as de or pt-BR (default: en)")


def add_wordlist(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--wordlist",
        default="best",
        metavar="LIST",
        help="best (the default), small, large, spoken, written, "
        "or the path of a list or of a folder of lists",
    )


def add_list_options(parser: ArgumentParser) -> None:
    add_language(parser)
    add_wordlist(parser)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_text_input(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="a text (default: standard input)"
    )
    add_encoding(parser)


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", help="of the input, such as cp1252; seldom needed")


def add_fields(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--add",
        type=names,
        action="extend",
        default=[],
        metavar="FIELDS",
        help="further columns, such as lemma_zipf,old20: any field of describe",
    )
