"""Time `wordfreq-build vectors` beside gensim's skip-gram, and see how it grows with the text.

    zcat /usr/share/dictd/gcide.dict.dz > gcide.txt      # from Debian's dict-gcide
    python benchmarks/vectors_training.py compare gcide.txt men-dev.tsv wordsim-353.tsv
    python benchmarks/vectors_training.py grow

`compare` times both from start to file, and scores them with no guesses at unknown words. gensim
gets the text already tokenized, which is not timed. `grow` trains on made-up text, and then on ten
times as much. Each job is a new process. This runs on Linux and macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

# gensim has no build for Python 3.14 or later.
GENSIM_PYTHON = os.environ.get("GENSIM_PYTHON", sys.executable)
DIMENSIONS = 300
# gensim's windows stop at a line's end, so it gets long lines, which suit wrapped text.
LINES_JOINED = 200
GCIDE_WORDS = 5_400_000
MADE_UP_VOCABULARY = 2_000_000


def measure(command: list[object]) -> tuple[float, float, float]:
    """A command's wall seconds, its CPU seconds, and the peak MiB of its largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {command}")
    peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def step(*arguments: object, python: str = sys.executable) -> list[object]:
    """A child's peak memory starts at its parent's, so the parent does no work itself."""
    return [python, __file__, "step", *arguments]


def ours(text: Path, out: Path, jobs: int) -> list[object]:
    options = ["--lang", "en", "--quiet", "--jobs", jobs, "--dimensions", DIMENSIONS]
    return [sys.executable, "-m", "build_lists", "vectors", *options, "--out", out, "--text", text]


def tokenize(text: str, out: str) -> None:
    import wordfreq_lite

    with (
        open(text, encoding="utf-8", errors="replace") as lines,
        open(out, "w", encoding="utf-8") as file,
    ):
        while some := "".join(islice(lines, LINES_JOINED)):
            print(*wordfreq_lite.tokenize(some, "en"), file=file)


def skip_gram(tokens: str, out: str, jobs: str) -> None:
    from gensim.models import Word2Vec

    # `corpus_file` is gensim's fastest way in.
    model = Word2Vec(corpus_file=tokens, sg=1, vector_size=DIMENSIONS, workers=int(jobs))
    model.wv.save_word2vec_format(out, binary=True)


def score(path: str, *sets: str) -> None:
    from wordfreq_lite.vectors import Vectors, evaluate_similarity

    vectors = Vectors.load(path)
    scores = (evaluate_similarity(vectors, name, fallback=False).spearman for name in sets)
    print(f"{len(vectors):10,}" + "".join(f"{value:18.3f}" for value in scores))


def make_up(out: str, words: str) -> None:
    """Words drawn by Zipf's law. Nothing recurs but by chance, so there are many distinct pairs."""
    import numpy as np

    random = np.random.default_rng(0)
    letters = random.integers(ord("a"), ord("z") + 1, (MADE_UP_VOCABULARY, 7), np.uint8)
    letters[:, -1] = ord(" ")
    shares = np.cumsum(np.arange(3, MADE_UP_VOCABULARY + 3) ** -1.2)
    with open(out, "wb") as file:
        for _ in range(int(words) // 100_000):
            text = letters[np.searchsorted(shares, random.random(100_000) * shares[-1])]
            text[19::20, -1] = ord("\n")
            file.write(text.tobytes())


def report(name: str, command: list[object], out: Path, sets: list[str]) -> tuple[float, float]:
    wall, cpu, peak = measure(command)
    print(f"{name:18}{wall:8.1f}{cpu:8.1f}{peak:10.0f}", end="", flush=True)
    subprocess.run(list(map(str, step("score", out, *sets))), check=True)
    return wall, cpu


def main() -> None:
    if sys.argv[1:2] == ["step"]:
        steps = {work.__name__: work for work in (tokenize, skip_gram, score, make_up)}
        steps[sys.argv[2]](*sys.argv[3:])
        return
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--jobs", type=int, default=2, help="cores for each side (default: 2)")
    commands = parser.add_subparsers(dest="command", required=True)
    compare = commands.add_parser("compare")
    compare.add_argument("text", type=Path, help="English text")
    compare.add_argument("sets", nargs="*", help="rated pairs of words")
    compare.add_argument("--only", choices=("ours", "gensim"))
    grow = commands.add_parser("grow")
    grow.add_argument("--words", type=int, default=GCIDE_WORDS, help="in the smaller text")
    grow.set_defaults(sets=[])
    args = parser.parse_args()

    names = "".join(f"{Path(name).name:>18}" for name in args.sets)
    print(f"{'':18}{'wall s':>8}{'CPU s':>8}{'peak MiB':>10}{'words':>10}{names}", flush=True)
    times = []
    with tempfile.TemporaryDirectory() as folder:
        text, wfv, binary = (Path(folder, name) for name in ("text.txt", "v.wfv", "v.bin"))
        if args.command == "grow":
            for words in (args.words, 10 * args.words):
                measure(step("make_up", text, words))
                times.append(report(f"{words:,} words", ours(text, wfv, args.jobs), wfv, []))
        else:
            if args.only != "gensim":
                times.append(report("ours", ours(args.text, wfv, args.jobs), wfv, args.sets))
            if args.only != "ours":
                measure(step("tokenize", args.text, text))
                theirs = step("skip_gram", text, binary, args.jobs, python=GENSIM_PYTHON)
                times.append(report("gensim", theirs, binary, args.sets))
    if len(times) == 2:
        wall, cpu = (second / first for first, second in zip(*times, strict=True))
        print(f"{'second / first':18}{wall:8.1f}{cpu:8.1f}")


if __name__ == "__main__":
    main()
