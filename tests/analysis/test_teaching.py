import csv
import re
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfreq_lite import profile_page, study_words, text_profile
from wordfreq_lite.analysis.sentences import sentence_ends
from wordfreq_lite.analysis.study import StudyWord, anki_notes
from wordfreq_lite.cli import main
from wordfreq_lite.lists import NAME

OPENERS = "Hello. Oh, I see. Meanwhile, it rained. Moreover, we left."
ZIPFS = {"the": 7, "a": 7, "we": 7, "go": 6, "went": 4, "mouse": 3.5, "mice": 3.5, "gull": 3.2}


@pytest.fixture
def english(write_list):
    return write_list(ZIPFS | {"reef": 3.6, "London": 5, "see": 6, "saw": 5})


@pytest.mark.parametrize("flags", [{}, {"flags": {"sarah": NAME}, "known_flags": ["name"]}])
def test_sentence_openers_are_no_names(write_list, flags):
    words = "Hello Oh I see Meanwhile it rained Moreover we left Sarah Brown and met".split()  # noqa: SIM905
    path = write_list(dict.fromkeys(words, 5), **flags)
    assert text_profile(OPENERS, "en", wordlist=path).names == 0
    assert text_profile("Sarah left. Brown, I see, met Brown.", "en", wordlist=path).names == 3


def test_with_flags_an_opener_needs_no_comma_and_german_has_names(write_list):
    flags = {"flags": {"berlin": NAME}, "known_flags": ["name"]}
    path = write_list({"Meanwhile": 5, "it": 6, "rained": 4}, **flags)
    assert text_profile("Meanwhile it rained.", "en", wordlist=path).names == 0
    path = write_list({"Berlin": 5, "Hand": 5}, "small_de.msgpack", "de", **flags)
    assert text_profile("die Hand ist in Berlin", "de", wordlist=path).names == 1


def test_a_profile_by_lemma(english):
    text = "We went. We go. The mice, the mouse."
    assert text_profile(text, "en", wordlist=english).distinct_words == 6
    profile = text_profile(text, "en", lemmas=True, hardest=2, wordlist=english)
    assert (profile.words, profile.distinct_words) == (8, 4)
    assert [(h.word, h.zipf, [text[a:b] for a, b in h.places]) for h in profile.hardest] == [
        ("mouse", 3.8, ["mice", "mouse"]),
        ("go", 6.0, ["went", "go"]),
    ]


def test_known_words_are_a_band_and_never_hard(english):
    text = "the mice zzqx zzqx"
    profile = text_profile(text, "en", known=[" ZZQX", "mouse"], wordlist=english)
    assert [(b.label, b.count, b.coverage) for b in profile.bands[:2]] == [
        ("known", 2, 0.5),
        ("1-1,000", 2, 1),
    ]
    assert [hard.word for hard in profile.hardest] == ["mice", "the"]
    profile = text_profile(text, "en", known=["zzqx", "the mouse"], lemmas=True, wordlist=english)
    assert (profile.bands[0].count, profile.vocabulary_98, profile.hardest) == (4, 0, [])
    with pytest.raises(TypeError, match="known must be an iterable"):
        text_profile(text, "en", known="mouse", wordlist=english)


def test_the_page_lists_each_band(english):
    page = profile_page("the gull, the zzqx, mice", "en", known=["gull"], wordlist=english)
    bands = [re.sub("<.*?>", " ", band).split() for band in re.findall("<details>.*", page)]
    assert bands == [
        ["known", "(1)", "gull"],
        ["1-1,000", "(2)", "the&nbsp;", "2", ",", "mice"],
        ["unknown", "(1)", "zzqx"],
    ]
    assert 'class="spaceless"' not in page
    assert 'class="spaceless"' in profile_page("我喜欢中文", "zh")


