from argparse import ArgumentParser, Namespace

from wordfreq_lite.analysis.subset import subset_lists
from wordfreq_lite.cli.parser import add_json
from wordfreq_lite.cli.streams import print_json_array

EPILOG = """With --out, the folder gets the lists and their credits. Set the environment
variable WORDFREQ_LITE_DATA to it, and the library reads it instead. With
--wheel, it gets a wheel of the library with only those lists, for pip to
install. The paths of the new files are printed.

examples:
  wordfreq-lite subset --languages en,fr --out data
  wordfreq-lite subset --languages en --small --wheel dist"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument("--languages", required=True, metavar="TAGS", help="such as en,fr")
    target = parser.add_mutually_exclusive_group(required=True)
    target.add_argument("--out", metavar="DIR", help="for the lists; made if it does not exist")
    target.add_argument("--wheel", metavar="DIR", help="for a wheel; made if it does not exist")
    parser.add_argument(
        "--small", action="store_true", help="leave out large lists, registers and phrases"
    )
    add_json(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    languages = options.languages.replace(",", " ").split()
    wheel = options.wheel is not None
    out = options.wheel if wheel else options.out
    paths = subset_lists(languages, out, small_only=options.small, wheel=wheel)
    if options.json:
        print_json_array(paths)
    else:
        print("\n".join(paths))
