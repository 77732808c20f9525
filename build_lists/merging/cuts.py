"""Where a source lacks a word, or has too much of it, because its maker cut text otherwise."""

import re
from collections.abc import Mapping

import numpy as np

from build_lists.merging.evidence import Columns, Evidence, Flags
from build_lists.merging.kinds import COMPOUNDS, OVERLAPPING, Kind
from wordfreq_lite.numbers import smash_numbers
from wordfreq_lite.tokens import Tokenizer

# No two kinds of text differ by this much in a word that their tokenizers treat alike.
NEARLY_LACKS = 20
_SLIPPED = 0.2
# A piece's count is spoiled once cut words may explain this much of it.
_SPOILED_ABOVE = 0.12
# A word that was counted less often may owe its rate to chance.
_SURE_COUNT = 10
_JOINS = re.compile(r"['\"/&+#.,-]+")
_PUNCTUATED = (Kind.APOSTROPHE, Kind.SIGNED, *COMPOUNDS)


def allow_for_cuts(evidence: Evidence, tokenizer: Tokenizer) -> None:
    if not evidence.rows_where("raw").all():
        _other_cuts(evidence, tokenizer)
        _other_segmenters(evidence, tokenizer)


def _other_cuts(evidence: Evidence, tokenizer: Tokenizer) -> None:
    """A source that holds a word's pieces says only that the word is no commoner than they are.

    And where the word is one token of ours, the source's counts of `don` and `t` are too high.
    """
    rates, kinds = evidence.rates, evidence.kinds
    highest = rates[~evidence.rows_where("log_scale")].max(0, initial=0)
    surely = (rates * (rates * evidence.sizes[:, None] >= _SURE_COUNT))[evidence.counted]
    surely = surely.max(0, initial=0)
    is_punctuated, is_spaceless = np.isin(kinds, _PUNCTUATED), bool(tokenizer.rules.segmenter)
    numbers = np.flatnonzero(np.isin(kinds, (Kind.NUMBER, Kind.SHAPE)))
    is_punctuated[numbers] = [not evidence.keys[column].isdecimal() for column in numbers]
    # Some tokenizers drop a piece, so pieces never hold a word below two witnesses.
    attested = evidence.runner_up(rates) * is_punctuated
    other_cuts = evidence.rows_where("other_cuts")
    words, pieces = _cuttings(evidence, is_punctuated, tokenizer)
    left_by_cuts = np.zeros(rates.shape)
    for row in np.flatnonzero(~evidence.rows_where("raw")).tolist():
        own, ceilings = rates[row], evidence.ceilings[row]
        held = np.where((own == 0) & np.isinf(ceilings) & (kinds != Kind.APOSTROPHE), np.inf, own)
        of_pieces, bounds = np.append(held, 0)[pieces].min(1), np.zeros(len(own))
        np.maximum.at(bounds, words, of_pieces)
        # A tokenizer that cuts a word lets a few of its uses slip through whole.
        slipped = np.where(is_punctuated, _SLIPPED, is_spaceless / NEARLY_LACKS)
        slipped *= not (is_merged := evidence.sources[row].is_merged)
        limits = np.maximum(bounds, 2 * attested * (bounds > 0))
        is_cut = (own <= slipped * highest) & (limits > np.maximum(own, evidence.floors[row]))
        if other_cuts.any() and not other_cuts[row] if is_spaceless else is_merged:
            is_cut &= kinds != Kind.WORD
        ceilings[is_cut], own[is_cut] = np.maximum(ceilings, limits)[is_cut], 0
        # A table without `21st` may still have its shape, `00st`.
        by_shape = (kinds == Kind.WITH_NUMBER) & np.isinf(ceilings) & evidence.counted[row]
        ceilings[by_shape] = np.maximum(bounds[by_shape], evidence.floors[row])
        chosen = (of_pieces == bounds[words]) & (is_cut & ~np.isin(kinds, OVERLAPPING))[words]
        chosen &= (of_pieces < NEARLY_LACKS * highest[words]) & (pieces.min(1) >= 0)
        for word, parts in zip(words[chosen].tolist(), pieces[chosen].tolist(), strict=True):
            if len(tokenizer.words(evidence.keys[word])) == 1:
                left_by_cuts[row, parts] += min(surely[word], bounds[word])
    spoiled = (left_by_cuts > _SPOILED_ABOVE * rates) & (rates > 0)
    others = np.where(spoiled, 0, rates)[evidence.counted].max(0, initial=0)
    # A piece that is spoiled everywhere may still be a word, with the uses that the cuts leave.
    rest = spoiled & (others == 0) & (not is_spaceless)
    is_everywhere = (rates > 0)[evidence.counted].all(0)
    rates[rest] = np.maximum(rates - 2 * left_by_cuts, is_everywhere * rates / NEARLY_LACKS)[rest]
    spoiled &= (rates > others) & (others > 0)
    evidence.ceilings[spoiled], rates[spoiled] = rates[spoiled], 0


