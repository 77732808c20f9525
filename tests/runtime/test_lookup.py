import copy
import json
import math
import pickle
import random
from itertools import chain

import langcodes
import pytest

import wordfreq_lite as wl
from wordfreq_lite import word_frequency, zipf_frequency
from wordfreq_lite.listing import iter_entries, iter_flagged
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.numbers import digit_freq, smash_numbers

BIRDS = {
    "the": 7.5,
    "sea": 5,
    "eagle": 5,
    "sea-eagle": 3.2,
    "Ibis": 4,
    "große": 3.5,
    "👍": 4.4,
    "1000": 4.1,
}


@pytest.fixture
def birds(write_list):
    return write_list(BIRDS, shapes={"0000": 250, "00,000": 400, "0": 200}, compound_floor=1e-7)


def test_listed_words(birds):
    assert zipf_frequency("IBIS", "en", birds) == zipf_frequency(" ibis! ", "en", birds) == 4
    assert word_frequency("the", "en", birds) == 0.0316
    assert zipf_frequency("👍🏿", "en", birds) == 4.4


def test_a_phrase_is_rarer_than_its_words(birds):
    assert word_frequency("sea eagle", "en", birds) == 5e-5
    assert word_frequency("sea dodo", "en", birds) == word_frequency("?", "en", birds) == 0


def test_compounds(birds):
    assert (
        zipf_frequency("Sea‑Eagle", "en", birds)
        == zipf_frequency("(sea-eagle)", "en", birds)
        == 3.2
    )
    assert zipf_frequency("eagle-sea", "en", birds) == zipf_frequency("sea&eagle", "en", birds) == 2


def test_a_missing_space_makes_no_compound(birds):
    assert zipf_frequency("sea,eagle", "en", birds) == zipf_frequency("sea eagle", "en", birds)


def test_a_thai_phrase_that_icu_keeps_whole_is_estimated(write_list):
    path = write_list({"ไม่": 7, "มี": 7}, "th.msgpack", "th")
    assert word_frequency("ไม่มี", "th", path) == 5e-4


def test_elision_is_no_compound(write_list):
    path = write_list({"l": 7, "eau": 5}, "fr.msgpack", "fr")
    assert zipf_frequency("l’eau", "fr", path) == 5


def test_an_inferred_break_costs_a_tenth_and_an_ending_less(write_list):
    path = write_list({"猫": 5, "と": 5, "散歩": 5}, "ja.msgpack", "ja")
    assert word_frequency("猫散歩", "ja", path) == word_frequency("と猫", "ja", path) == 5e-6
    assert word_frequency("猫と", "ja", path) == 3.5e-5
    assert word_frequency("猫 と", "ja", path) == 5e-5


def test_numbers(birds):
    def zipf(number):
        return zipf_frequency(number, "en", birds)

    assert zipf("1000") == 4.1
    assert zipf("2027") > zipf("1995") > zipf("3000") > zipf("3001") > zipf("0000") > 0
    assert zipf("20,000") > zipf("20,001") > 0
    assert zipf("1") > zipf("9") > 0
    assert zipf("١٩٥٠") == zipf("1950")
    assert zipf("12") == zipf("9" * 9000) == 0


@pytest.mark.parametrize("digits", [2, 3, 4])
def test_the_numbers_of_a_shape_share_all_of_it(digits):
    shares = (digit_freq(f"{number:0{digits}}") for number in range(10**digits))
    assert math.fsum(shares) == pytest.approx(1, abs=0.01)


def test_smash_numbers():
    assert smash_numbers("mp3 747s 2.5 1,024") == "mp3 000s 0.0 0,000"


def test_minimum(birds):
    assert zipf_frequency("dodo", "en", birds) == 0
    assert zipf_frequency("dodo", "en", birds, -1) == -1
    assert zipf_frequency("ibis", "en", birds, minimum=4.567) == 4.57
    assert word_frequency("dodo", "en", birds, minimum=1e-9) == 1e-9


