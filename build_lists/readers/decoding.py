"""Bytes to text."""

import codecs
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from build_lists.readers.limits import MAX_RECORD_BYTES, CorpusError, record_too_long
from wordfreq_lite.extras import require
from wordfreq_lite.language.code_pages import code_pages

_BLOCK_CHARACTERS = 1 << 20
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(data: bytes, name: str, languages: Sequence[str] = ()) -> str:
    """The encoding of a file that starts with `data`, and is in one of `languages`, if given."""
    # chardet takes UTF-8 for a code page if it has one damaged byte.
    valid = data.decode("utf-8", "ignore")
    damaged = len(data) - len(valid.encode())
    if b"\0" not in data and damaged * 4 <= len(valid) - len(valid.encode("ascii", "ignore")):
        return "utf-8"
    guess = require("chardet", "build").detect(
        data, prefer_superset=True, max_bytes=len(data), include_encodings=_encodings_for(languages)
    )
    if guess["encoding"] is None:
        raise CorpusError(name, f"this is not text (it looks like {guess['mime_type']})")
    return str(guess["encoding"])


def _encodings_for(languages: Sequence[str]) -> list[str] | None:
    pages = list(map(code_pages, languages))
    return [*_UNICODE, *chain.from_iterable(pages)] if pages and all(pages) else None


def line_blocks(stream: io.BufferedReader, name: str, encoding: str) -> Iterator[list[str]]:
    """Yield the lines of `stream` in batches, without their ends: LF, CRLF or CR."""
    text = io.TextIOWrapper(stream, encoding)
    try:
        while block := text.read(_BLOCK_CHARACTERS):
            rest = text.readline(MAX_RECORD_BYTES)
            if len(rest) == MAX_RECORD_BYTES:
                raise record_too_long(name)
            yield (block + rest).removeprefix("\ufeff").split("\n")
    except UnicodeError:
        raise wrong_encoding(name, encoding) from None


def as_utf8(stream: io.BufferedReader, name: str, encoding: str) -> Callable[[int], bytes]:
    """A function that reads on in `stream`, giving UTF-8 with no byte-order mark."""
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
        if stream.peek(3).startswith(codecs.BOM_UTF8):
            stream.read(3)
        return stream.read
    decoder = codecs.getincrementaldecoder(encoding)()

    def read(size: int) -> bytes:
        data = stream.read(size)
        try:
            text = decoder.decode(data, final=not data)
            return text.removeprefix("\ufeff").encode() or (read(size) if data else b"")
        except UnicodeError:
            raise wrong_encoding(name, encoding) from None

    return read


def wrong_encoding(name: str, encoding: str) -> CorpusError:
    return CorpusError(name, f"this is not {encoding} throughout; name its encoding (--encoding)")
