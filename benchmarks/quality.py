"""Sum up two score reports, wordfreq's and ours, as the table in docs/quality.md.

    python benchmarks/quality.py wordfreq.json ours.json [ours-without-blends.json]

A report maps "lexical-decision" and "text" to their sets, each named LANGUAGE.NAME with its
scores: n and r2, or unknown, bits and off_list. A set without a list is null.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import wordfreq

from wordfreq_lite.language.tags import language_code

Report = dict[str, dict[str, dict[str, float] | None]]


def summary(report: Report, base: Report, shared: Callable[[str, str], bool]) -> dict[str, str]:
    times = {n: s for n, s in report["lexical-decision"].items() if shared("lexical-decision", n)}
    large_sets = {name: s["r2"] for name, s in times.items() if s["n"] >= 5000}
    texts = defaultdict(list)
    for name in report["text"]:
        lang = language_code(name.partition(".")[0])
        if shared("text", name) and lang != "ko":
            texts[lang].append(name)
    only_small = [lang for lang in texts if lang not in wordfreq.available_languages("large")]

    def by_language(measure: str, scores: Report = report) -> dict[str, float]:
        return {
            lang: mean(scores["text"][n][measure] for n in sets) for lang, sets in texts.items()
        }

    def both_means(measure: str, languages: list[str], form: str) -> str:
        over_sets = mean(report["text"][n][measure] for lang in languages for n in texts[lang])
        over_languages = mean(by_language(measure)[lang] for lang in languages)
        return f"{over_languages:{form}} ({over_sets:{form}})"

    worse = {
        lang: bits - by_language("bits", base)[lang] for lang, bits in by_language("bits").items()
    }
    worst = max(worse, key=worse.get)
    spaml = [s["r2"] for name, s in times.items() if name.endswith(".spaml")]
    return {
        **{f"r², {name}": f"{r2:.3f}" for name, r2 in large_sets.items()},
        "r², mean of those": f"{mean(large_sets.values()):.4f}",
        f"r², mean of {len(spaml)} SPAML sets": f"{mean(spaml):.4f}",
        f"Bits a word, {len(texts)} languages": both_means("bits", list(texts), ".3f"),
        "Bits against wordfreq, worst language": f"{worse[worst]:+.3f} ({worst})"
        if worse[worst]
        else "",
        f"Unknown words, {len(only_small)} languages": both_means("unknown", only_small, ".2%"),
        "Words scored off the list": both_means("off_list", list(texts), ".2%"),
    }


def main(*paths: str) -> None:
    reports = [json.loads(Path(path).read_text("utf-8")) for path in paths]

    def shared(folder: str, name: str) -> bool:
        return all(report[folder][name] for report in reports)

    columns = [summary(report, reports[0], shared) for report in reports]
    for row in columns[0]:
        print("|", row, "|", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