def test_listings(birds):
    words = ["the", "eagle", "sea", "👍", "1000", "ibis", "große", "sea-eagle"]
    assert list(wl.iter_wordlist("en", birds)) == wl.top_n_list("en", 10**30, birds) == words
    assert wl.top_n_list("en", 4, birds, ascii_only=True) == ["the", "eagle", "sea", "1000"]
    assert wl.get_frequency_list("en", birds)[400] == ["eagle", "sea"]
    assert wl.read_cBpack(birds) == wl.get_frequency_list("en", birds)


def test_a_long_listing_has_each_word_once_and_in_order():
    by_bin = wl.get_frequency_list("km", "large")
    assert [key for key, _, _ in iter_entries(open_list("km"))] == list(chain(*by_bin))


def test_the_frequency_dict(birds):
    frequencies = wl.get_frequency_dict("en", birds)
    assert list(frequencies)[-2:] == ["große", "sea-eagle"]
    assert frequencies["große"] == frequencies.get("große") == frequencies["grosse"]
    assert "Ibis" in frequencies
    assert not any(other in frequencies for other in ("THE", "0000", 7))
    assert (
        json.loads(json.dumps(frequencies))
        == pickle.loads(pickle.dumps(frequencies))
        == frequencies
    )
    with pytest.raises(KeyError):
        frequencies["dodo"]
    with pytest.raises(TypeError, match="read-only"):
        frequencies["dodo"] = 1


def test_results_are_the_callers_own(birds):
    wl.top_n_list("en", 2, birds).clear()
    wl.get_frequency_list("en", birds)[400].clear()
    wl.get_language_info("en")["sources"].clear()
    assert wl.top_n_list("en", 2, birds) == ["the", "eagle"]
    assert wl.get_frequency_list("en", birds)[400]
    assert wl.get_language_info("en")["sources"]


def test_a_folder_gives_its_best_list(write_list, tmp_path):
    write_list({"heron": 3})
    large = write_list({"heron": 4}, "large_en.msgpack")
    assert zipf_frequency("heron", "en-GB", tmp_path) == 4
    assert wl.top_n_list("en", 5, tmp_path) == ["heron"]
    assert wl.available_languages(tmp_path) == {"en": str(large)}
    with pytest.raises(LookupError, match=r"no list for 'de'.*languages are: en"):
        zipf_frequency("heron", "de", tmp_path)
    with pytest.raises(LookupError, match="is a list for 'en'"):
        zipf_frequency("heron", "de", large)


def test_relative_paths_follow_the_working_folder(write_list, tmp_path, monkeypatch):
    for folder, zipf in (("a", 3), ("small", 4)):
        (tmp_path / folder).mkdir()
        write_list({"zzheron": zipf}, f"{folder}/mine.msgpack")
        monkeypatch.chdir(tmp_path / folder)
        assert zipf_frequency("zzheron", "en", "mine.msgpack") == zipf
    monkeypatch.chdir(tmp_path)
    assert zipf_frequency("the", "en", "small") > 7


def test_a_list_rebuilt_in_this_process_is_read_afresh(write_list):
    assert zipf_frequency("heron", "en", str(write_list({"heron": 3}))) == 3
    assert zipf_frequency("heron", "en", str(write_list({"heron": 4}))) == 4


@pytest.mark.parametrize(
    ("code", "tags"),
    [
        ("pt", ["pt-BR", "PT_br", "por", "pt_BR.UTF-8", langcodes.get("pt-PT")]),
        ("de", ["deu", "ger", "de-CH-1996"]),
        ("zh", ["zh-Hant", "cmn", "zh-cmn-Hans-CN", "zho"]),
        ("nb", ["no", "nor", "nob"]),
        ("sh", ["hr", "sr-Latn", "bos", "hbs"]),
        ("fil", ["tl", "tgl"]),
        ("he", ["iw"]),
        ("id", ["in", "ind"]),
        ("es", ["es-419"]),
    ],
)
def test_tags_resolve(code, tags):
    assert [wl.top_n_list(tag, 9) for tag in tags] == [wl.top_n_list(code, 9)] * len(tags)


