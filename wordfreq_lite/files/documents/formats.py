"""Telling a document's format from its start."""

import re

#: Each format, as messages describe it.
FORMATS = {
    "cues": "SRT or WebVTT subtitles",
    "ass": "ASS subtitles",
    "ttml": "TTML subtitles",
    "opus": "OPUS subtitle XML",
    "timed lines": "MicroDVD, MPL2 or SBV subtitles",
    "html": "HTML",
    "package": "an EPUB or an office document",
    "pdf": "PDF",
    "mediawiki": "a Wikipedia XML dump",
    "xml": "XML",
    "rtf": "RTF",
    "postscript": "PostScript",
    "lines": "plain text",
}
# The text of a long novel is 3 MiB, and Word's markup can make that ten times as much.
LARGEST_MARKUP = 128 << 20
# Pictures make a book this large. They are never unpacked.
LARGEST_FILE = 1 << 30

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,4})?"
CUE_TIMING = re.compile(rf"[ \t]*({_TIME})[ \t]*--?>[ \t]*({_TIME})")
LINE_TIMING = re.compile(r"^(?:[{\[]\d+[}\]][{\[]\d*[}\]]|\d+:\d\d:[\d.]+,\d+:\d\d:[\d.]+)")
_ROOT = re.compile(r"(?:(?:<!--.*?-->|<[?!][^>]*>)[\s\]>]*)*+<(?:\w+:)?(\w+)[\s>/]", re.DOTALL)
_BY_ROOT = {
    "mediawiki": "mediawiki",
    "document": "opus",
    "tt": "ttml",
    "page": "xml",
    "sami": "xml",
}
# A page may leave out `<html>`, and a part of a page starts anywhere.
_HTML_ROOT = re.compile(
    r"html|head|body|meta|link|title|script|style|main|article|section|header|div|p|h[1-6]|table"
    r"|[ou]l"
)


def binary_format(head: bytes) -> str | None:
    """The format of a document that is not decoded as a whole, if `head` starts one."""
    if head.startswith(b"PK\x03\x04"):
        return "package"
    return "pdf" if head[:1024].lstrip(b"\xef\xbb\xbf\0 \t\r\n").startswith(b"%PDF-") else None


def text_format(head: str, name: str = "") -> str:
    """The key in `FORMATS` for the file `name`, whose text starts with `head`."""
    head = head.lstrip("\ufeff\0 \t\r\n")
    lines = first_lines(head)
    if head.startswith("{\\rtf"):
        return "rtf"
    if head.startswith("%!PS"):
        return "postscript"
    root = found[1].lower() if (found := _ROOT.match(head)) else ""
    if root in _BY_ROOT:
        return _BY_ROOT[root]
    if _HTML_ROOT.fullmatch(root) or head[:14].lower() == "<!doctype html":
        return "html"
    if head.startswith("WEBVTT") or any(map(CUE_TIMING.match, lines[:12])):
        return "cues"
    if any(line.strip().lower() in ("[script info]", "[events]") for line in lines):
        return "ass"
    if sum(bool(LINE_TIMING.match(line)) for line in lines) * 3 >= max(len(lines), 4):
        return "timed lines"
    if name.lower().endswith((".html", ".htm", ".xhtml")):
        return "html"
    return "xml" if head[:9].lower().startswith(("<?xml", "<!doctype")) else "lines"


def first_lines(head: str) -> list[str]:
    return [line for line in re.split(r"[\r\n]+", head, maxsplit=40)[:40] if line.strip()]


def too_large(limit: int) -> ValueError:
    return ValueError(f"the document is over the limit of {limit >> 20:,} MiB; take it in parts")
