"""Reading and checking a recipe. docs/recipes.md describes the format."""

import os
import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from build_lists.corpus import check_text_options, separator_of
from build_lists.merging import DOMAIN_WEIGHTS
from wordfreq_lite.language.tags import language_code

VERSION = 1
LARGEST_RECIPE = 4 << 20
TABLE_FORMATS = ("counts", "cbpack", "json", "json-log", "aosp")
RAW_FORMATS = ("subtitles", "wikipedia", "twitter", "reddit", "text")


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

    @property
    def name(self) -> str:
        return f"sources.{self.source} ({self.path})"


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


_TABLE_TYPES = {field.name: field.type for field in fields(Table) if field.name != "source"}
_RECIPE_TYPES = {
    "version": int,
    "licence": str,
    "minimum_sources": int,
    "intruders": list,
    "number_lenders": list,
    "sources": dict,
}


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
    tables = []
    for name, source in document.get("sources", {}).items():
        files = source.get("files", [{}]) if isinstance(source, dict) else None
        if not isinstance(files, list) or not all(isinstance(file, dict) for file in files):
            raise ValueError(f"sources.{name} must be a table, and its files a list of tables")
        shared = {key: value for key, value in source.items() if key != "files"}
        tables += [_table(name, shared | file) for file in files]
    if not tables:
        raise ValueError("it has no [sources.NAME] table")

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
    )


def _check_types(settings: dict[str, Any], types: dict[str, Any], place: str) -> None:
    for key, value in settings.items():
        if key not in types:
            raise ValueError(f"{place} has the unknown setting {key!r}; use: {', '.join(types)}")
        if not isinstance(value, types[key]):
            raise ValueError(f"{place}: {key} cannot be {value!r}")


def _table(source: str, settings: dict[str, Any]) -> Table:
    place = f"sources.{source}"
    _check_types(settings, _TABLE_TYPES, place)
    for key in ("language", "path"):
        if not settings.get(key):
            raise ValueError(f"{place} needs a {key}")
    settings["language"] = language_code(settings["language"])
    if "separator" in settings:
        settings["separator"] = separator_of(settings["separator"])
    table = Table(source, **settings)
    check_text_options(table.name, table.separator, table.encoding)
    numbers = [value for value in (table.weight, table.lowest_count) if value is not None]
    checks = {
        f"format must be one of {', '.join(TABLE_FORMATS + RAW_FORMATS)}": table.format
        in TABLE_FORMATS + RAW_FORMATS,
        f"domain must be one of {', '.join(DOMAIN_WEIGHTS)}": table.domain in DOMAIN_WEIGHTS,
        "weight and lowest_count must be above 0": all(0 < n < 1e15 for n in numbers),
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
    return table
