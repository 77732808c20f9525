"""Where a source could not have seen a word, so that its silence does not count against it."""

import re
from collections.abc import Callable

import numpy as np

from build_lists.merging.evidence import Columns, Evidence, Flags
from build_lists.merging.kinds import COMPOUNDS, NUMBERS, Kind
from wordfreq_lite.numbers import smash_numbers
from wordfreq_lite.tokens import Tokenizer

# A source has dropped a kind of token that it nearly lacks, and has in under one entry of so many.
_BLIND_BELOW = 5000
# No two kinds of text differ by this much in a word that their tokenizers treat alike.
_NEARLY_LACKS = 30
_STOP_WORD = 5e-3
# A piece's count is spoiled once cut words may explain this much of it.
_SPOILED_ABOVE = 0.2
# Sources disagree on a word when one has it this many times as often.
_FAR = 10
# A word is new if it has become this many times as common: in two corpora, or in one alone.
_RISE, _LONE_RISE = 5, 300
# A new word is known well from this many occurrences on. A commoner one than this is a site's own.
_KNOWN_WELL, _COMMONEST_NEW_WORD = 30, 1e-4
_JOINS = re.compile(r"['\".:/&+#-]+")
_PUNCTUATED = (Kind.APOSTROPHE, Kind.DOTTED, Kind.SIGNED, *COMPOUNDS)


def settle_say(evidence: Evidence, tokenizer: Tokenizer) -> None:
    _dropped_kinds(evidence)
    _other_cuts(evidence, tokenizer)
    _echoes(evidence)
    _new_words(evidence)


def _dropped_kinds(evidence: Evidence) -> None:
    """Many tables have lost all their digits, emoji or other scripts, and some their stop words."""
    kinds, rates, holders = evidence.kinds, evidence.rates, (evidence.rates > 0).sum(0)
    text = np.array([np.bincount(kinds, row, len(Kind)) for row in rates])
    for row in np.flatnonzero(is_table := ~evidence.rows_where("raw")):
        entries = np.bincount(kinds[rates[row] > 0], minlength=len(Kind))
        is_rare = text[row] * _NEARLY_LACKS < text.max(0)
        is_dropped = (is_rare & (entries * _BLIND_BELOW < entries.sum()))[kinds]
        # The few that slipped through still count where no other source has them.
        rates[row, is_dropped & (holders > 1)] = 0
        holders = (rates > 0).sum(0)
        evidence.ceilings[row, is_dropped] = np.inf
    typical = np.quantile(evidence.by_witness(rates), 0.5, 0, method="lower")
    evidence.silence((typical > _STOP_WORD) & (rates * 100 < typical) & is_table[:, None])


def _other_cuts(evidence: Evidence, tokenizer: Tokenizer) -> None:
    """A source that holds a word's pieces says only that the word is no commoner than they are.

    And where the word is one token of ours, the source's counts of `don` and `t` are too high.
    """
    rates, bounds = evidence.rates, evidence.upper_bounds()
    highest = rates[~evidence.rows_where("log_scale")].max(0, initial=0)
    is_punctuated = np.isin(evidence.kinds, _PUNCTUATED)
    words, pieces = _cuttings(evidence, is_punctuated, bool(tokenizer.rules.segmenter))
    is_token = ~np.isin(evidence.kinds, (*COMPOUNDS, *NUMBERS))
    left_by_cuts = np.zeros(rates.shape)
    for row in np.flatnonzero(~evidence.rows_where("raw")):
        of_pieces = np.append(bounds[row], evidence.floors[row])[pieces].min(1)
        ceilings = np.zeros(len(highest))
        np.maximum.at(ceilings, words, of_pieces)
        may_slip_through = is_punctuated | bool(tokenizer.rules.segmenter)
        lacks = rates[row] * _NEARLY_LACKS <= highest * may_slip_through
        is_cut = lacks & (ceilings > rates[row]) & (evidence.counted[row] | (rates[row] > 0))
        rates[row, is_cut], evidence.ceilings[row, is_cut] = 0, ceilings[is_cut]
        chosen = (of_pieces == ceilings[words]) & (is_cut & is_token)[words]
        ratios = of_pieces / np.maximum(highest[words], 1e-30)
        chosen &= (pieces.min(1) >= 0) & (ratios * _NEARLY_LACKS > 1) & (ratios < _NEARLY_LACKS)
        for word, parts in zip(words[chosen].tolist(), pieces[chosen].tolist(), strict=True):
            if len(tokenizer.words(evidence.keys[word])) == 1:
                left_by_cuts[row, parts] += min(highest[word], evidence.ceilings[row, word])
    spoiled = (left_by_cuts > _SPOILED_ABOVE * rates) & (rates > 0)
    others = np.where(spoiled, 0, rates).max(0)
    # A piece that no other source has is still a word, unless the cuts explain most of it.
    spoiled &= (rates > others) & ((others > 0) | (2 * left_by_cuts > rates))
    evidence.ceilings[spoiled], rates[spoiled] = rates[spoiled], 0


