from math import log, log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from build_lists import Corpus, make_lists
from wordfreq_lite import keywords
from wordfreq_lite.cli import main
from wordfreq_lite.lists.packed import write_packed

TEXT = "cat " * 30 + "dog " * 5 + "the " * 965
OTHER = "cat " * 10 + "the " * 1990
# 30 in 1,000 against 10 in 2,000: a third of the 40 uses, and of the other 2,960, are due here.
CAT = 2 * (
    30 * log(30 / (40 / 3))
    + 10 * log(10 / (80 / 3))
    + 970 * log(970 / (2960 / 3))
    + 1990 * log(1990 / (5920 / 3))
)


def test_two_samples():
    cat, dog = keywords(TEXT, "en", reference=OTHER)
    assert cat == ("cat", 30, round(CAT, 2), round(log2(6), 2), 5.0)
    assert (cat.score, dog.score, dog.log_ratio) == (29.46, 11.0, round(log2(20), 2))
    assert keywords(OTHER, "en", reference=TEXT) == []


@given(st.lists(st.sampled_from(["cat", "Cat's", "London", "zzqx.", "12"]), min_size=1))
def test_a_text_has_no_keyword_against_itself(words):
    assert keywords(" ".join(words), "en", reference=" ".join(words)) == []


def test_the_reference_must_be_a_text_with_words():
    with pytest.raises(ValueError, match="no words"):
        keywords(TEXT, "en", reference="...")
    with pytest.raises(TypeError, match="reference must be a str"):
        keywords(TEXT, "en", reference=["cat"])


@pytest.mark.parametrize("details", [{"tokens": 2000}, {}], ids=["stated", "from the floor"])
def test_a_small_list_is_a_sample(tmp_path, details):
    path = tmp_path / "small_en.msgpack"
    entries = [("cat", 230, "cat"), ("the", 0, "the")]
    write_packed(path, entries, {}, language="en", floor=1 / 2000, **details)
    found = keywords(TEXT, "en", wordlist=path)
    assert [k[:4] for k in found] == [k[:4] for k in keywords(TEXT, "en", reference=OTHER)]


def test_a_built_list_compares_as_its_text_does(tmp_path):
    own = "Alice's cat saw Alice. " * 20 + "Alice's well-known dog left in 1865. " * 30 + "a quark"
    (tmp_path / "own.txt").write_text(own)
    make_lists(Corpus("text", tmp_path / "own.txt"), "en", tmp_path / "out")
    assert keywords(own, "en", wordlist=tmp_path / "out") == []
    other = "the cat saw a cat and a quark. " * 20
    by_text = {k.word: k.score for k in keywords(other, "en", reference=own)}
    by_list = {k.word: k.score for k in keywords(other, "en", wordlist=tmp_path / "out")}
    assert by_list == pytest.approx(by_text, rel=0.05)


def test_the_command(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "b.txt").write_text(OTHER)
    assert main(["keywords", str(tmp_path / "a.txt"), "--reference", str(tmp_path / "b.txt")]) == 0
    assert capsys.readouterr().out.splitlines()[1] == "cat\t30\t29.46\t2.58\t5.00"
    assert main(["keywords", "--reference", "-"]) == 1
