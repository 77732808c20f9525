import pytest

from wordfreq_lite.analysis import lemmas
from wordfreq_lite.analysis.lemmas import LEMMA_LANGUAGES, lemmas_of
from wordfreq_lite.lists.catalog import open_list


@pytest.fixture
def english(write_list):
    zipfs = {"the": 7, "go": 6, "went": 6, "going": 5, "cat": 6.2, "mice": 4, "mouse": 3}
    return open_list("en", write_list(zipfs))


def test_a_lemma_is_as_common_as_all_its_forms(english):
    found = lemmas_of(english)
    for word in ("go", "Went", " going ", "goes"):
        assert (found.lemma(word), found.zipf(word), found.rank(word)) == ("go", 6.32, 2)
    assert (found.zipf("cat"), found.rank("cat")) == (6.2, 3)
    assert (found.is_lemma("mouse"), found.is_lemma("mice")) == (True, False)


@pytest.mark.parametrize("word", ["", "qzxv", "12", "two words", "x" * 5000, "\ud800", "a\0b"])
def test_what_has_no_lemma_stays_as_it_is(english, word):
    found = lemmas_of(english)
    assert (found.lemma(word), found.zipf(word), found.rank(word)) == (word, 0.0, None)


def test_a_form_too_rare_to_be_summed_still_counts_for_itself(english, monkeypatch):
    monkeypatch.setattr(lemmas, "SUMMED_FORMS", 5)
    assert lemmas_of(english).zipf("mice") == 4.04


@pytest.mark.parametrize(
    ("language", "word", "lemma"),
    [
        ("de", "häuser", "Haus"),
        ("ru", "людей", "человек"),
        ("sh", "кућама", "kuća"),
        ("ja", "食べ", "食べる"),
        ("ja", "食べました", "食べる"),
        ("ja", "こんにちは", "こんにちは"),
        ("ko", "했", "하"),
        ("ko", "학교에서", "학교"),
    ],
)
def test_other_languages(write_list, language, word, lemma):
    path = write_list({"Häuser": 5, "kućama": 5}, f"small_{language}.msgpack", language)
    assert lemmas_of(open_list(language, path)).lemma(word) == lemma


def test_a_language_without_lemmas_is_refused(write_list):
    with pytest.raises(LookupError, match="no lemmas for 'vi'"):
        lemmas_of(open_list("vi", write_list({"a": 5}, "small_vi.msgpack", "vi")))


def test_the_languages_are_those_of_simplemma_and_mecab():
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    assert LEMMA_LANGUAGES - {"sh", "fil", "ja", "ko"} | {"hbs", "tl"} <= SUPPORTED_LANGUAGES