def _cuttings(
    evidence: Evidence, is_punctuated: Flags, is_spaceless: bool
) -> tuple[Columns, Columns]:
    """Give words, and three pieces for each way to cut one. An unknown piece is column -1."""
    far_above = evidence.by_witness(evidence.rates)[None] > 100 * evidence.floors[:, None, None]
    # `gonna` is cut too. But with one witness, a gap more likely shows up a hashtag.
    is_missed = (evidence.rates == 0) & (far_above.sum(1) > 1) & evidence.counted[:, None]
    anywhere = is_missed.any(0) | (is_spaceless & (evidence.kinds == Kind.WORD))
    keys, column, found = evidence.keys, evidence.column, []
    for word in np.flatnonzero(is_punctuated).tolist():
        parts = [column.get(part, -1) for part in parts_of(keys[word])]
        found.append([word, *(3 * parts)[:3]])
    for word in np.flatnonzero(evidence.kinds == Kind.WITH_NUMBER).tolist():
        found.append([word, *3 * [column.get(smash_numbers(keys[word]), -1)]])
    for word in np.flatnonzero(anywhere | (evidence.kinds == Kind.APOSTROPHE)).tolist():
        key = keys[word]
        for at in range(1, len(key)):
            if (start := column.get(key[:at])) is not None and key[at:] in column:
                found.append([word, start, start, column[key[at:]]])
    cuttings = np.array(found, np.intp).reshape(-1, 4)
    return cuttings[:, 0], cuttings[:, 1:]


def parts_of(key: str) -> list[str]:
    return [p if p.isalpha() else smash_numbers(p) for p in _JOINS.split(key) if p]


def _echoes(evidence: Evidence) -> None:
    """A merged list is no second witness for a word that it owes to one of its corpora."""
    bounds = np.nan_to_num(evidence.upper_bounds(), posinf=0)
    bounds[evidence.rows_where("is_merged")] = 0
    by_witness = evidence.by_witness(bounds)
    second = np.sort(by_witness, 0)[-2] if len(by_witness) > 1 else 0
    for row, source in enumerate(evidence.sources):
        inside = np.array([other.witness in source.contains for other in evidence.sources])
        rates = evidence.rates[row]
        echoes = (rates <= evidence.rates[inside].max(0, initial=0)) & (rates > _FAR * second)
        echoes &= second > 0
        rates[echoes], evidence.ceilings[row, echoes] = 0, np.inf


def _new_words(evidence: Evidence) -> None:
    """A source has no say on a word that all the later ones know well, and none of its age does."""
    years = np.array([source.year or np.nan for source in evidence.sources])
    rates, merged = evidence.rates, 1 + evidence.rows_where("is_merged")
    is_sure = (rates * evidence.sizes[:, None] >= _KNOWN_WELL) & evidence.counted[:, None]
    for year in np.unique(years[~np.isnan(years)])[-2::-1]:
        older, later = ~(years > year), years > year
        least = np.minimum(evidence.upper_bounds()[later].min(0), rates[later].max(0))
        witnesses = evidence.by_witness((rates > 0) * (later * merged)[:, None]).sum(0)
        rise = np.where(witnesses > 1, _RISE, _LONE_RISE)
        is_new = (least > rise * rates[older].max(0)) & (least < _COMMONEST_NEW_WORD)
        evidence.silence((years <= year)[:, None] & is_new & is_sure[later].any(0))


def silence_translations(evidence: Evidence, is_name: Callable[[str], bool]) -> None:
    """Translations hardly name a country's own towns, parties and people."""
    native = [not source.translated and source.domain != "bible" for source in evidence.sources]
    at_home = evidence.rates[native & evidence.counted].max(0, initial=0)
    lacks = evidence.rows_where("translated")[:, None] & (evidence.upper_bounds() * _FAR < at_home)
    for column in np.flatnonzero(lacks.any(0)).tolist():
        lacks[:, column] &= is_name(evidence.keys[column])
    evidence.silence(lacks)
