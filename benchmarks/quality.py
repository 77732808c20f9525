"""Score our lists beside wordfreq's, as the table in docs/quality.md.

    python benchmarks/quality.py DATA_FOLDER [--each]

The folder has `lexical-decision/TAG.NAME.tsv`, with a header and then a word and a reaction time
on each line, and `text/TAG.NAME.txt.gz`, with running text. WORDFREQ_LITE_DATA chooses other lists.
"""

import argparse
import gzip
import math
from collections import Counter, defaultdict
from pathlib import Path
from statistics import correlation, mean

import regex
import wordfreq

import wordfreq_lite
from wordfreq_lite.language.rules import rules_for
from wordfreq_lite.language.tags import language_code

LIBRARIES = (wordfreq, wordfreq_lite)
LARGE_SET = 5000
UNKNOWN = 1e-9
# Tokenizers disagree on a stretch with a digit, or with a hyphen or apostrophe between letters.
DISPUTED = regex.compile(
    r"\p{N}|[\p{L}\p{M}][\u200c\u200d]*['\"`´‘’\u00ad‐‑·־׳״-]+[\u200c\u200d]*[\p{L}\p{M}]"
)
WORD = regex.compile(r"[\p{L}\p{M}]+(?:[\u200c\u200d]+[\p{L}\p{M}]+)*")


def shared_sets(folder: Path, suffix: str) -> dict[str, tuple[str, Path]]:
    """Give the language and path of each set for which both libraries have a list."""
    both = set.intersection(*(set(library.available_languages()) for library in LIBRARIES))
    return {
        path.name.removesuffix(suffix): (lang, path)
        for path in sorted(folder.glob(f"*{suffix}"))
        if (lang := language_code(path.name.partition(".")[0])) in both
    }


def r_squared(lang: str, path: Path) -> tuple[int, list[float]]:
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
    times = [float(time) for _, time in rows]
    zipfs = ([lib.zipf_frequency(word, lang, minimum=1) for word, _ in rows] for lib in LIBRARIES)
    return len(rows), [correlation(values, times) ** 2 for values in zipfs]


def text_scores(lang: str, path: Path) -> list[dict[str, float]]:
    stretches = gzip.decompress(path.read_bytes()).decode().split()
    uses = Counter(w for text in stretches if not DISPUTED.search(text) for w in WORD.findall(text))
    scores = []
    for library in LIBRARIES:
        listed = library.get_frequency_dict(lang)
        # A list that adds up to more than 1 must not gain by it.
        total = max(math.fsum(listed.values()), 1)
        sums: dict[str, float] = defaultdict(float)
        for word, count in uses.items():
            frequency = library.word_frequency(word, lang)
            is_listed = any(form in listed for form in (word, word.lower(), word.casefold()))
            sums["bits"] -= count * math.log2(frequency / total or UNKNOWN)
            sums["unknown"] += count * (not frequency)
            sums["estimated"] += count * (frequency > 0 and not is_listed)
        scores.append({measure: value / uses.total() for measure, value in sums.items()})
    return scores


def row(label: str, pairs: list[list[float]], form: str) -> None:
    if pairs:
        print(
            "|",
            label,
            "|",
            " | ".join(f"{mean(side):{form}}" for side in zip(*pairs, strict=True)),
            "|",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--each", action="store_true", help="also print every set")
    options = parser.parse_args()
    print("| Measure | wordfreq | Ours |\n|---|--:|--:|")

    sets = shared_sets(options.data / "lexical-decision", ".tsv")
    fits = {name: r_squared(*found) for name, found in sets.items()}
    for name, (size, pair) in fits.items():
        if size >= LARGE_SET or options.each:
            row(f"r², {name}", [pair], ".3f")
    large = [pair for size, pair in fits.values() if size >= LARGE_SET]
    row(f"r², mean of {len(large)} large sets", large, ".4f")
    spaml = [pair for name, (_, pair) in fits.items() if name.endswith(".spaml")]
    row(f"r², mean of {len(spaml)} SPAML sets", spaml, ".4f")

    texts = defaultdict(list)
    for name, (lang, path) in shared_sets(options.data / "text", ".txt.gz").items():
        if not rules_for(lang).segmenter:
            texts[lang].append(scores := text_scores(lang, path))
            if options.each:
                row(f"Bits a word, {name}", [[side["bits"] for side in scores]], ".3f")

    def by_language(measure: str, languages: list[str]) -> list[list[float]]:
        return [
            [mean(scores[side][measure] for scores in texts[lang]) for side in range(2)]
            for lang in languages
        ]

    shallow = [lang for lang in texts if lang not in wordfreq.available_languages("large")]
    row(f"Bits a word, {len(texts)} languages", by_language("bits", list(texts)), ".3f")
    row(f"Unknown words, {len(shallow)} languages", by_language("unknown", shallow), ".2%")
    row("Words that are only estimated", by_language("estimated", list(texts)), ".2%")


if __name__ == "__main__":
    main()