def _other_segmenters(evidence: Evidence, tokenizer: Tokenizer) -> None:
    """Another segmenter's table may hide a word of ours in longer entries, or in many pieces."""
    rates, other_cuts = evidence.rates, evidence.rows_where("other_cuts")
    as_we_cut = rates[~other_cuts].max(0, initial=0) * (evidence.kinds == Kind.WORD)
    if not (other_cuts.any() and as_we_cut.any()):
        return
    pairs = [
        (word, piece)
        for word in np.flatnonzero(rates[other_cuts].any(0)).tolist()
        for piece in map(evidence.column.get, tokenizer.words(evidence.keys[word]))
        if piece is not None and piece != word
    ]
    words, pieces = np.array(pairs, np.intp).reshape(-1, 2).T
    for row in np.flatnonzero(other_cuts).tolist():
        own, ceilings = rates[row], evidence.ceilings[row]
        held = np.maximum(own, np.nan_to_num(ceilings, posinf=0))
        rate_of = dict(zip(evidence.keys, held.tolist(), strict=True))
        hidden = np.bincount(pieces, own[words], len(own)).astype(float)
        lacked = np.flatnonzero(own * NEARLY_LACKS < as_we_cut)
        hidden[lacked] += [_in_pieces(evidence.keys[word], rate_of, tokenizer) for word in lacked]
        lacked = lacked[hidden[lacked] > own[lacked]]
        ceilings[lacked], own[lacked] = np.maximum(ceilings, own + hidden)[lacked], 0


def _may_be_cut(key: str, tokenizer: Tokenizer) -> bool:
    """Every table of Thai or Khmer has each single letter, so two of them are no sign of a cut."""
    return len(key) > 2 or tokenizer.rules.segmenter != "icu"


def _in_pieces(key: str, rate_of: Mapping[str, float], tokenizer: Tokenizer) -> float:
    """Give the rate of the rarest piece, for the cutting of `key` that makes it highest."""
    best = {0: np.inf}
    for end in range(1, len(key) + 1) if _may_be_cut(key, tokenizer) else ():
        if starts := [at for at in best if end - at < len(key) and key[at:end] in rate_of]:
            best[end] = max(min(best[at], rate_of[key[at:end]]) for at in starts)
    return best.get(len(key), 0.0)


def _cuttings(
    evidence: Evidence, is_punctuated: Flags, tokenizer: Tokenizer
) -> tuple[Columns, Columns]:
    """Give words, and three pieces for each way to cut one. An unknown piece is column -1."""
    # `gonna` is cut too. But with one witness, a gap more likely shows up a hashtag.
    second = evidence.runner_up(evidence.rates * ~evidence.rows_where("is_merged")[:, None])
    is_missed = (evidence.rates == 0) & (second > 100 * evidence.ceilings)
    anywhere = (is_missed.any(0) | bool(tokenizer.rules.segmenter)) & (evidence.kinds == Kind.WORD)
    keys, column, found = evidence.keys, evidence.column, []
    for word in np.flatnonzero(is_punctuated).tolist():
        parts = [column.get(part, -1) for part in parts_of(keys[word], _JOINS)]
        found.append([word, *(3 * parts)[:3]])
    for word in np.flatnonzero(evidence.kinds == Kind.WITH_NUMBER).tolist():
        found.append([word, *3 * [column.get(smash_numbers(keys[word]), -1)]])
    for word in np.flatnonzero(anywhere | (evidence.kinds == Kind.APOSTROPHE)).tolist():
        key = keys[word]
        for at in range(1, len(key)) if _may_be_cut(key, tokenizer) else ():
            if (start := column.get(key[:at])) is not None and key[at:] in column:
                found.append([word, start, start, column[key[at:]]])
    cuttings = np.array(found, np.intp).reshape(-1, 4)
    return cuttings[:, 0], cuttings[:, 1:]


def parts_of(key: str, joins: re.Pattern[str]) -> list[str]:
    return [p if p.isalpha() else smash_numbers(p) for p in joins.split(key) if p]