@pytest.mark.parametrize(
    "tag",
    [
        "nn",
        "yue",
        "zh-yue",
        "gsw",
        "arz",
        "qq",
        "und",
        "",
        "en-",
        "English",
        "../en",
        "é",
        "x" * 999,
    ],
)
def test_other_tags_are_refused(tag):
    with pytest.raises(LookupError):
        zipf_frequency("", tag)


def test_a_missing_size_says_what_there_is(tmp_path, monkeypatch):
    wl.subset_lists(["so"], tmp_path, small_only=True)
    monkeypatch.setenv("WORDFREQ_LITE_DATA", str(tmp_path))
    wl.clear_caches()
    with pytest.raises(LookupError, match="no large list, only a small one"):
        zipf_frequency("iyo", "so", "large")
    with pytest.raises(LookupError, match="'best', 'small', 'large'"):
        zipf_frequency("iyo", "so", "huge")
    wl.clear_caches()


@pytest.mark.parametrize(
    ("call", "error", "name"),
    [
        (lambda: zipf_frequency(7, "en"), TypeError, "word"),
        (lambda: word_frequency(["a"], "en"), TypeError, "word"),
        (lambda: zipf_frequency(float("nan"), "en"), TypeError, "word"),
        (lambda: zipf_frequency("a", 7), TypeError, "lang"),
        (lambda: zipf_frequency("a", "en", None), TypeError, "wordlist"),
        (lambda: zipf_frequency("a", "en", minimum="1"), TypeError, "minimum"),
        (lambda: zipf_frequency("a", "en", minimum=None), TypeError, "minimum"),
        (lambda: wl.top_n_list("en", -1), ValueError, "n must"),
        (lambda: wl.top_n_list("en", 2.5), TypeError, "n must"),
        (lambda: wl.random_words(nwords=-1), ValueError, "nwords"),
        (lambda: wl.random_words(wordlist="small", bits_per_word=30), ValueError, "bits_per_word"),
        (lambda: wl.freq_to_zipf(-1), ValueError, "freq"),
        (lambda: wl.cB_to_freq(1), ValueError, "cB"),
    ],
)
def test_wrong_arguments_are_named(call, error, name):
    with pytest.raises(error, match=name):
        call()


def test_scales():
    assert (wl.cB_to_freq(-300), wl.cB_to_zipf(-300), wl.zipf_to_freq(6)) == (0.001, 6, 0.001)
    assert (wl.freq_to_zipf(0.001), wl.freq_to_zipf(0)) == (6, 0)


def test_passphrases(birds):
    drawn = wl.random_words("en", birds, nwords=300, bits_per_word=2).split()
    assert (len(drawn), set(drawn)) == (300, {"the", "eagle", "sea", "ibis"})
    state = random.getstate()
    assert wl.random_ascii_words().replace(" ", "").isalpha()
    assert random.getstate() == state


@pytest.mark.parametrize("lang", ["de", "tr", "el", "sh", "zh", "fa", "vi"])
def test_plain_case_folding_finds_only_what_the_rules_find(lang):
    opened = open_list(lang, "small")
    for word in wl.top_n_list(lang, 2000):
        for form in (word.upper(), word.title()):
            if entry := opened.entry(opened.tokenizer.key(form)):
                # Capitals hide accents, so ΔΥΟ is the commoner of δυο and δύο.
                hidden = opened.tokenizer.capital_keys(form) if form.isupper() else []
                bin = min(found[1] for found in (entry, *map(opened.entry, hidden)) if found)
                assert zipf_frequency(form, lang, "small") == wl.cB_to_zipf(-bin)


def test_neighbouring_keys_are_not_one_word(birds):
    assert word_frequency("eagle\ngroße", "en", birds) == word_frequency("eagle große", "en", birds)


