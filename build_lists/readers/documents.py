"""Documents and subtitles, through the parsers that `read_text` uses."""

from collections.abc import Iterator

from build_lists.corpus import Corpus
from build_lists.readers.records import Piece, piece_text
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.parsers import BINARY, passages
from wordfreq_lite.files.documents.plain import without_marks
from wordfreq_lite.files.documents.subtitles import subtitle_lines


def document_passages(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    content = piece.data if piece.format in BINARY else piece_text(piece, log)
    try:
        found = passages(piece.format, content, log)
    except ValueError as error:
        log.broken(str(error))
        return
    for passage in found:
        if corpus.kind == "text":
            # As a whole, since the rest of a text shows how it spells a broken word.
            text = without_marks("\n\n".join(passage), piece.language)
            passage = list(filter(None, text.split("\n\n")))
        yield passage


def untimed_subtitles(piece: Piece, corpus: Corpus, log: Log) -> Iterator[list[str]]:
    yield from subtitle_lines(piece_text(piece, log), log)
