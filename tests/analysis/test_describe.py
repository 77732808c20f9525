"""The flags and fields of words, and the filters, exports and stimuli that build on them."""

import io
import json
import re
import zipfile
from itertools import product
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from wordfreq_lite import (
    contrast_words,
    describe,
    export_list,
    find_words,
    match_words,
    random_words,
    zipf_frequency,
)
from wordfreq_lite.analysis import patterns
from wordfreq_lite.analysis.fields import field_values
from wordfreq_lite.cli import main
from wordfreq_lite.lists import FLAGS, IN_DICTIONARY, NAME, OFFENSIVE
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lists.packed import write_packed

WORDS = {
    "the": (7.7, IN_DICTIONARY),
    "darn": (7.0, IN_DICTIONARY | OFFENSIVE),
    "don't": (6.2, IN_DICTIONARY),
    "us": (6.0, IN_DICTIONARY),
    "walk": (5.6, IN_DICTIONARY),
    "walked": (5.6, IN_DICTIONARY),
    "Monday": (5.5, IN_DICTIONARY),
    "London": (5.5, IN_DICTIONARY | NAME),
    "1,5": (5.5, 0),
    "alot": (5.5, 0),
    "apple": (5.2, IN_DICTIONARY),
    "lemon": (5.1, IN_DICTIONARY),
    "Sarah": (5.2, IN_DICTIONARY | NAME),
    "dammn": (5.2, 0),
    "zorps": (5.2, IN_DICTIONARY | OFFENSIVE),
}
_source = Random(1)
MADE_UP = {
    word: (round(_source.uniform(2.2, 4.7), 2), IN_DICTIONARY)
    for parts in product(
        ["b", "k", "st", "gr", "pl"], "aeiou", ["m", "nd", "x"], ["", "a", "is", "ero"]
    )
    for word in ["".join(parts)]
}
COMMON = [
    word.lower()
    for word, (zipf, flags) in (WORDS | MADE_UP).items()
    if zipf >= 3 and flags & (IN_DICTIONARY | NAME) == IN_DICTIONARY and word.isalpha()
]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flagged")
    words = WORDS | MADE_UP
    write_packed(
        folder / "large_en.msgpack",
        [(word.lower(), round(900 - 100 * zipf), word) for word, (zipf, _) in words.items()],
        {},
        language="en",
        floor=1e-8,
        flags={word.lower(): flags for word, (_, flags) in words.items()},
        known_flags=list(FLAGS),
        forms={"us": {"us": 0.7, "US": 0.3}},
        licence="CC0",
        credit="Counted by\nus",
        sources=["Films", "News"],
        source_details=[
            {"name": "Films", "year": 2018, "tokens": 154_321_000},
            {"name": "News", "year": None, "tokens": None},
        ],
    )
    write_packed(folder / "spoken_en.msgpack", [("us", 250, "us")], {}, language="en", floor=1e-6)
    return folder


@pytest.fixture
def run(own, capsys):
    def command(line, status=0):
        assert main([*line.split(), "--wordlist", str(own)]) == status
        return capsys.readouterr()

    return command


def test_describe(own):
    facts = describe("US ", "en", wordlist=own)
    assert isinstance(facts.pop("old20"), float)
    assert facts == {
        "spelling": "us",
        "zipf": 6.0,
        "rank": 4,
        "status": "listed",
        "in_dictionary": True,
        "name": False,
        "offensive": False,
        "forms": {"us": 0.7, "US": 0.3},
        "spoken_zipf": 6.5,
        "written_zipf": None,
        "length": 2,
        "neighbours": 0,
    }
    assert describe("walked", "en", "lemma,lemma_zipf", own) == {"lemma": "walk", "lemma_zipf": 5.9}
    with pytest.raises(ValueError, match=r"no field 'old'.*old20"):
        describe("us", "en", ["old"], own)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("LONDON", (True, True, False)),
        ("alot", (False, False, False)),
        ("qqq", (False, None, False)),
        ("darnish", (False, None, False)),
        ("darn the walk", (True, False, True)),
        ("the London", (True, None, False)),
    ],
)
def test_flags(word, expected, own):
    assert tuple(describe(word, "en", FLAGS, own).values()) == expected


def test_a_list_without_flags_says_none():
    assert set(describe("London", "en", FLAGS).values()) == {None}


@given(st.text(max_size=120))
def test_any_text_can_be_described(own, text):
    assert describe(text, "en", wordlist=own)["zipf"] == zipf_frequency(text, "en", own)


