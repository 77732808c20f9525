"""Cutting a stream into blocks of whole records."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator

from build_lists.readers.limits import CorpusError
from build_lists.readers.sniff import ARCHIVE_PREFIX
from wordfreq_lite.files.decoding import LONGEST_LINE, line_too_long

Read = Callable[[int], bytes]

BLOCK_BYTES = 1 << 20

_MOST_BROKEN_LINES = 9
_BETWEEN_VALUES = re.compile(r"[\s,;]*")


def line_end(data: bytes) -> int:
    return data.rfind(b"\n") + 1 or data.rfind(b"\r") + 1


def line_or_word_end(data: bytes) -> int:
    """Some corpora, such as text8, are one endless line."""
    end = line_end(data)
    # A word that is broken at a line's end stays in one block.
    for _ in range(_MOST_BROKEN_LINES):
        if not data[max(0, end - 9) : end].rstrip().endswith(b"-"):
            break
        end = line_end(data[:end].rstrip()) or end
    return end or data.rfind(b" ") + 1


def blocks(
    read: Read,
    name: str,
    last_end: Callable[[bytes], int],
    shorten: Callable[[bytes], bytes] = lambda record: record,
) -> Iterator[bytes]:
    """Yield all of a stream, cut where `last_end` says that a record ends."""
    rest = b""
    while data := read(BLOCK_BYTES):
        rest += data
        if end := last_end(rest):
            yield rest[:end]
            rest = rest[end:]
        elif len(rest := shorten(rest)) > LONGEST_LINE:
            raise line_too_long(name)
    if rest:
        yield rest


def joined_lines(lines: Iterable[bytes]) -> Iterator[bytes]:
    block = bytearray()
    for line in lines:
        block += line + b"\n"
        if len(block) >= BLOCK_BYTES:
            yield bytes(block)
            block.clear()
    if block:
        yield bytes(block)


def json_as_lines(read: Read, name: str) -> Iterator[bytes]:
    """Each element of a JSON array, or each indented object in a row of them, as one line.

    A string becomes the `text` of an object.
    """
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    scan = json.JSONDecoder().raw_decode
    text = decoder.decode(read(BLOCK_BYTES))
    prefix = ARCHIVE_PREFIX.match(text)
    position = prefix.end() if prefix else 0
    in_array = False
    while True:
        gap = _BETWEEN_VALUES.match(text, position)
        position = gap.end() if gap else position
        if text.startswith("]" if in_array else "[", position):
            in_array = not in_array
            position += 1
            continue
        try:
            end = scan(text, position)[1]
        except RecursionError:
            raise CorpusError(name, "the JSON is nested too deeply") from None
        except ValueError as error:
            text, position = text[position:], 0
            data = read(max(BLOCK_BYTES, len(text)))
            if not data and not text and not in_array:
                return
            if not data or len(text) > LONGEST_LINE:
                cause = f"the JSON is cut off or damaged near {text[:40]!r} ({error.args[0]})"
                raise CorpusError(name, cause) from None
            text += decoder.decode(data)
        else:
            line = text[position:end].replace("\n", " ").replace("\r", " ").encode()
            yield b'{"text":%b}' % line if line.startswith(b'"') else line
            position = end
