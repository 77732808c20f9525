"""The old names of `wordfreq_lite.files.decoding`."""

import io
from collections.abc import Callable, Iterator, Sequence

from wordfreq_lite.files import decoding
from wordfreq_lite.files.opening import InputError, Member, buffered


def encoding_of(data: bytes, name: str, languages: Sequence[str] = ()) -> str:
    return decoding.encoding_of(Member(name, buffered(io.BytesIO(data), name)), languages)


def line_blocks(stream: io.BufferedReader, name: str, encoding: str) -> Iterator[list[str]]:
    for block in decoding.text_blocks(Member(name, stream), encoding):
        yield block.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def as_utf8(stream: io.BufferedReader, name: str, encoding: str) -> Callable[[int], bytes]:
    return decoding.as_utf8(Member(name, stream), encoding)


def wrong_encoding(name: str, encoding: str) -> InputError:
    return InputError(name, f"this is not {encoding} throughout; name its encoding (--encoding)")
