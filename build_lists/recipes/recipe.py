"""Reading and checking a recipe. docs/recipes.md describes the format."""

import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from build_lists.corpus import check_text_options, separator_of
from build_lists.merging import DOMAIN_WEIGHTS
from wordfreq_lite.language.tags import language_code

VERSION = 1
LARGEST_RECIPE = 4 << 20
TABLE_FORMATS = ("counts", "cbpack", "json", "json-log", "aosp", "ranks")
RAW_FORMATS = ("subtitles", "wikipedia", "twitter", "reddit", "text")
LEXICON_KINDS = ("dictionary", "offensive", "labels")

#: The formats that each section of a recipe takes. The first is its default.
_FORMATS = {
    "sources": TABLE_FORMATS + RAW_FORMATS,
    "lexicons": ("words", "aosp", "counts"),
    "phrases": ("counts", "sphinx"),
}


@dataclass(frozen=True)
class Table:
    """One file of a source, with the settings that it inherits from the source."""

    source: str
    language: str = ""
    path: str = ""
    url: str = ""
    package: str = ""
    platform: str = ""
    python_version: str = ""
    sha256: str = ""
    format: str = "counts"
    word_column: str | int | None = None
    count_column: str | int | None = None
    separator: str | None = None
    encoding: str | None = None
    field: str | None = None
    title: str = ""
    credit: str = ""
    licence: str = ""
    domain: str = "other"
    weight: float | int | None = None
    corpus: str = ""
    lowest_count: float | int | None = None
    filtered: bool = False
    log_scale: bool = False
    other_cuts: bool = False
    recut: bool = False
    repeats_variants: bool = False
    misread: str = ""
    leave_out: str = ""
    #: The last year of the corpus's text.
    year: int | None = None
    #: The corpora that this merged list was made from.
    contains: tuple[str, ...] = ()
    translated: bool = False
    #: The corpus's size in tokens, where the file does not state it.
    total: int | None = None
    line_prefix: str = ""
    omit: str = ""
    drop_repeats: bool | None = None
    #: For a lexicon, one of `LEXICON_KINDS`.
    kind: str = ""
    #: For a dictionary: all its entries are ordinary words, whatever their case.
    without_names: bool = False
    #: The language as the recipe writes it: `sr-Latn`, where `language` is `sh`.
    tag: str = ""
    section: str = "sources"

    @property
    def name(self) -> str:
        return f"{self.section}.{self.source} ({self.path})"


@dataclass(frozen=True)
class Recipe:
    path: Path
    tables: list[Table]
    licence: str = ""
    minimum_sources: int = 1
    #: Tables of the languages whose text leaks into other languages' sources.
    intruders: tuple[Table, ...] = ()
    #: Tables that lend their number shapes to languages whose sources dropped digits.
    number_lenders: tuple[Table, ...] = ()
    #: Dictionaries and blocklists, which give words their flags.
    lexicons: tuple[Table, ...] = ()
    #: Tables of word pairs and longer phrases.
    phrases: tuple[Table, ...] = ()
    #: The languages that get a spoken and a written list.
    registers: tuple[str, ...] = ()


_TABLE_TYPES = {
    field.name: list if field.name == "contains" else field.type
    for field in fields(Table)
    if field.name not in ("source", "tag", "section")
}
_RECIPE_TYPES = {
    "version": int,
    "licence": str,
    "minimum_sources": int,
    "intruders": list,
    "number_lenders": list,
    "registers": list,
    **dict.fromkeys(_FORMATS, dict),
}


def group_files(tables: Iterable[Table]) -> list[tuple[Table, ...]]:
    """Put together the files that are parts of one table, in the order of their first files.

    Those are raw texts or true counts of one source that differ only in where they lie.
    """
    groups: dict[Table, list[Table]] = {}
    for table in tables:
        is_count = table.format in ("counts", "json") and not table.log_scale
        adds_up = table.format in RAW_FORMATS or (is_count and table.lowest_count is None)
        whole = replace(table, path="", url="", sha256="") if adds_up else table
        groups.setdefault(whole, []).append(table)
    return [tuple(dict.fromkeys(group)) for group in groups.values()]


def read_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Read a recipe, raising ValueError with the file's name and the place of a mistake."""
    with open(path, "rb") as file:
        data = file.read(LARGEST_RECIPE + 1)
    try:
        if len(data) > LARGEST_RECIPE:
            raise ValueError("it is over 4 MiB, the limit for a recipe")
        return _parse(Path(path), tomllib.loads(data.decode("utf-8-sig")))
    except RecursionError:
        raise ValueError(f"{path}: it is nested too deeply for a recipe") from None
    except (ValueError, LookupError) as error:
        raise ValueError(f"{path}: {error}") from None


