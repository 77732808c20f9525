"""The work done on one shard, by a thread, a process or a cluster's worker alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from build_lists.corpus import Corpus
from build_lists.counting.arrow_words import WordCounts
from build_lists.counting.language_filter import Detector, in_blocks
from build_lists.counting.languages import count_language
from build_lists.counting.repeats import Lines, fingerprinted
from build_lists.readers.records import Piece
from build_lists.readers.sources import PARSERS
from wordfreq_lite import __version__
from wordfreq_lite.files.documents.log import Log
from wordfreq_lite.files.documents.plain import may_have_marks, without_marks
from wordfreq_lite.language.rules import TOKEN_RULES_VERSION

#: Raise the last number when a reader's output changes, so that kept shards are not reused.
CODE_VERSION = f"{__version__}/{TOKEN_RULES_VERSION}/2"

# Characters to judge at once. CLD2 names two thirds of single subtitles, and 99% of tens.
_BLOCK = {"subtitles": 400, "text": 60}
# Judging only this much saves a quarter of the time, and changed 2 verdicts in 5,800.
_START_OF_POST = 300


class Settings(NamedTuple):
    corpus: Corpus
    languages: tuple[str, ...]
    code_version: str = CODE_VERSION

    @property
    def filters(self) -> bool:
        if self.corpus.filter_language is None:
            return self.corpus.is_social or len(self.languages) > 1
        return self.corpus.filter_language


class Outcome(NamedTuple):
    """What became of one piece's records."""

    kept: int
    skipped: dict[str, int]
    first_fault: str


Counts = dict[str, WordCounts]
#: Given a shard's text in one language, as UTF-8 lines in their order, and that language.
Work = Callable[[bytes, str], Any]


class Counted(NamedTuple):
    counts: Counts
    #: What a `Work` gave, by language.
    results: dict[str, Any]


def read_and_count(
    settings: Settings, pieces: list[Piece], work: Work | None
) -> tuple[list[Outcome], Counted]:
    parser = _Parser(settings)
    texts: defaultdict[str, list[bytes]] = defaultdict(list)
    outcomes = []
    for piece in pieces:
        if (data := parser.whole_text(piece)) is not None:
            texts[settings.languages[0]].append(data)
            lines = data.count(b"\n") or data.count(b"\r")
            outcomes.append(Outcome(lines + (data[-1:] not in b"\r\n"), {}, ""))
        else:
            found, outcome = parser.parse(piece)
            outcomes.append(outcome)
            for language, records in found.items():
                texts[language].append("\n".join(records).encode())
    return outcomes, count_texts({code: b"\n".join(texts[code]) for code in texts}, work)


def read_lines(settings: Settings, pieces: list[Piece]) -> tuple[list[Outcome], dict[str, Lines]]:
    """The first half of the work when repeats are dropped. `count_texts` is the second."""
    parser = _Parser(settings)
    texts: defaultdict[str, list[str]] = defaultdict(list)
    outcomes = []
    for piece in pieces:
        found, outcome = parser.parse(piece)
        outcomes.append(outcome)
        for language, records in found.items():
            texts[language] += records
    return outcomes, {
        language: fingerprinted(records, language, settings.corpus.kind)
        for language, records in texts.items()
    }


def count_texts(texts: dict[str, bytes], work: Work | None) -> Counted:
    counts = {language: count_language(text, language) for language, text in texts.items()}
    return Counted(counts, {code: work(text, code) for code, text in texts.items()} if work else {})


class _Parser:
    def __init__(self, settings: Settings) -> None:
        if settings.code_version != CODE_VERSION:
            raise ValueError(
                f"a worker has wordfreq-lite {CODE_VERSION}, not {settings.code_version}"
            )
        self._corpus, self._languages = settings.corpus, settings.languages
        self._detector = Detector(settings.languages) if settings.filters else None

    def whole_text(self, piece: Piece) -> bytes | None:
        """Sound plain text that is all wanted need not be taken apart into lines."""
        if (self._corpus.kind, piece.format) != ("text", "lines") or self._detector:
            return None
        try:
            text = piece.data.decode()
        except UnicodeDecodeError:
            return None
        if not may_have_marks(piece.data, piece.language):
            return piece.data
        cleaned = without_marks(text, piece.language)
        return piece.data if cleaned == text else cleaned.encode()

    def parse(self, piece: Piece) -> tuple[dict[str, list[str]], Outcome]:
        """The texts of a piece's records, by language."""
        log = Log()
        found: defaultdict[str, list[str]] = defaultdict(list)
        for passage in PARSERS[self._corpus.kind][piece.format](piece, self._corpus, log):
            texts = list(filter(str.strip, passage))
            log.skipped["no text"] += len(passage) - len(texts)
            for verdict, block in self._judged(texts, piece):
                if verdict in self._languages:
                    found[verdict] += block
                else:
                    log.skipped[verdict] += len(block)
        return found, Outcome(sum(map(len, found.values())), dict(+log.skipped), log.first_fault)

    def _judged(self, texts: list[str], piece: Piece) -> Iterator[tuple[str, list[str]]]:
        if self._detector is None:
            return iter([(self._languages[0], texts)])
        judge = self._detector.judge
        if self._corpus.is_social:
            return ((judge(text[:_START_OF_POST]), [text]) for text in texts)
        least = _BLOCK.get(self._corpus.kind)
        if least is None or piece.format in ("json lines", "column"):
            return ((judge(text), [text]) for text in texts)
        return ((judge("\n".join(block)), block) for block in in_blocks(texts, least))
