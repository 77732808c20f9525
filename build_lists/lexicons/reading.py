"""Reading a language's dictionaries, blocklists and labels."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from build_lists.recipes.published import members_of, rows_of
from build_lists.recipes.recipe import Table
from wordfreq_lite.tokens import tokenizer_for

LABELS = ("offensive", "harmless", "names", "ordinary", "words", "not_words")
_LARGEST_FILE = 256 << 20


@dataclass
class Lexicons:
    """What one language's lexicons say, by case-folded key: some lexicons have only `strasse`."""

    #: Spellings in the dictionaries that keep case.
    lower_case: dict[str, list[str]] = field(default_factory=dict)
    capitalized: dict[str, list[str]] = field(default_factory=dict)
    #: Entries of the dictionaries that hold no names.
    ordinary: set[str] = field(default_factory=set)
    #: Entries of the dictionaries that hold names but no capitals.
    any_case: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)
    labels: dict[str, set[str]] = field(default_factory=lambda: {name: set() for name in LABELS})

    @property
    def has_dictionary(self) -> bool:
        return bool(self.lower_case or self.capitalized or self.ordinary or self.any_case)

    def add_dictionary(
        self, entries: list[str], key_of: Callable[[str], str], *, without_names: bool = False
    ) -> None:
        if without_names:
            self.ordinary.update(map(key_of, entries))
        elif all(entry == entry.lower() for entry in entries):
            self.any_case.update(map(key_of, entries))
        else:
            for entry in entries:
                by_key = self.lower_case if entry == entry.lower() else self.capitalized
                if entry not in (spellings := by_key.setdefault(key_of(entry), [])):
                    spellings.append(entry)


def read_lexicons(language: str, paths: Mapping[Table, Path]) -> Lexicons:
    """Read those of a recipe's lexicons that are for `language`, given the file of each.

    Raises ValueError for a file that is not in its format, or holds no words.
    """
    lexicons, tokenizer = Lexicons(), tokenizer_for(language)

    def key_of(word: str) -> str:
        return tokenizer.key(word).casefold()

    for table, path in paths.items():
        if table.language != language:
            continue
        if table.kind == "labels":
            for name, words in _labels(table, path).items():
                lexicons.labels[name].update(map(key_of, words.split()))
        elif table.kind == "offensive":
            lexicons.blocked.update(map(key_of, _entries(table, path)))
        else:
            entries = _entries(table, path)
            lexicons.add_dictionary(entries, key_of, without_names=table.without_names)
    return lexicons


def _text(table: Table, path: Path) -> str:
    data = b"\n".join(member.stream.read(_LARGEST_FILE) for member in members_of(table, path))
    try:
        return data.decode(table.encoding or "utf-8").removeprefix("\ufeff")
    except UnicodeError:
        encoding = table.encoding or "UTF-8"
        raise ValueError(f"{table.name}: it is not in {encoding}; give its encoding") from None


def _entries(table: Table, path: Path) -> list[str]:
    if table.format == "words":
        entries = list(filter(None, map(str.strip, _text(table, path).splitlines())))
    else:
        entries = [word for word, _ in rows_of(table, path)]
    if not entries:
        raise ValueError(f"{table.name}: it yields no words")
    return entries


def _labels(table: Table, path: Path) -> dict[str, str]:
    try:
        labels = tomllib.loads(_text(table, path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"{table.name}: it is not TOML: {error}") from None
    for name, words in labels.items():
        if name not in LABELS or not isinstance(words, str):
            raise ValueError(
                f"{table.name}: {name} must be one of {', '.join(LABELS)}, with a string of words"
            )
    return labels
