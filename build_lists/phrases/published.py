"""Reading the phrase tables that a recipe names."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from build_lists.phrases.sphinx import read_model
from build_lists.phrases.table import MOST_PHRASES, PhraseTable, pack_tables, word_frequency_in
from build_lists.recipes.published import members_of, rows_of
from build_lists.recipes.recipe import Table
from wordfreq_lite.lists.phrases import phrase_words
from wordfreq_lite.tokens import tokenizer_for

_LARGEST_MODEL = 1 << 30
# Google Books writes "l'eau" as two words.
_SPACE_AFTER_ELISION = re.compile(r"(?<=\w') (?=\w)")


def pack_phrases(
    language: str, frequencies: Mapping[str, float], paths: Mapping[Table, Path], licence: str = ""
) -> bytes:
    """Give a language's phrase file. The same input gives the same bytes.

    `frequencies` are the merged list's, by key, and `paths` says where each of the language's
    phrase tables lies. Raises ValueError for a file that is not in its format.
    """
    counts: dict[str, dict[Table, Path]] = defaultdict(dict)
    tables = []
    for table, path in paths.items():
        if table.format == "sphinx":
            tables.append(_sphinx_table(table, path, frequencies))
        else:
            counts[table.source][table] = path
    tables += map(_count_table, counts.values())
    return pack_tables(language, frequencies, tables, licence)


def _described(
    table: Table, frequencies: Mapping[str, float], floors: Mapping[int, float]
) -> PhraseTable:
    if not frequencies:
        raise ValueError(f"{table.name}: it yields no phrases")
    credit = f"{table.credit} ({table.licence})" if table.credit and table.licence else table.credit
    return PhraseTable(table.title or table.source, frequencies, floors, table.weight or 1, credit)


def _count_table(paths: Mapping[Table, Path]) -> PhraseTable:
    """One source's files, which each hold the commonest phrases of some length."""
    frequencies: dict[str, float] = defaultdict(float)
    floors: dict[int, float] = {}
    for table, path in paths.items():
        if not table.total:
            raise ValueError(f"{table.name}: give its total, the corpus's number of words")
        tokenizer = tokenizer_for(table.language)
        for row, count in rows_of(table, path):
            pieces = row.split()
            if len(pieces) not in MOST_PHRASES or not count:
                continue
            frequency = count / table.total
            floors[len(pieces)] = min(frequency, floors.get(len(pieces), 1.0))
            # A row with a mark in it, such as "so , that", is only some of that phrase's uses.
            if all(piece[0].isalnum() for piece in pieces):
                elides = tokenizer.rules.elision
                words = phrase_words(
                    tokenizer, _SPACE_AFTER_ELISION.sub("", row) if elides else row
                )
                if len(words) in MOST_PHRASES:
                    frequencies[" ".join(words)] += frequency
    return _described(next(iter(paths)), frequencies, floors)


def _sphinx_table(table: Table, path: Path, frequencies: Mapping[str, float]) -> PhraseTable:
    """The model has a word's chance after others, which our frequency of the first one scales."""
    data = b"".join(member.stream.read(_LARGEST_MODEL) for member in members_of(table, path))
    try:
        words, pairs, triples = read_model(data)
    except ValueError as error:
        raise ValueError(f"{table.name}: {error}") from None
    tokenizer, alone = tokenizer_for(table.language), word_frequency_in(table.language, frequencies)
    # This leaves out `<s>`, and the letter `a.`, which is not the word `a`.
    shares = np.array([alone(w) if phrase_words(tokenizer, w) == [w] else 0.0 for w in words])
    pair_values = np.minimum(shares[pairs.first] * pairs.probability, shares[pairs.rest])
    # A triple starts with one pair and ends with another. Pairs are in order of their last word.
    pair_codes = pairs.rest * len(words) + pairs.first
    codes = pairs.first[triples.rest] * len(words) + triples.first
    opening = np.searchsorted(pair_codes, codes).clip(max=len(pair_codes) - 1)
    triple_values = np.minimum(
        pair_values[opening] * (pair_codes[opening] == codes) * triples.probability,
        pair_values[triples.rest],
    )
    phrases: dict[str, float] = {}
    floors = {}
    for values, columns in (
        (pair_values, (pairs.first, pairs.rest)),
        (triple_values, (triples.first, pairs.first[triples.rest], pairs.rest[triples.rest])),
    ):
        most = min(MOST_PHRASES[len(columns)], np.count_nonzero(values))
        kept = np.argsort(-values, kind="stable")[:most]
        rows = zip(*(map(words.__getitem__, c[kept].tolist()) for c in columns), strict=True)
        phrases.update(zip(map(" ".join, rows), values[kept].tolist(), strict=True))
        floors[len(columns)] = float(values[kept].min(initial=1.0))
    return _described(table, phrases, floors)
