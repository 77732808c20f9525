"""The merge, step by step. docs/method.md gives the reasons."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from build_lists.merging.average import average
from build_lists.merging.cleaning import clean
from build_lists.merging.evidence import Evidence, Floats
from build_lists.merging.kinds import COMPOUNDS, NUMBERS, SHAPES, Kind
from build_lists.merging.pieces import COMMON_COMPOUND, compound_reach, follow_pieces
from build_lists.merging.say import discount_translations, settle_say
from build_lists.merging.source import Source
from build_lists.merging.spelling import Spellings
from build_lists.merging.vocabulary import LOWEST_FLOOR
from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.tokens import tokenizer_for

# Rarer numbers are told as well by their shape.
_COMMON_NUMBER = 1e-6
# Compounds overlap their parts, but a list must still add up to less than 1.
_MOST_TEXT = 0.993
# Rarer words are seen too seldom to divide among their spellings.
_COMMON_WORD = 3e-6
# A word that is far commoner in one kind of text than in all of them is that source's junk.
_MOST_IN_A_REGISTER = 15
_RAREST_IN_A_REGISTER = 5e-7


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

    If they are `is_trusted`, as a user's own are, raw text is not searched for templates, and
    small sources list every word seen once.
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
        self.language = language_code(lang)
        # A build must not depend on the Chinese list that is installed.
        self._tokenizer = tokenizer_for(lang, external_wordlist=True)
        self.evidence = Evidence(sources, is_trusted)
        settle_say(self.evidence, self._tokenizer)
        clean(self.evidence, other_languages)
        has_capital_nouns = self.language in CAPITALIZES_NOUNS
        self.spellings = Spellings(self.evidence, self._tokenizer, has_capital_nouns)
        if not has_capital_nouns:
            discount_translations(self.evidence, self.spellings.is_capitalized)
        self._compound_reach = compound_reach(self.evidence)

    @cached_property
    def frequencies(self) -> Floats:
        """Each column's frequency in all kinds of text."""
        frequencies = average(self.evidence, self.evidence.weights)
        follow_pieces(self.evidence, frequencies, self._tokenizer, self._compound_reach[1])
        return frequencies

    def merged(self, domains: Collection[str] = (), dictionary: Iterable[str] = ()) -> Merged:
        """Give the list of all the sources, or of those in `domains`.

        A word of the `dictionary` that any source has is listed, at the floor if need be.
        """
        evidence, frequencies = self.evidence, self.frequencies.copy()
        rare = evidence.columns(dictionary)
        frequencies[rare] = np.maximum(frequencies[rare], LOWEST_FLOOR * (frequencies[rare] > 0))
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
            *self._compound_reach,
            support=_support(sources),
            sources=[
                {
                    "name": s.name,
                    "year": s.year,
                    "tokens": None if s.unsized else round(s.tally.total),
                }
                for s in sources
            ],
            credit="; ".join(dict.fromkeys(s.credit for s in evidence.sources if s.credit)),
        )
        cuts = np.full(len(Kind), LOWEST_FLOOR)
        cuts[[*NUMBERS]], cuts[[*COMPOUNDS]] = _COMMON_NUMBER, COMMON_COMPOUND
        is_listed = frequencies >= cuts[evidence.kinds] * (1 - 1e-6)
        # A register has only a small list.
        is_listed &= frequencies >= _RAREST_IN_A_REGISTER * bool(domains)
        is_shape = np.isin(evidence.kinds, SHAPES)
        if len(evidence.sources) > 1:
            frequencies /= max(frequencies[is_listed & ~is_shape].sum() / _MOST_TEXT, 1)
        for table, wanted in (merged.shapes, is_shape), (merged.frequencies, ~is_shape):
            keys = compress(evidence.keys, (is_listed & wanted).tolist())
            table.update(zip(keys, frequencies[is_listed & wanted].tolist(), strict=True))
        if not merged.frequencies:
            names = ", ".join(source.name for source in sources)
            raise ValueError(f"{names}: too little text for a list, as no word was seen twice")
        self._spell(merged)
        return merged

    def _spell(self, merged: Merged) -> None:
        spellings, frequencies = self.spellings, merged.frequencies
        spellings.divide_sharp_s(frequencies)
        for key in filter(spellings.may_differ, frequencies):
            if (spelling := spellings.usual(key)) != key:
                merged.spellings[key] = spelling
            if (share := spellings.capital_share(key)) is not None:
                merged.capital_shares[key] = share
                if frequencies[key] >= _COMMON_WORD and len(forms := spellings.forms(key)) > 1:
                    merged.forms[key] = forms


def _support(sources: Sequence[Source]) -> str:
    witnesses = len({source.witness for source in sources})
    if witnesses >= 3 or any(source.is_merged for source in sources):
        return "full"
    return "partial" if witnesses == 2 else "single"


def _floor(sources: Sequence[Source]) -> float:
    """Give the share of a word seen twice, in all the text that would show such a word."""
    tallies = [s.tally for s in sources if not (s.filtered or s.log_scale)]
    tallies = tallies or [source.tally for source in sources]
    pooled = sum(tally.total for tally in tallies if tally.lowest_count <= 2)
    lowest = min(max(tally.lowest_count, 2) / tally.total for tally in tallies)
    return float(np.clip(min(lowest, 2 / max(pooled, 1)), LOWEST_FLOOR, 1))
