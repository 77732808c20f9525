import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from build_lists import Corpus, Run
from build_lists.cli import main
from build_lists.counting import shards, spilling
from build_lists.readers import cutting
from build_lists.vectors import neighbours
from build_lists.vectors.array_file import ArrayFile
from build_lists.vectors.factoring import ROUNDS, factor, positive_pmi
from build_lists.vectors.training import train_vectors
from wordfreq_lite import tokenize
from wordfreq_lite.vectors import Vectors, shift

TOPICS = [[f"{topic}{letter}" for letter in "abcdefgh"] for topic in "klmnopqrstuv"]


def topical(lines, seed=0):
    chooser = random.Random(seed)
    return "".join(
        " ".join(chooser.choices(chooser.choice(TOPICS), k=12)) + "\n" for _ in range(lines)
    )


@pytest.fixture
def train(write):
    def train(text, lang="en", kind="text", run=None, **options):
        return train_vectors(Corpus(kind, write("corpus", text)), lang, None, run, **options)

    return train


@pytest.fixture
def file(tmp_path):
    with open(tmp_path / "arrays", "w+b") as opened:
        yield ArrayFile(opened)


@pytest.fixture(params=["whole", "in pieces"])
def counted(request, file, monkeypatch):
    """A text with no word common enough to be thinned, counted by us and in the obvious way."""
    if request.param == "in pieces":
        monkeypatch.setattr(neighbours, "PAIRS_AT_ONCE", 60)
        monkeypatch.setattr(neighbours, "CELLS_PER_BLOCK", 100)
    generator = np.random.default_rng(0)
    words, passages = generator.integers(40, size=900), np.sort(generator.integers(90, size=900))
    expected = np.zeros((40, 40))
    for i, j in np.ndindex(900, 900):
        if 0 < abs(i - j) <= 3 and passages[i] == passages[j]:
            expected[words[i], words[j]] += 4 - abs(i - j)
    ours = neighbours.Neighbours(file, np.bincount(words), 3, 0)
    ours.add(words, passages)
    return ours, expected


def test_neighbours_are_weighted_by_distance(counted):
    ours, expected = counted
    found = np.zeros_like(expected)
    for block in ours.blocks():
        found[block.rows, block.columns] = block.weights
    np.testing.assert_array_equal(found, expected)
    np.testing.assert_array_equal(ours.sums, expected.sum(axis=1))


def test_factors_are_those_of_an_exact_svd(counted, file):
    ours, counts = counted
    contexts = counts.sum(axis=0) ** 0.75
    ratios = counts / counts.sum(axis=1, keepdims=True) / (contexts / contexts.sum())
    left, values, _ = np.linalg.svd(np.log(np.maximum(ratios, 1)))
    with ThreadPoolExecutor(2) as threads:
        matrices = positive_pmi(ours.blocks(), ours.sums, file)
        found = factor(*matrices, 10, 0, range(ROUNDS), threads)
    expected = left[:, :10] * values[:10] ** 0.5
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3)


@pytest.mark.parametrize("by_line", [False, True])
def test_words_of_a_topic_are_nearest(train, by_line):
    vectors = train(topical(2000), dimensions=12, by_line=by_line)
    assert (len(vectors), vectors.dimensions) == (96, 12)
    for topic in TOPICS:
        assert {word for word, _ in vectors.nearest(topic[0], 7)} == set(topic[1:])


def test_a_word_swapped_in_one_half_moves_most(train):
    second = topical(1500, 1).replace("ka", "?").replace("pb", "ka").replace("?", "pb")
    moved = shift(train(topical(1500), dimensions=12), train(second, dimensions=12), 2)
    assert {found.word for found in moved} == {"ka", "pb"}


def test_vocabulary_is_the_commonest_tokens(train, monkeypatch):
    text = "Die Maße, die MASSE und die Straße.\r\n\nDie Masse der Maße: well-known!\n" * 3 + "und"
    counts = Counter(tokenize(text, "de"))
    expected = tuple(sorted(counts, key=lambda word: (-counts[word], word)))
    assert train(text, "de", min_count=1).words == expected
    assert train(text, "de", min_count=4).words == ("die", "masse", "maße", "und")
    monkeypatch.setattr(spilling, "MOST_ROWS", 2)
    vectors = train(text, "de", min_count=1, max_words=6)
    assert (vectors.words, vectors.lang) == (expected[:6], "de")


def test_lines_are_joined_unless_asked(train):
    text = "cat dog\n" * 5 + "alone\n" * 5
    assert "alone" in train(text)
    assert set(train(text, by_line=True)) == {"cat", "dog"}


def test_posts_are_filtered_and_never_joined(train):
    posts = ["The old cat sleeps in the garden all day", "A young dog runs to the river at night"]
    german = "Die alte Katze schläft den ganzen Tag im Garten"
    text = "\n".join([*posts, german, posts[0]])
    vectors = train(text, kind="twitter", min_count=1)
    expected = train("\n".join(posts), min_count=1, by_line=True)
    assert vectors.words == expected.words
    np.testing.assert_array_equal(vectors.matrix, expected.matrix)


def test_the_seed_decides_and_the_number_of_jobs_does_not(train, monkeypatch):
    monkeypatch.setattr(cutting, "BLOCK_BYTES", 2000)
    monkeypatch.setattr(shards, "FIRST_SHARD_BYTES", 4000)
    monkeypatch.setattr(neighbours, "CELLS_PER_BLOCK", 1000)
    text = topical(1500)
    first, again, other = (
        train(text, run=Run(jobs=jobs), dimensions=8, seed=seed).matrix.tobytes()
        for jobs, seed in [(1, 0), (3, 0), (1, 1)]
    )
    assert first == again != other


def test_command_reads_a_pipe_and_leaves_only_its_file(tmp_path):
    out = tmp_path / "new" / "v.wfv"
    options = ["--lang", "fr", "--dimensions", "5", "--out", out, "--text", "-"]
    command = [sys.executable, "-m", "build_lists", "vectors", *options]
    done = subprocess.run(command, input=topical(200), capture_output=True, text=True, check=True)
    assert (done.stdout, list(out.parent.iterdir())) == (f"{out}\n", [out])
    assert "fr: 96 words, 5 dimensions" in done.stderr
    assert Vectors.load(out).lang == "fr"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--out corpus.txt --text corpus.txt", "input"),
        ("--out v.what --text corpus.txt", "end the name with"),
        ("--out v.wfv.zip --text corpus.txt --min-count 999", "only read"),
        ("--out . --text corpus.txt", "is a folder"),
        ("--out v.wfv --counts corpus.txt", "running text"),
        ("--out v.wfv --text corpus.txt --lang en,de", "one language"),
        ("--out v.wfv --text corpus.txt --window 101", "at most 100"),
        ("--out v.wfv --text corpus.txt --min-count 999", "lower --min-count"),
        ("--out v.wfv --text corpus.txt --by-line", "no two words"),
    ],
)
def test_mistake_is_one_line_and_loses_nothing(write, tmp_path, monkeypatch, capsys, line, message):
    files = {write("corpus.txt", "cat\ndog\n" * 9), write("v.wfv", "old")}
    monkeypatch.chdir(tmp_path)
    assert main(["vectors", "--quiet", "--lang", "en", *line.split()]) == 1
    (said,) = capsys.readouterr().err.splitlines()
    assert message in said
    assert (set(tmp_path.iterdir()), (tmp_path / "v.wfv").read_text()) == (files, "old")
