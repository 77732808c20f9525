"""Where a source could not have seen a word, so that its silence does not count against it."""

import re
from collections.abc import Callable

import numpy as np

from build_lists.merging.evidence import Columns, Evidence, Flags
from build_lists.merging.kinds import COMPOUNDS, OVERLAPPING, Kind
from wordfreq_lite.numbers import smash_numbers
from wordfreq_lite.tokens import Tokenizer

# A source has dropped a kind of token that it nearly lacks, and has in under one entry of so many.
_BLIND_BELOW = 5000
# No two kinds of text differ by this much in a word that their tokenizers treat alike.
_NEARLY_LACKS = 20
_SLIPPED = 0.2
_STOP_WORD = 5e-3
# A piece's count is spoiled once cut words may explain this much of it.
_SPOILED_ABOVE = 0.12
# A word that was counted less often may owe its rate to chance.
_SURE_COUNT = 10
# Sources disagree on a word when one has it this many times as often.
_FAR = 10
# In a translation, a name counts up to this many times its rate in native text.
_FOREIGN_LEAD = 3
# A word is new if it has become this many times as common: in two corpora, or in one alone.
_RISE, _LONE_RISE = 5, 300
# A new word is known well from this many occurrences on. A commoner one than this is a site's own.
_KNOWN_WELL, _COMMONEST_NEW_WORD = 30, 4e-5
_JOINS = re.compile(r"['\"/&+#.,-]+")
_PUNCTUATED = (Kind.APOSTROPHE, Kind.SIGNED, *COMPOUNDS)


def settle_say(evidence: Evidence, tokenizer: Tokenizer) -> None:
    _dropped_kinds(evidence)
    if not evidence.rows_where("raw").all():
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
        is_dropped = (is_rare & (entries <= max(entries.sum() / _BLIND_BELOW, 10)))[kinds]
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
    words, pieces = _cuttings(evidence, is_punctuated, is_spaceless)
    left_by_cuts = np.zeros(rates.shape)
    for row in np.flatnonzero(~evidence.rows_where("raw")).tolist():
        own, ceilings = rates[row], evidence.ceilings[row]
        held = np.where((own == 0) & np.isinf(ceilings) & (kinds != Kind.APOSTROPHE), np.inf, own)
        of_pieces, bounds = np.append(held, 0)[pieces].min(1), np.zeros(len(own))
        np.maximum.at(bounds, words, of_pieces)
        # A tokenizer that cuts a word lets a few of its uses slip through whole.
        slipped = np.where(is_punctuated, _SLIPPED, is_spaceless / _NEARLY_LACKS)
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
        chosen &= (of_pieces < _NEARLY_LACKS * highest[words]) & (pieces.min(1) >= 0)
        for word, parts in zip(words[chosen].tolist(), pieces[chosen].tolist(), strict=True):
            if len(tokenizer.words(evidence.keys[word])) == 1:
                left_by_cuts[row, parts] += min(surely[word], bounds[word])
    spoiled = (left_by_cuts > _SPOILED_ABOVE * rates) & (rates > 0)
    others = np.where(spoiled, 0, rates)[evidence.counted].max(0, initial=0)
    # A piece that is spoiled everywhere may still be a word, with the uses that the cuts leave.
    rest = spoiled & (others == 0) & (not is_spaceless)
    is_everywhere = (rates > 0)[evidence.counted].all(0)
    rates[rest] = np.maximum(rates - 2 * left_by_cuts, is_everywhere * rates / _NEARLY_LACKS)[rest]
    spoiled &= (rates > others) & (others > 0)
    evidence.ceilings[spoiled], rates[spoiled] = rates[spoiled], 0
    if other_cuts.any():
        as_we_cut = rates[~other_cuts].max(0, initial=0) * (kinds == Kind.WORD)
        evidence.silence(other_cuts[:, None] & (rates * _NEARLY_LACKS < as_we_cut))


def _cuttings(
    evidence: Evidence, is_punctuated: Flags, is_spaceless: bool
) -> tuple[Columns, Columns]:
    """Give words, and three pieces for each way to cut one. An unknown piece is column -1."""
    # `gonna` is cut too. But with one witness, a gap more likely shows up a hashtag.
    second = evidence.runner_up(evidence.rates * ~evidence.rows_where("is_merged")[:, None])
    is_missed = (evidence.rates == 0) & (second > 100 * evidence.ceilings)
    anywhere = (is_missed.any(0) | is_spaceless) & (evidence.kinds == Kind.WORD)
    keys, column, found = evidence.keys, evidence.column, []
    for word in np.flatnonzero(is_punctuated).tolist():
        parts = [column.get(part, -1) for part in parts_of(keys[word], _JOINS)]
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


def parts_of(key: str, joins: re.Pattern[str]) -> list[str]:
    return [p if p.isalpha() else smash_numbers(p) for p in joins.split(key) if p]


def _echoes(evidence: Evidence) -> None:
    """A merged list is no second witness for a word that it owes to one of its corpora."""
    bounds = np.nan_to_num(evidence.upper_bounds(), posinf=0)
    bounds[is_merged := evidence.rows_where("is_merged")] = 0
    second = evidence.runner_up(bounds)
    for row in np.flatnonzero(is_merged).tolist():
        inside = np.array([s.witness in evidence.sources[row].contains for s in evidence.sources])
        rates, owed = evidence.rates[row], evidence.rates[inside].max(0, initial=0)
        lacking = np.nan_to_num(evidence.ceilings[is_merged], posinf=0) * (
            evidence.rates[is_merged] == 0
        )
        outside = np.maximum(bounds[~inside].max(0), lacking.max(0))
        echoes = (rates <= owed) & (rates * _NEARLY_LACKS >= owed) & (outside > 0)
        echoes &= rates > _FAR * np.maximum(second, outside)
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


def discount_translations(evidence: Evidence, is_name: Callable[[str], bool]) -> None:
    """Subtitles and Bibles are full of foreign names, and hardly name a country's own."""
    translated = evidence.rows_where("translated") | evidence.rows_where("is_bible")
    native = ~translated & evidence.counted
    if not (translated.any() and native.any()):
        return
    rates, bounds = evidence.rates, evidence.upper_bounds()
    lacks = translated[:, None] & (bounds * _FAR < rates[native].max(0))
    lacks |= translated[:, None] & (evidence.kinds == Kind.HYPHENATED) & (rates > 0)
    limits = np.where(translated[:, None], _FOREIGN_LEAD * bounds[native].max(0), np.inf)
    names = np.zeros(len(evidence.keys), bool)
    for column in np.flatnonzero((lacks | (rates > limits)).any(0)).tolist():
        names[column] = is_name(evidence.keys[column].rpartition("-")[2])
    rates[:, names] = np.minimum(rates, limits)[:, names]
    evidence.silence(lacks & names)
