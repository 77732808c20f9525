"""The merge, step by step. docs/method.md gives the reasons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from build_lists.merging.average import average
from build_lists.merging.cleaning import clean
from build_lists.merging.evidence import Evidence, Floats
from build_lists.merging.kinds import COMPOUNDS, NUMBERS, SHAPES, Kind
from build_lists.merging.pieces import follow_pieces
from build_lists.merging.say import settle_say, silence_translations
from build_lists.merging.source import Source
from build_lists.merging.spelling import Spellings
from build_lists.merging.vocabulary import LOWEST_FLOOR
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.tokens import tokenizer_for

# Rarer numbers are told as well by their shape, and rarer compounds by their parts.
_COMMON_NUMBER = 1e-6
_COMMON_COMPOUND = 5e-8
# Rarer words are seen too seldom to divide among their spellings.
_COMMON_WORD = 1e-6
# A word that is far commoner in one kind of text than in all of them is that source's junk.
_MOST_IN_A_REGISTER = 15


@dataclass
class Merged:
    language: str
    #: Each key's share of running tokens.
    frequencies: dict[str, float]
    #: The share of a word seen twice. A few words are estimated below it.
    floor: float
    #: An unlisted compound is rarer than this, if it has one of the joiners that sources count.
    compound_floor: float
    counted_joiners: str
    #: The usual spellings that differ from their keys.
    spellings: dict[str, str] = field(default_factory=dict)
    #: The shares of number shapes such as `0000`.
    shapes: dict[str, float] = field(default_factory=dict)
    #: The shares of common words' spellings, where there are several.
    forms: dict[str, dict[str, float]] = field(default_factory=dict)
    #: The share of each word's uses that have a capital, where sources tell.
    capital_shares: dict[str, float] = field(default_factory=dict)
    flags: dict[str, int] = field(default_factory=dict)
    known_flags: Sequence[str] = ()
    #: "full" from three independent sources or a merged list, "partial" from two, else "single".
    support: str = "single"
    #: Each source's name, year and running words, as far as they are known.
    sources: list[dict[str, object]] = field(default_factory=list)
    licence: str = ""
    credit: str = ""


class Merge:
    """One language's sources, weighed. Text in any of `other_languages` is found and taken out.

    If they are small and `is_trusted`, as a user's own are, every word seen once is listed.
    """

    def __init__(
        self,
        lang: str,
        sources: Sequence[Source],
        other_languages: Sequence[Mapping[str, float]] = (),
        *,
        is_trusted: bool = False,
    ) -> None:
        for source in sources:
            if not source.tally.counts:
                raise ValueError(f"{source.name}: it yields no words")
        self.language, self._tokenizer = language_code(lang), tokenizer_for(lang)
        self.evidence = Evidence(sources, is_trusted)
        settle_say(self.evidence, self._tokenizer)
        clean(self.evidence, other_languages)
        self.spellings = Spellings(self.evidence, self._tokenizer)
        silence_translations(self.evidence, lambda key: self.spellings.usual(key) != key)

    @cached_property
    def frequencies(self) -> Floats:
        """Each column's frequency in all kinds of text."""
        frequencies = average(self.evidence, self.evidence.weights)
        follow_pieces(self.evidence, frequencies, self._tokenizer)
        return frequencies

    def merged(self, domains: Collection[str] | None = None) -> Merged:
        """Give the list of all the sources, or of those in `domains`."""
        evidence, frequencies = self.evidence, self.frequencies
        chosen = np.array([not domains or s.domain in domains for s in evidence.sources])
        if domains:
            own = average(evidence, evidence.weights * chosen)
            # Where they all cut or dropped a word, the other sources stand in.
            bounds = evidence.upper_bounds()[chosen].min(0)
            own = np.where(own > 0, own, np.minimum(frequencies, bounds))
            frequencies = np.minimum(own, _MOST_IN_A_REGISTER * frequencies)
        sources = [source for source, used in zip(evidence.sources, chosen, strict=True) if used]
        merged = Merged(
            self.language,
            {},
            _floor(sources),
            *_compound_reach(evidence),
            support=_support(sources),
            sources=[_details(source) for source in sources],
            credit="; ".join(dict.fromkeys(s.credit for s in evidence.sources if s.credit)),
        )
        cuts = np.full(len(Kind), LOWEST_FLOOR)
        cuts[[*NUMBERS]], cuts[[*COMPOUNDS]] = _COMMON_NUMBER, _COMMON_COMPOUND
        is_listed = frequencies >= cuts[evidence.kinds] * (1 - 1e-6)
        is_shape = np.isin(evidence.kinds, SHAPES)
        for column in np.flatnonzero(is_listed & is_shape).tolist():
            merged.shapes[evidence.keys[column]] = float(frequencies[column])
        columns = np.flatnonzero(is_listed & ~is_shape)
        for column, frequency in zip(columns.tolist(), frequencies[columns].tolist(), strict=True):
            for key, share in self.spellings.words(evidence.keys[column]):
                self._add(merged, key, frequency * share)
        if not merged.frequencies:
            names = ", ".join(source.name for source in sources)
            raise ValueError(f"{names}: too little text for a list, as no word was seen twice")
        return merged

    def _add(self, merged: Merged, key: str, frequency: float) -> None:
        merged.frequencies[key] = frequency
        if (spelling := self.spellings.usual(key)) != key:
            merged.spellings[key] = spelling
        if (share := self.spellings.capital_share(key)) is not None:
            merged.capital_shares[key] = share
            if frequency >= _COMMON_WORD and len(forms := self.spellings.forms(key)) > 1:
                merged.forms[key] = forms


def _support(sources: Sequence[Source]) -> str:
    witnesses = len({source.witness for source in sources})
    if witnesses >= 3 or any(source.is_merged for source in sources):
        return "full"
    return "partial" if witnesses == 2 else "single"


def _details(source: Source) -> dict[str, object]:
    is_known = not (source.folded or source.log_scale)
    tokens = round(source.tally.total) if is_known else None
    return {"name": source.name, "year": source.year, "tokens": tokens}


def _floor(sources: Sequence[Source]) -> float:
    """Give the share of a word seen twice, in all the text that would show such a word."""
    tallies = [s.tally for s in sources if not (s.filtered or s.log_scale)]
    tallies = tallies or [source.tally for source in sources]
    pooled = sum(tally.total for tally in tallies if tally.lowest_count <= 2)
    lowest = min(max(tally.lowest_count, 2) / tally.total for tally in tallies)
    return float(np.clip(min(lowest, 2 / max(pooled, 1)), LOWEST_FLOOR, 1))


def _compound_reach(evidence: Evidence) -> tuple[float, str]:
    """Give the typical floor of the native sources that count compounds, and their joiners."""
    native = evidence.counted & ~evidence.rows_where("translated")
    hyphens, slashes = (
        native & evidence.rates[:, evidence.kinds == kind].any(1) for kind in COMPOUNDS
    )
    floors = np.maximum(evidence.floors, 2 / evidence.sizes)[hyphens | slashes]
    typical = float(np.median(floors)) if len(floors) else 0
    return max(typical, _COMMON_COMPOUND), "-" * int(hyphens.any()) + "/&" * int(slashes.any())
