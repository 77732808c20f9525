"""A text profile as one web page, with the text coloured by frequency."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING

from wordfreq_lite.analysis.profile import (
    BAND_LABELS,
    KNOWN_LABEL,
    TextProfile,
    counts_lines,
    summarize,
    vocabulary_lines,
    words_by_band,
)
from wordfreq_lite.analysis.vocabulary import Reading, Term
from wordfreq_lite.language_info import script_of
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from wordfreq_lite.lists.catalog import Choice

DEFAULT_TITLE = "Text profile"
_RIGHT_TO_LEFT = ("Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa")
# What `str.splitlines` takes for a line end.
_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_TOKENS_AT_ONCE = 20_000
_CLASSES = {KNOWN_LABEL: "known"} | {label: f"b{at}" for at, label in enumerate(BAND_LABELS)}
# Lightness falls with each band, so the order shows without colour vision too.
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1b1b; background: #fff; margin: 0 auto;
  max-width: 76rem; padding: 1rem 1.5rem; display: grid; gap: 0 3rem; align-items: start;
  grid-template-columns: 23rem minmax(0, 1fr); print-color-adjust: exact }
h1 { grid-column: 1 / -1; font-size: 1.5rem; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin: 1.5rem 0 .4rem }
aside p { margin: .3rem 0 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .4rem; text-align: right; border-bottom: 1px solid #e4e4e4 }
th:first-child, td:first-child { text-align: left; overflow-wrap: anywhere }
a { color: #0b57a4 }
main { font-size: 1.15rem; line-height: 1.9; overflow-wrap: anywhere }
main p { margin: 0 0 .6em; min-height: .5em; white-space: pre-wrap; unicode-bidi: isolate }
span { border-radius: .2em; box-shadow: inset 1px 0 #fff; scroll-margin: 30vh }
:target { outline: 3px solid #0b57a4 }
.b1 { background: #fff8d0 } .b2 { background: #ffeca3 } .b3 { background: #fed982 }
.b4 { background: #fdbb6b } .b5 { background: #fa9a62 } .b6 { background: #f2796b }
.b7 { background: #6a2c83; color: #fff }
.known { background: #dcf2e3 }
.spaceless span { margin: 0 .16em; white-space: nowrap; box-shadow: 0 1px #b8b8b8 }
summary { cursor: pointer; margin: .15rem 0 }
details p { overflow-wrap: anywhere; word-break: keep-all; max-height: 20rem; overflow-y: auto }
small { color: #5c5c5c }
.name, .number { color: #4d5f73; text-decoration: underline dotted; text-underline-offset: .2em }
@media (max-width: 50rem), print { body { display: block } main { margin-top: 1.5rem } }
"""


def profile_page(
    text: str,
    lang: str,
    *,
    title: str = DEFAULT_TITLE,
    hardest: int = 10,
    names: Iterable[str] = (),
    lemmas: bool = False,
    known: Iterable[str] = (),
    wordlist: Choice = "best",
) -> str:
    """Give `text_profile` and the coloured text as HTML that needs no other file or script.

    `title` heads the page. The other parameters, and the errors, are those of `text_profile`.
    """
    reading = Reading(text, open_list(lang, wordlist), names)
    bands = words_by_band(reading, lemmas, known)
    return "".join(page_parts(reading, bands, summarize(reading, bands, hardest), title, lemmas))


