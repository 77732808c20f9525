"""Measure the career and family effect before and after `debias`, and what it costs in quality.

    python benchmarks/vectors_bias.py spacy.bin men-dev.tsv

The word sets are those of Caliskan, Bryson and Narayanan (2017), and the pairs are those of
Bolukbasi and others (2016).
"""

import argparse

from wordfreq_lite.vectors import Vectors, debias, evaluate_similarity, weat

CAREER = "executive management professional corporation salary office business career"
FAMILY = "home parents children family cousins marriage wedding relatives"
MALE_WORDS = "male man boy brother he him his son"
FEMALE_WORDS = "female woman girl sister she her hers daughter"
MALE_NAMES = "john paul mike kevin steve greg jeff bill"
FEMALE_NAMES = "amy joan lisa sarah diana kate ann donna"
PAIRS = (
    "man/woman boy/girl he/she father/mother son/daughter guy/gal male/female his/her "
    "himself/herself john/mary"
)
TESTS = {
    "words": (CAREER, FAMILY, MALE_WORDS, FEMALE_WORDS),
    "names": (MALE_NAMES, FEMALE_NAMES, CAREER, FAMILY),
}


def report(title: str, vectors: Vectors, rated: str) -> None:
    print(f"{title}: similarity score {evaluate_similarity(vectors, rated).spearman:.4f}")
    for name, sets in TESTS.items():
        size, p_value, difference, _ = weat(vectors, *map(str.split, sets))
        print(f"  {name}: effect size {size:.2f}, p {p_value:.2g}, difference {difference:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("vectors", help="English vectors")
    parser.add_argument("rated", help="rated pairs of words, such as MEN")
    args = parser.parse_args()
    vectors = Vectors.load(args.vectors)
    report("before", vectors, args.rated)
    report("after", debias(vectors, [pair.split("/") for pair in PAIRS.split()]), args.rated)


if __name__ == "__main__":
    main()
