"""`wordfreq-build`: parse, call one function, print."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

import build_lists
from build_lists.cli import vectors
from build_lists.cli.options import add_common_options, add_counting_options, run_of, tell
from build_lists.cli.source_options import add_sources, corpora_of
from wordfreq_lite import __version__
from wordfreq_lite.cli.parser import Parser
from wordfreq_lite.cli.runner import run_command

PROGRAM = "wordfreq-build"

_MAKE_EXAMPLE = """example:
  wordfreq-build make --lang en --out mylists --subtitles subs/ \\
      --wikipedia enwiki.xml.bz2 --reddit RC_2019-01.zst --min-score 2"""


def main(arguments: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(arguments)
    return run_command(PROGRAM, lambda: options.run(options))


def build_parser() -> ArgumentParser:
    parser = Parser(prog=PROGRAM, description="Build word frequency lists.", epilog=_MAKE_EXAMPLE)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, text: str, usage: str, example: str) -> ArgumentParser:
        return commands.add_parser(
            name,
            help=text,
            description=f"{text[0].upper()}{text[1:]}.",
            usage=f"%(prog)s {usage}",
            epilog=example,
        )

    make = add(
        "make",
        "count and merge corpora into lists, with a report",
        "--lang LANG --out DIR [options] SOURCE...",
        _MAKE_EXAMPLE,
    )
    make.set_defaults(run=_make)
    make.add_argument("--out", required=True, metavar="DIR", help="the folder for the lists")
    add_counting_options(make)
    make.add_argument(
        "--blend",
        type=float,
        metavar="SHARE",
        help="blend with the shipped list, giving your sources this share, such as 0.3",
    )
    make.add_argument("--blend-with", metavar="LIST", help="blend with this list or folder instead")
    make.add_argument("--phrases", action="store_true", help="also count pairs of words")
    add_sources(make, weighted=True)

    count = add(
        "count",
        "write the corpora's words as word<TAB>count",
        "--lang LANG [--out FILE] [options] SOURCE...",
        "example:\n  wordfreq-build count --lang de --out counts.tsv --text news.txt.gz",
    )
    count.set_defaults(run=_count)
    count.add_argument(
        "--out",
        default="-",
        metavar="FILE",
        help="default: standard output; for several languages, a name with {lang} in it",
    )
    add_counting_options(count)
    add_sources(count, weighted=False)

    vectors.add_arguments(
        add(
            "vectors",
            "train word vectors on corpora",
            "--lang LANG --out FILE [options] SOURCE...",
            "example:\n  wordfreq-build vectors --lang en --out news.wfv --text news.txt.gz",
        )
    )

    recipe = add(
        "recipe",
        "build the lists that a recipe describes",
        "RECIPE --out DIR [options]",
        "example:\n  wordfreq-build recipe wordlists/recipe.toml --out lists --languages en,de",
    )
    recipe.set_defaults(run=_recipe)
    _add_recipe_options(recipe)
    return parser


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _add_recipe_options(parser: ArgumentParser) -> None:
    parser.add_argument("recipe", metavar="RECIPE", help="a TOML file")
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder for the lists")
    parser.add_argument("--languages", type=_names, metavar="LANGS", help="default: all")
    parser.add_argument("--source-dir", metavar="DIR", help="a folder that holds the sources")
    parser.add_argument(
        "--without", type=_names, default=(), metavar="NAMES", help="sources to do without"
    )
    add_common_options(parser)


def _make(options: Namespace) -> None:
    if options.blend_with and options.blend is None:
        raise ValueError("--blend-with needs --blend, the share that your sources get")
    build = build_lists.make_lists(
        corpora_of(options),
        options.lang,
        options.out,
        run_of(options),
        blend=options.blend,
        blend_with=options.blend_with or "best",
        phrases=options.phrases,
    )
    for language, paths in build.lists.items():
        tell(options, f"{language}: {build.notes[language]}")
        print(*paths.values(), sep="\n", flush=True)
    print(build.report)
    tell_removed(build.removed)


def tell_removed(paths: Iterable[object]) -> None:
    """This is told even with --quiet."""
    for path in paths:
        print(f"removed {path}, an earlier list of a kind that this build lacks", file=sys.stderr)


def _count(options: Namespace) -> None:
    build_lists.write_counts(corpora_of(options), options.lang, options.out, run_of(options))


def _recipe(options: Namespace) -> None:
    built: list[str] = []

    def on_built(language: str, of_how_many: int) -> None:
        built.append(language)
        tell(options, f"built {language} ({len(built)} of {of_how_many})")

    lists = build_lists.build_recipe(
        options.recipe,
        options.out,
        languages=options.languages,
        source_dir=options.source_dir,
        without=options.without,
        jobs=options.jobs,
        on_built=on_built,
        on_removed=tell_removed,
    )
    for paths in lists.values():
        print(*paths.values(), sep="\n")
