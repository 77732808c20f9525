"""Keeping a word that our tokenizer cuts in line with its pieces."""

import numpy as np

from build_lists.merging.evidence import Evidence, Floats
from build_lists.merging.kinds import COMPOUNDS, Kind
from build_lists.merging.say import parts_of
from wordfreq_lite.lists.estimate import estimate_run
from wordfreq_lite.numbers import is_recent_year, shape_and_share
from wordfreq_lite.tokens import Tokenizer

_FAR_BELOW = 10
_NUMBER_LEEWAY = 4


def follow_pieces(evidence: Evidence, frequencies: Floats, tokenizer: Tokenizer) -> None:
    if len(evidence.sources) > 1:
        _scale_compounds(evidence, frequencies)
    _hold_numbers(evidence, frequencies)
    if tokenizer.reads_whole_lines and not evidence.rows_where("raw").all():
        _drop_strays(evidence, frequencies, tokenizer)


def _scale_compounds(evidence: Evidence, frequencies: Floats) -> None:
    """Give a compound the share of its rarest part that it has in the sources that count it.

    Subtitles overstate both `excusez` and `excusez-moi`, and the other sources correct only one.
    """
    pairs = []
    for column in np.flatnonzero(np.isin(evidence.kinds, COMPOUNDS) & (frequencies > 0)).tolist():
        parts = [evidence.column.get(part, column) for part in parts_of(evidence.keys[column])]
        if column not in parts:
            pairs.append((column, min(parts, key=frequencies.__getitem__)))
    compounds, rarest = np.array(pairs, np.intp).reshape(-1, 2).T
    counted = evidence.rates[:, compounds]
    weights = evidence.weights[:, None] * (counted > 0)
    of_part = (weights * np.maximum(evidence.rates[:, rarest], counted)).sum(0)
    scaled = frequencies[rarest] * (weights * counted).sum(0) / of_part
    frequencies[compounds] = np.minimum(scaled, counted.max(0, initial=0))


def _hold_numbers(evidence: Evidence, frequencies: Floats) -> None:
    """A recent year tells only a corpus's date, and a lone number may be a spammer's telephone."""
    is_lone = (evidence.by_witness(evidence.rates > 0).sum(0) == 1) & (len(evidence.sources) > 1)
    for column in np.flatnonzero((evidence.kinds == Kind.NUMBER) & (frequencies > 0)).tolist():
        key = evidence.keys[column]
        if len(evidence.sources) > 1 and is_recent_year(key):
            frequencies[column] = 0
        elif is_lone[column]:
            shape, share = shape_and_share(key)
            implied = frequencies[evidence.columns([shape])].sum() * share
            frequencies[column] = min(frequencies[column], _NUMBER_LEEWAY * implied)


def _drop_strays(evidence: Evidence, frequencies: Floats, tokenizer: Tokenizer) -> None:
    """Leave to the estimate what MeCab nearly always cuts, and so was counted far too seldom."""
    known = dict(zip(evidence.keys, frequencies.tolist(), strict=True))
    for column in np.flatnonzero((evidence.kinds == Kind.WORD) & (frequencies > 0)).tolist():
        key = evidence.keys[column]
        implied = estimate_run(tokenizer, key, lambda piece: known.get(piece, 0.0))
        if implied > _FAR_BELOW * known[key]:
            frequencies[column] = 0
