"""Reading edges from a WordNet database: the folder with `data.noun` in it. See wndb(5WN)."""

import os
import re
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from wordfreq_lite.listing import get_frequency_dict

from .edges import Edge
from .streams import StrPath, numbered_lines, reading
from .terms import label

_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Hypernym, instance hypernym, similar to, derivation, and pertainym.
_RELATIONS = {"@", "@i", "&", "+", "\\"}
# A lemma's ending, and what takes its place in a regular form. See morphy(7WN).
_PLURALS = [("", "s"), ("y", "ies"), *((end, end + "es") for end in ("s", "x", "z", "ch", "sh"))]
_INFLECTIONS = {
    "n": [*_PLURALS, ("man", "men")],
    "v": [*_PLURALS, ("", "ed"), ("e", "ed"), ("", "ing"), ("e", "ing")],
    "a": [("", "er"), ("e", "er"), ("", "est"), ("e", "est")],
}
# As a share of its lemma's frequency.
_RAREST_FORM = 0.002
_ADJECTIVE_MARKER = re.compile(r"\((a|p|ip)\)$")


class _Synset(NamedTuple):
    words: list[str]
    # The other synset, and the number of the word at each end; 0 stands for all the words.
    links: list[tuple[str, int, int]]


def read_wordnet(folder: StrPath) -> Iterator[Edge]:
    """Join synonyms, related words, and inflected forms to their lemmas. All are English."""
    synsets: dict[str, _Synset] = {}
    for part, name in _PARTS_OF_SPEECH.items():
        if os.path.exists(path := os.path.join(folder, f"data.{name}")):
            synsets.update(_read_synsets(path, part))
    if not synsets:
        raise ValueError(f"{os.fspath(folder)}: a WordNet folder has data.noun in it")
    pairs = _related_pairs(synsets, folder)
    for first, second in dict.fromkeys((min(pair), max(pair)) for pair in pairs):
        yield label("en", first), label("en", second), 1.0


def _related_pairs(synsets: dict[str, _Synset], folder: StrPath) -> Iterator[tuple[str, str]]:
    for name, synset in synsets.items():
        yield from combinations(synset.words, 2)
        for other, source, target in synset.links:
            if other not in synsets:
                raise ValueError(f"{os.fspath(folder)}: synset {name} points to {other}, not there")
            yield from product(_pick(synset.words, source), _pick(synsets[other].words, target))
    for name in _PARTS_OF_SPEECH.values():
        if os.path.exists(path := os.path.join(folder, f"{name}.exc")):
            with reading(path) as stream:
                for _, line in numbered_lines(stream):
                    form, *lemmas = map(_word, line.split())
                    yield from product([form], lemmas)
    yield from _regular_forms(synsets)


def _regular_forms(synsets: dict[str, _Synset]) -> Iterator[tuple[str, str]]:
    """WordNet holds only lemmas. Unless `cats` is joined to `cat`, retrofitting parts them.

    The rules also give `cated` and `goed`, so a form must be in use, by our English list.
    """
    listed = get_frequency_dict("en")
    lemmas = dict.fromkeys(
        (name[0], word)
        for name, synset in synsets.items()
        for word in synset.words
        if len(word) > 2 and word.isalpha()
    )
    for part, lemma in lemmas:
        rarest = listed.get(lemma, 0) * _RAREST_FORM
        for ending, suffix in _INFLECTIONS.get(part, ()):
            form = lemma.removesuffix(ending) + suffix
            if lemma.endswith(ending) and listed.get(form, 0) > rarest:
                yield form, lemma


def _pick(words: list[str], number: int) -> list[str]:
    return words[number - 1 : number] if number else words


def _word(field: str) -> str:
    return _ADJECTIVE_MARKER.sub("", field).lower()


def _read_synsets(path: str, part: str) -> Iterator[tuple[str, _Synset]]:
    with reading(path) as stream:
        for number, line in numbered_lines(stream):
            if line.startswith(" "):
                continue  # The licence.
            fields = line.partition("|")[0].split()
            try:
                end = 4 + 2 * int(fields[3], 16)
                links = []
                for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
                    symbol, offset, other_part, ends = fields[start : start + 4]
                    if symbol in _RELATIONS:
                        other = other_part.replace("s", "a") + offset
                        links.append((other, int(ends[:2], 16), int(ends[2:], 16)))
            except ValueError, IndexError:
                raise ValueError(f"line {number} is not a synset, or is cut off") from None
            yield part + fields[0], _Synset([_word(field) for field in fields[4:end:2]], links)
