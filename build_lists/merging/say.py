"""Where a source could not have seen a word, so that its silence does not count against it."""

from collections.abc import Callable

import numpy as np

from build_lists.merging.cuts import NEARLY_LACKS, allow_for_cuts
from build_lists.merging.evidence import Evidence
from build_lists.merging.kinds import Kind
from wordfreq_lite.tokens import Tokenizer

# A source has dropped a kind of token that it nearly lacks, and has in under one entry of so many.
_BLIND_BELOW = 5000
_STOP_WORD = 5e-3
# Sources disagree on a word when one has it this many times as often.
_FAR = 10
# In a translation, a name counts up to this many times its rate in native text.
_FOREIGN_LEAD = 3
# A word is new if it has become this many times as common: in two corpora, or in one alone.
_RISE, _LONE_RISE = 5, 300
# A new word is known well from this many occurrences on. A commoner one than this is a site's own.
_KNOWN_WELL, _COMMONEST_NEW_WORD = 30, 4e-5


def settle_say(evidence: Evidence, tokenizer: Tokenizer) -> None:
    _dropped_kinds(evidence)
    allow_for_cuts(evidence, tokenizer)
    _echoes(evidence)
    _new_words(evidence)


def _dropped_kinds(evidence: Evidence) -> None:
    """Many tables have lost all their digits, emoji or other scripts, and some their stop words."""
    kinds, rates, holders = evidence.kinds, evidence.rates, (evidence.rates > 0).sum(0)
    text = np.array([np.bincount(kinds, row, len(Kind)) for row in rates])
    for row in np.flatnonzero(is_table := ~evidence.rows_where("raw")):
        entries = np.bincount(kinds[rates[row] > 0], minlength=len(Kind))
        is_rare = text[row] * NEARLY_LACKS < text.max(0)
        is_dropped = (is_rare & (entries <= max(entries.sum() / _BLIND_BELOW, 10)))[kinds]
        # The few that slipped through still count where no other source has them.
        rates[row, is_dropped & (holders > 1)] = 0
        holders = (rates > 0).sum(0)
        evidence.ceilings[row, is_dropped] = np.inf
    typical = np.quantile(evidence.by_witness(rates), 0.5, 0, method="lower")
    evidence.silence((typical > _STOP_WORD) & (rates * 100 < typical) & is_table[:, None])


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
        echoes = (rates <= owed) & (rates * NEARLY_LACKS >= owed) & (outside > 0)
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
        # A template's word is very common in one later source, whatever the others have.
        level = np.maximum(least, rates[later].max(0) / np.where(witnesses > 1, NEARLY_LACKS, 1))
        is_new = (least > rise * rates[older].max(0)) & (level < _COMMONEST_NEW_WORD)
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
