"""Time phrases beside wordfreq, and `next_words`, at two sizes each.

    pip install . wordfreq==3.1.1
    python benchmarks/phrases.py TEXT [--lang en]

TEXT is running text with spaces, of 200,000 words or more. No phrase is asked for twice. Times
are CPU seconds, after each library has answered once.
"""

import argparse
import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import wordfreq

import wordfreq_lite


def seconds(call: Callable[[str], object], texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        call(text)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("text", type=Path, metavar="TEXT")
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    words = re.findall(r"\w+(?:'\w+)?", options.text.read_text("utf-8"))[:200_000]
    ours = partial(wordfreq_lite.zipf_frequency, lang=options.lang)
    theirs = partial(wordfreq.zipf_frequency, lang=options.lang)
    following = partial(wordfreq_lite.next_words, lang=options.lang)

    def phrases(length: int) -> list[str]:
        return list(dict.fromkeys(" ".join(words[at : at + length]) for at in range(len(words))))

    print("| Work | Ours, s | wordfreq, s |\n|---|--:|--:|")
    work = {"The first phrase": phrases(6)[:1]}
    for length in 2, 5:
        found = phrases(length)
        work[f"5,000 phrases of {length} words"] = found[:5000]
        work[f"50,000 phrases of {length} words"] = found[5000:55_000]
    for length in 10_000, 100_000:
        work[f"One phrase of {length:,} words"] = [" ".join(words[:50] * (length // 50))]
    for title, texts in work.items():
        print(f"| {title} | {seconds(ours, texts):.3f} | {seconds(theirs, texts):.3f} |")
    found = phrases(4)
    for texts in found[:1000], found[1000:11_000]:
        print(f"| `next_words`, {len(texts):,} texts | {seconds(following, texts):.3f} | |")


if __name__ == "__main__":
    main()
