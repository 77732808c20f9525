"""The table of what can be said about a word, for `describe` and for every `--add`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from wordfreq_lite.analysis.flags import flag_of, flagged_entry
from wordfreq_lite.arguments import check_text
from wordfreq_lite.lists import FLAGS
from wordfreq_lite.lists.catalog import list_path, open_list
from wordfreq_lite.lookups import WordInfo
from wordfreq_lite.lookups import describe as word_info
from wordfreq_lite.preprocess import lower_case

if TYPE_CHECKING:
    from wordfreq_lite.lists.block import FlaggedEntry
    from wordfreq_lite.lists.wordlist import WordList


class Batch:
    """Words whose fields are worked out together, so that each is looked up only once."""

    def __init__(self, wordlist: WordList, words: Sequence[str]) -> None:
        self.wordlist = wordlist
        self.words = words

    @classmethod
    def of_entries(cls, wordlist: WordList, entries: Sequence[FlaggedEntry]) -> Batch:
        batch = cls(wordlist, [entry[2] for entry in entries])
        batch.entries = entries
        return batch

    @cached_property
    def entries(self) -> Sequence[FlaggedEntry | None]:
        return [flagged_entry(self.wordlist, word.strip()) for word in self.words]

    @cached_property
    def infos(self) -> list[WordInfo]:
        return [word_info(self.wordlist, word) for word in self.words]

    def column(self, name: str) -> Iterable[Any]:
        return FIELDS[name].column(self)


class Field(NamedTuple):
    column: Callable[[Batch], Iterable[Any]]
    is_number: bool = False
    by_default: bool = True


def _looked_up(name: str, batch: Batch) -> Iterable[Any]:
    return map(attrgetter(name), batch.infos)


def _flag(flag: str, batch: Batch) -> Iterable[bool | None]:
    if not batch.wordlist.knows(flag):
        return [None] * len(batch.words)
    return [
        entry[3] & FLAGS[flag] > 0 if entry else flag_of(batch.wordlist, flag, word)
        for word, entry in zip(batch.words, batch.entries, strict=True)
    ]


def _forms(batch: Batch) -> Iterable[dict[str, float] | None]:
    return (batch.wordlist.forms(entry[0]) if entry else None for entry in batch.entries)


def _register(register: str, batch: Batch) -> Iterable[float | None]:
    language = batch.wordlist.language
    path = list_path(os.path.dirname(batch.wordlist.path), register, language)
    if path is None:
        return [None] * len(batch.words)
    return Batch(open_list(language, path), batch.words).column("zipf")


def _lemma(method: str, batch: Batch) -> Iterable[Any]:
    from wordfreq_lite.analysis.lemmas import LEMMA_LANGUAGES, lemmas_of

    if batch.wordlist.language not in LEMMA_LANGUAGES:
        return [None] * len(batch.words)
    return map(getattr(lemmas_of(batch.wordlist), method), batch.words)


def _length(batch: Batch) -> Iterable[int]:
    return [len(normalize("NFC", word.strip())) for word in batch.words]


def _likeness(measure: str, batch: Batch) -> Iterable[float | None]:
    from wordfreq_lite.analysis.neighbours import LONGEST_WORD, neighbourhood_of

    rules = batch.wordlist.tokenizer.rules
    words = [
        lower_case(entry[2] if entry else normalize("NFC", word.strip()), rules)
        for word, entry in zip(batch.words, batch.entries, strict=True)
    ]
    # Words of like length are measured faster together.
    single = sorted({w for w in words if len(w) <= LONGEST_WORD and len(w.split()) == 1}, key=len)
    if not single:
        return [None] * len(words)
    common = neighbourhood_of(batch.wordlist)
    values = common.old20(single) if measure == "old20" else list(map(common.neighbours, single))
    return map(dict(zip(single, values, strict=True)).get, words)


FIELDS = {
    "spelling": Field(partial(_looked_up, "spelling")),
    "zipf": Field(partial(_looked_up, "zipf"), is_number=True),
    "frequency": Field(partial(_looked_up, "frequency"), is_number=True, by_default=False),
    "rank": Field(partial(_looked_up, "rank"), is_number=True),
    "status": Field(partial(_looked_up, "status")),
    "in_dictionary": Field(partial(_flag, "in_dictionary")),
    "name": Field(partial(_flag, "name")),
    "offensive": Field(partial(_flag, "offensive")),
    "forms": Field(_forms),
    "spoken_zipf": Field(partial(_register, "spoken"), is_number=True),
    "written_zipf": Field(partial(_register, "written"), is_number=True),
    "lemma": Field(partial(_lemma, "lemma"), by_default=False),
    "lemma_zipf": Field(partial(_lemma, "zipf"), is_number=True, by_default=False),
    "length": Field(_length, is_number=True),
    "neighbours": Field(partial(_likeness, "neighbours"), is_number=True),
    "old20": Field(partial(_likeness, "old20"), is_number=True),
}


def field_names(fields: str | Iterable[str], *, numbers: bool = False) -> tuple[str, ...]:
    """Check names, given apart or as in `lemma_zipf,old20`, and drop repeats.

    Raises ValueError for a name that is no field or, with `numbers`, no numeric field.
    """
    names = fields.replace(",", " ").split() if isinstance(fields, str) else list(fields)
    known = [name for name, field in FIELDS.items() if field.is_number or not numbers]
    for name in names:
        check_text("each field", name)
        if name not in known:
            kind = "numeric field" if numbers else "field"
            raise ValueError(f"there is no {kind} {name!r}; use: {', '.join(known)}")
    return tuple(dict.fromkeys(names))


def field_values(
    wordlist: WordList, names: Sequence[str], words: Sequence[str]
) -> list[tuple[Any, ...]]:
    """Give each word's values. Some fields are far quicker for many words at once.

    Raises ImportError, even for no words, if a field needs an extra that is missing.
    """
    if not names:
        return [()] * len(words)
    return list(zip(*map(Batch(wordlist, words).column, names), strict=True))


def cell_value(value: Any) -> Any:
    """Fit a value into one cell: the shares of `forms` become `us 0.70; US 0.30`."""
    if isinstance(value, dict):
        return "; ".join(f"{form} {share:.2f}" for form, share in value.items())
    return value
