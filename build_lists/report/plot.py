"""The rank-frequency plot, as SVG."""

from collections.abc import Iterable, Sequence
from html import escape
from math import ceil, floor, log10

import numpy as np

# Okabe and Ito's colours, which the colour-blind can tell apart. The first is the text's.
_COLOURS = ("currentColor", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_WIDTH, _HEIGHT = 720, 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 36, 12, 46
_POINTS = 200


def rank_plot(curves: Sequence[tuple[str, Iterable[float]]]) -> str:
    """Draw each named set of frequencies, and a legend. The first is drawn boldest."""
    zipfs = [np.log10(np.sort(np.fromiter(values, float))[::-1]) + 9 for _, values in curves]
    decades = max(1, ceil(log10(max(map(len, zipfs)))))
    low: int = floor(min(curve[-1] for curve in zipfs))
    high: int = max(low + 1, ceil(max(curve[0] for curve in zipfs)))

    def x(rank: float) -> float:
        return round(_LEFT + log10(rank) / decades * (_WIDTH - _LEFT - _RIGHT), 1)

    def y(zipf: float) -> float:
        return round(_TOP + float(high - zipf) / (high - low) * (_HEIGHT - _TOP - _BOTTOM), 1)

    marks = []
    for rank in (10**power for power in range(decades + 1)):
        marks.append(f'<path class="grid" d="M{x(rank)} {y(high)}V{y(low)}"/>')
        marks.append(_label(x(rank), y(low) + 18, f"{rank:,}"))
    for zipf in range(low, high + 1):
        marks.append(f'<path class="grid" d="M{x(1)} {y(zipf)}H{_WIDTH - _RIGHT}"/>')
        marks.append(_label(_LEFT - 12, y(zipf) + 4, str(zipf)))
    marks.append(_label((_WIDTH + _LEFT - _RIGHT) / 2, _HEIGHT - 6, "Rank"))
    marks.append(f'<g transform="rotate(-90)">{_label(-y((low + high) / 2), 14, "Zipf")}</g>')
    legend, lines = [], []
    for number, ((name, _), curve) in enumerate(zip(curves, zipfs, strict=True)):
        colour = _COLOURS[number and 1 + (number - 1) % (len(_COLOURS) - 1)]
        ranks = np.unique(np.geomspace(1, len(curve), _POINTS).round().astype(int))
        points = " ".join(f"{x(rank)},{y(curve[rank - 1])}" for rank in ranks)
        width = 1.5 if number else 2.5
        lines.append(f'<polyline points="{points}" stroke="{colour}" stroke-width="{width}"/>')
        legend.append(f'<li><span style="background:{colour}"></span>{escape(name)}</li>')
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Zipf value by rank">'
        f'{"".join(marks + lines[::-1])}</svg><ul class="legend">{"".join(legend)}</ul>'
    )


def _label(x: float, y: float, text: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="middle">{text}</text>'
