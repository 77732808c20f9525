"""Fit the weights of a profile's `difficulty`, and score the weights that are in the package.

    python benchmarks/difficulty.py DATA

DATA is a folder with two xz-compressed tables, each with a header and then rating<TAB>text:
en.clear.tsv.xz, the CLEAR corpus's excerpts with their ease of reading, and en.cefr.tsv.xz, texts
with a level from A1 to C2. The first gives the two features' weights. The second only sets the
scale, so that the scores have the mean and spread of its levels, counted from 1 to 6.
"""

import argparse
import lzma
from pathlib import Path

import numpy as np

from wordfreq_lite.analysis.difficulty import CEFR_LEVELS, WEIGHTS, features
from wordfreq_lite.analysis.vocabulary import Reading
from wordfreq_lite.lists.catalog import open_list


def read_set(path: Path) -> tuple[list[str], np.ndarray]:
    """Give the ratings, and for each text a 1 and its features."""
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as file:
        _, *rows = (line.rstrip("\n").split("\t", 1) for line in file)
    english = open_list("en")
    table = [(1, *(features(Reading(text, english)) or ())) for _, text in rows]
    return [rating for rating, _ in rows], np.array(table)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="DATA")
    folder = parser.parse_args().data
    ease, excerpts = read_set(folder / "en.clear.tsv.xz")
    labels, texts = read_set(folder / "en.cefr.tsv.xz")
    hardness = -np.array(ease, float)
    levels = np.array([CEFR_LEVELS.index(label) + 1 for label in labels])

    fitted = np.linalg.lstsq(excerpts, hardness, rcond=None)[0]
    fitted *= levels.std() / (texts @ fitted).std()
    fitted[0] += levels.mean() - (texts @ fitted).mean()
    print("| Weights | r, rated excerpts | r, CEFR levels | Same level | Within one |")
    print("|---|--:|--:|--:|--:|")
    for title, weights in ("fitted", fitted), ("in the package", np.array(WEIGHTS)):
        off = abs((texts @ weights).round().clip(1, len(CEFR_LEVELS)) - levels)
        print(
            f"| {title}: {', '.join(f'{weight:.3f}' for weight in weights)} "
            f"| {np.corrcoef(excerpts @ weights, hardness)[0, 1]:.3f} "
            f"| {np.corrcoef(texts @ weights, levels)[0, 1]:.3f} "
            f"| {(off == 0).mean():.0%} | {(off <= 1).mean():.0%} |"
        )


if __name__ == "__main__":
    main()
