import gzip
import random
from pathlib import Path

import msgpack
import pytest

import wordfreq_lite as wl
from wordfreq_lite import ListFormatError
from wordfreq_lite.listing import classic_bins
from wordfreq_lite.lists.catalog import open_list
from wordfreq_lite.lists.cbpack import write_cbpack
from wordfreq_lite.lists.packed import write_packed

MANY = {f"w{'abcdefghij'[n % 10]}{n}x": 1 + n % 600 / 100 for n in range(9000)}
VERSION_1 = Path(__file__).parent.parent / "stored" / "version1"


def test_a_list_of_format_version_1_opens_whole():
    entries = open_list("de", VERSION_1 / "small_de.msgpack").entries()
    assert entries == [("und", 150, "und"), ("strasse", 400, "Straße"), ("u-bahn", 520, "U-Bahn")]
    assert wl.zipf_frequency("1984", "de", VERSION_1) > 3


def outcome(path, data, words):
    path.write_bytes(data)
    wl.clear_caches()
    try:
        return [wl.zipf_frequency(word, "en", path) for word in words]
    except ListFormatError as error:
        assert path.name in str(error)
        return str(error)


@pytest.mark.parametrize("classic", [False, True])
def test_damage_never_gives_a_wrong_number(write_list, classic, monkeypatch):
    monkeypatch.setattr("gc.collect", lambda: 0)
    path = write_list(MANY)
    if classic:
        write_cbpack(path, wl.get_frequency_list("en", path))
    good, words, dice = path.read_bytes(), list(MANY)[::300], random.Random(1)
    right = outcome(path, good, words)
    assert right == pytest.approx([MANY[word] for word in words])
    for _ in range(200):
        data = bytearray(good)
        data[int(len(data) * dice.random() ** 2)] ^= dice.randrange(1, 256)
        result = outcome(path, data, words)
        assert result == right or isinstance(result, str)
    for length in (0, 10, 40, 300, len(good) // 2, len(good) - 1):
        assert "cut off" in outcome(path, good[:length], words)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"heron\t12\ncrane\t7\nstork\t5\nibis\t2\n", "not a wordfreq-lite list"),
        (gzip.compress(b"heron\t12\n"), "not a wordfreq-lite list"),
        (msgpack.packb({"format": "wordfreq-lite", "version": 3}), "newer"),
        (gzip.compress(msgpack.packb([{"format": "cB", "version": 2}])), "newer"),
        (gzip.compress(msgpack.packb([{"format": "cB", "version": 1}, [3]])), "damaged"),
        (
            msgpack.packb({"format": "wordfreq-lite", "x": 0})[:-1] + b"\xdd\xff\xff\xff\xff",
            "damaged",
        ),
    ],
)
def test_errors_name_the_cause(tmp_path, data, cause):
    assert cause in outcome(tmp_path / "odd.msgpack", data, ["heron"])


def test_a_classic_list_without_compounds_sets_them_no_limit(tmp_path):
    write_cbpack(
        path := tmp_path / "birds.msgpack.gz", [*[[]] * 400, ["sea", "eagle"], *[[]] * 300]
    )
    assert wl.word_frequency("sea-eagle", "en", path) == 5e-5


def test_lists_move_through_classic_cbpack(write_list, tmp_path):
    ours = write_list({"heron": 5, "Ibis": 4}, shapes={"00": 300})
    classic = tmp_path / "birds.msgpack.gz"
    write_cbpack(classic, classic_bins(open_list("en", ours)))
    header, *bins = msgpack.unpackb(gzip.decompress(classic.read_bytes()))
    assert header == {"format": "cB", "version": 1}
    assert (bins[300], bins[400], bins[500]) == (["00"], ["heron"], ["ibis"])
    assert wl.read_cBpack(classic) == bins
    assert wl.top_n_list("en", 9, classic) == ["heron", "ibis"]
    assert wl.zipf_frequency("42", "en", classic) == wl.zipf_frequency("42", "en", ours) > 0


def test_a_failed_write_leaves_the_old_list(write_list, tmp_path):
    path = write_list({"heron": 5})
    with pytest.raises(ValueError, match="cannot hold"):
        write_packed(path, [("two\nlines", 1, "two\nlines")], {}, language="en", floor=1e-6)
    assert wl.zipf_frequency("heron", "en", path) == 5
    assert list(tmp_path.iterdir()) == [path]


def test_classic_keys_are_case_folded_as_wordfreq_needs(write_list, tmp_path):
    ours = open_list("de", write_list({"Straße": 5, "Maße": 4, "Masse": 4}, "de.msgpack", "de"))
    write_cbpack(classic := tmp_path / "de.msgpack.gz", classic_bins(ours))
    assert wl.read_cBpack(classic)[400::70] == [["strasse"], ["masse"]]
    assert wl.zipf_frequencies(["Straße", "STRASSE", "Maße"], "de", classic) == [5, 5, 4.3]


def test_a_list_with_newer_token_rules_is_refused(write_list):
    with pytest.raises(ListFormatError, match=r"token rules 99 are newer.*upgrade"):
        wl.zipf_frequency("heron", "en", write_list({"heron": 5}, token_rules=99))
