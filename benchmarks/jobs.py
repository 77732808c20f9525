"""Time a pandas column beside wordfreq, and each job's command at its usual size and at ten times.

    pip install ".[lemmas,xlsx]" pandas psutil wordfreq==3.1.1
    python benchmarks/jobs.py [--text FILE] [--lang en] [--repeats 3]

Without --text, the running text is drawn from the word list by frequency. Every run is a fresh
process, and times are medians of CPU seconds. A column's time includes importing the library
and reading its list.
"""

import argparse
import csv
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

import wordfreq_lite

MILLION = 1_000_000
FIELDS = "in_dictionary,name,offensive,lemma,lemma_zipf"
COLUMN = """
import sys, time, pandas
column = pandas.read_csv(sys.argv[1], usecols=["word"], keep_default_na=False, dtype=str)["word"]
lang = sys.argv[2]
start = time.process_time()
import {library} as library
{call}
print(time.process_time() - start)
"""
CALLS = {
    "wordfreq": "column.map(lambda word: library.zipf_frequency(word, lang))",
    "wordfreq_lite": "library.zipf_frequencies(column, lang)",
}


def running_words(lang: str, text: Path | None) -> list[str]:
    if text:
        words = re.findall(r"\w+(?:'\w+)?", text.read_text("utf-8", "replace"))
        return list(islice(cycle(words), MILLION))
    frequencies = wordfreq_lite.get_frequency_dict(lang)
    return random.Random(0).choices(list(frequencies), list(frequencies.values()), k=MILLION)


def write_table(path: Path, words: list[str]) -> str:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((number, word, "condition", 0.25) for number, word in enumerate(words))
        csv.writer(file).writerows([("item", "word", "condition", "duration"), *rows])
    return str(path)


def write_lines(path: Path, words: list[str], per_line: int) -> str:
    lines = (" ".join(words[at : at + per_line]) for at in range(0, len(words), per_line))
    path.write_text("\n".join(lines), "utf-8")
    return str(path)


def time_column(library: str, table: str, lang: str) -> float:
    code = COLUMN.format(library=library, call=CALLS[library])
    return float(subprocess.check_output([sys.executable, "-P", "-c", code, table, lang]))


def time_command(arguments: list[str], lang: str) -> tuple[float, float]:
    """Give CPU seconds and the highest resident memory seen, in MiB."""
    command = [sys.executable, "-P", "-m", "wordfreq_lite", *arguments, "--lang", lang]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    seconds = memory = 0.0
    while process.poll() is None:
        with suppress(psutil.Error):
            seconds = sum(process.cpu_times()[:2])
            memory = max(memory, process.memory_info().rss / 2**20)
            process.wait(0.01)
    if process.returncode:
        raise SystemExit(f"failed: {' '.join(command[:8])}")
    return seconds, memory


def jobs(folder: Path, lang: str, words: list[str], scale: int) -> Iterator[tuple[str, list[str]]]:
    """Give each job's title and arguments, at its usual size times `scale`."""
    out = str(folder / "out")
    yield (
        f"`find`, {1000 * scale:,} words",
        ["find", "--length", "5", "--no-names", "-n", str(1000 * scale)],
    )
    targets = wordfreq_lite.find_words(lang, min_zipf=2.5, max_zipf=4.5, length=(2, 9))
    targets = random.Random(0).sample(targets, 200 * scale)
    yield f"`match`, {len(targets):,} targets", ["match", "--tolerance", "1", *targets]
    text = write_lines(folder / "text.txt", words[: 10_000 * scale], 15)
    yield f"`profile`, {10_000 * scale:,} words", ["profile", text]
    yield f"`profile --html`, {10_000 * scale:,} words", ["profile", text, "--html", out]
    yield f"`keywords`, {10_000 * scale:,} words", ["keywords", text]
    other = write_lines(folder / "other.txt", words[-10_000 * scale :], 15)
    yield (
        f"`keywords --reference`, {10_000 * scale:,} words",
        ["keywords", text, "--reference", other],
    )
    yield f"`study`, {10_000 * scale:,} words", ["study", text]
    table = write_table(folder / "table.csv", words[: 10_000 * scale])
    yield f"`annotate`, CSV of {10_000 * scale:,} rows", ["annotate", table, "--out", out]
    book = str(folder / "table.xlsx")
    wordfreq_lite.annotate_table(write_table(folder / "b.csv", words[: 1000 * scale]), book, lang)
    yield f"`annotate`, xlsx of {1000 * scale:,} rows", ["annotate", book, "--out", out + ".xlsx"]
    yield f"`export`, {25_000 * scale:,} words", ["export", "-n", str(25_000 * scale), "--out", out]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--text", type=Path, help="running text with spaces, best a million words")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--repeats", type=int, default=1)
    options = parser.parse_args()
    os.environ.pop("PYTHONUNBUFFERED", None)
    lang, repeats = options.lang, range(options.repeats)
    words = running_words(lang, options.text)
    listed = list(wordfreq_lite.iter_wordlist(lang))
    columns = {
        "running text": words,
        "drawn evenly from the list": random.Random(0).choices(listed, k=MILLION),
    }

    def report(title: str, arguments: list[str]) -> None:
        seconds, memory = zip(*(time_command(arguments, lang) for _ in repeats), strict=True)
        print(f"| {title} | {statistics.median(seconds):.2f} | {max(memory):.0f} |", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print("| A million-row pandas column | Distinct | wordfreq `.map`, s | Ours, s | Ratio |")
        print("|---|--:|--:|--:|--:|")
        for title, column in columns.items():
            table = write_table(folder / "million.csv", column)
            theirs, ours = (
                statistics.median(time_column(library, table, lang) for _ in repeats)
                for library in CALLS
            )
            figures = f"{theirs:.2f} | {ours:.2f} | {theirs / ours:.1f}x"
            print(f"| {title} | {len(set(column)):,} | {figures} |")
        print("\n| Command | CPU, s | Memory, MiB |\n|---|--:|--:|")
        for scale in (1, 10):
            for title, arguments in jobs(folder, lang, words, scale):
                report(title, arguments)
        report("`find`, the whole list", ["find", "--pattern", ".*ing"])
        for rows in (MILLION // 4, MILLION):
            table = write_table(folder / "million.csv", words[:rows])
            report(
                f"`annotate`, CSV of {rows:,} rows", ["annotate", table, "--out", table + ".out"]
            )
            report(
                f"`annotate --add {FIELDS}`, CSV of {rows:,} rows",
                ["annotate", table, "--out", table + ".out", "--add", FIELDS],
            )
        text = options.text or write_lines(folder / "text.txt", words, 15)
        title = f"`profile --html`, {os.path.getsize(text) / 1e6:.0f} MB"
        report(title, ["profile", str(text), "--html", str(folder / "out")])


if __name__ == "__main__":
    main()
