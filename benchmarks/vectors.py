"""Time word vectors beside gensim, and check that both give the same answers.

    python benchmarks/vectors.py                      # made-up vectors, under a minute
    python benchmarks/vectors.py --vectors spacy.bin --analogies questions-words.txt

`--vectors` is a word2vec binary file; docs/vectors.md makes one. With 343,000 words gensim needs
several minutes. Each job runs in a new process, on one BLAS thread, and times are CPU seconds.
GENSIM_PYTHON names a Python that has gensim, which has no build for 3.14 or later.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PYTHONS = {"ours": sys.executable, "gensim": os.environ.get("GENSIM_PYTHON", sys.executable)}
ANALOGY_WORDS = 300_000
SINGLE_QUERIES = 50
# Two float32 sums in a different order can swap words whose scores are this close.
TIE = 2e-6


class Ours:
    own_format = "vectors.wfv"

    def __init__(self) -> None:
        from wordfreq_lite import vectors

        self.library = vectors

    def load(self, path: Path) -> None:
        self.vectors = self.library.Vectors.load(path)

    def nearest(self, word: str) -> Any:
        return self.vectors.nearest(word)

    def batch(self, words: list[str]) -> Any:
        return self.vectors.nearest(words)

    def analogy(self, a: str, b: str, c: str) -> Any:
        return [self.vectors.analogy(a, b, c, method=name) for name in ("3cosadd", "3cosmul")]

    def analogy_set(self, path: Path) -> Any:
        score = self.library.evaluate_analogies(
            self.vectors, path, limit=ANALOGY_WORDS, fallback=False
        )
        return {name: section.correct for name, section in score.sections.items()}


class Gensim:
    own_format = "vectors.kv"

    def __init__(self) -> None:
        from gensim.models import KeyedVectors

        self.library = KeyedVectors

    def load(self, path: Path) -> None:
        if path.suffix == ".kv":
            self.vectors = self.library.load(str(path), mmap="r")
        else:
            self.vectors = self.library.load_word2vec_format(path, binary=path.suffix == ".bin")

    def nearest(self, word: str) -> Any:
        return self.vectors.most_similar(word)

    def batch(self, words: list[str]) -> Any:
        return list(map(self.nearest, words))

    def analogy(self, a: str, b: str, c: str) -> Any:
        methods = self.vectors.most_similar, self.vectors.most_similar_cosmul
        return [method([b, c], [a]) for method in methods]

    def analogy_set(self, path: Path) -> Any:
        _, sections = self.vectors.evaluate_word_analogies(path, restrict_vocab=ANALOGY_WORDS)
        return {section["section"]: len(section["correct"]) for section in sections[:-1]}


def timed(work: Callable[..., Any], *args: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = work(*args)
    return time.process_time() - start, result


def peak_mib() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1 << 20 if sys.platform == "darwin" else 1 << 10
    )


def run_job(job: str, name: str, folder: Path) -> dict[str, Any]:
    plan = json.loads((folder / "plan.json").read_bytes())
    side = Ours() if name == "ours" else Gensim()
    if job == "save":
        side.load(Path(plan["binary"]))
        # gensim's best case: with the lengths saved, its first query needs no copy of the matrix.
        side.vectors.fill_norms()
        side.vectors.save(str(folder / side.own_format))
        return {}
    if job == "text":
        return {"load text, s": timed(side.load, folder / "vectors.txt")[0]}
    if job == "mapped":
        side.load(folder / side.own_format)
        side.nearest(plan["words"][0])
        return {
            "start, map own format and query, s": time.process_time(),
            "peak memory of that, MiB": peak_mib(),
        }
    figures = {"load binary, s": timed(side.load, Path(plan["binary"]))[0]}
    figures["first query, ms"] = 1000 * timed(side.nearest, plan["words"][0])[0]
    figures["peak memory after it, MiB"] = peak_mib()
    singles = [timed(side.nearest, word) for word in plan["words"][:SINGLE_QUERIES]]
    figures["one query, median ms"] = 1000 * statistics.median(cost for cost, _ in singles)
    figures["batch of 100, s"] = timed(side.batch, plan["words"][:100])[0]
    figures["batch of 1,000, s"], batch = timed(side.batch, plan["words"])
    figures["analogy set, s"], sections = timed(side.analogy_set, Path(plan["analogies"]))
    answers = {
        "neighbours": [answer for _, answer in singles] + batch,
        "analogies": [ranking for abc in plan["questions"] for ranking in side.analogy(*abc)],
    }
    return {**figures, "answers": answers, "sections": sections}


def make_up(folder: Path) -> tuple[Path, Path]:
    """Random vectors in which 20 pairs of words in each of 5 sections share an offset."""
    import numpy as np

    from wordfreq_lite.vectors import Vectors

    random = np.random.default_rng(0)
    matrix = random.normal(size=(20_000, 300))
    lines = []
    for section, pairs in enumerate(random.permutation(len(matrix))[:200].reshape(5, 20, 2)):
        noise = random.normal(scale=2, size=(20, 300))
        matrix[pairs[:, 1]] = matrix[pairs[:, 0]] + random.normal(size=300) + noise
        lines.append(f": section-{section}")
        lines += [f"w{a} w{b} w{c} w{d}" for a, b in pairs for c, d in pairs if a != c]
    Vectors((f"w{row}" for row in range(len(matrix))), matrix.round(4)).save(folder / "made.bin")
    (folder / "made.txt").write_text("\n".join(lines), encoding="utf-8")
    return folder / "made.bin", folder / "made.txt"


def prepare(folder: Path, binary: Path | None, analogies: Path | None) -> None:
    import random

    from wordfreq_lite.vectors import Vectors
    from wordfreq_lite.vectors.testsets import read_analogies

    if binary is None or analogies is None:
        binary, analogies = make_up(folder)
    vectors = Vectors.load(binary)
    vectors.save(folder / "vectors.txt")
    vectors.save(folder / Ours.own_format)
    known = set(vectors.words)
    questions = [q[1:4] for q in read_analogies(analogies) if known.issuperset(q[1:4])]
    chooser = random.Random(0)
    plan = {
        "binary": str(binary),
        "analogies": str(analogies),
        "words": chooser.choices(vectors.words, k=1000),
        "questions": chooser.choices(questions, k=100),
    }
    (folder / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    print(f"{len(vectors):,} words, {vectors.dimensions} dimensions", flush=True)


def agreement(ours: list[Any], theirs: list[Any]) -> str:
    """Count the rankings with the same scores and words. Only tied words may differ."""
    same = tied = 0
    for mine, other in zip(ours, theirs, strict=True):
        pairs = list(zip(mine, other, strict=True))
        if all(abs(a[1] - b[1]) <= TIE * max(1, abs(b[1])) for a, b in pairs):
            identical = all(a[0] == b[0] for a, b in pairs)
            same, tied = same + identical, tied + (not identical)
    return f"{same} identical, {tied} differ in tied words, {len(ours) - same - tied} differ"


def compare(folder: str, options: list[str]) -> None:
    threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")

    def output(job: str, name: str) -> bytes:
        command = [PYTHONS[name], __file__, *options, "--folder", folder, "--job", job, name]
        return subprocess.check_output(command, env=os.environ | threads)

    # A child's peak memory starts at its parent's, so the parent loads nothing.
    print(output("prepare", "ours").decode(), end="")
    output("save", "gensim")
    print(f"{'':36}{'ours':>10}{'gensim':>10}{'gensim / ours':>15}")
    for job in ("text", "mapped", "queries"):
        ours, theirs = (json.loads(output(job, name)) for name in PYTHONS)
        for name, value in ours.items():
            if isinstance(value, float):
                ratio = theirs[name] / value if value else float("inf")
                print(f"{name:36}{value:10.2f}{theirs[name]:10.2f}{ratio:15.2f}", flush=True)
    for name, answers in ours["answers"].items():
        print(f"top ten {name}: {agreement(answers, theirs['answers'][name])}")
    right = [sum(side["sections"].values()) for side in (ours, theirs)]
    gaps = {name: count - theirs["sections"][name] for name, count in ours["sections"].items()}
    differing = ", ".join(f"{name} {gap:+}" for name, gap in gaps.items() if gap) or "none"
    print(f"analogies right: ours {right[0]:,}, gensim {right[1]:,}")
    print(f"sections that differ: {differing}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--vectors", type=Path, help="a word2vec binary file, named .bin")
    parser.add_argument("--analogies", type=Path, help="such as word2vec's questions-words.txt")
    parser.add_argument("--job", nargs=2, help=argparse.SUPPRESS)
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if (args.vectors is None) != (args.analogies is None):
        parser.error("give both --vectors and --analogies, or neither")
    if args.job is None:
        with tempfile.TemporaryDirectory() as folder:
            compare(folder, sys.argv[1:])
    elif args.job[0] == "prepare":
        prepare(args.folder, args.vectors, args.analogies)
    else:
        print(json.dumps(run_job(args.job[0], args.job[1], args.folder)))


if __name__ == "__main__":
    main()