def page_parts(
    reading: Reading, bands: dict[str, list[Term]], profile: TextProfile, title: str, lemmas: bool
) -> Iterator[str]:
    """Give the page bit by bit, since it is ten times as long as the text."""
    language = reading.wordlist.language
    direction = "rtl" if script_of(language) in _RIGHT_TO_LEFT else "ltr"
    in_language = f'lang="{escape(language)}" dir="{direction}"'
    lines = *counts_lines(profile, lemmas), *vocabulary_lines(profile, lemmas)
    summary = "".join(f"<p>{line}</p>" for line in lines)
    coverage = "\n".join(
        f"<tr><td>{_label(band.label)}</td><td>{band.count:,}</td>"
        f"<td>{band.share:.1%}</td><td>{band.coverage:.1%}</td></tr>"
        for band in profile.bands
    )
    hardest = "\n".join(
        f'<tr><td><a href="#at{hard.places[0][0]}"><bdi {in_language}>'
        f"{escape(hard.word)}</bdi></a></td>"
        f"<td>{f'{hard.zipf:.2f}' if hard.rank else 'unknown'}</td><td>{len(hard.places)}</td></tr>"
        for hard in profile.hardest
    )
    band_words = "\n".join(
        f"<details><summary>{_label(label)} <small>({len(terms):,})</small></summary>"
        f"<p {in_language}>{_word_list(terms)}</p></details>"
        for label, terms in bands.items()
        if terms
    )
    spaceless = ' class="spaceless"' if reading.wordlist.tokenizer.rules.segmenter else ""
    yield f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
<h1><bdi>{escape(title)}</bdi></h1>
<aside>
{summary}
<h2>Coverage</h2>
<table>
<tr><th>Rank</th><th>Words</th><th>Share</th><th>So far</th></tr>
{coverage}
</table>
<p><span class="name">Names and numbers</span> are dotted. Point at a word for its values.</p>
<h2>Hardest words</h2>
<table>
<tr><th>Word</th><th>Zipf</th><th>Uses</th></tr>
{hardest}
</table>
<h2>Each band's words</h2>
{band_words}
</aside>
<main {in_language}{spaceless}>
"""
    if reading.text:
        yield "<p>"
        anchors = {hard.places[0][0] for hard in profile.hardest}
        yield from _marked_up(reading, _spans(reading, bands), anchors)
        yield "</p>"
    yield "\n</main>\n</body>\n</html>\n"


def _label(label: str) -> str:
    return f'<span class="{_CLASSES[label]}">{label}</span>'


def _word_list(terms: list[Term]) -> str:
    """The most used words come first, each with its uses if it has several."""
    return ", ".join(
        escape(term.word) + (f"&nbsp;<small>{term.uses:,}</small>" if term.uses > 1 else "")
        for term in sorted(terms, key=lambda term: (-term.uses, term.key))
    )


def _spans(reading: Reading, bands: dict[str, list[Term]]) -> list[str]:
    """Give the HTML of each form. That of a symbol is empty."""
    spans = [""] * len(reading.written)

    def mark(term: Term, style: str, hint: str) -> None:
        for form in term.forms:
            word = escape(reading.written[form])
            spans[form] = f'<span class="{style}" title="{hint}">{word}</span>'

    for term in reading.terms:
        if term.kind != "word":
            mark(term, term.kind, term.kind)
    for label, terms in bands.items():
        for term in terms:
            values = f"Zipf {term.zipf:.2f}, rank {term.rank:,}" if term.rank else "unknown"
            mark(term, _CLASSES[label], values)
    return spans


def _marked_up(reading: Reading, spans: list[str], anchors: set[int]) -> Iterator[str]:
    text, lengths = reading.text, list(map(len, reading.written))
    between = lru_cache(1000)(lambda gap: _LINE_END.sub("</p>\n<p>", escape(gap)))
    position = 0
    for first in range(0, len(reading.order), _TOKENS_AT_ONCE):
        parts: list[str] = []
        batch = slice(first, first + _TOKENS_AT_ONCE)
        for form, start in zip(reading.order[batch], reading.starts[batch], strict=True):
            # One character, such as ½, can give two tokens.
            if (span := spans[form]) and start >= position:
                if start in anchors:
                    span = span.replace(" ", f' id="at{start}" ', 1)
                parts += between(text[position:start]), span
                position = start + lengths[form]
        yield "".join(parts)
    yield between(text[position:]).removesuffix("</p>\n<p>")
