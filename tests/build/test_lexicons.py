import tomllib
from itertools import product
from pathlib import Path

import pytest

from build_lists.lexicons import dictionary_spellings, flags_of, read_lexicons
from build_lists.lexicons.reading import LABELS
from build_lists.recipes.fetch import fetch_all
from build_lists.recipes.recipe import read_recipe
from wordfreq_lite.lists import FLAGS

DICTIONARY = 'kind = "dictionary"'
ORDINARY = f"{DICTIONARY}\nwithout_names = true"
BLOCKLIST = 'kind = "offensive"'
LABELLED = 'kind = "labels"'


@pytest.fixture
def lexicons(tmp_path):
    """Read lexicons through a recipe. Each is its settings and its text."""

    def read(language, *files):
        recipe = f'[sources.a]\nlanguage = "{language}"\npath = "a"\n'
        for number, (settings, text) in enumerate(files):
            (tmp_path / f"{number}.txt").write_bytes(text.encode() if type(text) is str else text)
            recipe += f'[lexicons.l{number}]\nlanguage = "{language}"\npath = "{number}.txt"\n'
            recipe += f"{settings}\n"
        (tmp_path / "recipe.toml").write_text(recipe)
        tables = read_recipe(tmp_path / "recipe.toml").lexicons
        return read_lexicons(language, fetch_all(tables, tmp_path))

    return read


def lines(words):
    return "\n".join(words.split())


def having(flag, language, words, lexicons, shares=None):
    words = dict.fromkeys(words.split(), 1e-5) if isinstance(words, str) else words
    flags, known = flags_of(language, words, lexicons, shares or {})
    assert flag in known
    return {key for key, bits in flags.items() if bits & FLAGS[flag]}


def test_english_names(lexicons):
    read = lexicons(
        "en",
        (
            DICTIONARY,
            lines("I I'm Monday English Pearl pearl hello meanwhile YouTube Tallinn John"),
        ),
        (ORDINARY, lines("pearl hello meanwhile john")),
        (LABELLED, 'ordinary = "I Monday English"'),
    )
    shares = {"pearl": 0.87, "hello": 0.9, "meanwhile": 0.9, "youtube": 0.5, "john": 0.99}
    shares |= {"i": 0.99, "monday": 0.99, "english": 0.99, "zelensky": 0.98, "lol": 0.3}
    words = " ".join([*shares, "tallinn i'm john's monday's"])
    names = {"youtube", "tallinn", "john", "john's", "zelensky"}
    assert having("name", "en", words, read, shares) == names
    assert dictionary_spellings("youtube", read) == ["YouTube"]
    assert dictionary_spellings("pearl", read) == ["Pearl", "pearl"]


def test_a_rare_dictionary_word_is_no_name_for_a_few_capitals(lexicons):
    read = lexicons("en", (DICTIONARY, lines("Sphinx icefall Tallinn")), (ORDINARY, "sphinx"))
    words = dict.fromkeys(["sphinx", "icefall", "tallinn"], 1e-7)
    assert having("name", "en", words, read, dict.fromkeys(words, 1.0)) == {"tallinn"}


def test_german_nouns_are_no_names(lexicons):
    read = lexicons(
        "de",
        (DICTIONARY, lines("Haus Häuser Berlin Straße Themen Straßenhäuser klein Schmidt")),
        (DICTIONARY, lines("haus häuser berlin strasse themen")),
        (ORDINARY, lines("Haus Strasse Thema")),
    )
    words = "haus häuser berlin straße themen straßenhäuser klein schmidt"
    assert having("name", "de", words, read) == {"berlin", "schmidt"}
    assert having("in_dictionary", "de", words, read) == set(words.split())


@pytest.mark.parametrize(
    ("language", "word", "shares", "known"),
    [
        ("fi", "ja", {"a": 1}, ["name"]),
        ("tok", "li", {"a": 1}, ["name"]),
        ("fi", "ja", {}, []),
        ("de", "und", {"a": 1}, []),
        ("he", "של", {"a": 1}, []),
        ("ka", "და", {"a": 1}, []),
    ],
)
def test_without_lexicons_only_capitals_tell_anything(language, word, shares, known):
    assert flags_of(language, {word: 0.1, "a": 0.01}, None, shares) == ({}, known)