def _parse(path: Path, document: dict[str, Any]) -> Recipe:
    version = document.get("version", VERSION)
    if version != VERSION:
        raise ValueError(f"its version is {version!r}, and this wordfreq-lite reads {VERSION}")
    _check_types(document, _RECIPE_TYPES, "the recipe")
    tables = _section(document, "sources")
    if not tables:
        raise ValueError("it has no [sources.NAME] table")
    corpora = {table.corpus or table.source for table in tables}
    for table in tables:
        if unknown := sorted(set(table.contains) - corpora):
            raise ValueError(f"{table.name}: it contains {unknown[0]!r}, which is no corpus here")

    def named(setting: str) -> tuple[Table, ...]:
        by_name = {f"{table.source}:{table.language}": table for table in reversed(tables)}
        for name in document.get(setting, ()):
            if not isinstance(name, str) or name not in by_name:
                raise ValueError(
                    f"{setting} has {name!r}, which is no SOURCE:LANGUAGE of the recipe"
                )
        return tuple(by_name[name] for name in document.get(setting, ()))

    return Recipe(
        path,
        tables,
        document.get("licence", ""),
        document.get("minimum_sources", 1),
        named("intruders"),
        named("number_lenders"),
        tuple(_section(document, "lexicons")),
        tuple(_section(document, "phrases")),
        _registers(document.get("registers", []), {table.language for table in tables}),
    )


def _section(document: dict[str, Any], section: str) -> list[Table]:
    tables = []
    for name, source in document.get(section, {}).items():
        files = source.get("files", [{}]) if isinstance(source, dict) else None
        if not isinstance(files, list) or not all(isinstance(file, dict) for file in files):
            raise ValueError(f"{section}.{name} must be a table, and its files a list of tables")
        shared = {key: value for key, value in source.items() if key != "files"}
        tables += [_table(section, name, shared | file) for file in files]
    return tables


def _registers(tags: list[Any], languages: set[str]) -> tuple[str, ...]:
    for tag in tags:
        if not isinstance(tag, str) or language_code(tag) not in languages:
            raise ValueError(f"registers has {tag!r}, which is the language of no source")
    return tuple(dict.fromkeys(map(language_code, tags)))


def _check_types(settings: dict[str, Any], types: dict[str, Any], place: str) -> None:
    for key, value in settings.items():
        if key not in types:
            raise ValueError(f"{place} has the unknown setting {key!r}; use: {', '.join(types)}")
        # To Python, true is an int.
        is_stray_truth = key in ("year", "total") and isinstance(value, bool)
        if is_stray_truth or not isinstance(value, types[key]):
            raise ValueError(f"{place}: {key} cannot be {value!r}")


def _table(section: str, source: str, settings: dict[str, Any]) -> Table:
    place = f"{section}.{source}"
    _check_types(settings, _TABLE_TYPES, place)
    for key in ("language", "path"):
        if not settings.get(key):
            raise ValueError(f"{place} needs a {key}")
    tag, formats = settings["language"], _FORMATS[section]
    # Recipes of release 1.0.0 call a merged list a blend.
    if settings.get("domain") == "blend":
        settings["domain"] = "merged"
    settings["language"] = language_code(tag)
    settings["contains"] = tuple(settings.get("contains", ()))
    if settings.setdefault("format", formats[0]) == "ranks":
        settings["log_scale"] = True
    if "separator" in settings:
        settings["separator"] = separator_of(settings["separator"])
    table = Table(source, tag=tag, section=section, **settings)
    _check(table)
    return table


def _check(table: Table) -> None:
    check_text_options(table.name, table.separator, table.encoding)
    try:
        re.compile(table.omit)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{table.name}: omit is no regular expression: {error}") from None
    formats, is_lexicon = _FORMATS[table.section], table.section == "lexicons"
    numbers = [n for n in (table.weight, table.lowest_count, table.total) if n is not None]
    checks = {
        f"format must be one of {', '.join(formats)}": table.format in formats,
        f"kind must be one of {', '.join(LEXICON_KINDS)}": table.kind in LEXICON_KINDS
        or not is_lexicon,
        "kind and without_names are only for lexicons": is_lexicon
        or not (table.kind or table.without_names),
        "line_prefix and drop_repeats are only for raw text": table.format in RAW_FORMATS
        or (not table.line_prefix and table.drop_repeats is None),
        "year must be from 1 to 9999": table.year is None or 1 <= table.year <= 9999,
        "contains must be a list of names": all(isinstance(n, str) for n in table.contains),
        f"domain must be one of {', '.join(DOMAIN_WEIGHTS)}": table.domain in DOMAIN_WEIGHTS,
        "weight, lowest_count and total must be above 0": all(0 < n < 1e15 for n in numbers),
        "give a url or a package, not both": not (table.url and table.package),
        "a url must start with https:// or http://": re.match("https?://|$", table.url),
        "a package must be NAME==VERSION": re.fullmatch(r"(\w[\w.-]*==\w[\w.+!]*)?", table.package),
        "a download needs its sha256": table.sha256 or not (table.url or table.package),
        "sha256 must be 64 hexadecimal digits": re.fullmatch("([0-9a-f]{64})?", table.sha256),
        "misread must be pairs of letters": all(len(pair) == 2 for pair in table.misread.split()),
    }
    for rule, holds in checks.items():
        if not holds:
            raise ValueError(f"{table.name}: {rule}")
