"""A source of the merge: its counts, and what is known about how they were made."""

from dataclasses import dataclass

from build_lists.merging.tally import Tally

# How much a kind of text says about the words that people know. docs/method.md has the method.
DOMAIN_WEIGHTS = {
    "merged": 1.6,
    "subtitles": 2.2,
    "speech": 0.6,
    "social": 2.0,
    "web": 1.6,
    "news": 1.4,
    "wikipedia": 1.0,
    "books": 0.4,
    "keyboard": 0.2,
    "bible": 0.25,
    "other": 1.0,
}


@dataclass(frozen=True)
class Source:
    name: str
    tally: Tally
    weight: float = 1.0
    #: The kind of text. A "merged" list is one that someone else has made from several corpora.
    domain: str = "other"
    #: Sources that count the same corpus, or parts of it, share one weight and are one witness.
    corpus: str = ""
    #: The corpora inside a merged list.
    contains: tuple[str, ...] = ()
    #: The last year of its text, if that is known.
    year: int | None = None
    #: Translated from other languages, as most subtitles are.
    translated: bool = False
    #: Only dictionary words were kept, so a missing word may still be common.
    filtered: bool = False
    #: The values give only the words' order, on some logarithmic scale.
    log_scale: bool = False
    #: Case-folded (`strasse`), so it says nothing about spelling.
    folded: bool = False
    #: A spaceless script was cut into words otherwise than our segmenter cuts it.
    other_cuts: bool = False
    #: Counted from raw text with our tokenizer, so nothing in it was cut otherwise or dropped.
    raw: bool = False
    #: Its size was not published, and its tally's total is only a guess.
    unsized: bool = False
    credit: str = ""

    @property
    def witness(self) -> str:
        return self.corpus or self.name

    @property
    def is_merged(self) -> bool:
        return self.domain == "merged"

    @property
    def is_bible(self) -> bool:
        return self.domain == "bible"
