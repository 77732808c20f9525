import random
import zlib
from itertools import product

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfreq_lite.listing import iter_flagged
from wordfreq_lite.lists import FLAGS, IN_DICTIONARY, NAME, OFFENSIVE
from wordfreq_lite.lists.catalog import open_file
from wordfreq_lite.lists.packed import PackedFile, pack, write_packed

LETTERS = st.characters(min_codepoint=32, exclude_categories=["Cs"])
WORDS = st.text("abßςi", min_size=1, max_size=5) | st.text(LETTERS, min_size=1, max_size=50)
SPELLINGS = st.sampled_from([str, str.title, str.upper, str.swapcase]) | WORDS.map(
    lambda word: lambda key: word
)


@pytest.fixture
def packed(tmp_path):
    def opened(entries, name="list.msgpack", **options):
        write_packed(tmp_path / name, entries, {}, language="en", floor=1e-8, **options)
        return open_file(str(tmp_path / name))

    return opened


def inflected(letters, stems):
    """Give the entries of a made-up language, in which each stem takes some of the endings."""
    dice = random.Random(1)
    endings = ["".join(dice.choices(letters, k=length % 4)) for length in range(12)]
    starts = ["".join(dice.choices(letters, k=dice.randint(1, 7))) for _ in range(stems)]
    keys = sorted({stem + ending for stem in starts for ending in dice.sample(endings, 5)})
    return [(key, dice.randint(200, 800), dice.choice([key, key.title()])) for key in keys]


@given(
    words=st.dictionaries(WORDS, st.tuples(st.integers(0, 1279), SPELLINGS, st.integers(0, 7))),
    others=st.lists(WORDS | st.text("ab\n\t\v\0")),
)
def test_any_list_round_trips(packed, words, others):
    rows = [(key, bin, spell(key), flags) for key, (bin, spell, flags) in sorted(words.items())]
    flags = {row[0]: row[3] for row in rows}
    opened = packed([row[:3] for row in rows], flags=flags, known_flags=FLAGS)
    assert list(opened.with_prefix("")) == rows
    assert list(iter_flagged(opened)) == sorted(rows, key=lambda row: row[1])
    assert [(*opened.entry(key), opened.flags(key)) for key in flags] == rows
    for other in others:
        assert (opened.entry(other) is not None) == (other in words)
        assert list(opened.with_prefix(other)) == [row for row in rows if row[0].startswith(other)]


@pytest.mark.parametrize(
    ("letters", "stems"),
    [
        ("abcdefghijklmnopqrstuvwxyzé", 2000),
        ("абвгдеёжзиклмнопрстуф𐌰", 11_000),
        ([chr(0x1200 + n) for n in range(120)], 2000),
        ([chr(0x4E00 + n) for n in range(3000)], 2000),
        ("аб\ufffe", 300),
    ],
    ids=["UTF-8", "with a dictionary", "letters of a block's own", "too many letters", "U+FFFE"],
)
def test_lists_of_many_blocks_round_trip(packed, letters, stems):
    entries = inflected(letters, stems)
    opened, keys = packed(entries), {key for key, _, _ in entries}
    assert sorted(opened.entries()) == entries == [opened.entry(key) for key in sorted(keys)]
    for key in sorted(keys)[::9]:
        for near in (key[:-1], key[1:], key + letters[0], letters[1] + key[1:]):
            assert bool(opened.entry(near)) == (near in keys)


def test_keys_run_together_are_no_key(packed):
    opened = packed([(key, 500, key) for key in map("".join, product("abc", repeat=3))])
    keys = [key for key, _, _ in opened.entries()]
    for first, second, cut in product(keys, keys, range(3)):
        assert opened.entry(f"{first}\n{second[cut:]}") is None


def test_the_order_of_the_input_does_not_change_the_bytes():
    entries, shares = inflected("абвгдеёжз", 2000), {"а": 0.4, "А": 0.3, "A": 0.3}
    key = entries[0][0]
    assert pack(entries, {}, language="ru", floor=1e-8, forms={key: shares}) == pack(
        entries[::-1], {}, language="ru", floor=1e-8, forms={key: dict(reversed(shares.items()))}
    )


