"""gensim is the reference for files and answers. These run where it is installed."""

import numpy as np
import pytest

from wordfreq_lite.vectors import Vectors, evaluate_analogies

KeyedVectors = pytest.importorskip("gensim.models").KeyedVectors


def as_gensim(vectors):
    theirs = KeyedVectors(vectors.dimensions)
    theirs.add_vectors(vectors.words, vectors.matrix.copy())
    return theirs


@pytest.mark.parametrize("name", ["v.bin", "v.txt", "v.bin.gz", "v.vec.bz2"])
def test_each_opens_what_the_other_writes(tmp_path, random_vectors, name):
    vectors, path = random_vectors(["cat", "猫", "/c/en/a_b", "1"]), str(tmp_path / name)
    vectors.save(path)
    theirs = KeyedVectors.load_word2vec_format(path, binary=".bin" in name)
    theirs.save_word2vec_format(path, binary=".bin" in name)
    again = Vectors.load(path)
    assert again.words == vectors.words
    np.testing.assert_array_equal(again.matrix, vectors.matrix)


@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")  # gensim calls its own.
def test_same_answers(random_vectors):
    ours = random_vectors(2000, 20)
    theirs = as_gensim(ours)
    for a, b, c in np.reshape(ours.words[:60], (-1, 3)).tolist():
        for mine, other in [
            (ours.nearest(a), theirs.most_similar(a)),
            (ours.analogy(a, b, c), theirs.most_similar([b, c], [a])),
            (ours.analogy(a, b, c, method="3cosmul"), theirs.most_similar_cosmul([b, c], [a])),
        ]:
            assert list(dict(mine)) == list(dict(other))
            assert dict(mine) == pytest.approx(dict(other), rel=1e-4)


def test_same_score_on_analogies(tiny, examples):
    path = examples / "analogies.txt"
    accuracy, _ = as_gensim(tiny).evaluate_word_analogies(path, dummy4unknown=True)
    assert evaluate_analogies(tiny, path, fallback=False).accuracy == accuracy


def test_same_distance_between_texts(random_vectors):
    ours = random_vectors(300, 20)
    theirs, random = as_gensim(ours), np.random.default_rng(0)
    for lengths in random.integers(1, 80, size=(30, 2)):
        a, b = ([f"w{row}" for row in [0, *random.integers(350, size=n)]] for n in lengths)
        assert ours.text_distance(a, b) == pytest.approx(theirs.wmdistance(a, b), abs=1e-5)
