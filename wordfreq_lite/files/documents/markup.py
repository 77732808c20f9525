"""The paragraphs of XML and of HTML."""

import html
import re
from collections import Counter
from collections.abc import Callable
from html.parser import HTMLParser
from xml.parsers import expat

# XML elements, or templates, tables and links in wikitext. MediaWiki stops at 100.
MAX_NESTING = 200

#: Given an element's name and attributes, gives the text that it stands for, or None to hide it.
Opening = Callable[[str, dict[str, str]], str | None]

# `html.unescape` alone would also read `R&D&notes` as holding `&not`.
_ENTITY = re.compile(r"&#?\w{1,32};")
_HTML_SPACE = re.compile(r"[ \t\r\n\f]+")
_UNSEEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_NOT_TEXT = {
    *("title", "script", "style", "template", "noscript", "svg", "math", "iframe", "object"),
    *("audio", "video", "canvas", "select", "datalist", "nav", "rt", "rp", "rtc"),
}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd"),
    *("details", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1"),
    *("h2", "h3", "h4", "h5", "h6", "header", "hr", "label", "legend", "li", "main", "nav", "ol"),
    *("p", "pre", "section", "summary", "table", "td", "textarea", "th", "tr", "ul"),
}
_WITHOUT_CONTENT = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"),
    *("track", "wbr"),
}
# An element whose end tag may be left out is ended by the start of one of these.
_ENDED_BY = {
    "p": _BLOCKS - {"button", "label", "textarea"},
    "li": {"li"},
    **dict.fromkeys(("dd", "dt"), frozenset(("dd", "dt"))),
    **dict.fromkeys(("td", "th"), frozenset(("td", "th", "tr"))),
    "tr": {"tr"},
    **dict.fromkeys(("rb", "rt", "rp"), frozenset(("rb", "rt", "rp"))),
}


def decode_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def xml_paragraphs(
    data: str | bytes, paragraph: str, opening: Opening, text_in: str | None = None
) -> list[str]:
    """The text of each element named `paragraph`. Names are given without their prefix.

    With `text_in`, only the text directly inside elements of that name counts. Line ends in
    the source are spaces. Raises ValueError for XML that is damaged, is nested too deeply or
    declares entities.
    """
    paragraphs: list[str] = []
    unfinished: list[list[str]] = []
    #: The open elements, with None for those that are hidden.
    path: list[str | None] = [""]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(path) > MAX_NESTING:
            raise ValueError(f"elements are nested more than {MAX_NESTING} deep")
        name = tag.rpartition(":")[2]
        text = None if path[-1] is None else opening(name, attributes)
        path.append(None if text is None else name)
        if path[-1] == paragraph:
            unfinished.append([])
        elif text and unfinished:
            unfinished[-1].append(text)

    def end(tag: str) -> None:
        if path.pop() == paragraph:
            paragraphs.append("".join(unfinished.pop()))

    def add(text: str) -> None:
        if unfinished and path[-1] is not None and text_in in (None, path[-1]):
            unfinished[-1].append(text.replace("\n", " "))

    def refuse(*declaration: object) -> None:
        raise ValueError("it declares entities, which are never expanded")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = add, refuse
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise ValueError(f"the XML cannot be read: {error}") from None
    return paragraphs


def attribute(attributes: dict[str, str], name: str) -> str:
    """An attribute's value, whatever its prefix."""
    return next((v for key, v in attributes.items() if key.rpartition(":")[2] == name), "")


def html_paragraphs(text: str) -> list[str]:
    """The text that a browser shows, without menus and ruby readings."""
    page = _Page()
    # Some versions of the parser fail on `<![`, and take quadratic time to `close` a page that
    # ends inside a tag. A browser shows nothing of either.
    page.feed(text.replace("<![", "<!") + "<p>")
    return page.finished()


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: list[list[str]] = [[]]
        #: The open elements, each with whether it is hidden.
        self._path = [("", False)]
        self._open: Counter[str] = Counter()

    def finished(self) -> list[str]:
        texts = ("".join(parts).strip() for parts in self._paragraphs)
        return [text for text in texts if text]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _ENDED_BY.get(self._path[-1][0], ()):
            self._open[self._path.pop()[0]] -= 1
        self._mark(tag)
        if tag not in _WITHOUT_CONTENT:
            given = dict(attrs)
            # A page may hide all of itself until its scripts have run.
            is_unseen = tag not in ("html", "body") and (
                "hidden" in given or bool(_UNSEEN.search(given.get("style") or ""))
            )
            self._path.append((tag, self._path[-1][1] or tag in _NOT_TEXT or is_unseen))
            self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if self._open[tag]:
            closed = None
            while closed != tag:
                closed = self._path.pop()[0]
                self._open[closed] -= 1
            self._mark(tag)

    def handle_data(self, data: str) -> None:
        if not self._path[-1][1]:
            self._paragraphs[-1].append(data if self._open["pre"] else _HTML_SPACE.sub(" ", data))

    def _mark(self, tag: str) -> None:
        if tag in _BLOCKS and self._paragraphs[-1]:
            self._paragraphs.append([])
        elif tag == "br":
            self._paragraphs[-1].append("\n")