def test_flags_are_kept_only_if_they_are_known(packed):
    entries = [("anna", 400, "Anna"), ("ant", 500, "ant"), ("antt", 600, "antt")]
    flags = {"anna": NAME | IN_DICTIONARY, "ant": IN_DICTIONARY | OFFENSIVE, "bee": NAME}
    opened = packed(entries, flags=flags, known_flags=["name", "in_dictionary"])
    assert list(map(opened.knows, FLAGS)) == [True, True, False]
    assert list(map(opened.flags, ["anna", "ant", "antt", "bee"])) == [3, 1, 0, None]
    assert list(iter_flagged(opened, require=IN_DICTIONARY, forbid=NAME)) == [(*entries[1], 1)]
    assert list(iter_flagged(opened, 401, 600, forbid=IN_DICTIONARY)) == [(*entries[2], 0)]
    with pytest.raises(ValueError, match="not slang"):
        packed(entries, known_flags=["slang"])


def test_forms_are_kept_in_twentieths(packed):
    forms = {
        "us": {"US": 0.29, "us": 0.7, "Us": 0.01},
        "iphone": {"iPhone": 8, "iphone": 1, "IPHONE": 1},
        "may": {"may": 0.55, "May": 0.45},
        "the": {"the": 1.0},
    }
    spellings = ("us", "iPhone", "May", "the", "McCoy")
    opened = packed([(word.lower(), 400, word) for word in spellings], forms=forms)
    assert list(opened.forms("us").items()) == [("us", 0.7), ("US", 0.3)]
    assert opened.forms("iphone") == {"iPhone": 0.8, "iphone": 0.1, "IPHONE": 0.1}
    assert (opened.forms("may"), opened.forms("the")) == (forms["may"], forms["the"])
    assert opened.forms("mccoy") is opened.forms("unlisted") is None
    assert tuple(opened.entry(word.lower())[2] for word in spellings) == spellings


def test_a_prefix_opens_only_its_blocks(packed, monkeypatch):
    entries, read = inflected("abcdefghijklmnopqrstuvwxyz", 5000), []
    opened, read_block = packed(entries), PackedFile.read_block
    monkeypatch.setattr(PackedFile, "read_block", lambda *a: read.append(a[1]) or read_block(*a))
    prefix = opened.header["first_keys"][2][0]
    found = [entry[:3] for entry in opened.with_prefix(prefix)]
    assert found == [entry for entry in entries if entry[0].startswith(prefix)]
    assert read == [1, 2]


@pytest.mark.parametrize(
    "entries",
    [
        [("a", 1, "a"), ("a", 2, "A")],
        [("", 1, "")],
        [("a", 1280, "a")],
        [("a", -1, "a")],
        [("a", 1, "a\tb")],
        [("a" * 256, 1, "a")],
        [("\ud800", 1, "a")],
    ],
)
def test_what_a_list_cannot_hold_is_refused(entries):
    with pytest.raises(ValueError, match=r"cannot hold|outside 0 to 1279"):
        pack(entries, {}, language="en", floor=1e-8)


def test_the_example_in_the_documentation(packed):
    words = {"anna": 400, "ant": 500, "antler": 550, "antlers": 600, "iPad": 450, "über": 600}
    entries = [(word.lower(), bin, word) for word, bin in words.items()]
    opened = packed(
        entries,
        flags={"anna": NAME},
        known_flags=["name"],
        forms={"anna": {"anna": 0.9, "ANNA": 0.1}},
    )
    with open(opened.path, "rb") as file:
        header, _checksum, (letters, *parts), _shapes, _head = msgpack.Unpacker(file)
    assert (header["version"], header["flags"], header["alphabet"]) == (2, {"name": 2}, "ü")
    assert header["kinds"][:3] == [[345, 4, 2], [345, 0, 0], [345, 3, 0]]
    assert letters == ""
    assert [zlib.decompress(part, -15) for part in parts] == [
        b"anna\nt\ntler\ntlers\n\tipad\n\x80ber\n\t",
        bytes([2, 0]),
        bytes([55, 155, 205, 255, 105, 255]),
        bytes([0, 1, 1, 1, 2, 1]),
        b"\tB\x03\n\x01\x02\n",
    ]
