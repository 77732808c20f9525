"""Which files of a source are read, in what pieces, and by which parser."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from fnmatch import fnmatchcase

from build_lists.corpus import Corpus
from build_lists.readers import cutting, documents, reddit, text, twitter, wikipedia
from build_lists.readers.limits import CorpusError
from build_lists.readers.records import Piece
from build_lists.readers.sniff import FORMATS, is_table, sniff
from wordfreq_lite.files.decoding import as_utf8, encoding_of
from wordfreq_lite.files.documents.formats import binary_format
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.parsers import DOCUMENTS, SUBTITLES
from wordfreq_lite.files.documents.reading import read_whole, start_of
from wordfreq_lite.files.opening import STDIN, Member, list_files, open_members, plain_name

#: A parser yields passages: lists of records' texts that follow on from each other.
Parser = Callable[[Piece, Corpus, Log], Iterator[list[str]]]

PARSERS: dict[str, dict[str, Parser]] = {
    "subtitles": {
        **dict.fromkeys(SUBTITLES, documents.document_passages),
        "lines": documents.untimed_subtitles,
    },
    "wikipedia": {
        "mediawiki": wikipedia.dump_articles,
        "json lines": wikipedia.json_articles,
        "column": wikipedia.parquet_articles,
    },
    "twitter": {
        "json lines": twitter.tweet_objects,
        "column": twitter.tweet_fields,
        "lines": twitter.tweet_lines,
    },
    "reddit": {"json lines": reddit.reddit_posts},
    "text": {
        **dict.fromkeys(DOCUMENTS, documents.document_passages),
        "json lines": text.plain_fields,
        "column": text.plain_fields,
        "lines": text.plain_lines,
    },
}

_WANTED = {"twitter": twitter.holds_tweets, "wikipedia": wikipedia.holds_articles}
_OWNER = {
    **dict.fromkeys((*DOCUMENTS, "lines"), "text"),
    **dict.fromkeys(SUBTITLES, "subtitles"),
    "mediawiki": "wikipedia",
}
# OPUS files lie at language/year/film/upload.xml, with many uploads for a film.
_OPUS_PATH = re.compile(r"(.*/(?:\d{1,4}|unknown)/[\d_]+)/\d+\.xml")
_NOT_A_CORPUS = re.compile(
    r"\.(?:jpe?g|png|gif|svg|webp|ico|mp[34]|m4[av]|mkv|avi|mov|webm|wav|flac|ogg|[ot]tf|woff2?"
    r"|nfo|idx|ids|torrent|msgpack|md5|sha\d+|css)$|(?:md5|sha\d+)sums?(?:\.txt)?$",
    re.IGNORECASE,
)


class CorpusReader:
    """Reads a corpus, and keeps count of its files."""

    def __init__(
        self,
        corpus: Corpus,
        threads: int = 1,
        outputs: Collection[str] = (),
        languages: Sequence[str] = (),
    ) -> None:
        self.corpus = corpus
        #: Bytes on disk, or None for a pipe.
        self.size = _size_of(corpus.paths)
        #: Bytes on disk that have been read.
        self.position = 0
        self.files = 0
        self.passed_over: Counter[str] = Counter()
        #: How many files were taken to be in each encoding other than UTF-8.
        self.encodings: Counter[str] = Counter()
        self._threads = threads
        self._languages = languages
        self._outputs = {os.path.realpath(path) for path in outputs if os.path.isfile(path)}
        self._films: set[str] = set()
        self._done = 0

    def members(self) -> Iterator[Member]:
        for path in self.corpus.paths:
            # A shell's glob names the files of a folder, with what is no part of the corpus.
            if len(self.corpus.paths) == 1 or self._is_wanted(plain_name(path), named=True):
                for member in open_members(path, self._is_wanted, threads=self._threads):
                    self.files += 1
                    yield member
            self._done += _size_of([path]) or 0

    def pieces(self) -> Generator[Piece]:
        language = self._languages[0] if len(self._languages) == 1 else "und"
        for member in self.members():
            if member.head:
                for piece in self._cut(member):
                    self._advance(member)
                    yield piece._replace(language=language)

    def _advance(self, member: Member) -> None:
        if not member.stream.closed:
            self.position = self._done + member.position()

    def encoding(self, member: Member) -> str:
        encoding = self.corpus.encoding or encoding_of(member, self._languages)
        if not encoding.lower().startswith("utf"):
            self.encodings[encoding] += 1
        return encoding

    def _is_wanted(self, name: str, *, named: bool = False) -> bool:
        corpus = self.corpus
        if named:
            is_extra = not _WANTED.get(corpus.kind, bool)(name)
            reason = "no part of the corpus" if is_extra or _NOT_A_CORPUS.search(name) else ""
        elif self._outputs and os.path.realpath(name) in self._outputs:
            reason = "written by an earlier build"
        elif corpus.members:
            pattern = "*/" + plain_name(corpus.members)
            reason = "" if fnmatchcase("/" + name, pattern) else "not among the members asked for"
        elif _NOT_A_CORPUS.search(name) or not _WANTED.get(corpus.kind, bool)(name):
            reason = "no part of the corpus"
        else:
            reason = ""
        film = corpus.kind == "subtitles" and _OPUS_PATH.fullmatch(
            plain_name(os.path.abspath(name))
        )
        if film and not reason:
            reason = "another upload of the same film" if film[1] in self._films else ""
            self._films.add(film[1])
        if reason:
            self.passed_over[reason] += 1
        return not reason

    def _cut(self, member: Member) -> Iterator[Piece]:
        corpus, name = self.corpus, member.name
        if is_parquet(member):
            self._check(name, "parquet", "column")
            for block in cutting.joined_lines(text.parquet_column(member, corpus)):
                yield Piece(name, "column", block)
            return
        if found := binary_format(member.head):
            self._check(name, found, found)
            yield Piece(name, found, read_whole(member.stream.read, name, found))
            return
        # JSON is UTF-8 by definition, and old dumps have runs of NULs that look binary.
        encoding = "utf-8" if member.head.startswith(b'{"') else self.encoding(member)
        found = sniff(start_of(member, encoding), plain_name(name))
        may_be_table = found == "lines" and corpus.kind in ("text", "twitter")
        if may_be_table and (
            corpus.field or is_table(start_of(member, encoding), plain_name(name))
        ):
            for block in cutting.joined_lines(text.csv_column(member, corpus, encoding)):
                yield Piece(name, "column", block)
            return
        form = "json lines" if found == "json" else found
        self._check(name, found, form)
        read = as_utf8(member, encoding)
        if found == "mediawiki":
            yield from wikipedia.dump_pieces(read, name)
            return
        if found in DOCUMENTS:
            blocks = iter([read_whole(read, name, found)])
        elif found == "json":
            blocks = cutting.joined_lines(cutting.json_as_lines(read, name))
        else:
            end = cutting.line_or_word_end if found == "lines" else cutting.line_end
            blocks = cutting.blocks(read, name, end)
        for block in blocks:
            yield Piece(name, form, block)

    def _check(self, name: str, found: str, form: str) -> None:
        if form not in PARSERS[self.corpus.kind]:
            raise wrong_format(name, found, self.corpus.kind)


def is_parquet(member: Member) -> bool:
    return member.head.startswith(b"PAR1\x15")


def format_of(member: Member, encoding: str) -> str:
    return sniff(start_of(member, encoding)).replace("html", "xml")


def wrong_format(name: str, found: str, kind: str) -> CorpusError:
    hint = f"; use --{_OWNER[found]}" if found in _OWNER else ""
    if found in ("xml", "rtf", "postscript"):
        hint = "; extract its text first"
    return CorpusError(
        name, f"this looks like {FORMATS[found]}, which --{kind} does not read{hint}"
    )


def _size_of(paths: list[str]) -> int | None:
    files = [name for path in paths if path != STDIN for name in list_files(path)]
    if STDIN in paths or not all(map(os.path.isfile, files)):
        return None
    return sum(map(os.path.getsize, files))
