"""EPUB and docx, which are zip archives of XML."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote

from wordfreq_lite.files.documents import formats
from wordfreq_lite.files.documents.markup import attribute, html_paragraphs, xml_paragraphs

_CONTAINER = "META-INF/container.xml"
_PAGE_TYPES = ("application/xhtml+xml", "text/html")
# Deleted and moved text stays in the file while changes are tracked. A `Fallback` repeats a
# text box for older programs. Paragraph properties hold `tab` stops, which are not tabs.
_NOT_IN_DOCX = ("del", "moveFrom", "Fallback", "rt", "pPr")
_DOCX_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def package_paragraphs(data: bytes) -> list[str]:
    """The paragraphs of an EPUB or docx file. Raises ValueError for any other zip archive."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            package = _Package(archive)
            if _CONTAINER in package.names:
                return _epub(package)
            return _docx(package)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"the file is cut off or damaged ({error})") from None


class _Package:
    """Unpacks no more than `LARGEST_MARKUP` in all, however often a part is asked for."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.names = dict.fromkeys(archive.namelist())
        self._room = formats.LARGEST_MARKUP

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise ValueError(f"the file is damaged: its part {name} is missing")
        entry = self._archive.getinfo(name)
        # Both formats allow only these, and `zipfile` unpacks the others without a limit.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"the file is damaged: {name} is not compressed with deflate")
        self._room -= entry.file_size
        if self._room < 0:
            raise formats.too_large(formats.LARGEST_MARKUP)
        with self._archive.open(entry) as part:
            return part.read(entry.file_size + 1)

    def elements(self, part: str, name: str) -> list[dict[str, str]]:
        """The attributes of each element `name` in a part, if there is such a part."""
        found = []

        def opening(tag: str, attributes: dict[str, str]) -> str:
            if tag == name:
                found.append(attributes)
            return ""

        if part in self.names:
            xml_paragraphs(self.read(part), "", opening)
        return found


def _epub(package: _Package) -> list[str]:
    references = package.elements("META-INF/encryption.xml", "CipherReference")
    locked = {unquote(attribute(reference, "URI")) for reference in references}
    paragraphs = []
    for page in _pages(package):
        if page in locked:
            raise ValueError("the book is locked with DRM")
        data = package.read(page)
        # EPUB allows these two encodings, and UTF-16 only with its byte-order mark.
        encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        try:
            paragraphs += html_paragraphs(data.decode(encoding))
        except UnicodeError:
            raise ValueError(f"the file is damaged: {page} is not in Unicode") from None
    return paragraphs


def _pages(package: _Package) -> list[str]:
    """In reading order or, where the book gives none, as they are stored."""
    roots = package.elements(_CONTAINER, "rootfile")
    root = unquote(roots[0].get("full-path", "")) if roots else ""
    paths = {
        item.get("id"): posixpath.join(posixpath.dirname(root), unquote(item.get("href", "")))
        for item in package.elements(root, "item")
        if item.get("media-type", _PAGE_TYPES[0]) in _PAGE_TYPES
        and "nav" not in item.get("properties", "").split()
    }
    spine = (paths.get(entry.get("idref")) for entry in package.elements(root, "itemref"))
    return list(dict.fromkeys(posixpath.normpath(path) for path in spine if path)) or [
        name for name in package.names if name.lower().endswith((".xhtml", ".html", ".htm"))
    ]


def _docx(package: _Package) -> list[str]:
    targets = (
        relation.get("Target", "").lstrip("/")
        for relation in package.elements("_rels/.rels", "Relationship")
        if relation.get("Type", "").endswith("/officeDocument")
    )
    body = next(targets, "word/document.xml")
    if not body.startswith("word/") or body not in package.names:
        raise ValueError("this is neither EPUB nor docx; save its text as a .docx or .txt file")
    notes = [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in package.names]
    return [
        paragraph
        for part in (body, *notes)
        for paragraph in xml_paragraphs(package.read(part), "p", _docx_element, text_in="t")
        if paragraph.strip()
    ]


def _docx_element(name: str, attributes: dict[str, str]) -> str | None:
    return None if name in _NOT_IN_DOCX else _DOCX_CHARACTERS.get(name, "")
