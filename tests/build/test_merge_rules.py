"""The seven rules of docs/method.md, as properties of the merge."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from build_lists.merging import Merge, Source
from build_lists.merging.tally import Tally

SIZE = 10_000_000
WORDS = ["".join(letters) for letters in itertools.product("bdgkau", repeat=3)]
BASE = {word: SIZE // 8 // rank for rank, word in enumerate(WORDS, 1)}

counts = st.integers(200, 50_000)
weights = st.floats(0.5, 2)
quick = settings(max_examples=40)


def merge(*arguments, trusted=False):
    return Merge(*arguments, is_trusted=trusted).merged()


def source(name, extra=(), *, weight=1.0, size=SIZE, **traits):
    rows = {word: count * size // SIZE for word, count in BASE.items()} | dict(extra)
    tally = Tally.of_written(((w, n) for w, n in rows.items() if n), "en", size)
    return Source(name, tally, weight, **traits)


def count(word, *sources):
    return merge("en", sources, trusted=True).frequencies.get(word, 0) * SIZE


@quick
@given(st.lists(st.tuples(weights, st.integers(0, 2**32)), min_size=1, max_size=6))
def test_1_a_value_lies_within_those_of_the_sources(drawn):
    sources = []
    for number, (weight, seed) in enumerate(drawn):
        factors = 10 ** np.random.default_rng(seed).uniform(-2, 0, len(BASE))
        uneven = {w: round(n * f) for (w, n), f in zip(BASE.items(), factors, strict=True)}
        sources.append(source(str(number), uneven, weight=weight))
    weighed = Merge("en", sources)
    for word, frequency in weighed.merged().frequencies.items():
        said = weighed.evidence.rates[:, weighed.evidence.column[word]]
        assert max(said) <= 1.1 * max(s.tally.counts[word] / SIZE for s in sources)
        assert min(said) * (1 - 1e-9) <= frequency <= max(said) * (1 + 1e-9)


@quick
@given(counts, weights, st.sampled_from("'-/&."), st.integers(1, 4))
def test_2_a_source_with_the_pieces_has_no_say_on_the_word(uses, weight, joiner, cutters):
    word, pieces = f"bbb{joiner}bbd", {"x'y": 9, "x-y": 9, "x/y": 9, "x.y": 9}
    others = [source(str(n), pieces, weight=weight) for n in range(cutters)]
    assert count(word, source("whole", {word: uses}, raw=True), *others) == pytest.approx(
        uses, rel=0.01
    )


@quick
@given(st.integers(2000, 90_000), weights, st.floats(0.1, 1))
def test_3_a_merged_list_and_its_corpus_are_one_witness(uses, weight, passed_on):
    clean = [source("news"), source("web"), source("posts", {"spam": uses})]
    echo = {"spam": round(uses * passed_on)}
    merged_list = source("list", echo, weight=weight, domain="merged", contains=("posts",))
    assert count("spam", *clean, merged_list) == pytest.approx(count("spam", *clean), rel=0.01)


@quick
@given(st.integers(50, 390), st.lists(st.integers(1990, 2019), min_size=1, max_size=5), weights)
def test_4_older_sources_have_no_say_on_a_new_word(uses, years, weight):
    older = [source(str(n), year=year, weight=weight) for n, year in enumerate(years)]
    later = source("later", {"covid": uses}, year=2021)
    assert count("covid", later, *older) == pytest.approx(uses, rel=0.01)
    assert count("covid", later, *older, source("latest", year=2024)) < 0.7 * uses


@quick
@given(st.lists(st.sampled_from([*WORDS, "rare", "new"]), min_size=6, max_size=6), st.booleans())
def test_5_six_words_move_nothing(text, raw):
    large = source("large", {"rare": 2}, raw=raw)
    tiny = Source("tiny", Tally.of_written(((word, 1) for word in text), "en"), 2, raw=raw)
    alone, both = merge("en", [large]).frequencies, merge("en", [large, tiny]).frequencies
    assert {word: both[word] for word in alone} == pytest.approx(alone, rel=0.02)


@quick
@given(counts, st.integers(1, 2), st.floats(0.5, 1.5))
def test_6_one_of_two_or_three_witnesses_has_no_veto(uses, witnesses, weight):
    texts = [source(str(n), {"eestis": uses}, raw=True) for n in range(witnesses)]
    assert count("eestis", *texts, source("lacking", weight=weight)) > uses / 7
    # In others' tables a common word that one alone has may be a template's, but it stays common.
    tables = [source(str(n), {"eestis": uses}) for n in range(witnesses)]
    assert count("eestis", *tables, source("lacking", weight=weight)) > min(uses, 300) / 7


@quick
@given(counts, st.floats(0.5, 10))
def test_6_translations_have_no_say_on_local_names(uses, weight):
    names = {word.title(): 5 for word in WORDS[:20]} | {"Tallinn": uses}
    films = source("films", {"tallinn": 3}, weight=weight, translated=True)
    assert count("tallinn", source("news", names, raw=True), films) == pytest.approx(uses, rel=0.01)


@quick
@given(st.lists(st.floats(0, 0.2), min_size=2, max_size=4), counts)
def test_7_cleaning_lowers_a_word_but_keeps_it(intrusions, uses):
    english = {f"{word}x": count / SIZE for word, count in BASE.items()}
    kinds = dict.fromkeys(["3d", "mp3", "s.a.w", "жук", "🙂"], uses)
    sources = [
        source(str(n), kinds | {w: 2 + round(f * SIZE * part) for w, f in english.items()})
        for n, part in enumerate(intrusions)
    ]
    sources.append(source("smallest", {"bbbx": 300}, size=SIZE // 1000))
    plain, cleaned = Merge("en", sources).merged(), Merge("en", sources, [english]).merged()
    scale = cleaned.frequencies["3d"] / plain.frequencies["3d"]
    assert cleaned.frequencies.keys() >= {*english, *kinds}
    assert all(cleaned.frequencies[w] <= 1.1 * scale * plain.frequencies[w] for w in english)
