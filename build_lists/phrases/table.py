"""From tables of phrases to one phrase file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, fsum, log

from wordfreq_lite.lists.phrase_file import pack
from wordfreq_lite.lists.phrases import has_digit
from wordfreq_lite.scales import cB_to_freq, freq_to_bin
from wordfreq_lite.tokens import tokenizer_for

#: By number of words. In English, these pairs reach down to Zipf 2, and take 0.9 MB.
MOST_PHRASES = {2: 500_000, 3: 120_000, 4: 20_000, 5: 20_000}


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
    tokenizer = tokenizer_for(language)

    @cache
    def frequency(word: str) -> float:
        if has_digit(word):
            return 0.0
        parts = (frequencies.get(part, 0.0) for part in tokenizer.words(word))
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
    ranked: dict[int, list[tuple[int, str]]] = {length: [] for length in MOST_PHRASES}
    for phrase, frequency in _merged(tables).items():
        words = phrase.split(" ")
        if most := min(map(alone, words)):
            ranked[len(words)].append((freq_to_bin(min(frequency, most)), phrase))
    for length, rows in ranked.items():
        rows.sort()
        if dropped := rows[MOST_PHRASES[length] :]:
            floors[length] = max(floors.get(length, 1.0), cB_to_freq(-dropped[0][0]))
            del rows[MOST_PHRASES[length] :]
    return pack(
        {phrase: bin for rows in ranked.values() for bin, phrase in rows},
        [cB_to_freq(-freq_to_bin(floors.get(n, 1.0))) for n in range(2, max(floors) + 1)],
        language,
        sources=list(dict.fromkeys(table.name for table in tables)),
        licence=licence,
        credit="; ".join(dict.fromkeys(table.credit for table in tables if table.credit)),
    )


def _merged(tables: Sequence[PhraseTable]) -> dict[str, float]:
    """The weighted mean. A table that lacks a phrase says only that it is below its floor."""
    merged: dict[str, float] = {}
    for table in tables:
        for phrase in table.frequencies:
            if phrase in merged:
                continue
            says = [(t.frequencies[phrase], t.weight) for t in tables if phrase in t.frequencies]
            listed, length = _mean(says), phrase.count(" ") + 1
            says += [
                (t.floors[length], t.weight)
                for t in tables
                if t.floors.get(length, 1) < listed and phrase not in t.frequencies
            ]
            merged[phrase] = _mean(says)
    return merged


def _mean(says: list[tuple[float, float]]) -> float:
    """The geometric mean, so that one source's habit, such as a spoken `the the`, counts less."""
    if len(says) == 1:
        return says[0][0]
    return exp(fsum(log(value) * weight for value, weight in says) / fsum(w for _, w in says))
