import math
from pathlib import Path

import pytest

import wordfreq_lite as wl
from build_lists.recipes.recipe import read_recipe
from tools.language_table import language_table
from wordfreq_lite import top_n_list, zipf_frequency
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.numbers import is_shape

ROOT = Path(__file__).parent.parent
LANGUAGES = list(wl.available_languages())


def test_the_recipe_names_every_list_and_credits_every_source():
    tables = read_recipe(ROOT / "wordlists" / "recipe.toml").tables
    assert {table.language for table in tables if not table.leave_out} == set(LANGUAGES)
    assert all(table.credit and table.licence and table.sha256 for table in tables)
    notice = (ROOT / "wordlists" / "NOTICE.md").read_text("utf-8")
    origins = {t.package.partition("=")[0] or "/".join(t.url.split("/")[3:5]) for t in tables}
    assert [origin for origin in origins if origin not in notice] == []


def test_the_table_of_languages_is_current():
    assert (ROOT / "docs" / "languages.md").read_text("utf-8") == language_table()
    assert len(LANGUAGES) >= 104
    assert len(wl.available_languages("large")) >= 65


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_list_is_sound(lang):
    best, small = open_list(lang), open_list(lang, "small")
    header = best.header
    per_bin = header["words_per_bin"]
    assert 0.8 < math.fsum(n * wl.cB_to_freq(-bin) for bin, n in enumerate(per_bin)) < 0.995
    assert best.floor == wl.cB_to_freq(1 - len(per_bin))
    assert len(small) == sum(per_bin[:601])
    assert small.header["edition"] == header["edition"]
    assert len(best) > len(small)
    assert (header["licence"], header["support"] in ("full", "partial")) == ("CC BY-SA 4.0", True)
    top = top_n_list(lang, 1500)
    assert all(wl.zipf_frequencies(top, lang))
    assert all(word == word.lower() and not is_shape(word) for word in top)
    assert not {"http", "https", "www", "rt", "nbsp", "°"} & set(top)
    assert all(zipf_frequency(number, lang) > 0 for number in ("7", "42", "1999", "10,000"))


@pytest.mark.parametrize(
    ("lang", "in_order"),
    [
        ("en", "people cats giraffes narwhals heffalumps borogoves"),
        ("en", "couldn't couldn"),
        ("en", "10,000 22nd 22th"),
        ("en", "part-time time-part"),
        ("en", "y'all ma'am"),
        ("de", "und straße giraffe"),
        ("da", "og to tre is isbjørn"),
        ("fr", "quelqu'un dis-moi excusez-moi presqu'île quelqu"),
        ("ja", "という 図書館"),
        ("lt", "lietuvos niujorkas"),
        ("mk", "сè жирафа"),
        ("th", "ไม่มี แมว"),
        ("is", "það fugl"),
        ("uk", "що жираф"),
        ("he", 'של ק"מ היו"ר'),
        ("he", 'ארה"ב ארה'),
        ("zh", "什麼 長頸鹿"),
    ],
)
def test_words_are_in_order(lang, in_order):
    zipfs = wl.zipf_frequencies(in_order.split(), lang)
    assert zipfs == sorted(zipfs, reverse=True)
    assert zipfs[-1] > 0


@pytest.mark.parametrize(
    ("lang", "words", "least"),
    [
        ("en", "l n", 4.7),
        ("en", "html php", 3),
        ("da", "a hey", 4.5),
        ("fil", "love time okay", 4.2),
        ("hi", "bjp up", 3.8),
        ("sk", "i", 5.3),
        ("uk", "тебе от", 5.5),
        ("vi", "in can", 4.5),
    ],
)
def test_cleaning_spares_a_language_s_own_words(lang, words, least):
    assert min(wl.zipf_frequencies(words.split(), lang)) >= least


@pytest.mark.parametrize(
    ("lang", "word", "most"),
    [
        ("th", "เบียร์", 5.3),
        ("km", "នក", 4.6),
        ("ti", "ይቕረብ", 4.5),
        ("haw", "pahuhopu", 5.3),
        ("te", "grunts", 4.3),
        ("kk", "sputnik", 4.7),
    ],
)
def test_one_source_s_topic_is_held_down_by_the_others(lang, word, most):
    assert 0 < zipf_frequency(word, lang) < most


def test_the_small_list_stops_at_one_per_million():
    assert zipf_frequency("narwhals", "en", "small") == 0
    assert zipf_frequency("cats", "en", "small") == zipf_frequency("cats", "en", "large")


def test_other_languages_and_damage_stay_out():
    assert not {"что", "если", "что-то"} & set(top_n_list("uk", 3000))
    assert not {"the", "you", "and"} & set(top_n_list("ko", 1000))
    assert zipf_frequency("ūađ", "is") == 0


@pytest.mark.parametrize(
    ("lang", "spelling"),
    [
        ("en", "London"),
        ("en", "I'm"),
        ("en", "wasn't"),
        ("en", "don't"),
        ("de", "Auto"),
        ("de", "Fußball"),
        ("el", "κόσμος"),
        ("lv", "es"),
        ("tr", "İstanbul"),
        ("zh", "著名"),
    ],
)
def test_usual_spellings(lang, spelling):
    assert wl.lookup(spelling.upper(), lang).spelling == spelling


@pytest.mark.parametrize(
    ("language", "word", "lemma"),
    [
        ("en", "playing", "play"),
        ("en", "preferred", "prefer"),
        ("en", "pending", "pend"),
        ("es", "dime", "dime"),
        ("nl", "opgenomen", "opnemen"),
        ("pt", "uma", "uma"),
        ("ru", "может", "мочь"),
    ],
)
def test_the_list_shows_up_false_lemmas(language, word, lemma):
    assert wl.describe(word, language, ["lemma"]) == {"lemma": lemma}
