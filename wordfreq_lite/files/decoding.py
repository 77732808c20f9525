"""Bytes to text: UTF-8, or else what chardet makes of them."""

import codecs
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from wordfreq_lite.files.opening import HEAD_BYTES, ZIP, InputError, Member
from wordfreq_lite.language.code_pages import code_pages
from wordfreq_lite.language.tags import language_code

# MediaWiki caps a page at 2 MiB, and a page of 500 tweets with all expansions is about 3 MiB.
LONGEST_LINE = 32 << 20

_NOT_TEXT = {
    ZIP: "an office document or an e-book",
    b"\xd0\xcf\x11\xe0": "an old office document, or one with a password",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "an RTF document",
}
# What chardet gives a code page on the evidence of one odd sign.
_NOISE = 0.003
ADVICE = "save it as UTF-8, or name its encoding with --encoding"


def encoding_of(file: Member, languages: Sequence[str] = ()) -> str:
    """Name the encoding of a file that has not been read yet, and is in one of `languages`.

    Raises `InputError` if it is no text, or if chardet is unsure.
    """
    start = file.head
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise InputError(file.name, f"this is {kind}; save it as plain text or CSV")
    # UTF-8 stays UTF-8 if a few bytes are damaged, which chardet would take for a code page.
    valid, size = codecs.utf_8_decode(start, "ignore", len(start) < HEAD_BYTES)
    wide = len(valid) - len(valid.encode("ascii", "ignore"))
    if b"\0" not in start and (size - len(valid.encode())) * 4 <= wide:
        return "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet  # It takes longer to import than a UTF-8 file takes to read.

    # Lines of plain ASCII fit every code page alike, and would drown the few that tell.
    if b"\0" not in start:
        start = b"".join(line for line in start.splitlines(keepends=True) if not line.isascii())
    found = chardet.detect_all(start, True, compat_names=False, max_bytes=len(start))
    scores = {guess["encoding"]: guess["confidence"] for guess in found if guess["encoding"]}
    # A few accents fit many code pages, so one of the language's own needs less to be believed.
    usual = [page for lang in languages for page in code_pages(language_code(lang))]
    near = [name for name in usual if scores.get(name, 0) > max(found[0]["confidence"] / 4, _NOISE)]
    likely = [name for name in scores if name in near or scores[name] > chardet.MINIMUM_THRESHOLD]
    best = [name for name in likely if scores[name] >= 0.98 * scores[likely[0]]]
    if len({start.decode(name, "replace") for name in best}) != 1:
        guesses = " or ".join((likely or list(scores))[:3])
        doubt = f"its encoding may be {guesses}" if guesses else "it does not look like text"
        raise InputError(file.name, f"this is not UTF-8, and {doubt}; {ADVICE}")
    # These read the start alike. The rest of the file is likeliest in the commonest of them.
    return str(min(best, key=[*usual, *best].index))


def _text_reader(file: Member, encoding: str, errors: str = "strict") -> Callable[[int], str]:
    """Give a function that decodes about so many more bytes, and gives "" only at the end."""
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    line = 0

    def read(size: int) -> str:
        nonlocal line
        data = file.stream.read(size)
        try:
            text = decoder.decode(data, not data)
        except UnicodeError as error:
            sound = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            line = (line or 1) + sound.count(b"\n")
            name = encoding.upper().removesuffix("-SIG")
            raise InputError(file.name, f"line {line} is not {name} text; {ADVICE}") from None
        if text and not line:
            text, line = text.removeprefix("\ufeff"), 1
        line += text.count("\n")
        return text or (read(size) if data else "")

    return read


def line_too_long(name: str) -> InputError:
    return InputError(name, f"a line or record is over the limit of {LONGEST_LINE >> 20} MiB")


def text_blocks(file: Member, encoding: str, errors: str = "strict") -> Iterator[str]:
    """Yield a file's text in blocks of whole lines, with its own line ends and no byte-order mark.

    Raises `InputError` for bytes that are not in `encoding`, or a line over `LONGEST_LINE`.
    """
    read, rest = _text_reader(file, encoding, errors), ""
    while more := read(max(HEAD_BYTES, len(rest) >> 2)):
        text = rest + more
        # A final CR may be half of a CRLF.
        end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        rest = text[end:]
        if len(rest) > LONGEST_LINE:
            raise line_too_long(file.name)
        if end:
            yield text[:end]
    if rest:
        yield rest


def text_lines(file: Member, encoding: str, errors: str = "strict") -> Iterator[str]:
    """Give the lines of `text_blocks`, each with its own end: LF, CRLF or CR."""
    blocks = text_blocks(file, encoding, errors)
    return chain.from_iterable(io.StringIO(block, newline="") for block in blocks)


def as_utf8(file: Member, encoding: str) -> Callable[[int], bytes]:
    """Give a function that reads on in `file`, as UTF-8 with no byte-order mark.

    A UTF-8 file is passed on unchecked, so that its reader can skip one damaged record.
    """
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
        if file.head.startswith(codecs.BOM_UTF8):
            file.stream.read(3)
        return file.stream.read
    read = _text_reader(file, encoding)
    return lambda size: read(size).encode()
