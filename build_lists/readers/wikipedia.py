"""Wikipedia: XML dumps, CirrusSearch and Enterprise dumps, and Parquet."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

import msgspec

from build_lists.corpus import Corpus
from build_lists.readers.addresses import without_addresses
from build_lists.readers.cutting import Read, blocks
from build_lists.readers.limits import CorpusError
from build_lists.readers.records import Piece, json_records
from build_lists.readers.text import field_values
from build_lists.readers.wikitext import clean_wikitext
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.markup import decode_entities, html_paragraphs

# A page's own text has `<` escaped, so these can only be the dump's tags.
_PAGE_START, _PAGE_END, _REVISION = b"<page>", b"</page>", b"<revision>"
_FILE_OR_CATEGORY = re.compile(rb'<namespace key="(?:-2|6|14)"[^<>]*>([^<>]+)<')
_CATEGORY_LINE = re.compile(r"\n *+[^\W\d]++:\S.*")
_SENTENCE_END = re.compile(r"(?:(?<!\b[A-Z])\.|[!?。！？।॥۔؟։።])[\"'”»」)]*$")
_LONGEST_CATEGORY = 120
_NO_ARTICLES = re.compile(r"(?:-index\d*\.txt[^/]*|sums\.txt|SUMS|(?:^|/)_SUCCESS|-rss\.xml)$")
# What the tools that make plain text out of wikitext leave of tables and pictures.
_LEFT_OVER = re.compile(
    r"(?:style|v?align|class|(?:col|row)span|width|height|bgcolor|scope|border|cell\w{7}) ?= ?"
    r'(?:"[^"\n]{0,300}"|[\w#%]*)'
    r"|(?:thumb|\d{1,4}px)(?=\|)|\|(?:thumb|left|right|center|upright[=\d.]*)(?=\|)"
)


class _Namespace(msgspec.Struct, gc=False):
    identifier: int = 0


class _Body(msgspec.Struct, gc=False):
    wikitext: str | None = None
    html: str = ""


class _JsonPage(msgspec.Struct, gc=False):
    """A line from CirrusSearch, or from Wikimedia Enterprise, which has an `article_body`."""

    index: object = None
    namespace: int | _Namespace | None = None
    page_type: str | None = None
    text: str | None = None
    article_body: _Body | None = None
    sections: object = None


def holds_articles(name: str) -> bool:
    return not _NO_ARTICLES.search(name)


def dump_pieces(read: Read, name: str) -> Iterator[Piece]:
    prefixes: tuple[str, ...] | None = None
    block = b""
    for block in blocks(read, name, _last_page_end, _latest_revision):
        if prefixes is None:
            header = block.partition(_PAGE_START)[0]
            if b"<!ENTITY" in header:
                raise CorpusError(name, "this XML declares entities, which are never expanded")
            names = (found.decode(errors="replace") for found in _FILE_OR_CATEGORY.findall(header))
            prefixes = tuple(decode_entities(name).lower() for name in names)
        yield Piece(name, "mediawiki", block, prefixes)
    if not block.rstrip().endswith(b"</mediawiki>"):
        raise CorpusError(name, "the file is cut off: it does not end with </mediawiki>")


def _last_page_end(data: bytes) -> int:
    found = data.rfind(_PAGE_END)
    return found + len(_PAGE_END) if found >= 0 else 0


def _latest_revision(page: bytes) -> bytes:
    """A history dump has every revision of a page, oldest first."""
    first = page.find(_REVISION)
    return page[:first] + page[page.rfind(_REVISION) :] if first >= 0 else page


def dump_articles(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    texts = []
    for part in piece.data.split(_PAGE_START)[1:]:
        # Parsed by itself, a page has no DTD, and so no entities of its own.
        markup = _PAGE_START + _latest_revision(part[: _last_page_end(part)])
        try:
            page = ElementTree.fromstring(markup)
            wikitext = page.findtext("revision/text") or ""
            if page.findtext("ns", "0").strip() != "0":
                log.skip("not an article")
            elif page.find("redirect") is not None or _is_redirect(wikitext):
                log.skip("redirect")
            else:
                texts.append(clean_wikitext(wikitext, piece.context))
        except (ElementTree.ParseError, ValueError) as error:
            log.broken(f"a page cannot be read ({error})")
    yield texts


def json_articles(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    texts = []
    for page in json_records(piece, log, _JsonPage):
        if page.index is not None and page.text is None:
            continue
        body, namespace = page.article_body, page.namespace
        wikitext = body.wikitext if body else None
        if page.sections is not None and body is None and page.text is None:
            log.broken("this is Enterprise's Structured Contents; use a snapshot of whole articles")
        elif namespace is None:
            log.broken(
                "a record is from neither CirrusSearch nor Enterprise: it has no `namespace`"
            )
        elif namespace not in (0, _Namespace(0)):
            log.skip("not an article")
        elif page.page_type == "redirect" or _is_redirect(wikitext or ""):
            log.skip("redirect")
        elif wikitext is not None:
            try:
                texts.append(clean_wikitext(wikitext))
            except ValueError as error:
                log.broken(f"a page cannot be read ({error})")
        elif body:
            texts.append(without_addresses("\n".join(html_paragraphs(body.html))))
        elif page.text is None:
            log.broken("a record has no `text`")
        else:
            texts.append(_prose(page.text))
    yield texts


def _is_redirect(wikitext: str) -> bool:
    return wikitext[:9].upper() == "#REDIRECT"


def parquet_articles(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    for texts in field_values(piece, corpus, log):
        yield [_prose(_without_categories(text)) for text in texts]


def _without_categories(text: str) -> str:
    """Hugging Face's articles end in their categories, one on each line, with no prefix."""
    lines = text.rstrip().split("\n")
    for end in range(len(lines), 0, -1):
        last = lines[end - 1].strip()
        if not 0 < len(last) <= _LONGEST_CATEGORY or _SENTENCE_END.search(last):
            del lines[end:]
            break
    return _CATEGORY_LINE.sub("", "\n".join(lines))


def _prose(text: str) -> str:
    lines = (
        _LEFT_OVER.sub(" ", line) if "|" in line or "=" in line else line
        for line in text.split("\n")
    )
    return without_addresses("\n".join(lines))
