from argparse import ArgumentParser, Namespace

from wordfreq_lite.cli.parser import add_json
from wordfreq_lite.cli.streams import print_json_array, print_row
from wordfreq_lite.language_info import get_language_info
from wordfreq_lite.lists.catalog import available_languages
from wordfreq_lite.scales import freq_to_zipf

EPILOG = """The floor is the Zipf value below which words are not listed. `unknown` is the
share of a news text's words that the largest list lacks. `has` names the
language's registers, phrases, flags and lemmas. --json adds the credit and the
language's rules for text.

example:
  wordfreq-lite languages de pt-BR"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument("languages", nargs="*", metavar="LANG", help="default: all with a list")
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    infos = [get_language_info(lang) for lang in options.languages or available_languages()]
    if options.json:
        print_json_array(infos)
        return
    print_row(
        "language", "support", "sizes", "words", "floor", "licence", "sources", "unknown", "has"
    )
    for info in infos:
        unknown = info["unknown"][info["sizes"][-1]] if info["sizes"] else None
        others = [name for name in ("phrases", "lemmas") if info[name]]
        print_row(
            info["language"],
            info["support"] if info["sizes"] else "no list",
            ",".join(info["sizes"]),
            info["words"],
            info["floor"] and f"{freq_to_zipf(info['floor']):.2f}",
            info["licence"],
            ", ".join(info["sources"]),
            None if unknown is None else f"{unknown:.1%}",
            ",".join(info["registers"] + info["flags"] + others),
        )
