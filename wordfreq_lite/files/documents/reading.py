"""From a file to its text, whatever its format."""

import io
import os
from collections.abc import Callable, Iterable, Iterator

from wordfreq_lite.files.decoding import encoding_of, text_blocks
from wordfreq_lite.files.documents import formats
from wordfreq_lite.files.documents.hyphens import HYPHENS
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.parsers import BINARY, DOCUMENTS, passages
from wordfreq_lite.files.documents.plain import without_marks
from wordfreq_lite.files.opening import InputError, Member, open_one, plain_name
from wordfreq_lite.language.tags import language_code

# About a hundred novels. A profile keeps the place of every word.
LONGEST_TEXT = 50_000_000

_BLOCK_CHARACTERS = 1 << 20


def read_text(path: str | os.PathLike[str], lang: str, *, encoding: str | None = None) -> str:
    """Give the words of a document, without its markup.

    `path` is subtitles (SRT, WebVTT, ASS or TTML), HTML, EPUB, docx, PDF or plain text,
    compressed or not, or "-" for standard input. The format is told from the content.
    `lang` is the text's language, which helps to detect its encoding and to join words that are
    broken at a line's end. `encoding` names the encoding, and is seldom needed.

    Raises OSError if the file cannot be opened, ImportError for a PDF without the extra `pdf`,
    LookupError for a malformed `lang` or an unknown `encoding`, and ValueError if the file is
    damaged, of another format, in an unclear encoding or over 50 million characters long.
    """
    blocks, length = [], 0
    for block in read_blocks(path, lang, encoding):
        blocks.append(block)
        if (length := length + len(block)) > LONGEST_TEXT:
            raise ValueError(f"the text has over {LONGEST_TEXT:,} characters; take it in parts")
    return "".join(blocks)


def read_lines(path: str | os.PathLike[str], lang: str, encoding: str | None) -> Iterator[str]:
    """The lines of `read_text`, each with its end. Plain text may be of any length."""
    for block in read_blocks(path, lang, encoding):
        yield from io.StringIO(block, newline="")


def read_blocks(path: str | os.PathLike[str], lang: str, encoding: str | None) -> Iterator[str]:
    language = language_code(lang)
    with open_one(path) as file:
        if form := formats.binary_format(file.head):
            yield _document(file, form, read_whole(file.stream.read, file.name, form), language)
            return
        encoding = encoding or encoding_of(file, [language])
        form = formats.text_format(start_of(file, encoding), plain_name(file.name))
        if form == "lines":
            for block in _unbroken(text_blocks(file, encoding)):
                yield without_marks(block, language)
        elif form in DOCUMENTS:
            yield _document(file, form, _whole_text(file, form, encoding), language)
        else:
            cause = f"this looks like {formats.FORMATS[form]}; save its text as a .txt file"
            raise InputError(file.name, cause)


def start_of(file: Member, encoding: str) -> str:
    """Enough of a file that has not been read yet to tell its format."""
    return file.head[: 1 << 14].decode(encoding, "ignore")


def read_whole(read: Callable[[int], bytes], name: str, form: str) -> bytes:
    """All of a document in the format `form`, unless it is over that format's limit."""
    limit = formats.LARGEST_FILE if form in BINARY else formats.LARGEST_MARKUP
    data = bytearray()
    while more := read(1 << 20):
        data += more
        if len(data) > limit:
            raise InputError(name, str(formats.too_large(limit)))
    return bytes(data)


def _whole_text(file: Member, form: str, encoding: str) -> str:
    blocks = text_blocks(file, encoding)
    return read_whole(lambda size: next(blocks, "").encode(), file.name, form).decode()


def _document(file: Member, form: str, content: str | bytes, language: str) -> str:
    log = Log()
    try:
        found = passages(form, content, log)
    except ValueError as error:
        raise InputError(file.name, str(error)) from None
    if log.first_fault:
        raise InputError(file.name, log.first_fault)
    paragraphs = (text.strip() for passage in found for text in passage)
    return without_marks("\n".join(f"{text}\n" for text in paragraphs if text), language)


def _unbroken(blocks: Iterable[str]) -> Iterator[str]:
    """Larger blocks, which end inside a word only if the text goes on breaking words for long."""
    held = ""
    for block in blocks:
        held += block
        is_broken = block.rstrip().endswith(tuple(HYPHENS))
        if len(held) >= _BLOCK_CHARACTERS * (8 if is_broken else 1):
            yield held
            held = ""
    yield held
