"""A source of the merge: its counts, and what is known about how they were made."""

from dataclasses import dataclass

from build_lists.merging.tally import Tally

# How much a kind of text says about the words that people know. docs/method.md has the method.
DOMAIN_WEIGHTS = {
    "blend": 1.75,
    "subtitles": 1.5,
    "speech": 1.5,
    "social": 1.75,
    "web": 1.0,
    "news": 1.4,
    "wikipedia": 1.0,
    "books": 0.35,
    "keyboard": 0.5,
    "bible": 0.25,
    "other": 1.0,
}


@dataclass(frozen=True)
class Source:
    name: str
    tally: Tally
    weight: float = 1.0
    #: Sources that count the same corpus, or parts of it, share one weight and are one witness.
    corpus: str = ""
    #: Already a merge of several corpora, so a word in it needs no second witness.
    is_blend: bool = False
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
    #: Its spelling is of another age, so it has no vote on capitals.
    old_spelling: bool = False
    #: Its writers often leave capitals out.
    casual: bool = False
    credit: str = ""

    @property
    def witness(self) -> str:
        return self.corpus or self.name
