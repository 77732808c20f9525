from statistics import mean, stdev

import numpy as np
import pytest
from scipy.stats import permutation_test

from wordfreq_lite.vectors import UnknownWordError, Vectors, debias, weat

PAIRS = [("man", "woman"), ("boy", "girl")]


@pytest.mark.parametrize(("seed", "size"), [(0, 6), (1, 3), (2, 10), (3, 1)])
def test_weat_follows_its_definition(random_vectors, seed, size):
    vectors = random_vectors(20, seed=seed)
    words = vectors.words
    x, y, a, b = words[:size], words[size:12], words[12:15], words[15:]

    def leaning(word):
        first, second = (mean(vectors.similarity(word, w) for w in side) for side in (a, b))
        return first - second

    of_x, of_y = list(map(leaning, x)), list(map(leaning, y))
    score = weat(vectors, x, y, a, b)
    assert score.difference == pytest.approx(mean(of_x) - mean(of_y), abs=1e-6)
    assert score.effect_size == pytest.approx(score.difference / stdev(of_x + of_y), abs=1e-5)
    if size > 1:
        test = permutation_test((of_x, of_y), lambda p, q: mean(p) - mean(q), alternative="greater")
        assert (score.exact, score.p_value) == (True, pytest.approx(test.pvalue))


def test_sampled_splits_come_near_the_exact_value(random_vectors):
    vectors = random_vectors(30)
    sets = [vectors.words[start : start + 9] for start in (0, 9, 18, 27)]
    sampled = weat(vectors, *sets, permutations=20_000)
    assert not sampled.exact
    assert sampled.p_value == pytest.approx(weat(vectors, *sets).p_value, abs=0.01)
    assert sampled == weat(vectors, *sets, permutations=20_000)


def test_weat_never_drops_or_guesses_a_word(tiny):
    with pytest.raises(UnknownWordError, match="'kings', 'zebra'"):
        weat(tiny, ["king", "kings"], ["queen"], ["man"], ["zebra"])
    with pytest.raises(ValueError, match="'queen' is in both"):
        weat(tiny, ["king", "Queen"], ["queen"], ["man"], ["woman"])
    with pytest.raises(ValueError, match="at least one word"):
        weat(tiny, [], ["queen"], ["man"], ["woman"])


def test_other_words_end_up_as_near_to_one_of_a_pair_as_to_the_other(random_vectors):
    vectors = random_vectors(50, 12)
    pairs = [("w0", "w1"), ("w2", "w3"), ("w4", "w3")]
    neutral = debias(vectors, pairs)
    np.testing.assert_allclose(np.linalg.norm(neutral.matrix, axis=1), 1, atol=1e-5)
    for a, b in pairs:
        np.testing.assert_allclose(neutral.matrix[5:] @ (neutral[a] - neutral[b]), 0, atol=1e-5)
    assert neutral.similarity("w0", "w1") < 0.99
    assert min(neutral.similarity(word, vectors[word]) for word in vectors.words[5:]) > 0.5


def test_rounding_errors_are_no_effect(tiny):
    sets = ["king", "prince"], ["queen", "princess"], ["man", "boy"], ["woman", "girl"]
    assert weat(tiny, *sets).effect_size > 1.5
    assert weat(debias(tiny, PAIRS), *sets)[:3] == (0, 1, 0)


def test_kept_words_and_their_variants_do_not_move(tiny):
    neutral = debias(tiny, [pair[::-1] for pair in PAIRS], keep=["king"])
    moved = {word for word in tiny if neutral.similarity(word, tiny[word]) < 0.9999}
    assert "queen" in moved
    assert not moved & {"king", "King"}


def test_the_order_within_a_pair_does_not_matter(tiny):
    mixed = debias(tiny, [PAIRS[0], PAIRS[1][::-1]])
    np.testing.assert_allclose(mixed.matrix, debias(tiny, PAIRS).matrix, atol=1e-6)


def test_a_word_that_is_only_the_direction_becomes_zero():
    vectors = Vectors(["he", "she", "male"], [[3, 4, 1], [-3, -4, 1], [0.3, 0.4, 0]])
    assert not debias(vectors, [("he", "she")])["male"].any()


def test_pairs_that_define_nothing(tiny):
    with pytest.raises(UnknownWordError, match="'he', 'she'"):
        debias(tiny, [*PAIRS, ("he", "she")])
    with pytest.raises(ValueError, match="same vector"):
        debias(tiny, [("man", "MAN")])
