"""gensim is the reference for files and answers.

It has no build for Python 3.14 or later, so it runs in the Python that GENSIM_PYTHON names.
"""

import json
import os
import subprocess

import numpy as np
import pytest

from wordfreq_lite.vectors import Vectors, evaluate_analogies

PYTHON = os.environ.get("GENSIM_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="GENSIM_PYTHON is not set")

PROGRAM = """
import json, sys
from gensim.models import KeyedVectors

path, calls = json.load(sys.stdin)
vectors = KeyedVectors.load_word2vec_format(path, binary=".bin" in path)
answers = [getattr(vectors, name)(*arguments, **options) for name, arguments, options in calls]
json.dump(answers, sys.stdout)
"""


def call(method, *arguments, **options):
    return method, arguments, options


@pytest.fixture
def ask_gensim(tmp_path):
    def ask(vectors, calls, name="v.bin"):
        vectors.save(tmp_path / name)
        request = json.dumps([name, calls]).encode()
        reply = subprocess.check_output([PYTHON, "-c", PROGRAM], input=request, cwd=tmp_path)
        return json.loads(reply)

    return ask


@pytest.mark.parametrize("name", ["v.bin", "v.txt", "v.bin.gz", "v.vec.bz2"])
def test_each_opens_what_the_other_writes(ask_gensim, tmp_path, random_vectors, name):
    vectors = random_vectors(["cat", "猫", "/c/en/a_b", "1"])
    ask_gensim(
        vectors, [call("save_word2vec_format", f"their-{name}", binary=".bin" in name)], name
    )
    again = Vectors.load(tmp_path / f"their-{name}")
    assert again.words == vectors.words
    np.testing.assert_array_equal(again.matrix, vectors.matrix)


def test_same_answers(ask_gensim, random_vectors):
    ours, answers, calls = random_vectors(2000, 20), [], []
    for a, b, c in np.reshape(ours.words[:60], (-1, 3)).tolist():
        answers += ours.nearest(a), ours.analogy(a, b, c), ours.analogy(a, b, c, method="3cosmul")
        calls += (
            call("most_similar", a),
            call("most_similar", [b, c], [a]),
            call("most_similar_cosmul", [b, c], [a]),
        )
    for mine, other in zip(answers, ask_gensim(ours, calls), strict=True):
        assert list(dict(mine)) == list(dict(other))
        assert dict(mine) == pytest.approx(dict(other), rel=1e-4)


def test_same_score_on_analogies(ask_gensim, tiny, examples):
    path = examples / "analogies.txt"
    scoring = call("evaluate_word_analogies", str(path), dummy4unknown=True)
    [(accuracy, _)] = ask_gensim(tiny, [scoring])
    assert evaluate_analogies(tiny, path, fallback=False).accuracy == accuracy


def test_same_distance_between_texts(ask_gensim, random_vectors):
    ours, random = random_vectors(300, 20), np.random.default_rng(0)
    pairs = [
        [[f"w{row}" for row in [0, *random.integers(350, size=n)]] for n in lengths]
        for lengths in random.integers(1, 80, size=(30, 2))
    ]
    theirs = ask_gensim(ours, [call("wmdistance", a, b) for a, b in pairs])
    assert [ours.text_distance(a, b) for a, b in pairs] == pytest.approx(theirs, abs=1e-5)
