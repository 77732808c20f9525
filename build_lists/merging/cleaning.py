"""Lowering what is not the language's own: other languages' text, markup and damaged letters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from build_lists.merging.evidence import Columns, Evidence, Floats, rounded
from build_lists.merging.kinds import NUMBERS, OVERLAPPING, Kind

# What addresses, entities, tables and retweets leave behind. Some are also words somewhere.
_DEBRIS = "amp gif gt htm html http https jpeg jpg lt nbsp php png px quot rt td url www"
# People also write about these things, even if the cleanest source does not.
_DEBRIS_AS_A_WORD = 3e-6
_NEVER_COMMON = (Kind.DOTTED, Kind.WITH_DIGIT, Kind.FOREIGN_SCRIPT, Kind.EMOJI)
_SUSPECT = (*_NEVER_COMMON, *NUMBERS)
# A suspect word that one table alone has is held to this many times the others' ceiling.
_LEEWAY = 3
# A common word counts in full up to this many times the next witness, and beyond at this power.
_COMMON, _LARGEST_LEAD, _LEAD_KEPT = 3e-5, 40, 0.3

# Any real text quotes some names and titles from other languages.
_NATURAL_INTRUSION = 0.001
_MARKER_WORDS, _WELL_KNOWN = 150, 1e-5
# Related languages share many markers, so the intrusion is read among those that are rarest here.
_MARKER_QUANTILE = 0.35
# Words do not intrude evenly: an intrusion explains a word at up to this many times its rate.
_UNEVEN = 20

_LETTER_SAMPLE = 20_000
_NOTICEABLE_LETTER = 2e-4
_DAMAGED_ABOVE = 40


def clean(evidence: Evidence, other_languages: Sequence[Mapping[str, float]]) -> None:
    rates = evidence.rates
    rates[:, evidence.kinds == Kind.JUNK] = 0
    before = rates.copy()
    _drop_damaged_words(evidence)
    is_suspect = np.isin(evidence.kinds, _SUSPECT)
    for other_language in other_languages:
        columns = evidence.columns(other_language)
        theirs = np.array([other_language[evidence.keys[column]] for column in columns.tolist()])
        # English has `excusez-moi`, but too seldom to be the one that lends it.
        is_suspect[columns] |= theirs > np.minimum(rates[:, columns].max(0), _WELL_KNOWN)
        _lower_intrusion(evidence, columns, theirs, sorted(other_language.values()))
    # A user's jargon is no junk, and a merged list has been checked among its corpora.
    is_users = evidence.rows_where("raw") & evidence.is_trusted
    unchecked = ~is_users & ~evidence.rows_where("is_merged")
    is_lone = is_suspect & (evidence.by_witness(rates > 0).sum(0) == 1)
    limits = np.where(is_lone, _LEEWAY * evidence.upper_bounds().min(0), np.inf)
    debris = evidence.columns(_DEBRIS.split())
    limits[debris] = np.inf
    rates[unchecked] = np.minimum(rates[unchecked], limits)
    if (judges := ~evidence.rows_where("filtered") & (evidence.standing > 0.5)).any():
        own = rates[:, debris]
        in_each = np.where(own > 0, own, evidence.floors[:, None] / _LEEWAY)[judges]
        as_a_word = np.minimum(np.quantile(in_each, 0.5, 0, method="lower"), _DEBRIS_AS_A_WORD)
        rates[:, debris] = np.minimum(own, np.maximum(_LEEWAY * in_each.min(0), as_a_word))
    # The text of the tables that dropped their emoji had next to none.
    emoji = evidence.kinds == Kind.EMOJI
    holders = np.average(evidence.upper_bounds()[:, emoji] < np.inf, 0, evidence.weights)
    rates[np.ix_(unchecked, emoji)] *= holders
    # A real word that is common in one kind of text turns up in the others. A template's does not.
    second = evidence.runner_up(np.nan_to_num(evidence.upper_bounds(), posinf=0))
    leads = np.where(second > 0, np.maximum(_LARGEST_LEAD * second, _COMMON), np.inf)
    if len(evidence.rows_by_witness) > 1:
        leads[np.isin(evidence.kinds, _NEVER_COMMON)] = _COMMON
        # Where the other tables dropped a script, nothing else would hold a site's name down.
        leads[is_lone & (evidence.kinds == Kind.FOREIGN_SCRIPT)] = _DEBRIS_AS_A_WORD
    rates[unchecked] /= rounded(np.maximum(rates[unchecked] / leads, 1) ** (1 - _LEAD_KEPT))
    # What was taken out was no text of the language, so the rest is a larger share of it.
    removed = (before - rates)[:, ~np.isin(evidence.kinds, OVERLAPPING)].sum(1)
    rates /= np.maximum(1 - removed, 0.1)[:, None]


def _lower_intrusion(
    evidence: Evidence, columns: Columns, theirs: Floats, all_theirs: list[float]
) -> None:
    """Take each source as a mixture with another language, and lower that part."""
    is_marker = theirs >= all_theirs[-_MARKER_WORDS:][0]
    marked = np.zeros((len(evidence.sources), max(_MARKER_WORDS, int(is_marker.sum()))))
    marked[:, : is_marker.sum()] = evidence.rates[:, columns[is_marker]] / theirs[is_marker]
    intrusions = np.clip(np.quantile(marked, _MARKER_QUANTILE, axis=1), _NATURAL_INTRUSION, 0.5)
    judges = evidence.counted & (evidence.standing > 0.5)
    cleanest = intrusions[judges].min() if judges.sum() > 1 else _NATURAL_INTRUSION
    # Where even the cleanest source is mixed, as in Filipino, some of that is natural.
    natural = round(_NATURAL_INTRUSION * float(np.cbrt(cleanest / _NATURAL_INTRUSION)), 6)
    # Danish `to` is far too common to be English, which shows in the sources that are less mixed.
    own = evidence.rates[:, columns]
    as_own_word = (own * (own > _UNEVEN * intrusions[:, None] * theirs))[judges].max(0, initial=0)
    # In another script, `the` can only be quoted.
    is_foreign = evidence.kinds[columns] == Kind.FOREIGN_SCRIPT
    most_quoted = np.where(is_foreign, np.maximum(natural * theirs, _COMMON), np.inf)
    for row in np.flatnonzero(intrusions > natural):
        ours, expected = evidence.rates[row, columns], intrusions[row] * theirs
        explained = np.where(ours <= _UNEVEN * expected, ours, expected)
        lowered = ours - explained + np.minimum(explained * natural / intrusions[row], most_quoted)
        evidence.rates[row, columns] = np.maximum(lowered, np.minimum(ours, as_own_word))


def _drop_damaged_words(evidence: Evidence) -> None:
    """A letter that two other witnesses hardly use comes from a wrong code page."""
    is_merged = evidence.rows_where("is_merged")
    if len(evidence.rows_by_witness) + is_merged.any() < 3:
        return
    usage = [_letter_usage(evidence, row) for row in range(len(evidence.sources))]
    for rows in evidence.rows_by_witness:
        others = [used for row, used in enumerate(usage) if row not in rows]
        for row in rows:
            damaged = {
                letter
                for letter, share in usage[row].items()
                if "\x80" <= letter < "\u0530"
                and share > _NOTICEABLE_LETTER
                and share > _DAMAGED_ABOVE * max(used.get(letter, 0.0) for used in others)
            }
            if damaged and not (is_merged[row] or evidence.sources[row].raw):
                evidence.rates[row] *= np.fromiter(map(damaged.isdisjoint, evidence.keys), bool)


def _letter_usage(evidence: Evidence, row: int) -> dict[str, float]:
    """Give the share of a source's running words that hold each letter."""
    rates = evidence.rates[row] * np.isin(evidence.kinds, (Kind.WORD, Kind.FOREIGN_SCRIPT))
    usage: dict[str, float] = defaultdict(float)
    for column in np.argsort(-rates, kind="stable")[:_LETTER_SAMPLE].tolist():
        for letter in set(evidence.keys[column]):
            usage[letter] += rates[column]
    return usage