def test_dictionary_words(lexicons):
    aosp = "dictionary=main:en\n word=well,f=9\n word=known,f=9\n word=alot,f=0,not_a_word=true\n"
    read = lexicons(
        "en",
        (f'{DICTIONARY}\nformat = "aosp"', aosp + " word=Teh,f=5\n word=facto,f=5\n"),
        (f'{ORDINARY}\nencoding = "latin-1"', "café\r\n\r\n".encode("latin-1")),
        (LABELLED, 'not_words = "facto"\nwords = "app"'),
    )
    words = "well alot well-known well-knwon teh facto café app"
    found = having("in_dictionary", "en", words, read, {"teh": 0.05})
    assert found == {"well", "well-known", "café", "app"}


def test_a_slip_in_a_keyboard_dictionary_is_no_word(lexicons):
    read = lexicons(
        "en", (DICTIONARY, lines("OK because becuase becauses lose")), (ORDINARY, "because\nlose")
    )
    words = {"because": 1e-3, "close": 1e-3, "becuase": 1e-7, "becauses": 1e-7, "lose": 1e-7}
    assert having("in_dictionary", "en", words, read) == {"because", "becauses", "lose"}


def test_german_forms_that_start_with_an_umlaut(lexicons):
    read = lexicons("de", (DICTIONARY, lines("öffentlich tragen")))
    words = "öffentlichen übertragen überxyzen öffentlichx"
    assert having("in_dictionary", "de", words, read) == {"öffentlichen", "übertragen"}


def test_a_greek_word_needs_its_accent(lexicons):
    read = lexicons("el", (DICTIONARY, lines("κάνει κανει μια")))
    assert having("in_dictionary", "el", "κάνει κανει μια", read) == {"κάνει", "μια"}


def test_offensive_words_are_inflected_but_never_substrings(lexicons):
    stems = map("".join, product("bdfgk", "aeiou", "lmnr", "pt"))
    words = {stem + ending: 1e-5 for stem in stems for ending in ("", "s", "ed")}
    words |= {f"{stem}e{end}": 1e-5 for stem in list(words)[:150:3] for end in ("", "d")}
    words |= dict.fromkeys(["zorp", "zorps", "zorped", "zorp's", "zorp-head", "unzorpish"], 1e-6)
    # The forms of a commoner word, and a far commoner word that only looks like a form.
    words |= {"vik": 1e-7, "vike": 1e-5, "viked": 1e-7, "new": 1e-6, "news": 1e-4, "hammer": 1e-5}
    read = lexicons(
        "en",
        (BLOCKLIST, "Zorp\nvik\nhammer\ntwo words\n"),
        (LABELLED, 'offensive = "new"\nharmless = "hammer"'),
    )
    found = having("offensive", "en", words, read)
    assert found == {"zorp", "zorps", "zorped", "zorp's", "zorp-head", "vik", "new"}


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ((DICTIONARY, "\n"), "no words"),
        ((DICTIONARY, b"caf\xe9"), "give its encoding"),
        ((LABELLED, "rude = 'x'"), "rude must be one of"),
        ((LABELLED, "just words"), "not TOML"),
    ],
)
def test_a_bad_lexicon_is_named(lexicons, file, message):
    with pytest.raises(ValueError, match=rf"lexicons\.l0.*{message}"):
        lexicons("en", file)


def test_our_labels_are_in_the_recipe_and_agree_with_themselves():
    folder = Path(__file__).parents[2] / "wordlists"
    named = {t.path for t in read_recipe(folder / "recipe.toml").lexicons if t.kind == "labels"}
    assert named == {f"labels/{path.name}" for path in folder.glob("labels/*")}
    for name in named:
        labels = dict.fromkeys(LABELS, "") | tomllib.loads((folder / name).read_text("utf-8"))
        for one, other in (
            ("offensive", "harmless"),
            ("names", "ordinary"),
            ("words", "not_words"),
        ):
            assert set(labels[one].split()).isdisjoint(labels[other].split()), name
