"""The merge, step by step. docs/method.md gives the reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from build_lists.merging.average import ROUNDING, average, restore_mass
from build_lists.merging.blind_spots import silence_blind_spots
from build_lists.merging.evidence import LOWEST_FLOOR, Evidence, Flags, Floats
from build_lists.merging.junk import remove_damaged_words, remove_intrusions
from build_lists.merging.kinds import SHAPES, Kind, script_of
from build_lists.merging.parts import follow_parts
from build_lists.merging.scaling import rescale
from build_lists.merging.source import Source
from build_lists.merging.spelling import usual_spellings
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.numbers import is_recent_year, shape_and_share
from wordfreq_lite.tokens import tokenizer_for

# Rarer numbers are told as well by their shape, and rarer compounds by their parts.
_COMMON_NUMBER = 1e-6
_COMMON_COMPOUND = 5e-8
_LONE_NUMBER_LEEWAY = 4
# A word that was seen, but that other sources lack, is estimated below the floor of the evidence.
_LISTED_BELOW_THE_FLOOR = 10


@dataclass
class Merged:
    language: str
    #: Each key's share of running tokens.
    frequencies: dict[str, float]
    #: The lowest frequency that the evidence reaches. A few words are estimated below it.
    floor: float
    #: The same for hyphenated words, which fewer sources count.
    compound_floor: float
    #: The usual spellings that differ from their keys.
    spellings: dict[str, str] = field(default_factory=dict)
    #: The shares of number shapes such as `0000`.
    shapes: dict[str, float] = field(default_factory=dict)
    #: "full" from three independent sources or a blend, "partial" from two, else "single".
    support: str = "single"
    sources: list[str] = field(default_factory=list)
    licence: str = ""
    credit: str = ""


def merge(
    lang: str, sources: Sequence[Source], other_languages: Sequence[Mapping[str, float]] = ()
) -> Merged:
    """Merge one language's sources. Text in any of `other_languages` is found and taken out."""
    for source in sources:
        if not source.tally.counts:
            raise ValueError(f"{source.name}: it yields no words")
    evidence = weigh(sources, other_languages)
    frequencies, floor = estimate(evidence)
    is_shape = np.isin(evidence.kinds, SHAPES)

    def as_dict(chosen: Flags) -> dict[str, float]:
        columns = np.flatnonzero(chosen & (frequencies > 0))
        return dict(
            zip((evidence.keys[c] for c in columns), frequencies[columns].tolist(), strict=True)
        )

    words = as_dict(~is_shape)
    if not words:
        names = ", ".join(source.name for source in sources)
        raise ValueError(f"{names}: too little text for a list, as no word was seen twice")
    return Merged(
        language_code(lang),
        words,
        floor,
        max(floor, _compound_floor(evidence)),
        usual_spellings(sources, words, tokenizer_for(lang)),
        as_dict(is_shape),
        support_of(sources),
        list(dict.fromkeys(source.name for source in sources)),
        credit="; ".join(dict.fromkeys(source.credit for source in sources if source.credit)),
    )


def support_of(sources: Sequence[Source]) -> str:
    witnesses = len({source.witness for source in sources})
    if witnesses >= 3 or any(source.is_blend for source in sources):
        return "full"
    return "partial" if witnesses == 2 else "single"


def weigh(sources: Sequence[Source], other_languages: Sequence[Mapping[str, float]]) -> Evidence:
    """Lay out the sources' evidence, with blind spots and junk taken out."""
    evidence = Evidence(sources)
    if evidence.keys:
        silence_blind_spots(evidence)
        rescale(evidence)
        remove_damaged_words(evidence)
        for other_language in other_languages:
            remove_intrusions(evidence, other_language)
    return evidence


def estimate(evidence: Evidence) -> tuple[Floats, float]:
    """Give each key's frequency, 0 for those that are not to be listed, and the floor."""
    frequencies = follow_parts(evidence, average(evidence) * _is_credible(evidence))
    _check_lone_numbers(evidence, frequencies)
    floor = _floor(evidence)
    cuts = np.full(len(Kind), max(floor / _LISTED_BELOW_THE_FLOOR, LOWEST_FLOOR))
    cuts[[Kind.NUMBER, Kind.WITH_NUMBER]] = max(cuts[0], _COMMON_NUMBER)
    cuts[Kind.HYPHENATED] = max(cuts[0], _COMMON_COMPOUND)
    cut = cuts[evidence.kinds] * (1 - ROUNDING)
    frequencies = restore_mass(evidence, frequencies, frequencies >= cut)
    return frequencies * (frequencies >= cut), floor


def _is_credible(evidence: Evidence) -> Flags:
    kinds = evidence.kinds
    credible: Flags = kinds != Kind.JUNK
    if len(evidence.rows_by_witness()) == 1:
        return credible
    # Addresses, style codes and stray text in other scripts seldom turn up in two corpora.
    in_blend = np.asarray(evidence.present[evidence.rows_where("is_blend")].any(0))
    for column in np.flatnonzero(in_blend & (kinds == Kind.FOREIGN_SCRIPT)):
        in_blend[column] = script_of(evidence.keys[column][0]) == "LATIN"
    suspect = np.isin(kinds, (Kind.DOTTED, Kind.WITH_DIGIT, Kind.WITH_NUMBER, Kind.FOREIGN_SCRIPT))
    credible &= ~suspect | in_blend | (evidence.witnesses() > 1)
    for column in np.flatnonzero(kinds == Kind.NUMBER):
        credible[column] = not is_recent_year(evidence.keys[column])
    return credible


def _check_lone_numbers(evidence: Evidence, frequencies: Floats) -> None:
    """Hold a number that one corpus repeats, such as a spammer's telephone, near its estimate."""
    if len(evidence.sources) == 1:
        return
    lone = (evidence.kinds == Kind.NUMBER) & (evidence.witnesses() == 1)
    for column in np.flatnonzero(lone & (frequencies >= _COMMON_NUMBER / 2)):
        shape, share = shape_and_share(evidence.keys[column])
        estimated = frequencies[evidence.column[shape]] * share if shape in evidence.column else 0
        frequencies[column] = min(frequencies[column], _LONE_NUMBER_LEEWAY * estimated)


def _floor(evidence: Evidence) -> float:
    """Give the lowest share that counts as evidence.

    That is a count of two or more, in all the text of the sources that would show that count.
    """
    plain = evidence.has_true_total if evidence.has_true_total.any() else ~evidence.has_true_total
    lowest_counts = np.maximum(np.rint(evidence.floors * evidence.sizes), 2)
    # The sizes of packed lists are nominal, so they add nothing to other sources' text.
    counted = plain & ~evidence.rows_where("folded")
    pooled = [
        n / evidence.sizes[counted & (lowest_counts <= n)].sum() for n in lowest_counts[counted]
    ]
    alone = np.maximum(evidence.floors, 2 / evidence.sizes)[plain]
    return float(np.clip(min([*pooled, *alone]), LOWEST_FLOOR, 1))


def _compound_floor(evidence: Evidence) -> float:
    """Give the typical floor of the sources that count hyphenated words."""
    counts_them = (evidence.present & (evidence.kinds == Kind.HYPHENATED)).any(1)
    floors = np.maximum(evidence.floors, 2 / evidence.sizes)[counts_them]
    # Where no source counts compounds, few are known to be commoner than once per million.
    return (
        max(float(np.exp(np.log(floors).mean())), _COMMON_COMPOUND)
        if len(floors)
        else _COMMON_NUMBER
    )
