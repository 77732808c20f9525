"""Reading a user's file as text, in Unicode or in the code page that Excel and Notepad use."""

import io
import json
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import chain
from typing import BinaryIO

from wordfreq_lite.extras import require
from wordfreq_lite.language.code_pages import code_pages
from wordfreq_lite.language.tags import language_code

LONGEST_LINE = 1 << 24
_SAMPLE_BYTES = 1 << 20
_OTHER_FORMATS = {
    b"PK\x03\x04": "an office document or a zip archive; save its text as a .txt file",
    b"\xd0\xcf\x11\xe0": "an office document; save its text as a .txt file",
    b"%PDF-": "a PDF file; save its text as a .txt file",
    b"{\\rtf": "an RTF document; save its text as a .txt file",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"BZh91AY": "compressed with bzip2; unpack it first",
    b"\xfd7zXZ": "compressed with xz; unpack it first",
}


class _Rejoined(io.RawIOBase):
    """A stream whose start has been read already. A pipe cannot be rewound."""

    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def read_start(file: BinaryIO) -> bytes:
    return file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES)


def text_lines(
    start: bytes, rest: BinaryIO, name: str, lang: str, encoding: str | None
) -> tuple[Iterator[str], str]:
    """Give a file's lines, each with its own line end, and their encoding."""
    for signature, problem in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise ValueError(f"{name} is {problem}")
    encoding = encoding or _encoding_of(start, name, lang)
    return _decoded_lines(start, rest, name, encoding), encoding


def _encoding_of(start: bytes, name: str, lang: str) -> str:
    pages = code_pages(language_code(lang), desktop_only=True)
    try:
        chardet = require("chardet", "encodings")
    except ImportError:
        # The base install reads Unicode, and says what to do about anything else.
        return json.detect_encoding(start)
    found = chardet.detect(
        start,
        max_bytes=len(start) + 1,
        include_encodings=("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", *pages),
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    if found is None:
        raise ValueError(f"{name} is not plain text; save it as UTF-8 text or CSV")
    return "utf-8" if found == "ascii" else found


def _decoded_lines(start: bytes, rest: BinaryIO, name: str, encoding: str) -> Iterator[str]:
    text = io.TextIOWrapper(io.BufferedReader(_Rejoined(start, rest)), encoding, newline="")
    read_line = partial(text.readline, LONGEST_LINE)
    try:
        for line in chain([read_line().removeprefix("\ufeff")], iter(read_line, "")):
            if len(line) == LONGEST_LINE:
                raise ValueError(f"{name} has a line of over {LONGEST_LINE:,} characters")
            if line:
                yield line
    except UnicodeError:
        extra = "" if find_spec("chardet") else ". The extra wordfreq-lite[encodings] detects it"
        raise ValueError(
            f"{name} is not {encoding} throughout; save it as UTF-8, or give its --encoding "
            f"(Excel's plain CSV is cp1252 in western Europe and the Americas){extra}"
        ) from None
