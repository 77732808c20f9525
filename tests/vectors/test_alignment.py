import numpy as np
import pytest

from wordfreq_lite.vectors import Vectors, align, shift
from wordfreq_lite.vectors.pairs import word_pairs


def rotated(vectors, words=None, lang="en"):
    rotation, _ = np.linalg.qr(np.random.default_rng(9).normal(size=(vectors.dimensions,) * 2))
    return Vectors(words or vectors.words, vectors.matrix @ rotation, lang=lang)


@pytest.mark.parametrize(("words", "dimensions"), [(8, 8), (3, 20), (9000, 50)])
def test_a_rotated_copy_is_recovered(random_vectors, words, dimensions):
    vectors = random_vectors(words, dimensions)
    aligned = align(rotated(vectors), vectors)
    assert aligned.words == vectors.words
    np.testing.assert_allclose(aligned.matrix, vectors.matrix, atol=1e-4)


def test_shared_words_may_differ_in_order_case_and_labels(random_vectors):
    vectors = random_vectors(100)
    target = Vectors([w.upper() for w in vectors.words[:-31:-1]], vectors.matrix[:-31:-1])
    for source in (rotated(vectors), rotated(vectors).with_labels()):
        for space in (target, target.with_labels()):
            np.testing.assert_allclose(align(source, space).matrix, vectors.matrix, atol=1e-4)


def test_translations_carry_over_to_other_words(random_vectors, write):
    english = random_vectors(60)
    french = rotated(english, [f"mot{row}" for row in range(60)], "fr")
    pairs = [(f"Mot{row}", f"w{row}") for row in range(12)] + [("inconnu", "w1")]
    files = [
        write(f"{i}.txt", "\r\n".join(map(mark.join, pairs))) for i, mark in enumerate(" \t,;")
    ]
    for given in (pairs, dict(pairs), iter(pairs), *files):
        aligned = align(french, english, given)
        assert (aligned.lang, english.nearest(aligned["mot50"], 1)[0][0]) == ("fr", "w50")


def test_fewer_dimensions_are_turned_into_more(random_vectors):
    small, large = random_vectors(40, 4), random_vectors(40, 9, seed=1)
    aligned = align(small, large)
    assert aligned.dimensions == 9
    assert aligned.similarity("w1", "w2") == pytest.approx(small.similarity("w1", "w2"), abs=1e-5)


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (None, "at least 8 shared words, and there are 0"),
        ([("w1", "mot1")] * 9, "at least 8 known pairs, and there are 1"),
        ([(f"mot{row}", f"w{row}") for row in range(20)], "the source's word first"),
        (("w1", "mot1"), "a pair is two words"),
        ([], "no pairs"),
    ],
)
def test_too_little_to_fix_a_rotation(random_vectors, pairs, message):
    with pytest.raises(ValueError, match=message):
        align(random_vectors(20), random_vectors([f"mot{row}" for row in range(20)]), pairs)


def test_shift_finds_swapped_words_among_the_common_ones(random_vectors):
    a = random_vectors(500, 20)
    words = list(a.words)
    words[3], words[40], words[400], words[450] = "w40", "w3", "w450", "w400"
    b = rotated(a, words)
    first, second, third = shift(a, b, 3, common=100, neighbours=2)
    assert {first.word, second.word} == {"w3", "w40"}
    assert first.distance == pytest.approx(1 - a.similarity("w3", "w40"), abs=0.05)
    assert third.distance < 0.01
    assert first.neighbours_a == [word for word, _ in a.nearest(first.word, 2)]
    assert first.neighbours_b == [word for word, _ in b.nearest(first.word, 2)]
    assert {found.word for found in shift(a, b, 4)} == {"w3", "w40", "w400", "w450"}
    assert shift(a, b, 0) == []


def test_a_row_of_zeros_has_not_moved(random_vectors):
    vectors = random_vectors(30)
    padded = Vectors(["pad", *vectors], [np.zeros(8), *vectors.matrix])
    assert max(found.distance for found in shift(padded, rotated(padded), 99)) < 1e-5


def test_the_noise_of_rarer_words_does_not_hide_a_common_one(random_vectors):
    a, noise = random_vectors(2000, 50), random_vectors(2000, 50, seed=1).matrix
    scales = np.linspace(0, 1.5, 2000)
    scales[20] = 1.5
    b = Vectors(a.words, a.matrix + noise * scales[:, np.newaxis])
    first, *others = shift(a, b, 2000, neighbours=0)
    assert first.word == "w20"
    assert first.usual < 0.05 < first.distance < max(found.distance for found in others)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_of_pairs_may_have_a_header_and_any_line_end(write, end):
    path = write("pairs.csv", end.join(["Source;Target", "chat;cat", "", "chien;dog", ""]))
    assert word_pairs(path) == [("chat", "cat"), ("chien", "dog")]