def test_neighbours_equal_their_definitions_alone_and_in_a_batch(own):
    words = [*MADE_UP, "q", "z" * 90, "London"]
    batch = field_values(open_list("en", own), ["neighbours", "old20"], words)
    for word, values in zip(words, batch, strict=True):
        others = [other for other in COMMON if other != word.lower()]
        distances = [Levenshtein.distance(word.lower(), other) for other in others]
        near = [o for o, d in zip(others, distances, strict=True) if d == 1 and len(o) == len(word)]
        assert values == (len(near), round(fmean(sorted(distances)[:20]), 2))
        assert tuple(describe(word, "en", "neighbours old20", own).values()) == values


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"length": 5}, "apple dammn Sarah zorps lemon"),
        ({"length": 5, "dictionary": True, "names": False, "offensive": False}, "apple lemon"),
        ({"length": 6, "names": False}, "walked Monday"),
        ({"length": 6, "capitals": False}, "walked"),
        ({"pattern": "wal.*", "lemmas": True}, "walk"),
        ({"pattern": "don’.*"}, "don't"),
        ({"only": ["LEMON", "qqq", "the", "the ", "darn"], "exclude": ["Darn"]}, "the lemon"),
        ({"only": []}, ""),
    ],
)
def test_filters(filters, expected, own):
    assert find_words("en", min_zipf=5, wordlist=own, **filters) == expected.split()


def test_a_sample_is_drawn_by_its_seed_from_the_limit(own):
    first, again, other = (
        find_words("en", limit=50, sample=9, seed=seed, wordlist=own) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first) & set(find_words("en", limit=50, wordlist=own))) == 9
    with pytest.raises(ValueError, match="only 3 words pass"):
        find_words("en", limit=3, sample=9, wordlist=own)


PIECES = [
    "s",
    "t",
    "S",
    "a",
    "b",
    "L",
    "'",
    ".*",
    ".",
    "?",
    "*",
    "{0}",
    "|",
    "(a|e)",
    "[|(]",
    "(?i)",
    "\\'",
]


@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join))
def test_a_literal_start_loses_no_word(own, pattern):
    try:
        whole = find_words("en", pattern=f"(?:{pattern})", letters_only=False, wordlist=own)
    except ValueError:
        return
    assert find_words("en", pattern=pattern, letters_only=False, wordlist=own) == whole


def test_a_literal_start_reads_only_its_blocks(own, monkeypatch):
    monkeypatch.setattr(type(open_list("en", own)), "iter_flagged", None)
    assert find_words("en", pattern="lo.*", wordlist=own) == ["London"]


@pytest.mark.parametrize(
    "pattern",
    ["a" * 10_001, "((a{999}){999}){999}", "(" * 999 + ")" * 999, "(?x)(a{999} #)\n){999}"],
    ids=["long", "repeated", "nested", "commented"],
)
def test_a_huge_pattern_is_refused(pattern):
    with pytest.raises(ValueError, match=r"too large|over 10,000"):
        find_words("en", pattern=pattern)


@pytest.mark.parametrize("kind", [str, re.compile])
def test_a_slow_pattern_is_stopped(kind, write_list, monkeypatch):
    monkeypatch.setattr(patterns, "_SECONDS", 0.05)
    with pytest.raises(ValueError, match="takes too long"):
        find_words("en", pattern=kind(r"(.|.)*(.|.)*\1\d"), wordlist=write_list({"ab" * 40: 5}))


def test_passphrases_have_no_offensive_word(own):
    assert set(random_words("en", own, 99, 1).split()) == {"the", "us"}
    assert set(random_words("en", own, 99, 1, offensive=True).split()) == {"the", "darn"}


def test_controls_are_clean_unless_asked_otherwise(own):
    for target, seed in product(["apple", "Sarah"], range(9)):
        assert match_words([target], "en", seed=seed, exclude=["apple"], wordlist=own) == ["lemon"]
    assert match_words(["apple"], "en", offensive=True, wordlist=own) == ["zorps"]


def test_a_control_is_the_nearest_on_further_fields(own):
    def old20(word):
        return describe(word, "en", ["old20"], own)["old20"]

    for target in list(MADE_UP)[:200:13]:
        zipf = zipf_frequency(target, "en", own)
        bounds = {"min_zipf": zipf - 0.251, "max_zipf": zipf + 0.251}
        others = find_words("en", length=len(target), exclude=[target], wordlist=own, **bounds)
        (control,) = match_words([target], "en", match=["old20"], wordlist=own)
        gaps = {word: round(abs(old20(word) - old20(target)), 2) for word in others}
        assert gaps[control] == min(gaps.values())


