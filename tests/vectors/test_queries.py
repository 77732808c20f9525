import numpy as np
import pytest

from wordfreq_lite import zipf_frequency
from wordfreq_lite.vectors import Graph, UnknownWordError, Vectors


def words(ranking):
    return [word for word, _ in ranking]


def directions(vectors):
    matrix = vectors.matrix.astype(float)
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


def assert_best(ranking, scores, own, n):
    scores[own] = -np.inf
    rows = np.argsort(-scores, kind="stable")[: min(n, len(scores) - len(own))]
    found = [int(word[1:]) for word in words(ranking)]
    # Compared by score, since float32 may swap two words that all but tie.
    assert len(set(found)) == len(rows)
    np.testing.assert_allclose(scores[found], scores[rows], rtol=1e-4, atol=1e-6)
    np.testing.assert_allclose([s for _, s in ranking], scores[rows], rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize(("total", "n"), [(5, 10), (300, 1), (15_000, 10), (3000, 1500)])
def test_search_agrees_with_sorting_everything(random_vectors, total, n):
    vectors = random_vectors(total)
    unit = directions(vectors)
    rows = np.random.default_rng(1).integers(total, size=1100 if n < 100 else 3)
    batch = vectors.nearest([f"w{row}" for row in rows], n)
    for row, ranking in list(zip(rows, batch, strict=True))[::37]:
        assert_best(ranking, unit @ unit[row], [row], n)
        assert_best(vectors.nearest(f"w{row}", n), unit @ unit[row], [row], n)


def test_analogies_follow_their_formulas(random_vectors):
    vectors = random_vectors(500)
    unit = directions(vectors)
    target = unit[2] - unit[1] + unit[3]
    added = unit @ target / np.linalg.norm(target)
    a, b, c = (1 + unit[1:4] @ unit.T) / 2
    assert_best(vectors.analogy("w1", "w2", "w3"), added, [1, 2, 3], 10)
    assert_best(vectors.nearest("w2 - w1 + w3"), added, [1, 2, 3], 10)
    assert_best(
        vectors.analogy("w1", "w2", "w3", method="3CosMul"), b * c / (a + 1e-6), [1, 2, 3], 10
    )


def test_ties_go_to_the_earlier_word():
    vectors = Vectors([f"w{row}" for row in range(5000)], np.ones((5000, 1)))
    assert words(vectors.nearest("w1", 3)) == ["w0", "w2", "w3"]
    assert words(vectors.nearest(["w1"] * 600, 3)[-1]) == ["w0", "w2", "w3"]


def test_vectors_and_batches_as_queries(tiny):
    assert words(tiny.nearest(tiny["cat"], 2)) == ["cat", "dog"]
    assert words(tiny.nearest(tiny["cat"].tolist(), 1, exclude="cat")) == ["dog"]
    assert list(map(words, tiny.nearest(tiny.matrix[:2], 1))) == [["man"], ["woman"]]
    assert tiny.nearest([]) == tiny.nearest("cat", 0) == []
    assert tiny.similarity("cat", -tiny["cat"]) == pytest.approx(-1)


@pytest.mark.parametrize("query", [[1, 2], [0] * 6, [np.nan] * 6, "cat - cat"])
def test_unusable_query(tiny, query):
    with pytest.raises(ValueError):
        tiny.nearest(query)


@pytest.mark.parametrize("method", ["3cosadd", "3cosmul"])
def test_choices(tiny, method):
    choices = ["dog", "Woman", "queen", "king", "girl"]
    ranking = tiny.analogy("man", "king", "woman", choices=choices, method=method)
    assert words(ranking) == ["queen", "girl", "dog"]
    assert ranking[0][1] == pytest.approx(tiny.analogy("man", "king", "woman", method=method)[0][1])
    assert tiny.analogy("man", "king", "woman", choices=[], method=method) == []


def test_minimum_zipf(random_vectors):
    vectors = random_vectors(["xqzzy", "the", "axolotl", "House", "of_the", "cat", "qqxzv"])
    assert zipf_frequency("axolotl", "en") < 4 < zipf_frequency("cat", "en")
    assert set(words(vectors.nearest("cat", min_zipf=4))) == {"the", "House"}
    assert len(vectors.nearest("cat", min_zipf=zipf_frequency("house", "en"))) == 2
    assert vectors.nearest(["cat", "the"], min_zipf=9) == [[], []]
    assert vectors.nearest("cat", min_zipf=9) == []


@pytest.mark.parametrize(
    ("word", "lang", "method", "sources"),
    [
        ("King", None, "exact", {"King"}),
        ("KING!", None, "normalized", {"king"}),
        ("monarch", None, "graph", {"king", "queen"}),
        ("princesses", None, "graph", {"girl"}),
        ("Prince", "fr", "english", {"prince"}),
        ("princeling", None, "prefix", {"prince", "princess"}),
        ("cat and dog", None, "phrase", {"cat", "dog"}),
        ("boy-king", None, "phrase", {"boy", "king"}),
    ],
)
def test_how_a_word_is_found(tiny, word, lang, method, sources):
    tiny.graph = Graph([("monarch", "king"), ("Queen", "monarch"), ("princesses", "girl")])
    match = tiny.lookup(word, lang=lang, fallback=True)
    assert (match.method, set(match.sources)) == (method, sources)
    assert (tiny.find(word, lang=lang, fallback=False) is None) == match.guessed


@pytest.mark.parametrize("word", ["zebra", "kz", "", " ", "...", "zebra yak"])
def test_word_with_no_vector(tiny, word):
    assert word not in tiny
    with pytest.raises(UnknownWordError, match="no vector for"):
        tiny.nearest(word)


def test_phrase_weighs_common_words_less():
    vectors = Vectors(["the", "walrus", "seal"], [[9, 0], [0, 1], [1, 1]])
    the, walrus = vectors.lookup("the walrus").vector
    assert 0 < 10 * the < walrus
    assert words(vectors.nearest("the walrus")) == ["seal"]


def test_numberbatch_labels():
    labels = ["/c/de/katze", "/c/en/cat", "/c/en/house_cat", "/c/en/pizza", "/c/fr/chat"]
    vectors = Vectors(labels, [[1, 0.1], [1, 0], [1, 0.3], [0, 1], [1, 0.2]])
    assert words(vectors.nearest("cat")) == ["house_cat", "pizza"]
    assert words(vectors.nearest("/c/en/cat", 2)) == ["/c/de/katze", "/c/fr/chat"]
    assert words(vectors.nearest("/c/en/cat", lang="fr")) == ["chat"]
    assert vectors.lookup("House Cat").sources == vectors.lookup("house-cat").sources
    assert vectors.lookup("Katze", lang="de-AT").sources == ("/c/de/katze",)
    assert vectors.lookup("pizza", lang="fr").method == "english"
    with pytest.raises(ValueError, match="no words in 'es'"):
        vectors.nearest("/c/en/cat", lang="es")
    assert Vectors(["chat"], [[1]], lang="fr").with_labels().words == ("/c/fr/chat",)


def test_slash_stays_in_a_labelled_word():
    vectors = Vectors(["and", "and/or", "but"], np.eye(3), graph=Graph([("either", "and/or")]))
    assert words(vectors.with_labels().nearest("but")) == ["and", "and/or"]
    assert vectors.lookup("either").sources == ("and/or",)


def test_minimum_zipf_never_uses_another_languages_list(tiny):
    assert words(tiny.nearest("prince", 1, lang="fr")) == words(tiny.nearest("prince", 1))
    with pytest.raises(ValueError, match="load them with that lang"):
        tiny.nearest("prince", lang="fr", min_zipf=3)


def test_signs_may_touch_their_words_but_must_be_clear(tiny):
    assert tiny.nearest("king -man +woman") == tiny.nearest("king - man + woman")
    for query in ("king-man+woman", "king- man", "-man + king"):
        with pytest.raises(ValueError, match="write a sum as"):
            tiny.nearest(query)
    signed = Vectors(["c++", "-ing", "a+b"], [[1, 0], [0, 1], [1, 1]])
    assert signed.similarity("c++ + -ing", "a+b") == pytest.approx(1)


@pytest.mark.parametrize("word", ["princeling", "the thxqzv", "prince-thxqzv-xqzzy"])
def test_a_wild_guess_is_made_only_when_asked(tiny, word):
    vectors = Vectors(["the", *tiny], [np.ones(6), *tiny.matrix])
    for ask in (
        lambda **options: vectors.similarity(word, "cat", **options),
        lambda **options: vectors.nearest(word, **options),
        lambda **options: vectors.analogy("man", "woman", word, **options),
        lambda **options: vectors.explain(f"cat + {word}", **options),
    ):
        assert ask(fallback=True)
        with pytest.raises(UnknownWordError, match=word):
            ask()
    assert vectors.find(word) is None
    with pytest.raises(ValueError, match="fallback must be"):
        vectors.find(word, fallback="no")
