"""Time wordfreq-lite beside wordfreq 3.1.1, in fresh processes, and print the median ratios.

    pip install ".[all]" "wordfreq[cjk]==3.1.1"
    python benchmarks/speed.py --text FOLDER --long-text /usr/share/dictd/gcide.dict.dz

FOLDER holds running text in files named like `ru.news.txt` or `ru.news.txt.gz`.
Times are CPU times. Each cell is measured again while it has taken under --seconds, so the whole
table takes about five minutes. --runs 5 gives steadier figures, and takes four times as long.
"""

import argparse
import gzip
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from time import monotonic

import wordfreq

import wordfreq_lite

LIBRARIES = ("wordfreq", "wordfreq_lite")
SPACED = ("en", "de", "ru", "tr", "ar", "hi")
LANGUAGES = (*SPACED, "zh", "ja")
LONG_TEXT_BYTES = 10_000_000
MOST_RUNS = 9
WORKLOADS = str(Path(__file__).with_name("workloads.py"))
Measure = Callable[[str], float]


def read_text(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode(errors="replace")


class Inputs:
    """Writes each workload's input once, so that both libraries read the same file."""

    def __init__(self, text_folder: Path, long_text: Path | None, scratch: Path) -> None:
        self.text_folder, self.long_text, self.scratch = text_folder, long_text, scratch

    def file(self, kind: str, lang: str) -> str:
        path = self.scratch / f"{kind}.{lang}"
        if not path.exists():
            path.write_text(getattr(self, kind)(lang), "utf-8")
        return str(path)

    def running(self, lang: str) -> str:
        text = "".join(map(read_text, sorted(self.text_folder.glob(f"{lang}.*txt*"))))
        return text.encode()[:500_000].decode(errors="ignore")

    def words(self, lang: str) -> str:
        """Running words in their written case."""
        if lang in SPACED:
            return " ".join(word.strip('.,;:!?"“”«»()،।') for word in self.running(lang).split())
        return " ".join(wordfreq_lite.tokenize(self.running(lang), lang))

    def distinct(self, lang: str) -> str:
        """Words of either library's list, so that some are unknown to each."""
        known = sorted({*wordfreq.iter_wordlist(lang), *wordfreq_lite.iter_wordlist(lang)})
        return " ".join(random.Random(1).sample(known, min(100_000, len(known))))

    def long(self, lang: str) -> str:
        """Real English, or else the running text's lines with each word drawn anew by frequency."""
        if lang == "en" and self.long_text:
            return read_text(self.long_text)[:LONG_TEXT_BYTES]
        frequencies, dice = wordfreq_lite.get_frequency_dict(lang), random.Random(1)
        drawn = iter(dice.choices(list(frequencies), list(frequencies.values()), k=3_000_000))

        def redraw(chunk: str) -> str:
            word = chunk.strip('.,;:!?"“”«»()،।')
            if not word or not word[0].isalpha():
                return chunk
            return chunk.replace(word, next(drawn).title() if word.istitle() else next(drawn))

        lines, size, models = [], 0, self.running(lang).splitlines()
        while size < LONG_TEXT_BYTES:
            lines.append(" ".join(map(redraw, dice.choice(models).split())))
            size += len(lines[-1].encode())
        return "\n".join(lines)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*arguments: str) -> tuple[float, str]:
    start = children_cpu()
    # -P keeps the working folder off the path, so that the installed package is the one timed.
    done = subprocess.run([sys.executable, "-P", *arguments], capture_output=True, check=True)
    return children_cpu() - start, done.stdout.decode()


def from_start(call: str) -> Measure:
    return lambda library: run("-c", f"import {library} as w; {call}")[0]


def per_word_read(lang: str, library: str) -> float:
    seconds, words = run(
        "-c", f"import {library} as w; print(len(list(w.get_frequency_dict({lang!r}).items())))"
    )
    return seconds / int(words)


def command(lang: str, word: str, library: str) -> float:
    if library == "wordfreq":
        return from_start(f"print(w.zipf_frequency({word!r}, {lang!r}))")(library)
    return run(str(Path(sys.executable).with_name("wordfreq-lite")), "zipf", word, "--lang", lang)[
        0
    ]


def workload(name: str, lang: str, *files: str) -> Measure:
    return lambda library: float(run(WORKLOADS, library, name, lang, *files)[1])


def batch_from_start(lang: str, file: str, library: str) -> float:
    """The first pass counts what we import on demand, but not what wordfreq imports at once."""
    return run(WORKLOADS, library, "batch", lang, file)[0]


@cache
def some_word(lang: str, rank: int = 3000) -> str:
    return next(word for word in wordfreq.top_n_list(lang, rank + 50)[rank:] if word.isalpha())


