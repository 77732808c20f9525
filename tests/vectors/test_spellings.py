"""A word finds its vector however the file and the user spell it."""

import numpy as np
import pytest

from wordfreq_lite.vectors import Graph, Vectors, align, merge, retrofit, trim


@pytest.mark.parametrize(
    ("lang", "spellings"),
    [
        ("de", ["straße", "Straße", "strasse", "STRASSE", "STRAẞE"]),
        ("el", ["της", "τησ", "ΤΗΣ", "Της"]),
        ("hy", ["և", "եւ", "ԵՒ"]),
        ("tr", ["ırmak", "Irmak", "IRMAK"]),
        ("sr", ["ђак", "Ђак", "đak"]),
    ],
)
@pytest.mark.parametrize("labelled", [False, True])
def test_every_spelling_finds_every_other(lang, spellings, labelled):
    for stored in spellings:
        vectors = Vectors(["x", stored], np.eye(2), lang=lang)
        vectors = vectors.with_labels() if labelled else vectors
        assert [vectors[asked].tolist() for asked in spellings] == [[0, 1]] * len(spellings)


def test_words_that_differ_in_sharp_s_stay_apart(random_vectors, write_list):
    vectors = Vectors(["masse", "maße", "und", "ist"], random_vectors(4).matrix, lang="de")
    assert [vectors.lookup(word).sources for word in ("Maße", "Masse")] == [("maße",), ("masse",)]
    assert {"masse", "maße"} < set(merge([vectors, vectors]))
    path = write_list({"Masse": 5, "Maße": 4}, "small_de.msgpack", "de")
    assert trim(vectors, wordlist=path).words == ("masse", "maße")


@pytest.mark.parametrize(("lang", "word"), [("de", "straße"), ("el", "της")])
def test_case_folded_files_join_correctly_spelled_ones(random_vectors, lang, word):
    matrix, others = random_vectors(4, 4).matrix, ["xa", "xb", "xc"]
    spelled, folded = (Vectors([w, *others], matrix, lang=lang) for w in (word, word.casefold()))
    assert set(merge([folded, spelled])) == {word, *others}
    np.testing.assert_allclose(align(folded, spelled).matrix, matrix, atol=1e-5)
    assert len(trim(folded).lookup(word).sources) == 1
    assert folded.nearest("xa", min_zipf=4)[0][0] == word.casefold()
    for vectors, other in [(spelled, folded), (folded, spelled)]:
        fitted = retrofit(vectors, Graph([(other.words[0], "xa")], lang=lang))
        assert fitted.words == vectors.words
        assert fitted.similarity(word, "xa") > vectors.similarity(word, "xa")


@pytest.mark.parametrize("prefix", ["", "/c/en/"])
def test_numberbatch_writes_digits_as_hashes(random_vectors, prefix):
    stored = {"24 hours": "##_hours", "1984": "####", "covid-19": "covid_##", "3.14": "#.##"}
    vectors = random_vectors([prefix + word for word in ["#", "mp3", *stored.values()]])
    for word, found in stored.items():
        assert vectors.lookup(word, fallback=False).sources == (prefix + found,)
    assert "mp3" in vectors
    assert "7" not in vectors


def test_hashes_are_no_digits_in_a_file_that_has_digits(random_vectors):
    assert "1984" not in random_vectors(["####", "1990", "2001"])