def test_difficulty_follows_words_and_sentences_but_not_length(english):
    def difficulty(text):
        return text_profile(text, "en", wordlist=english).difficulty

    easy, rare = "We see the mouse. We go. ", "We see the gull. We reef. "
    assert difficulty(easy) < difficulty(rare) < difficulty(rare.replace(". W", ", w"))
    assert difficulty(rare) == difficulty(rare * 500)
    assert text_profile("We go. We see.", "en", wordlist=english).level == "A1"
    assert text_profile("gull reef " * 20, "en", wordlist=english).level == "C2"
    assert difficulty("12 ...") is None
    assert text_profile("die Hand", "de").difficulty is None


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Brown left, e.g. at 3.5 p.m. on foot.", ' "Why?" he asked...', " No!"],
        [
            "A heading\n",
            "A line that is long enough to have been wrapped by\nAnna and\nme.",
            " Yes",
        ],
        ["Er kam am 3. Mai 1990.", " Sie nicht."],
        ["—¡Son molinos! —gritó.", " ¿Sí?"],
        ["「猫だ。」", "犬か？", "いや"],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    ends = sorted({0, *sentence_ends(text)})
    assert [text[a:b] for a, b in zip(ends, ends[1:], strict=False)] == sentences  # noqa: RUF007


def test_study_words(english):
    text = "Mice! We saw the mouse go to a reef in London in 1984.\nThe gull saw mice, b."
    assert study_words(text, "en", 3, level=6, known=["to", "in"], wordlist=english) == [
        ("mouse", 3, 3.8, "We saw the mouse go to a reef in London in 1984."),
        ("reef", 1, 3.6, "We saw the mouse go to a reef in London in 1984."),
        ("gull", 1, 3.2, "The gull saw mice, b."),
    ]
    found = study_words(text, "en", level=6, known=["mice", "to", "in"], wordlist=english)
    assert [word.word for word in found] == ["reef", "gull"]


def test_initials_are_not_taught(english):
    found = study_words("we see a gull, e.g. b) 3 p.m.", "en", level=6, wordlist=english)
    assert [word.word for word in found] == ["gull"]


def test_an_endless_sentence_is_cut_around_the_word(english):
    (found,) = study_words(
        "we go " * 500 + "gull" + " we go" * 500, "en", level=6, wordlist=english
    )
    assert re.fullmatch(r"… [a-z ]{80,90}gull[a-z ]{80,90} …", found.example)


@pytest.mark.parametrize(
    ("lang", "text", "word"),
    [("ja", "魚を届けました。", "届ける"), ("ko", "등불을 닦고 왔다.", "닦다")],
)
def test_mecab_reads_a_verb_in_its_sentence(write_list, lang, text, word):
    path = write_list({"a": 5}, f"small_{lang}.msgpack", lang)
    assert word in [found.word for found in study_words(text, lang, wordlist=path)]
    assert word not in [f.word for f in study_words(text, lang, known=[word], wordlist=path)]


@given(st.text("aAmice. \n?1½'sİ学。\0", max_size=40), st.sampled_from(["en", "zh", "tr"]))
def test_any_text_can_be_studied(text, lang):
    found = study_words(text, lang, 100, level=0)
    assert all(word.uses and word.example in " ".join(text.split()) for word in found)


def test_text_stays_text_on_a_card():
    example = '<img src=x> "a"\tb & [sound:x.mp3] \\(x\\)'
    lines = anki_notes([StudyWord("#tag", 1, 0, example)]).splitlines()
    assert lines[:3] == ["#separator:Tab", "#html:true", "#columns:Front\tBack"]
    assert lines[3].startswith('"')
    ((front, back),) = csv.reader(lines[3:], delimiter="\t")
    assert not re.search(r"[<>\[]|\\\(", back)
    assert (front, unescape(back).replace("\u2060", "")) == ("#tag", example)


def test_the_commands(english, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("text.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\n<i>We saw the gull</i> go.\n")
    Path("known.txt").write_text("saw\n")
    common = ["text.srt", "--wordlist", str(english), "--known", "known.txt"]
    assert main(["study", *common, "--level", "3", "--anki", "cards.txt"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "go\t1\t6.00\tWe saw the gull go.",
        "gull\t1\t3.20\tWe saw the gull go.",
    ]
    assert Path("cards.txt").read_text().endswith('"gull"\t"We saw the gull go."\n')
    assert main(["profile", *common, "--lemmas"]) == 0
    assert re.search(r"known +1 +20.0%", capsys.readouterr().out)
    for command in ["study", "--anki"], ["profile", "--html"]:
        assert main([*command, "known.txt", *common]) == 1
    assert Path("known.txt").read_text() == "saw\n"
