"""The command line's sources, each with the options that follow it."""

from argparse import Action, ArgumentError, ArgumentParser, Namespace
from typing import Any

from build_lists.corpus import OPTION_KINDS, Corpus, separator_of

_KINDS = {
    "subtitles": "SRT, WebVTT, ASS, TTML, or OPUS text or XML",
    "wikipedia": "an XML dump, CirrusSearch or Enterprise JSON, or Parquet",
    "twitter": "API v1.1 or v2 JSON, an archive, CSV, or a tweet a line",
    "reddit": "comments or submissions, as JSON Lines",
    "text": "text, HTML, EPUB, docx, PDF, or a field of JSON, CSV or Parquet",
    "counts": "a table of words and counts",
}


class _NewSource(Action):
    def __call__(self, parser: Any, found: Namespace, paths: Any, flag: str | None = None) -> None:
        found.sources = [*found.sources, {"kind": self.dest, "path": paths}]


class _SourceOption(Action):
    def __call__(self, parser: Any, found: Namespace, value: Any, flag: str | None = None) -> None:
        if self.nargs == 0:
            value = not str(flag).startswith("--no-")
        if not found.sources:
            found.for_all = {**found.for_all, self.dest: value}
        elif (kind := found.sources[-1]["kind"]) in OPTION_KINDS[self.dest]:
            found.sources[-1][self.dest] = value
        else:
            kinds = ", ".join(f"--{kind}" for kind in OPTION_KINDS[self.dest])
            raise ArgumentError(self, f"it follows --{kind}, but belongs after {kinds}")


def _column(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def add_sources(parser: ArgumentParser, *, weighted: bool) -> None:
    parser.set_defaults(sources=[], for_all={})
    sources = parser.add_argument_group(
        "sources",
        "Each is one source, and may be repeated. PATH is a file, folder or archive,\n"
        "compressed or not, or - for standard input.",
    )
    for kind, text in _KINDS.items():
        sources.add_argument(f"--{kind}", action=_NewSource, nargs="+", metavar="PATH", help=text)
    group = parser.add_argument_group(
        "options of a source",
        "Each applies to the source before it. Put it before all sources to apply it\n"
        "to every one that it fits.",
    )

    def add(flag: str, metavar: str, text: str, parse: Any = str) -> None:
        group.add_argument(flag, action=_SourceOption, metavar=metavar, help=text, type=parse)

    def add_switch(name: str, text: str) -> None:
        group.add_argument(f"--{name}", f"--no-{name}", action=_SourceOption, nargs=0, help=text)

    if weighted:
        add("--weight", "W", "its say in the merge (default: by its kind)", float)
    add("--name", "NAME", "what to call it (default: its kind)")
    add("--members", "GLOB", "read only these files of a folder or archive")
    add("--encoding", "NAME", "its encoding (default: detected)")
    add_switch("filter-language", "keep only text in --lang (default: for Twitter and Reddit)")
    add_switch("drop-repeats", "count a line once (default: for Twitter, Reddit and Wikipedia)")
    add("--field", "NAME", "the field or column that holds the text (default: text)")
    add("--min-score", "N", "skip Reddit posts that score less (default: 1)", int)
    add("--word-column", "COLUMN", "of a count table: a header, or a number from 0", _column)
    add("--count-column", "COLUMN", "likewise, for the counts", _column)
    group.add_argument(
        "--ranks",
        action=_SourceOption,
        nargs=0,
        help="the numbers are ranks, or the words are listed from the commonest down",
    )
    add("--separator", "CHAR", "of a table: a character, tab or space", separator_of)


def corpora_of(options: Namespace) -> list[Corpus]:
    def shared(kind: str) -> dict[str, Any]:
        return {key: value for key, value in options.for_all.items() if kind in OPTION_KINDS[key]}

    for key in options.for_all:
        if options.sources and not any(key in shared(given["kind"]) for given in options.sources):
            raise ValueError(f"--{key.replace('_', '-')} fits none of these sources")
    return [Corpus(**shared(given["kind"]) | given) for given in options.sources]
