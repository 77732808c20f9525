"""Wikitext to prose. Every pass takes time in proportion to the text, however it is broken."""

import re
from collections.abc import Callable, Collection

from build_lists.readers.addresses import without_addresses
from wordfreq_lite.files.documents.markup import MAX_NESTING, decode_entities

_NOT_PROSE = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|hiero|mapframe|maplink|"
    "syntaxhighlight|source|code|pre|nowiki|templatedata|inputbox|categorytree|table|style|"
    "includeonly|indicator"
)
_HIDDEN_START = re.compile(rf"<!--|<({_NOT_PROSE})(?:\s[^<>]*+|/)?>", re.IGNORECASE)
_HIDDEN_END = {tag: re.compile(rf"</{tag}\s*>", re.IGNORECASE) for tag in _NOT_PROSE.split("|")}
_HIDDEN_END[""] = re.compile(r"-->|\Z")

_TEMPLATE = re.compile(r"\{\{|\}\}")
_TABLE = re.compile(r"\{\||\|\}")
_LINK = re.compile(r"\[\[|\]\]")
_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]|:]*+\|)?([^\[\]|:]*+)\]\]")
# Rows of a table that a template opened or closed, and what an unclosed template leaves.
_STRAY_ROW = re.compile(r"\n[ \t:]*+(?:[|!]|\{[|{]).*")
# Aliases such as `Image:` are not in a dump's header, but a file's name gives it away.
_FILE_NAME = re.compile(
    r"\.(?:jpe?g|png|svg|gif|tiff?|webp|xcf|og[agv]|webm|mp3|wav|flac|midi?|pdf|djvu|stl)$", re.I
)
_OTHER_WIKI = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\]]*+")
_VARIANTS = re.compile(r"-\{([^{}]*+)\}-")
_VARIANT_TEXT = re.compile(r"\b(?:zh|sr|kk)(?:-[a-z]+)?\s*+:([^;]*)", re.IGNORECASE)
_BREAKING_TAG = re.compile(r"</?(?:br|p|div|li|d[dt]|t[dhr]|su[bp]|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*+>")
_SWITCH = re.compile(r"__[^\W_]++(?:_[^\W_]++){0,5}__")
_QUOTES = re.compile(r"(''+)")
# Editors write an apostrophe beside bold or italics in these ways. XML cannot hold the stand-ins.
_APOSTROPHE = re.compile(r"\{\{['’`](s?)\}\}|<nowiki>['’](s?)</nowiki>")
_KEPT_APOSTROPHE, _KEPT_APART = "\x01", "\x02"


def clean_wikitext(text: str, hidden_prefixes: Collection[str] = ()) -> str:
    """The running text of an article. `hidden_prefixes` are the wiki's own, in lower case,
    for files and categories. Raises ValueError past `MAX_NESTING`.
    """
    prefixes = {"file", "image", "media", "category", *hidden_prefixes}
    text = _without_hidden(_APOSTROPHE.sub(rf"{_KEPT_APOSTROPHE}\1\2", text))
    text = _replace_nested(text, _TEMPLATE, "{{", lambda inside: " ")
    text = _replace_nested(text, _TABLE, "{|", lambda inside: "\n")
    text = _STRAY_ROW.sub("", "\n" + text)
    # No space is added, since `[[cat]]s` is one word.
    text = "".join(_PLAIN_LINK.split(text))
    text = _replace_nested(text, _LINK, "[[", lambda inside: _link_label(inside, prefixes))
    if "-{" in text:
        text = _VARIANTS.sub(_first_variant, text)
    text = _TAG.sub("", _BREAKING_TAG.sub(" ", _EXTERNAL_LINK.sub(" ", text)))
    lines = _SWITCH.sub(" ", text).split("\n")
    text = "\n".join([_without_emphasis(line) if "''" in line else line for line in lines])
    text = text.replace(_KEPT_APOSTROPHE, "'").replace(_KEPT_APART, "")
    return decode_entities(without_addresses(text))


def _without_emphasis(line: str) -> str:
    """Two quotes are italics, three are bold and five are both. Any others are apostrophes."""
    parts = _QUOTES.split(line)
    texts, runs = parts[::2], [len(run) for run in parts[1::2]]
    apostrophes = [1 if run == 4 else max(run - 5, 0) for run in runs]
    italics = sum(run == 2 or run > 4 for run in runs)
    threes = [i for i, run in enumerate(runs) if run in (3, 4)]
    if italics % 2 and sum(run > 2 for run in runs) % 2 and threes:
        # MediaWiki then reads one bold as an apostrophe and italics: the first that follows a
        # word of one letter, or else a longer word, or else a space.
        def preference(i: int) -> tuple[bool, bool]:
            return texts[i][-1:] == " ", texts[i][-2:-1] != " "

        apostrophes[min(threes, key=preference)] += 1
    return "".join(text + "'" * n for text, n in zip(texts, [*apostrophes, 0], strict=True))


def _without_hidden(text: str) -> str:
    """Drop comments, and the tags whose content is not prose."""
    kept: list[str] = []
    position = 0
    unclosed = set()
    while start := _HIDDEN_START.search(text, position):
        tag = (start[1] or "").lower()
        kept += text[position : start.start()], {"": "", "nowiki": _KEPT_APART}.get(tag, " ")
        position = start.end()
        if start[0].endswith("/>") or tag in unclosed or tag not in _HIDDEN_END:
            continue
        if end := _HIDDEN_END[tag].search(text, position):
            position = end.end()
        else:
            unclosed.add(tag)
    return "".join(kept) + text[position:]


def _replace_nested(
    text: str, brackets: re.Pattern[str], opener: str, replace: Callable[[str], str]
) -> str:
    """Replace each bracketed span, innermost first. An unpaired bracket stays."""
    parts: list[str] = []
    opened: list[int] = []
    position = 0
    for bracket in brackets.finditer(text):
        parts.append(text[position : bracket.start()])
        position = bracket.end()
        if bracket[0] == opener:
            opened.append(len(parts))
            parts.append(opener)
            if len(opened) > MAX_NESTING:
                raise ValueError(f"wikitext is nested more than {MAX_NESTING} deep")
        elif opened:
            start = opened.pop()
            parts[start:] = [replace("".join(parts[start + 1 :]))]
    return "".join(parts) + text[position:]


def _link_label(inside: str, hidden_prefixes: Collection[str]) -> str:
    target, _, label = inside.partition("|")
    prefix, colon, title = target.strip().partition(":")
    if not colon:
        return label or target
    if prefix.strip().replace("_", " ").lower() in hidden_prefixes or _FILE_NAME.search(title):
        return " "
    if label.strip(" *"):
        return label
    # `[[Star Trek: Voyager]]` is shown. `[[de:Katze]]` and an alias of `Category:` are not.
    is_title = title.startswith(" ") and not _OTHER_WIKI.fullmatch(prefix)
    return target if is_title else " "


def _first_variant(match: re.Match[str]) -> str:
    """Chinese and Serbian give a word in each script: `-{zh-hans:计算机;zh-hant:電腦}-`."""
    flags, _, rule = match[1].rpartition("|")
    if flags.strip() in ("H", "T", "-"):
        return ""
    variant = _VARIANT_TEXT.search(rule)
    return variant[1].strip() if variant else rule