def test_calls_of_programs_written_for_wordfreq(birds):
    assert wl.top_n_list("en", 2.0, birds) == ["the", "eagle"]
    assert wl.available_languages("combined") == wl.available_languages("small")
    assert wl.top_n_list("en", 1e3, "combined") == wl.top_n_list("en", 1000, "small")
    for function in (wl.top_n_list, wl.get_frequency_list, wl.get_frequency_dict):
        before = wl.get_frequency_dict("en", birds)
        assert function.cache_clear() is None
        assert wl.get_frequency_dict("en", birds) is not before


def test_a_pickled_dict_answers_as_the_original_without_its_file(birds):
    frequencies = wl.get_frequency_dict("en", birds)
    pickled = pickle.dumps(frequencies)
    birds.unlink()
    wl.clear_caches()
    unpickled = pickle.loads(pickled)
    assert list(unpickled.items()) == list(frequencies.items())
    for word in ("große", "grosse", "Ibis", "IBIS", "dodo"):
        assert (unpickled.get(word), word in unpickled) == (
            frequencies.get(word),
            word in frequencies,
        )
    assert type(copy.copy(frequencies)) is type(copy.deepcopy(frequencies)) is dict


@pytest.mark.parametrize(
    ("lang", "spelling", "queries"),
    [
        ("de", "Straße", "straße Strasse STRASSE STRAẞE"),
        ("de", "Maße", "maße Maße"),
        ("de", "Masse", "masse Masse MASSE"),
        ("de", "Buße", "buße BUSSE"),
        ("de", "Busse", "Busse"),
        ("de", "dass", "daß"),
        ("el", "της", "τησ Της ΤΗΣ"),
        ("el", "θάλασσα", "ΘΑΛΑΣΣΑ ΘΆΛΑΣΣΑ"),
    ],
)
def test_every_call_finds_a_word_by_its_other_forms(write_list, lang, spelling, queries):
    zipfs = {"Straße": 5, "Masse": 4.5, "Maße": 4, "Buße": 3.7, "Busse": 3.5, "dass": 6}
    zipfs |= {"της": 7, "θάλασσα": 5.2}
    path = write_list(zipfs, "list.msgpack", lang)
    frequencies = wl.get_frequency_dict(lang, path)
    assert list(frequencies) == wl.top_n_list(lang, 99, path)
    assert wl.tokenize(spelling, lang)[0] in frequencies.keys()  # noqa: SIM118
    for query in queries.split():
        assert wl.lookup(query, lang, path)[1:3] == (spelling, zipfs[spelling])
        assert zipf_frequency(query, lang, path) == zipfs[spelling]
        assert wl.zipf_frequencies([query], lang, path) == [zipfs[spelling]]
        if query.islower():
            assert frequencies[query] == frequencies[spelling.lower()]
        for text in (f" {query}", f"({query})"):
            assert zipf_frequency(text, lang, path) == zipfs[spelling]
            assert wl.lookup(text, lang, path).zipf == zipfs[spelling]
        twice = word_frequency(f"{spelling} {spelling}", lang, path)
        assert word_frequency(f"{query} {query}", lang, path) == twice > 0


def test_the_head_the_small_list_and_the_large_list_are_listed_as_one(write_list):
    zipfs = {f"w{number}": round(6 - number / 1000, 2) for number in range(5000)}
    write_list({word: zipf for word, zipf in zipfs.items() if zipf >= 3}, edition="1")
    large = write_list(zipfs, "large_en.msgpack", edition="1")
    words = sorted(zipfs, key=lambda word: (-zipfs[word], word))
    assert list(wl.iter_wordlist("en", large)) == words
    assert [key for key, _, _ in iter_entries(open_list("en", large))] == words
    for first, last in [(0, 350), (350, 500), (600, 601), (400, 700), (700, 1279), (500, 400)]:
        expected = [word for word in words if first <= round(900 - 100 * zipfs[word]) <= last]
        assert [e[0] for e in iter_flagged(open_list("en", large), first, last)] == expected