def rows(inputs: Inputs) -> Iterator[tuple[str, float, tuple[str, ...], Callable[[str], Measure]]]:
    """Give each row's title, its target, its languages and how to measure one of them."""
    large = tuple(lang for lang in LANGUAGES if lang in wordfreq.available_languages("large"))

    def first(query: Callable[[str], str], region: str = "") -> Callable[[str], Measure]:
        return lambda lang: from_start(f"w.zipf_frequency({query(lang)!r}, {lang + region!r})")

    def on(name: str, kind: str) -> Callable[[str], Measure]:
        return lambda lang: workload(name, lang, inputs.file(kind, lang))

    yield "First answer, listed word", 10, large, first(some_word)
    yield "First answer, capitalized", 10, large, first(lambda lang: some_word(lang).title())
    yield "First answer, unknown word", 4, large, first(lambda lang: some_word(lang) * 3)
    phrase = first(lambda lang: f"{some_word(lang)} {some_word(lang, 500)}")
    yield "First answer, phrase", 4, large, phrase
    yield "First answer, tag with a region", 4, large, first(some_word, "-BR")
    yield (
        "First answer, `wordfreq-lite zipf`",
        4,
        large,
        lambda lang: partial(command, lang, some_word(lang)),
    )
    everything = ",".join(wordfreq.available_languages())
    yield (
        "Memory, one word in each of 42 languages",
        20,
        ("all",),
        lambda _: workload("memory_one_word_each", everything),
    )
    yield "Memory, every word of a large list", 1, large, partial(workload, "memory_every_word")
    yield "`zipf_frequency`, running text, second pass", 3, LANGUAGES, on("second_pass", "words")
    yield (
        "`zipf_frequency`, 100,000 distinct words",
        2.8,
        LANGUAGES,
        on("distinct_words", "distinct"),
    )
    yield "`zipf_frequencies`, running text, first pass", 3, LANGUAGES, on("batch", "words")
    yield (
        "`zipf_frequencies`, running text, from the start",
        3,
        LANGUAGES,
        lambda lang: partial(batch_from_start, lang, inputs.file("words", lang)),
    )
    yield "`zipf_frequencies`, running text, second pass", 5, LANGUAGES, on("batch_again", "words")
    yield "`tokenize`, 0.5 MB by line", 2, SPACED, on("by_line", "running")
    yield "`tokenize`, 0.5 MB whole", 2, SPACED, on("whole", "running")
    yield "`tokenize`, 10 MB by line", 4, SPACED, on("by_line", "long")
    yield "`tokenize`, 10 MB whole", 4, SPACED, on("whole", "long")
    yield "`tokenize`, Chinese with jieba", 1.3, ("zh",), on("by_line_with_jieba", "running")
    yield "`tokenize`, Chinese with rjieba", 5, ("zh",), on("by_line", "running")
    yield "`tokenize`, Japanese", 1.3, ("ja",), on("by_line", "running")
    yield (
        "Start to `top_n_list(lang, 1000)`",
        5,
        LANGUAGES,
        lambda lang: from_start(f"w.top_n_list({lang!r}, 1000)"),
    )
    yield (
        "Start to a read `get_frequency_dict`, per word",
        1.3,
        LANGUAGES,
        lambda lang: partial(per_word_read, lang),
    )


def pairs(measure: Measure, least: int, seconds: float) -> list[list[float]]:
    """Measure the two libraries in turn, `least` times and then for as long as there is time."""
    end, runs = monotonic() + seconds, []
    while len(runs) < least or (len(runs) < MOST_RUNS and monotonic() < end):
        runs.append(list(map(measure, LIBRARIES)))
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--text", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--long-text", type=Path, metavar="FILE", help="10 MB of real English")
    parser.add_argument("--only", default="", help="run only the rows whose title has this text")
    parser.add_argument("--languages", nargs="+", default=LANGUAGES, choices=LANGUAGES)
    parser.add_argument("--runs", type=int, default=1, help="the fewest pairs for each cell")
    parser.add_argument("--seconds", type=float, default=0.8, help="for further pairs of a cell")
    options = parser.parse_args()
    for path in filter(None, (options.text, options.long_text)):
        if not path.exists():
            parser.error(f"there is nothing at {path}")
    columns = (*LANGUAGES, "all")
    print("| Work | Target |", " | ".join(LANGUAGES), "| wordfreq, ours (first column) |")
    print("|---" * (len(columns) + 2) + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for title, target, languages, measure_of in rows(
            Inputs(options.text, options.long_text, Path(scratch))
        ):
            languages = [lang for lang in languages if lang in ("all", *options.languages)]
            if options.only not in title or not languages:
                continue
            runs, gains = {}, {}
            for lang in languages:
                # Memory is the same in every run.
                least = 1 if "Memory" in title else options.runs
                runs[lang] = pairs(measure_of(lang), least, options.seconds)
                # A shared machine's speed drifts, so each run is compared with its neighbour.
                gains[lang] = statistics.median(theirs / ours for theirs, ours in runs[lang])
            cells = {
                lang: f"{gain:.1f}" if gain >= target else f"*{gain:.2f}*"
                for lang, gain in gains.items()
            }
            unit, scale = (
                ("MiB", 1)
                if "Memory" in title
                else ("ns", 1e9)
                if "per word" in title
                else ("ms", 1e3)
            )
            medians = map(statistics.median, zip(*runs[languages[0]], strict=True))
            example = ", ".join(f"{value * scale:,.0f}" for value in medians)
            ratios = [
                cells.get(lang, cells.get("all", "") if lang == "en" else "") for lang in LANGUAGES
            ]
            print(
                f"| {title} | {target} |", " | ".join(ratios), f"| {example} {unit} |", flush=True
            )


if __name__ == "__main__":
    main()
