"""From tables of phrases to one phrase file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import fsum

from wordfreq_lite.lists.phrase_file import pack
from wordfreq_lite.lists.phrases import has_digit
from wordfreq_lite.scales import cB_to_freq, freq_to_bin
from wordfreq_lite.tokens import tokenizer_for

#: About 1.2 MB. In English these are the pairs down to Zipf 2.
MOST_PHRASES = 500_000


@dataclass(frozen=True)
class PhraseTable:
    """One source's phrases, which are keys with spaces between them."""

    name: str
    #: Each phrase's share of the running words.
    frequencies: Mapping[str, float]
    #: By number of words: the source would list any phrase that is commoner.
    floors: Mapping[int, float]
    weight: float = 1.0
    credit: str = ""


def word_frequency_in(language: str, frequencies: Mapping[str, float]) -> Callable[[str], float]:
    """Give the most that a phrase with a word can have, which is 0 for a number or for junk."""
    words_of = tokenizer_for(language).words

    @cache
    def frequency(word: str) -> float:
        if has_digit(word):
            return 0.0
        parts = (frequencies.get(part, 0.0) for part in words_of(word))
        return frequencies.get(word) or min(parts, default=0.0)

    return frequency


def pack_tables(
    language: str, frequencies: Mapping[str, float], tables: Sequence[PhraseTable], licence: str
) -> bytes:
    """Merge the tables, and give the phrase file for a list with these word `frequencies`."""
    alone = word_frequency_in(language, frequencies)
    floors: dict[int, float] = {}
    for table in tables:
        for length, floor in table.floors.items():
            floors[length] = min(floor, floors.get(length, 1.0))
    if 2 not in floors:
        raise ValueError(f"the phrases for {language!r} have no table of pairs")
    ranked = sorted(
        (freq_to_bin(min(frequency, most)), phrase)
        for phrase, frequency in _merged(tables).items()
        if (most := min(map(alone, phrase.split(" "))))
    )
    for bin, phrase in reversed(ranked[MOST_PHRASES:]):
        if (length := phrase.count(" ") + 1) in floors:
            floors[length] = max(floors[length], cB_to_freq(-bin))
    return pack(
        {phrase: bin for bin, phrase in ranked[:MOST_PHRASES]},
        [cB_to_freq(-freq_to_bin(floors.get(n, 1.0))) for n in range(2, max(floors) + 1)],
        language,
        sources=list(dict.fromkeys(table.name for table in tables)),
        licence=licence,
        credit="; ".join(dict.fromkeys(table.credit for table in tables if table.credit)),
    )


def _merged(tables: Sequence[PhraseTable]) -> Mapping[str, float]:
    """The weighted mean. A table that lacks a phrase says only that it is below its floor."""
    if len(tables) == 1:
        return tables[0].frequencies
    merged = {}
    for phrase in set().union(*(table.frequencies for table in tables)):
        says = [(t.frequencies[phrase], t.weight) for t in tables if phrase in t.frequencies]
        listed, length = _mean(says), phrase.count(" ") + 1
        says += [
            (floor, table.weight)
            for table in tables
            if phrase not in table.frequencies and (floor := table.floors.get(length, 1)) < listed
        ]
        merged[phrase] = _mean(says)
    return merged


def _mean(says: list[tuple[float, float]]) -> float:
    return fsum(value * weight for value, weight in says) / fsum(weight for _, weight in says)
