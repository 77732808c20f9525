import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfreq_lite import find_words, match_words, zipf_frequency


def test_words_for_a_game():
    words = find_words("en", length=5, min_zipf=4.5, names=False)
    assert words == ["about", "house", "water", "anger", "apple", "being", "lemon", "table"]


@pytest.mark.parametrize(
    ("lang", "filters", "expected"),
    [
        ("en", {"min_zipf": 5.2, "max_zipf": 5.2}, "David London NASA"),
        ("en", {"length": (6, 7), "limit": 2}, "London chemist"),
        ("en", {"max_zipf": 2}, "axolotl quark"),
        ("en", {"max_zipf": 2, "wordlist": "small"}, ""),
        ("en", {"max_zipf": 2, "length": (4, 6), "letters_only": False}, "catttt dont quark"),
        ("en", {"limit": 0}, ""),
        ("en", {"pattern": "d.*"}, "don don't David dog"),
        ("en", {"pattern": "d.*", "length": 5}, "David"),
        ("en", {"pattern": "d...."}, "David"),
        ("en", {"pattern": re.compile("[A-Z].{4}")}, "David Paris Sarah"),
        ("en", {"pattern": "[a-z-]{10}"}, ""),
        ("en", {"pattern": "well-.*"}, "well-being"),
        ("en", {"pattern": ".*'t"}, "don't"),
        ("en", {"pattern": "cafe\u0301"}, "café"),
        ("en", {"pattern": r"h.*s|\d+", "letters_only": False}, "1000 https"),
        ("de", {"length": 6}, "Berlin Straße"),
        ("de", {"length": 4, "capitals": False}, "groß kalt"),
        ("tr", {"pattern": "kır|ist.*"}, "İstanbul kır"),
        ("zh", {"pattern": "学."}, "学习"),
        ("cs", {}, "pes v vlk"),
    ],
)
def test_filters(lang, filters, expected):
    assert find_words(lang, **filters) == expected.split()


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"pattern": "*ing"}, "not a regular expression"),
        ({"min_zipf": 5, "max_zipf": 4}, "above the highest"),
        ({"length": (5, 4)}, "above the greatest"),
        ({"limit": -1}, "negative"),
    ],
)
def test_bad_filters(filters, message):
    with pytest.raises(ValueError, match=message):
        find_words("en", **filters)


def test_controls_are_near_and_depend_on_the_seed_alone():
    runs = [match_words(["apple", "anger"], "en", seed=seed) for seed in range(20)]
    assert runs == [match_words(["apple", "anger"], "en", seed=seed) for seed in range(20)]
    assert all(first != second for first, second in runs)
    used = {word for run in runs for word in run}
    assert used == {"table", "lemon", "being", "grape", "chair", "stone"}


def test_a_control_is_capitalized_like_its_target():
    assert match_words(["Haus", "kalt"], "de") == ["Hand", "groß"]
    assert match_words(["Paris"], "en") == ["Sarah"]
    assert match_words(["Apple"], "en", pattern="l.*") == ["lemon"]


def test_exclusions_and_failures():
    assert match_words([], "en") == []
    assert match_words(["cat"], "en", exclude=["DOG\n"]) == ["saw"]
    with pytest.raises(ValueError, match=r"within 0\.25 Zipf of 'the'"):
        match_words(["the", "cat"], "en")
    with pytest.raises(ValueError, match="unknown 'zzqx'"):
        match_words(["zzqx"], "en")
    with pytest.raises(TypeError, match="not one string"):
        match_words("cat", "en")


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["apple", "grape", "plant", "house"]), min_size=1, max_size=5),
    st.sampled_from([0, 0.02, 0.18, 0.3]),
    st.integers(0, 5),
)
def test_controls_are_found_whenever_they_exist(targets, tolerance, seed):
    others = [word for word in find_words("en", length=5, names=False) if word not in targets]
    fits = {
        (target, word)
        for target in targets
        for word in others
        if abs(zipf_frequency(target, "en") - zipf_frequency(word, "en")) <= tolerance + 1e-9
    }
    choices = permutations({word for _, word in fits}, len(targets))
    if any(fits.issuperset(zip(targets, choice, strict=True)) for choice in choices):
        controls = match_words(targets, "en", tolerance=tolerance, seed=seed)
        assert len(set(controls)) == len(targets)
        assert fits.issuperset(zip(targets, controls, strict=True))
    else:
        with pytest.raises(ValueError, match="no control"):
            match_words(targets, "en", tolerance=tolerance, seed=seed)


@pytest.mark.parametrize(
    ("lang", "filters", "message"),
    [
        ("cs", {"names": False}, "cannot tell names"),
        ("he", {"names": False}, "cannot tell names"),
        ("de", {"names": False}, "cannot tell names"),
        ("en", {"dictionary": True}, "no dictionary"),
        ("en", {"offensive": False}, "no list of offensive"),
    ],
)
def test_a_filter_without_data_is_an_error(lang, filters, message):
    with pytest.raises(ValueError, match=message):
        find_words(lang, **filters)


def test_a_phrase_has_no_control():
    with pytest.raises(ValueError, match="single words can be matched, not 'a cat'"):
        match_words(["a cat", "dog"], "en")
