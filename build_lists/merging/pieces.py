"""Keeping a word that our tokenizer cuts in line with its pieces."""

import re

import numpy as np

from build_lists.merging.cuts import parts_of
from build_lists.merging.evidence import Evidence, Floats
from build_lists.merging.kinds import COMPOUNDS, Kind
from wordfreq_lite.lists.estimate import COMMONEST_UNCOUNTED, estimate_run
from wordfreq_lite.numbers import digit_freq, is_recent_year, shape_and_share
from wordfreq_lite.tokens import Tokenizer

# Rarer compounds are told as well by their parts.
COMMON_COMPOUND = 5e-8
# A source counts the compounds with a joiner if they are this share of its text.
_KEPT_FROM = 2e-4
_FAR_BELOW = 6
_NUMBER_LEEWAY = 4
_JOINERS = re.compile("[-/&]")


def compound_reach(evidence: Evidence) -> tuple[float, str]:
    """Give the typical floor of the native sources that count compounds, and their joiners."""
    native = evidence.counted & ~evidence.rows_where("translated")
    compounds = np.flatnonzero(np.isin(evidence.kinds, COMPOUNDS)).tolist()
    joiners, floors = "", []
    for joiner in "-/&":
        columns = [column for column in compounds if joiner in evidence.keys[column]]
        keeps_them = evidence.rates[:, columns].sum(1) > _KEPT_FROM
        rows = native & (keeps_them | evidence.rows_where("raw"))
        joiners += joiner * bool(rows.any())
        floors += np.maximum(evidence.floors, 2 / evidence.sizes)[rows].tolist()
    return max(float(np.median(floors or 0)), COMMON_COMPOUND), joiners


def follow_pieces(
    evidence: Evidence, frequencies: Floats, tokenizer: Tokenizer, counted_joiners: str
) -> None:
    if len(evidence.sources) > 1:
        _scale_compounds(evidence, frequencies)
    # What slipped through a tokenizer that cuts at / or & was counted far too seldom.
    is_rare = (evidence.kinds == Kind.SLASHED) & (frequencies < COMMONEST_UNCOUNTED)
    for column in np.flatnonzero(is_rare).tolist():
        frequencies[column] *= any(joiner in evidence.keys[column] for joiner in counted_joiners)
    _hold_numbers(evidence, frequencies)
    if tokenizer.rules.segmenter and not evidence.rows_where("raw").all():
        _drop_strays(evidence, frequencies, tokenizer)


def _scale_compounds(evidence: Evidence, frequencies: Floats) -> None:
    """Give a compound the share of its parts' uses that it has in the sources that count it.

    Subtitles overstate both `excusez` and `excusez-moi`, and the other sources correct only one.
    """
    pairs = [
        (column, evidence.column[part])
        for column in np.flatnonzero(np.isin(evidence.kinds, COMPOUNDS) * frequencies).tolist()
        for part in parts_of(evidence.keys[column], _JOINERS)
        if part in evidence.column and frequencies[evidence.column[part]]
    ]
    compounds, parts = np.array(pairs, np.intp).reshape(-1, 2).T
    counted = evidence.rates[:, compounds]
    weights = evidence.weights[:, None] * (counted > 0)
    of_part = (
        weights * np.maximum(np.nan_to_num(evidence.upper_bounds()[:, parts], posinf=0), counted)
    ).sum(0)
    scaled = frequencies[parts] * (weights * counted).sum(0) / of_part
    # A call sign that one film repeats is no commoner than its word with any other number.
    is_lone = evidence.by_witness(counted > 0).sum(0) == 1
    for place in np.flatnonzero(is_lone).tolist():
        share = min(_NUMBER_LEEWAY * digit_freq(evidence.keys[compounds[place]]), 1)
        scaled[place] = min(scaled[place], share * frequencies[parts[place]])
    frequencies[compounds] = counted.max(0, initial=0)
    np.minimum.at(frequencies, compounds, scaled)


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
    """Leave to the estimate what our segmenter mostly cuts, and so was counted far too seldom."""
    is_doubtful = (evidence.kinds == Kind.WORD) & (frequencies > 0)
    elsewhere = evidence.rates[evidence.rows_where("other_cuts")].max(0, initial=0)
    is_cut_otherwise = elsewhere > _FAR_BELOW * frequencies
    # MeCab cuts by context. The others keep a rare word whole if it is in their dictionary.
    is_doubtful &= is_cut_otherwise | tokenizer.reads_whole_lines
    known = dict(zip(evidence.keys, frequencies.tolist(), strict=True))
    for column in np.flatnonzero(is_doubtful).tolist():
        key = evidence.keys[column]
        implied = estimate_run(tokenizer, key, lambda piece: known.get(piece, 0.0))
        if implied > (2 if is_cut_otherwise[column] else _FAR_BELOW) * known[key]:
            frequencies[column] = 0
