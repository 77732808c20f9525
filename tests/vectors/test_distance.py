import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from wordfreq_lite.vectors import UnknownWordError, Vectors, distance


@pytest.mark.parametrize("length", [1, 7, 1500])
def test_texts_of_one_length_are_matched_word_for_word(random_vectors, length):
    vectors = random_vectors(3000)
    a, b = np.random.default_rng(0).integers(3000, size=(2, length)).tolist()
    costs = cdist(vectors.directions(a), vectors.directions(b))
    found = vectors.text_distance(*([f"w{row}" for row in rows] for rows in (a, b)))
    assert found == pytest.approx(costs[linear_sum_assignment(costs)].mean(), abs=1e-6)


def test_text_is_tokenized_and_unknown_words_are_left_out(tiny):
    expected = tiny.text_distance(["cat", "cat", "queen"], ["dog"])
    assert tiny.text_distance("The cat, a CAT and the Queen!", "doggerel dog") == expected
    assert tiny.text_distance("cat queen", "queen cat") == pytest.approx(0, abs=1e-6)
    with pytest.raises(UnknownWordError, match="'the zebra'"):
        tiny.text_distance("cat", "The zebra")


def test_two_languages():
    english = Vectors(["cat", "chat"], np.eye(2))
    french = Vectors(["chat", "bavarder"], np.eye(2), lang="fr")
    both = Vectors([*english.with_labels(), *french.with_labels()], np.vstack([np.eye(2)] * 2))
    assert english.text_distance("cat", "le chat", other=french) == 0
    assert both.text_distance("cat", "le chat", other_lang="fr") == 0
    assert both.text_distance("chat", "bavarder", lang="fr") == pytest.approx(2**0.5)
    with pytest.raises(ValueError, match="align them"):
        english.text_distance("cat", "cat", other=Vectors(["cat"], [[1]]))


def test_overlong_texts_are_refused(random_vectors):
    vectors = random_vectors(int(distance.MAX_WORD_PAIRS**0.5) + 1)
    with pytest.raises(ValueError, match="shorter parts"):
        vectors.text_distance(vectors.words, vectors.words)
