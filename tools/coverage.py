"""Measure how much of a news text each list lacks, and write the data folder's coverage.toml.

python -m tools.coverage FOLDER --skip my

FOLDER holds the texts of NTREX-128 (https://github.com/MicrosoftTranslator/NTREX), a sentence on
each line, in files named like `de.ntrex.txt.gz` or `sr-Latn.ntrex.txt.gz`. Its Burmese is in the
Zawgyi font encoding, not in Unicode, and says nothing about the list.
"""

import argparse
import gzip
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from wordfreq_lite import available_languages, clear_caches, tokenize, zipf_frequency
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.language_info import COVERAGE_FILE
from wordfreq_lite.lists.catalog import data_folder, open_list

_SUFFIX = ".ntrex.txt.gz"
_HEADING = """\
# The share of the running words of a news text, numbers aside, that each list gives 0.
# The text is NTREX-128 (Federmann, Kocmi and Xin, 2022). Written by `python -m tools.coverage`.
"""


def coverage_table(folder: Path, skip: Collection[str] = ()) -> str:
    """Give the TOML for each language with a list, from its own text or else all its variants'."""
    texts: dict[str, list[str]] = {}
    for path in sorted(folder.glob(f"*{_SUFFIX}")):
        tag = path.name.removesuffix(_SUFFIX)
        texts.setdefault(language_code(tag), []).append(tag)
    if not texts:
        raise SystemExit(f"{folder} has no files named like de{_SUFFIX}")
    codes = [code for code in available_languages() if code in texts and code not in skip]
    rows = (_row(folder, code, [code] if code in texts[code] else texts[code]) for code in codes)
    return _HEADING + "".join(rows)


def _row(folder: Path, code: str, tags: list[str]) -> str:
    counts: Counter[str] = Counter()
    for tag in tags:
        for line in gzip.decompress((folder / (tag + _SUFFIX)).read_bytes()).decode().splitlines():
            counts.update(tokenize(line, code))
    words = {word: count for word, count in counts.items() if not any(map(str.isdigit, word))}
    fields = [f'edition = "{open_list(code).header["edition"]}"']
    for size in ("small", "large"):
        if code in available_languages(size):
            unknown = sum(n for word, n in words.items() if not zipf_frequency(word, code, size))
            fields.append(f"{size} = {unknown / sum(words.values()):.4f}")
    clear_caches()
    return f"{code} = {{ {', '.join(fields)} }}\n"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--skip", nargs="*", default=[], metavar="CODE", help="leave these out")
    options = parser.parse_args()
    table = coverage_table(options.folder, options.skip)
    with atomic_write(Path(data_folder(), COVERAGE_FILE)) as file:
        file.write(table.encode())


if __name__ == "__main__":
    main()
