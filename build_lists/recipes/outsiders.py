"""What a recipe's languages take from other languages' tables: intruding words, and numbers."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import geometric_mean

from build_lists.merging import Merged
from build_lists.recipes.published import rows_of, tally_of
from build_lists.recipes.recipe import Table
from wordfreq_lite.numbers import shape_and_share

Shares = dict[str, float]

_OWN_NUMBERS_NEEDED = 0.2


def intruder_words(paths: Mapping[Table, Path]) -> dict[str, Shares]:
    """Give each intruding language's word frequencies, as the mean of its tables."""
    languages: dict[str, Shares] = defaultdict(lambda: defaultdict(float))
    for table, path in paths.items():
        tally = tally_of([table], {table: path})
        tokens = tally.total * sum(other.language == table.language for other in paths)
        for key, count in tally.counts.items():
            if key.replace("-", "").replace("'", "").isalpha():
                languages[table.language][key] += count / tokens
    for shares in languages.values():
        # Turkish reads the `I` of `I'm` as its own dotless letter.
        shares.update({"ı" + key[1:]: shares[key] for key in shares if key.startswith("i'")})
    return {code: dict(shares) for code, shares in languages.items()}


def lent_shapes(paths: Mapping[Table, Path]) -> Shares:
    """Give the shares of plain numbers' shapes, as the geometric mean of the lenders'."""
    lent = []
    for table, path in paths.items():
        shapes: Shares = defaultdict(float)
        tokens = 0.0
        for word, value in rows_of(table, path):
            tokens += value * word[:1].isalnum()
            if word.replace(",", "").replace(".", "").isdecimal() and word == word.strip(".,"):
                shape = shape_and_share(word)[0]
                # Languages swap the two separators.
                for variant in {shape, shape.translate(str.maketrans(".,", ",."))}:
                    shapes[variant] += value / (1 if shape.isdecimal() else 2)
        lent.append({shape: value / tokens for shape, value in shapes.items()})
    return {
        shape: geometric_mean(shares[shape] for shares in lent if shape in shares)
        for shape in sorted(set().union(*lent))
    }


def borrow_numbers(merged: Merged, lent: Shares) -> None:
    if sum(merged.shapes.values()) >= _OWN_NUMBERS_NEEDED * sum(lent.values()):
        merged.shapes = lent | merged.shapes
        return
    # The sources dropped digits, and the few that slipped through would look far too rare.
    merged.shapes |= lent
    for key in [key for key in merged.frequencies if key[0].isdecimal()]:
        if shape_and_share(key)[0] in lent:
            del merged.frequencies[key]
