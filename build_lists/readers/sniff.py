"""Telling a file's format from its first lines."""

import re

from wordfreq_lite.files.documents import formats

#: Each format, as messages describe it.
FORMATS = {**formats.FORMATS, "json lines": "JSON", "json": "JSON", "parquet": "Parquet"}

ARCHIVE_PREFIX = re.compile(r"\s*(?:(?:window\.YTD|Grailbird\.data)\.[\w.]+\s*=)?\s*")
_JSON_LINE = re.compile(r'\{\s*["}]')
# The first string may be longer than the start that is looked at.
_JSON_STRINGS = re.compile(r'\[[\s\[]*"(?:[^"\\\n]|\\.)*+(?:\\?\Z|"\s*(?:,\s*"|\]\s*(?:$|[],[])))')
_HEADING = re.compile(r'"?(?:\w[\w.:/-]*(?: [\w.-]+){0,3})?"?')
_COLUMN_NAME = re.compile(
    r"(?:\w+[_ .])?(?:text|id|body|content|tweet|author|user(?:name)?|date|timestamp)|created_at",
    re.IGNORECASE,
)


def sniff(head: str, name: str = "") -> str:
    """The key in `FORMATS` for the file `name`, whose text starts with `head`."""
    if (found := formats.text_format(head, name)) != "lines":
        return found
    head = head.lstrip("\ufeff\0 \t\r\n")
    prefix = ARCHIVE_PREFIX.match(head)
    if prefix and re.match(r'\[\s*(?:\{\s*"|\]\s*$)|\{\s*[\r\n]\s*"', head[prefix.end() :]):
        return "json"
    if _JSON_STRINGS.match(head):
        return "json"
    # A slice of a dump begins in the middle of a line.
    if any(map(_JSON_LINE.match, formats.first_lines(head)[:2])):
        return "json lines"
    return "lines"


def is_table(head: str, name: str) -> bool:
    """Do these lines have columns, of which only one is the text?"""
    lines = head.removeprefix("\ufeff").splitlines()[:6]
    # Two columns may be `id<TAB>text`, which needs no header.
    is_wide = any(line.count("\t") > 1 for line in lines)
    if name.lower().endswith((".csv", ".tsv") if is_wide else ".csv"):
        return True
    return any(
        _is_header(line.split(mark)) and mark in "".join(lines[below:])
        for below, line in enumerate(lines, 1)
        for mark in ",\t;|"
    )


def _is_header(cells: list[str]) -> bool:
    """Prose has a space after its commas, and a row of data has a number or a sentence."""
    names = [cell.strip('"') for cell in cells]
    return (
        sum(map(bool, names)) > 1
        and all(map(_HEADING.fullmatch, cells))
        and not any(map(str.isdecimal, names))
        and any(map(_COLUMN_NAME.fullmatch, names))
    )