@pytest.mark.parametrize("seed", range(4))
def test_contrast(seed, own):
    asked = {"low": (2, 3), "high": (4, 8), "match": ["length", "old20"], "wordlist": own}
    pairs = contrast_words("en", 20, seed=seed, **asked)
    assert pairs == contrast_words("en", 20, seed=seed, **asked)
    assert pairs != contrast_words("en", 20, seed=seed + 1, **asked)
    assert len({word for pair in pairs for word in pair}) == 40
    gaps = []
    for pair in pairs:
        low, high = (describe(word, "en", wordlist=own) for word in pair)
        assert low["zipf"] <= 3 and high["zipf"] >= 4 and low["length"] == high["length"]
        assert (high["in_dictionary"], high["name"], high["offensive"]) == (True, False, False)
        gaps.append(high["old20"] - low["old20"])
    assert abs(fmean(gaps)) < 0.01


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"n": 999}, r"only \d+ pairs"),
        ({"low": (2, 5)}, "low must end"),
        ({"match": ["zipf"]}, "differ in frequency"),
        ({"match": ["lemma"]}, "no numeric field"),
        ({"match": ["written_zipf"]}, "no data for written_zipf"),
    ],
)
def test_an_impossible_contrast(asked, message, own):
    with pytest.raises(ValueError, match=message):
        contrast_words("en", **{"n": 5, "low": (2, 3), "high": (4, 5), "wordlist": own, **asked})


def exported(own, format, **options):
    export_list("en", out := io.BytesIO(), format=format, wordlist=own, **options)
    return out.getvalue()


def test_symspell_gets_dictionary_words_and_whole_counts(own):
    counts = dict(line.split(" ") for line in exported(own, "symspell").decode().splitlines())
    assert (counts["the"], counts["us"]) == ("50100000000", "1000000000")
    assert {"don't", "london"} <= counts.keys()
    assert not {"alot", "1,5"} & counts.keys()


def test_android(own):
    assert exported(own, "aosp", n=3).decode().splitlines() == [
        "dictionary=main:en,locale=en,description=wordfreq-lite,date=0,version=1",
        "# licence: CC0",
        "# credit: Counted by us",
        " word=the,f=221",
        " word=darn,f=198,possibly_offensive=true",
        " word=don't,f=172",
    ]
    assert b"1,5" not in exported(own, "aosp", dictionary=False, letters_only=False)


def test_yomitan_ranks_a_lemma_by_all_its_forms(own):
    def read(name, **options):
        data = exported(own, "yomitan", pattern="walk.*", **options)
        return json.loads(zipfile.ZipFile(io.BytesIO(data)).read(name))

    index = read("index.json")
    assert (index["format"], index["attribution"]) == (3, "CC0 Counted by us")
    assert read("term_meta_bank_1.json") == [["walk", "freq", 5], ["walked", "freq", 5]]
    assert read("term_meta_bank_1.json", lemmas=True) == [["walk", "freq", 5]]


def test_compact_json(own):
    assert exported(own, "compact", n=2, credit=False) == b'{"the":7.7,"darn":7.0}\n'
    assert json.loads(exported(own, "compact", n=1))["words"] == {"the": 7.7}
    with pytest.raises(ValueError, match="no room"):
        exported(own, "compact", add=["old20"])


def test_the_commands_share_filters_fields_and_files(run, tmp_path, monkeypatch):
    openpyxl = pytest.importorskip("openpyxl")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "no.txt").write_text("APPLE\r\n")
    filters = "--length 5 --min-zipf 5 --dictionary --no-names --no-offensive --exclude no.txt"
    assert run(f"find {filters}").out == "lemon\n"
    for command in ("find", "top", "export"):
        run(f"{command} {filters} --add length,name --out {command}.xlsx")
        words, about = (list(sheet.values) for sheet in openpyxl.load_workbook(f"{command}.xlsx"))
        assert words[1:] == [("lemon", 5.1, 0.000126, 15, 5, False)]
        assert ("licence", "CC0") in about
    printed = run("export --pattern us --add forms")
    assert printed.out.splitlines()[1].endswith("\tus 0.70; US 0.30")
    assert "Licence: CC0" in printed.err
    assert "is an input" in run(f"find {filters} --out no.txt", 1).err


def test_the_contrast_command_sums_up_each_condition(run):
    printed = run("contrast 5 --low 2-3 --high 4-5 --match length,old20")
    rows = [line.split("\t") for line in printed.out.splitlines()]
    assert (rows[0], len(rows)) == (["pair", "condition", "word", "zipf", "length", "old20"], 11)
    mean = fmean(float(row[3]) for row in rows if row[1] == "high")
    assert f"zipf\thigh\t{mean:.2f}\t" in printed.err


def test_cite(run):
    sentence = run("cite").out
    assert "the list large_en (315 words)" in sentence
    assert "Films (up to 2018, 154 million words); and News (size not published).\n" in sentence
