"""A text profile as one web page, with the text coloured by frequency."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from wordfreq_lite.analysis.profile import (
    TextProfile,
    band_of,
    counts_lines,
    summarize,
    vocabulary_lines,
)
from wordfreq_lite.analysis.vocabulary import Term, read_terms
from wordfreq_lite.language_info import script_of
from wordfreq_lite.lists.catalog import open_list

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from wordfreq_lite.lists.catalog import Choice

DEFAULT_TITLE = "Text profile"
_RIGHT_TO_LEFT = ("Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa")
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
    wordlist: Choice = "best",
) -> str:
    """Give `text_profile` and the coloured text as HTML that needs no other file or script."""
    opened = open_list(lang, wordlist)
    terms = list(read_terms(text, opened, names))
    return render_page(text, opened.language, title, terms, summarize(terms, hardest))


def render_page(
    text: str, language: str, title: str, terms: list[Term], profile: TextProfile
) -> str:
    direction = "rtl" if script_of(language) in _RIGHT_TO_LEFT else "ltr"
    summary = "".join(
        f"<p>{line}</p>" for line in (*counts_lines(profile), *vocabulary_lines(profile))
    )
    bands = "\n".join(
        f'<tr><td><span class="b{index}">{band.label}</span></td><td>{band.count:,}</td>'
        f"<td>{band.share:.1%}</td><td>{band.coverage:.1%}</td></tr>"
        for index, band in enumerate(profile.bands)
    )
    hardest = "\n".join(
        f'<tr><td><a href="#at{hard.places[0][0]}"><bdi lang="{escape(language)}">'
        f"{escape(hard.word)}</bdi></a></td>"
        f"<td>{f'{hard.zipf:.2f}' if hard.rank else 'unknown'}</td><td>{len(hard.places)}</td></tr>"
        for hard in profile.hardest
    )
    marked = "".join(_marked_up(text, terms, {hard.places[0][0] for hard in profile.hardest}))
    paragraphs = "\n".join(f"<p>{line}</p>" for line in marked.splitlines())
    return f"""<!DOCTYPE html>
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
{bands}
</table>
<p><span class="name">Names and numbers</span> are underlined. Point at a word for its values.</p>
<h2>Hardest words</h2>
<table>
<tr><th>Word</th><th>Zipf</th><th>Uses</th></tr>
{hardest}
</table>
</aside>
<main lang="{escape(language)}" dir="{direction}">
{paragraphs}
</main>
</body>
</html>
"""


def _marked_up(text: str, terms: list[Term], anchors: set[int]) -> Iterator[str]:
    attributes = [_attributes(term) for term in terms]
    position = 0
    for (start, end), index in sorted(
        (at, i) for i, term in enumerate(terms) for at in term.places
    ):
        # One character, such as ½, can give two tokens.
        if start >= position:
            anchor = f' id="at{start}"' if start in anchors else ""
            yield escape(text[position:start])
            yield f"<span {attributes[index]}{anchor}>{escape(text[start:end])}</span>"
            position = end
    yield escape(text[position:])


def _attributes(term: Term) -> str:
    if term.kind != "word":
        return f'class="{term.kind}" title="{term.kind}"'
    info = term.info
    values = f"Zipf {info.zipf:.2f}, rank {info.rank:,}" if info.rank else "unknown"
    return f'class="b{band_of(term)}" title="{values}"'
