"""The marks that plain text carries beside its words."""

import re

from wordfreq_lite.files.documents.hyphens import join_broken_words

_WIKIEXTRACTOR = re.compile(r'<doc id="[^"\n]*+"(?: \w++="[^\n]{0,1000}?")*>|</doc>')
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;]*+[A-Za-z]")
# As in Project Gutenberg and Markdown. `snake_case` and `__init__` are left alone.
_ITALICS = re.compile(r"_(?<!\w_)(?=[^\s_])([^_]{1,2000}+)(?<!\s)_(?!\w)")
# Unicode's own marks for a reading: anchor, base, separator, reading, terminator.
_ANNOTATION = re.compile("\ufff9|\ufffa[^\ufff9-\ufffb\n]*+\ufffb")
_KANJI = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆ヶ]"
_KANA = "\u3041-\u30ff／″＼"
# Aozora Bunko writes `｜base《reading》`, and notes as `［＃...］`. Others bracket hiragana.
_READING = re.compile(
    rf"※?［＃[^［］\n]*+］|｜(?=[^｜《\n]{{1,50}}+《)|《(?<=[\w］〕]《)[{_KANA} ]++》"
    rf"|[（(](?<={_KANJI}.)[\u3041-\u309fー]++[）)]"
)
_AOZORA_LEGEND = re.compile(
    r"^-{20,}+\s++【テキスト中に現れる記号について】.{0,5000}?^-{20,}+", re.DOTALL | re.MULTILINE
)
# Text without any of these has nothing to take out. Each starts with a byte that is seldom met.
_CLUES = {
    b"-": re.compile(rb"-(?<=[A-Za-z\x80-\xff]-)[ \t]*+[\r\n]"),
    b"_": re.compile(rb"_(?<!\w_)[^\s_]"),
    b"<": re.compile(rb"<doc |</doc>"),
    **{mark.encode()[:1]: re.compile(mark.encode()) for mark in "\x1b\u2010\xad\ufff9"},
}


def without_marks(text: str, language: str) -> str:
    """Drop ruby readings, WikiExtractor's tags and marks for italics, and join broken words."""
    if "</doc>" in text or "<doc " in text:
        text = _WIKIEXTRACTOR.sub("", text)
    text = without_colours(text)
    if "\ufff9" in text:
        text = _ANNOTATION.sub("", text)
    if language == "ja":
        text = _AOZORA_LEGEND.sub(lambda legend: re.sub(r"[^\r\n]+", "", legend[0]), text)
        text = _READING.sub("", text)
    if "_" in text:
        text = _ITALICS.sub(r"\1", text)
    return join_broken_words(text, language).replace("\xad", "")


def without_colours(text: str) -> str:
    """Text that was copied from a terminal has its codes for colours."""
    return _TERMINAL_CODE.sub("", text) if "\x1b" in text else text


def may_have_marks(data: bytes, language: str) -> bool:
    """Could `without_marks` change this UTF-8? Asking is much faster than decoding it."""
    return language == "ja" or any(
        first in data and clue.search(data) for first, clue in _CLUES.items()
    )
