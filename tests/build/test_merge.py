"""The merge, on made-up languages in which each quirk's right answer is known."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordfreq_lite as wl
from build_lists.merging import Merge, Source, blend
from build_lists.merging.tally import Tally
from build_lists.pack import pack_lists
from build_lists.report.audit import suspects
from build_lists.saving import save_lists
from wordfreq_lite.lists.catalog import open_list


def language(letters, words=3000):
    """Counts that follow Zipf's law, of words made from `letters`."""
    made_up = map("".join, itertools.product(letters, repeat=5))
    return {word: 1_000_000 // rank for rank, word in zip(range(1, words), made_up, strict=False)}


BASE = language("bdgkau")
TOTAL = sum(BASE.values())


def merge(*arguments, trusted=False):
    return Merge(*arguments, is_trusted=trusted).merged()


def source(name, extra=(), base=BASE, lang="en", **traits):
    rows = [*base.items(), *dict(extra).items(), ("rarest", 1)]
    return Source(name, Tally.of_table(rows, lang), **traits)


def occurrences(merged, word):
    """Give a word's frequency as a count in BASE, whatever the overall scale."""
    return merged.frequencies.get(word, 0) / merged.frequencies["bbbbb"] * BASE["bbbbb"]


def test_one_source_gives_its_own_shares():
    tally = Tally.of_table([("Heron", 5), ("heron,", 1), ("sea-eagle", 2), ("dodo", 1)], "en")
    assert merge("en", [Source("birds", tally)]).frequencies == pytest.approx(
        {"heron": 6 / 11, "sea": 2 / 11, "eagle": 2 / 11, "sea-eagle": 2 / 11}
    )


def test_in_large_corpora_a_word_seen_once_needs_a_second_witness():
    merged = merge("en", [source("a", {"bbbu": 1, "both": 1}), source("b", {"both": 1})])
    assert "both" in merged.frequencies
    assert "bbbu" not in merged.frequencies


def test_in_small_corpora_a_word_seen_once_is_discounted_if_it_is_spelled_like_the_language():
    merged = merge("en", [source("a", {"bbbu": 1, "xyzzy": 1, "twice": 2})])
    assert occurrences(merged, "bbbu") == pytest.approx(0.4)
    assert occurrences(merged, "twice") == pytest.approx(2)
    assert "xyzzy" not in merged.frequencies


@pytest.mark.parametrize("word", ["heron", "mp3", "u.s.a", "жук", "isn't", "🙂"])
def test_a_word_that_one_of_two_texts_uses_often_is_known(word):
    merged = merge("en", [source("a", {word: 43}, raw=True), source("b", raw=True)], trusted=True)
    assert 10 < occurrences(merged, word) <= 43


def test_a_gap_lowers_a_word_unless_the_source_was_filtered():
    plain = merge("en", [source("a", {"yeet": 900}), source("b")])
    filtered = merge("en", [source("a", {"yeet": 900}), source("b", filtered=True)])
    assert 50 < occurrences(plain, "yeet") < 200
    assert occurrences(filtered, "yeet") == pytest.approx(900, rel=0.05)


def test_cut_contractions_do_not_make_words():
    whole = {"isn't": 9000, "didn't": 8000, "won't": 7000, "isn": 9, "t": 50}
    cut = {"isn": 9000, "didn": 8000, "won": 7000, "'t": 24000}
    merged = merge("en", [source("a", whole), source("b", cut), source("c", cut)])
    assert occurrences(merged, "isn't") == pytest.approx(9000, rel=0.05)
    assert occurrences(merged, "isn") == pytest.approx(9, rel=0.1)
    assert "didn" not in merged.frequencies


def test_a_word_that_only_some_tokenizers_cut_keeps_its_count():
    contractions = {"isn't": 9000, "didn't": 8000, "won't": 7000}
    keeps = contractions | {"quelqu'un": 5000, "un": 90_000, "quelqu": 20}
    cuts = contractions | {"un": 95_000, "quelqu": 5000}
    merged = merge("en", [source("a", keeps), source("b", keeps), source("c", cuts)])
    assert occurrences(merged, "quelqu'un") == pytest.approx(5000, rel=0.05)
    assert occurrences(merged, "quelqu") == pytest.approx(20, rel=0.1)


@pytest.mark.parametrize("raw", [False, True])
def test_text_without_contractions_keeps_its_possessives(raw):
    posts = {"isn't": 9000, "didn't": 8000, "won't": 7000, "york's": 1}
    articles = {"lincoln's": 900, "rome's": 800, "plato's": 700, "york": 300}
    merged = merge("en", [source("a", posts, raw=raw), source("b", articles, raw=raw)])
    assert {"lincoln's", "york"} <= set(merged.frequencies)


def test_a_word_is_not_erased_for_being_a_piece_of_another():
    names = {"ma'aseja": 900, "ja'el": 800, "ba'al": 700}
    everyday = {"usa's": 900, "eu's": 800, "dr's": 700, "ma": 1000, "aseja": 200}
    assert "ma" in merge("da", [source("a", names), source("b", everyday)]).frequencies


THAI = language("กขคงจช")


@pytest.mark.parametrize("slipped_through", [0, 3])
def test_another_segmenter_has_no_say_on_what_it_cuts(slipped_through):
    pieces = {"ไม่": 90_000, "มี": 80_000}
    whole = source("a", pieces | {"ไม่มี": 9000}, THAI, "th")
    cut = source("b", pieces | {"ไม่มี": slipped_through}, THAI, "th")
    assert merge("th", [whole, cut]).frequencies["ไม่มี"] == pytest.approx(
        9000 / whole.tally.total, rel=0.01
    )


@pytest.mark.parametrize(
    ("word", "theirs", "is_hidden"),
    [
        ("เบียร์", {}, False),
        ("เบียร์", {"เบียร์สด": 20_000}, True),
        ("เบียร์", {"เบี": 20_000, "ย": 20_000, "ร์": 20_000}, True),
        ("ออ", {"อ": 20_000}, False),
    ],
)
def test_other_cuts_excuse_a_table_only_where_they_can_hide_the_word(word, theirs, is_hidden):
    posts = source("posts", {word: 20_000}, THAI, "th", raw=True)
    corpus = source("corpus", theirs | {word: 20}, THAI, "th", other_cuts=True)
    kept = merge("th", [posts, corpus]).frequencies[word] * posts.tally.total / 20_000
    assert (kept > 0.9) if is_hidden else (kept < 0.4)


@pytest.mark.parametrize("in_another", [0, 100])
def test_a_later_source_s_template_is_no_new_word(in_another):
    def of_years(old, new):
        notices = source("notices", {"hereby": 30_000}, year=new)
        other = source("other", {"hereby": in_another}, year=new)
        return occurrences(merge("en", [notices, other, source("old", year=old)]), "hereby")

    assert of_years(2010, 2020) == pytest.approx(of_years(2020, 2020))


def test_a_site_s_name_in_a_script_that_the_others_dropped_is_not_common():
    quoted = {f"жук{letter}": 50 for letter in "абвгдежзиклм"}
    merged = merge("en", [source("news", quoted | {"спутник": 80_000}), source("filtered")])
    assert merged.frequencies["жука"] < merged.frequencies["спутник"] < 5e-5


def test_a_word_without_punctuation_may_be_cut_too():
    sources = [source(name, {"gonna": 9000, "na": 50, "gon": 20}) for name in "ab"]
    merged = merge("en", [*sources, source("c", {"gon": 9000, "na": 9000})])
    assert occurrences(merged, "gonna") == pytest.approx(9000, rel=0.05)
    assert occurrences(merged, "gon") == pytest.approx(20, rel=0.1)


def test_what_mecab_nearly_always_cuts_is_left_to_the_estimate():
    counts = {"運転": 9000, "手": 50_000, "運転手": 3, "図書館": 3, "の": 10**7}
    table = Source("a", Tally.of_table(counts.items(), "ja"))
    assert set(merge("ja", [table]).frequencies) == set(counts) - {"運転手"}


def test_one_corpus_topics_are_damped_but_stay_in_order():
    topics = {"qubit": 50_000, "boson": 5000, "muon": 500}
    merged = merge("en", [source("a", topics), *map(source, "bcde")])
    assert 500 > occurrences(merged, "qubit") > occurrences(merged, "boson")
    assert occurrences(merged, "boson") > occurrences(merged, "muon")


def test_a_merged_list_needs_no_second_witness_for_local_words():
    merged_list = source("a", {"vilnius": 50_000}, weight=27, domain="merged", contains=("films",))
    assert occurrences(merge("lt", [merged_list, source("films")]), "vilnius") > 10_000


def test_a_register_takes_its_own_sources_but_not_their_junk():
    films = source("films", {"gonna": 9000, "subbed": 90_000}, domain="subtitles")
    others = [source(name, {"gonna": 900}, domain="news") for name in "abcd"]
    spoken = Merge("en", [films, *others]).merged(["subtitles"])
    assert occurrences(spoken, "gonna") == pytest.approx(9000, rel=0.01)
    assert occurrences(spoken, "subbed") < 9000
    assert [details["name"] for details in spoken.sources] == ["films"]


def test_the_audit_finds_lone_and_disputed_words():
    sources = [
        source(name, {"disputed": n}) for name, n in zip("abcde", (9e4, 9e4, 9, 9, 9), strict=True)
    ]
    sources[0] = source("a", {"disputed": 9e4, "lone": 9e5}, weight=3, raw=True)
    outside, lone = suspects(Merge("en", sources, is_trusted=True), 10)
    assert ([s.key for s in outside], [s.key for s in lone]) == (["disputed"], ["lone"])
    assert lone[0].rates[1:] == [0] * 4


def test_a_compound_follows_its_rarest_part():
    others = {"bbbbb-bbbbd": 500, "bbbbd-bbbbg": 400, "bbbbg-bbbbk": 300}
    films = others | {"excusez-bbbbb": 8000, "excusez": 2000}
    books = others | {"excusez-bbbbb": 2, "excusez": 8}
    texts = [source("a", films, raw=True), source("b", books, raw=True)]
    merged = merge("en", [*texts, source("c", {"excusez": 900})], trusted=True)
    assert merged.frequencies["excusez-bbbbb"] == pytest.approx(
        0.8 * merged.frequencies["excusez"], rel=0.05
    )


def test_a_contraction_is_spelled_like_its_start():
    cased = {"I": 900, "it": 900} | {word.title(): 1 for word in itertools.islice(BASE, 200)}
    merged = merge("en", [source("a", cased), source("b", {"i'm": 90, "it's": 90})])
    assert merged.spellings == {"i": "I", "i'm": "I'm"}


def test_compounds_are_listed_beside_their_parts():
    compounds = {"bbbbb-bbbbd": 500, "bbbbd-bbbbg": 400, "bbbbg-bbbbk": 300}
    merged = merge("en", [source("a", compounds), source("b")])
    assert occurrences(merged, "bbbbb-bbbbd") == pytest.approx(500, rel=0.05)


def test_a_log_scale_is_calibrated():
    steps = {word: 1.1 ** round(25 * math.log(count)) for word, count in BASE.items()}
    keyboard = Tally.of_table([*steps.items(), ("newword", steps["bbbdb"])], "en")
    merged = merge("en", [source("a"), Source("k", keyboard, 1000, log_scale=True, filtered=True)])
    assert occurrences(merged, "bbbdb") == pytest.approx(BASE["bbbdb"], rel=0.1)


def test_tables_of_one_corpus_are_one_witness():
    parts = [source(name, {"heron": 8000}, corpus="films") for name in "abc"]
    merged = merge("en", [*parts, source("news", {"heron": 2000})])
    assert merged.support == "partial"
    assert occurrences(merged, "heron") == pytest.approx(4500, rel=0.15)


def test_another_language_is_taken_out():
    other = language("mnpoei")
    leaked = {word: count // 3 for word, count in other.items()}
    shares = {word: count / TOTAL for word, count in other.items()}
    sources = [source("mixed", leaked), source("clean", {"mmmmm": 20})]
    assert occurrences(merge("en", sources), "mmmmm") > 1000
    assert 20 <= occurrences(merge("en", sources, [shares]), "mmmmm") < 400


def test_a_native_word_spelled_like_a_foreign_one_stays():
    other = language("mnpoei")
    leaked = {word: count // 200 for word, count in other.items()}
    shares = {word: count / TOTAL for word, count in other.items()}
    sources = [source("mixed", leaked | {"mmmmm": 55_000}), source("clean", {"mmmmm": 50_000})]
    assert occurrences(merge("en", sources, [shares]), "mmmmm") == pytest.approx(50_000, rel=0.05)


def test_junk_is_dropped_or_lowered():
    junk = dict.fromkeys(
        ["♪", "a_b", "imgur.com", "ch00ff", "сat", "<i>", "caf\ufffd", "http"], 9000
    )
    sound = {"u.s": 900, "mp3": 900}
    merged = merge("en", [source("a", junk | sound), source("b", sound), source("c", sound)])
    left = set(merged.frequencies) - set(BASE) - {"rarest", *sound}
    assert left <= {"http", "imgur.com", "ch00ff"}
    assert max(occurrences(merged, word) for word in left) < 2


def test_a_wrong_code_page_is_found():
    damaged = {f"{word}þ": count for word, count in itertools.islice(BASE.items(), 50)}
    merged = merge("en", [source("a", damaged), source("b"), source("c")])
    assert not any("þ" in key for key in merged.frequencies)


def test_usual_spellings():
    cased = {"Ulm": 95, "ulm": 5, "Aber": 60, "aber": 40, "Fuß": 50, "FUSS": 2, "EU": 30}
    cased |= {word.title(): 1 for word in itertools.islice(BASE, 200)}
    lower = {"ulm": 100, "aber": 100, "fuß": 50, "eu": 30, "süß": 40}
    merged = merge("de", [source("a", cased, lang="de"), source("b", lower, lang="de")])
    assert merged.spellings == {"ulm": "Ulm", "fuß": "Fuß", "eu": "EU"}
    assert merged.forms["aber"] == pytest.approx({"Aber": 0.6, "aber": 0.4})


def test_words_that_folding_joins_are_divided_as_the_sources_with_sharp_s_divide_them():
    kept = source("a", {"buße": 300, "busse": 600, "straße": 950, "strasse": 50}, lang="de")
    folded = source("b", {"busse": 900, "strasse": 1000}, lang="de", folded=True)
    merged = merge("de", [kept, folded])
    counts = [occurrences(merged, word) for word in ("buße", "busse", "straße", "strasse")]
    assert counts == pytest.approx([300, 600, 1000, 0], rel=0.01)


def test_a_dictionary_tells_openers_from_names():
    capitals = {word.title(): 1 for word in itertools.islice(BASE, 200)}
    texts = capitals | {"Meanwhile": 93, "meanwhile": 7, "YouTube": 40, "youtube": 60}
    entries = [*BASE.items(), ("meanwhile", 50), ("YouTube", 50)]
    keyboard = Source("k", Tally.of_table(entries, "en"), log_scale=True, filtered=True)
    assert merge("en", [source("a", texts)]).spellings == {"meanwhile": "Meanwhile"}
    assert merge("en", [source("a", texts), keyboard]).spellings == {"youtube": "YouTube"}


def test_numbers_get_entries_and_shapes():
    numbers = {"100": 900, "250": 100, "2019": 500}
    merged = merge("en", [source("a", numbers), source("b", numbers)])
    assert merged.shapes["000"] == pytest.approx(merged.frequencies["100"] / 0.9)
    assert "2019" not in merged.frequencies


def test_a_blend_keeps_the_users_jargon(write_list):
    own = merge("en", [Source("mine", Tally({"qubit": 10, "the": 40}, 100))])
    mixed = blend(own, open_list("en", write_list({"the": 8, "Heron": 5})), 0.25)
    assert mixed.frequencies == pytest.approx({"qubit": 0.025, "the": 0.175, "heron": 7.5e-5})
    assert mixed.spellings == {"heron": "Heron"}


def test_sizes_follow_the_evidence(tmp_path):
    deep = merge("en", [source("a", {"rare": 3}), source("b", {"rare": 3})])
    assert set(save_lists({"en": pack_lists(deep)}, tmp_path).lists["en"]) == {"small", "large"}
    small, large = (open_list("en", tmp_path / f"{s}_en.msgpack") for s in ("small", "large"))
    assert small.entries() == large.entries()[: len(small)]
    assert (
        wl.zipf_frequency("rare", "en", small.path) == 0 < wl.zipf_frequency("rare", "en", tmp_path)
    )
    assert large.floor == wl.cB_to_freq(-large.entries()[-1][1])
    shallow = merge("en", [Source("c", Tally({"heron": 2}, 1000))])
    assert set(save_lists({"en": pack_lists(shallow)}, tmp_path).lists["en"]) == {"small"}
    assert wl.top_n_list("en", 5, tmp_path) == ["heron"]


WORDS = st.sampled_from(
    ["a", "b", "Ab", "isn't", "ma'am", "x-y", "7", "42", "1st", "😀", "ж", "u.s", "http", "ß"]
)
TABLES = st.dictionaries(WORDS, st.integers(1, 10**9), min_size=1)


@settings(max_examples=300)
@given(st.lists(TABLES, min_size=1, max_size=3))
def test_any_tables_give_a_sound_list_or_a_clear_error(tables):
    sources = [Source(str(n), Tally.of_table(t.items(), "en")) for n, t in enumerate(tables)]
    try:
        merged = merge("en", sources)
    except ValueError as error:
        assert "too little text" in str(error)
        return
    assert all(0 < frequency <= 1 + 1e-9 for frequency in merged.frequencies.values())
    assert pack_lists(merged) == pack_lists(merge("en", sources))


def test_lists_do_not_depend_on_how_a_processor_rounds(monkeypatch):
    dice = np.random.default_rng(0)
    words = ["".join(letters) for letters in itertools.product("abcdefgh", repeat=3)]
    keys = words + [f"{a}-{b}" for a, b in itertools.pairwise(words)]
    sources = [
        Source(name, Tally(dict(zip(keys, counts.tolist(), strict=True)), 100_000))
        for name, counts in zip("abc", dice.integers(2, 9, (3, len(keys))), strict=True)
    ]
    expected, exact = pack_lists(merge("en", sources)), np.exp

    def off_in_the_last_bit(values):
        results = np.asarray(exact(values))
        return np.nextafter(results, results.view(np.int64) % 3 - 1)

    monkeypatch.setattr(np, "exp", off_in_the_last_bit)
    assert pack_lists(merge("en", sources)) == expected
