"""report.html: one page, with no scripts and nothing to fetch."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from html import escape
from pathlib import Path

import numpy as np

from build_lists.counting.summary import Summary
from build_lists.merging import Merge, Merged
from build_lists.pack import FLOORS
from build_lists.report.agreement import COMPARED_WORDS, Comparison
from build_lists.report.audit import COMMON, FAR, suspects
from build_lists.report.plot import rank_plot
from wordfreq_lite.scales import freq_to_zipf

_TOP_WORDS = 60
_DISPUTED_WORDS = 30
_MISSING = "–"
_TITLE = b"<title>Word list report</title>"

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Word list report</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; border-bottom: 1px solid #8884; vertical-align: top; }
th, td { text-align: right; white-space: pre-line; }
.text { text-align: left; }
svg { width: 100%; font-size: 13px; }
svg text { fill: currentColor; }
polyline { fill: none; stroke-linejoin: round; }
.grid { stroke: #8884; }
.legend, .words { display: flex; flex-wrap: wrap; gap: .3rem 1.2rem; padding: 0; list-style: none; }
.legend span { display: inline-block; width: 1.4rem; height: 3px; margin: 0 .4rem .3rem 0; }
small { opacity: .65; }
</style>
<h1>Word list report</h1>
"""


def is_report(path: Path) -> bool:
    """Tell an earlier build's page, which may be replaced, from anything else of that name."""
    return path.is_file() and _TITLE in path.read_bytes()


def report_page(summaries: Sequence[Summary], sections: Sequence[str]) -> str:
    rows = (
        [
            summary.name,
            *(f"{n:,}" for n in (summary.read, summary.kept, summary.tokens.total())),
            "\n".join(summary.details()),
        ]
        for summary in summaries
    )
    table = _table(["Source", "Records", "Kept", "Words", "Notes"], rows, text=(0, 4))
    counted = ["<h2>Sources</h2>", table] if summaries else []
    return "\n".join([_HEAD, *counted, *sections, "</html>\n"])


def depth_note(merged: Merged) -> str:
    """Say how many words a list holds, and how rare they get."""
    rarest = freq_to_zipf(max(min(merged.frequencies.values()), FLOORS["large"]))
    note = f"{len(merged.frequencies):,} words, down to Zipf {rarest:.1f}."
    size = next((size for size, usual in FLOORS.items() if merged.floor > usual * 1.01), None)
    if size is None:
        return note
    return (
        f"{note} The sources are too small for a {size} list's usual floor of Zipf "
        f"{freq_to_zipf(FLOORS[size]):.0f}, so most rarer words are unknown."
    )


def language_section(merge: Merge, merged: Merged) -> str:
    """Describe the list `merged`, which was made from `merge`."""
    sources = merge.evidence.sources
    curves: list[tuple[str, Iterable[float]]] = [("merged list", merged.frequencies.values())]
    for source in sources:
        label = f"{source.name} (weight {source.weight:g})"
        counts = np.fromiter(source.tally.counts.values(), float)
        curves.append((label, counts / source.tally.total))
    top = nsmallest(_TOP_WORDS, merged.frequencies.items(), key=lambda item: (-item[1], item[0]))
    words = "".join(
        f"<li><bdi>{escape(merged.spellings.get(key, key))}</bdi> "
        f"<small>{freq_to_zipf(frequency):.1f}</small></li>"
        for key, frequency in top
    )
    return "\n".join(
        [
            f"<h2>The list for {escape(merged.language)}</h2>",
            f"<p>{escape(depth_note(merged))}</p>",
            "<h3>Rank and frequency</h3>",
            "<p>Zipf 6 is once in a thousand words, and Zipf 3 once in a million. Natural text "
            "falls along a nearly straight line. Steps at its end are words seen once or twice; "
            "a shelf higher up is a sign of repeated text.</p>",
            rank_plot(curves),
            "<h3>Commonest words</h3>",
            f'<ol class="words">{words}</ol>',
            "<h3>Agreement between sources</h3>",
            *_comparison(merge, merged),
        ]
    )


def _comparison(merge: Merge, merged: Merged) -> list[str]:
    sources = merge.evidence.sources
    if len(sources) < 2:
        return ["<p>There is one source, so there is nothing to compare.</p>"]
    comparison = Comparison(merge.evidence)
    pairs = (
        [pair.first, pair.second, f"{pair.shared_words:,}", _number(pair.correlation, 2)]
        for pair in comparison.agreements()
    )
    disputes = [
        [
            merged.spellings.get(key, key),
            *(_number(zipf, 1) for zipf in zipfs),
            _number(freq_to_zipf(share) if (share := merged.frequencies.get(key)) else None, 1),
        ]
        for key, zipfs in comparison.disputes(_DISPUTED_WORDS)
    ]
    return [
        f"<p>The correlation of Zipf values, over those of the sources' {COMPARED_WORDS:,} "
        "commonest words that both have.</p>",
        _table(["Source", "Source", "Shared words", "Correlation"], pairs, text=(0, 1)),
        "<h3>Where they disagree most</h3>",
        "<p>Zipf values; a dash is a word that is missing. Look here for markup, spam and "
        "text in another language.</p>",
        _table(["Word", *(source.name for source in sources), "merged list"], disputes, text=(0,))
        if disputes
        else "<p>No word that was seen often enough to tell differs between them.</p>",
        *_audit(merge, merged),
    ]


def _audit(merge: Merge, merged: Merged) -> list[str]:
    header = ["Word", *(source.name for source in merge.evidence.sources), "merged list"]
    parts = [
        "<h3>Suspects</h3>",
        f"<p>Words above Zipf {freq_to_zipf(COMMON):.1f}, commonest first. A dash is a word that "
        "is missing, and an empty cell a source that has no say on it.</p>",
    ]
    titles = f"Over {FAR} times above or below most witnesses", "Resting on one witness"
    for title, found in zip(titles, suspects(merge, _DISPUTED_WORDS), strict=True):
        rows = (
            [
                merged.spellings.get(key, key),
                *("" if r is None else _number(freq_to_zipf(r) or None, 1) for r in rates),
                _number(freq_to_zipf(frequency), 1),
            ]
            for key, frequency, rates in found
        )
        parts += f"<h4>{title}</h4>", _table(header, rows, (0,)) if found else "<p>None.</p>"
    return parts


def _number(value: float | None, decimals: int) -> str:
    return _MISSING if value is None else f"{value:.{decimals}f}"


def _table(header: list[str], rows: Iterable[list[str]], text: tuple[int, ...]) -> str:
    """`text` gives the columns that are not numbers."""

    def row(cells: list[str], tag: str) -> str:
        return "".join(
            f'<{tag} class="text"><bdi>{escape(cell)}</bdi></{tag}>'
            if column in text
            else f"<{tag}>{escape(cell)}</{tag}>"
            for column, cell in enumerate(cells)
        )

    body = "\n".join(f"<tr>{row(cells, 'td')}</tr>" for cells in rows)
    return f'<div class="scroll"><table><tr>{row(header, "th")}</tr>\n{body}</table></div>'
