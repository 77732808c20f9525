"""The merge, on made-up languages in which each quirk's right answer is known."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordfreq_lite as wl
from build_lists.merging import Source, blend, merge
from build_lists.merging.tally import Tally
from build_lists.pack import pack_lists, save_lists
from wordfreq_lite.lists.catalog import open_list


def language(letters, words=3000):
    """Counts that follow Zipf's law, of words made from `letters`."""
    made_up = map("".join, itertools.product(letters, repeat=5))
    return {word: 1_000_000 // rank for rank, word in zip(range(1, words), made_up, strict=False)}


BASE = language("bdgkau")
TOTAL = sum(BASE.values())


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


def test_a_word_seen_once_needs_a_second_witness():
    merged = merge("en", [source("a", {"once": 1, "both": 1}), source("b", {"both": 1})])
    assert "both" in merged.frequencies
    assert "once" not in merged.frequencies


def test_a_gap_lowers_a_word_unless_the_source_was_filtered():
    plain = merge("en", [source("a", {"yeet": 900}), source("b")])
    filtered = merge("en", [source("a", {"yeet": 900}), source("b", filtered=True)])
    assert 0 < occurrences(plain, "yeet") < 100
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


def test_another_segmenter_has_no_say_on_what_it_cuts():
    sources = [source(name, {"toiu": 9000}) for name in "ab"]
    sources.append(source("c", {"toiu": 3}, other_cuts=True))
    assert occurrences(merge("en", sources), "toiu") == pytest.approx(9000, rel=0.05)


def test_one_corpus_topics_are_damped_but_stay_in_order():
    topics = {"qubit": 50_000, "boson": 5000, "muon": 500}
    merged = merge("en", [source("a", topics), source("b")])
    assert 500 > occurrences(merged, "qubit") > occurrences(merged, "boson")
    assert occurrences(merged, "boson") > occurrences(merged, "muon")


def test_a_blend_needs_no_second_witness_for_local_words():
    blended = source("a", {"vilnius": 50_000}, weight=27, is_blend=True)
    assert occurrences(merge("lt", [blended, source("films")]), "vilnius") > 10_000


def test_a_compound_follows_its_rarest_part():
    others = {"bbbbb-bbbbd": 500, "bbbbd-bbbbg": 400, "bbbbg-bbbbk": 300}
    films = others | {"excusez-bbbbb": 8000, "excusez": 2000}
    books = others | {"excusez-bbbbb": 2, "excusez": 8}
    merged = merge("en", [source("a", films), source("b", books), source("c", {"excusez": 900})])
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
    assert occurrences(merged, "heron") == pytest.approx(4000, rel=0.15)


def test_another_language_is_taken_out():
    other = language("mnpoei")
    leaked = {word: count // 3 for word, count in other.items()}
    shares = {word: count / TOTAL for word, count in other.items()}
    sources = [source("mixed", leaked), source("clean", {"mmmmm": 20})]
    assert occurrences(merge("en", sources), "mmmmm") > 100
    assert occurrences(merge("en", sources, [shares]), "mmmmm") == pytest.approx(20, rel=0.2)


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
    merged = merge("en", [source("a", junk), source("b"), source("c")])
    assert set(merged.frequencies) - set(BASE) <= {"rarest", "http"}
    assert occurrences(merged, "http") < 2


def test_a_wrong_code_page_is_found():
    damaged = {f"{word}þ": count for word, count in itertools.islice(BASE.items(), 50)}
    merged = merge("en", [source("a", damaged), source("b"), source("c")])
    assert not any("þ" in key for key in merged.frequencies)


def test_usual_spellings():
    cased = {"Ulm": 95, "ulm": 5, "Aber": 60, "aber": 40, "Fuß": 50, "FUSS": 2, "EU": 30}
    cased |= {word.title(): 1 for word in itertools.islice(BASE, 200)}
    lower = {"ulm": 100, "aber": 100, "fuß": 50, "eu": 30, "süß": 40}
    merged = merge("de", [source("a", cased, lang="de"), source("b", lower, lang="de")])
    assert merged.spellings == {"ulm": "Ulm", "fuss": "Fuß", "eu": "EU", "süss": "süß"}
    assert merge("el", [Source("f", Tally({"τησ": 9}, 9), folded=True)]).spellings == {"τησ": "της"}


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
    assert set(save_lists("en", pack_lists(deep), tmp_path)) == {"small", "large"}
    small, large = (open_list("en", tmp_path / f"{s}_en.msgpack") for s in ("small", "large"))
    assert small.entries() == large.entries()[: len(small)]
    assert (
        wl.zipf_frequency("rare", "en", small.path) == 0 < wl.zipf_frequency("rare", "en", tmp_path)
    )
    assert large.floor == wl.cB_to_freq(-large.entries()[-1][1])
    shallow = merge("en", [Source("c", Tally({"heron": 2}, 1000))])
    assert set(save_lists("en", pack_lists(shallow), tmp_path)) == {"small"}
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
