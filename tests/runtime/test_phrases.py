import json
from math import log10
from pathlib import Path
from random import Random

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfreq_lite import (
    ListFormatError,
    clear_caches,
    lookup,
    next_words,
    word_frequency,
    zipf_frequency,
)
from wordfreq_lite.cli import main
from wordfreq_lite.lists import OFFENSIVE, phrase_file
from wordfreq_lite.lists.phrase_file import PhraseFile, pack

WORDS = {"the": 7.7, "of": 7.4, "one": 6.5, "new": 6, "York": 5, "cat": 5, "ice": 5, "cream": 4.5}
PHRASES = {
    "of the": 6.7,
    "one of": 5.9,
    "the cat": 4.4,
    "the new": 5.5,
    "the ice": 4.4,
    "new york": 4.9,
    "ice cream": 4.3,
    "one of the": 5.6,
    "of the ice": 4.3,
}


def bins(zipfs):
    return {phrase: round(900 - 100 * zipf) for phrase, zipf in zipfs.items()}


@pytest.fixture
def english(write_list, tmp_path):
    (tmp_path / "phrases_en.msgpack").write_bytes(pack(bins(PHRASES), [1e-6, 1e-6], "en"))
    return write_list(WORDS, shapes={"0000": 300})


def test_a_counted_phrase_is_listed(english):
    for phrase, zipf in PHRASES.items():
        assert zipf_frequency(phrase, "en", english) == zipf
    assert lookup(" New\tYork! ", "en", english)[2:] == (4.9, 7.94e-05, None, "listed")
    assert lookup("York new", "en", english).status == "estimated"
    assert lookup("new zzqx", "en", english).status == "unknown"


def test_an_unlisted_pair_is_below_the_floor(english):
    assert zipf_frequency("the the", "en", english) == 3
    assert zipf_frequency("cream cat", "en", english) == round(4.5 - 2 - log10(2), 2)


def test_no_table_counts_numbers_so_its_floor_is_not_theirs(english):
    assert 3 < zipf_frequency("of 2019", "en", english) < zipf_frequency("2019", "en", english)


def test_longer_phrases_chain_their_parts(english):
    # "one of the", times the share of "of the" that "ice" follows, and of "ice" that "cream" does.
    assert zipf_frequency("one of the ice", "en", english) == 3.2
    assert zipf_frequency("one of the ice cream", "en", english) == 2.5
    assert lookup("the cat " * 2000, "en", english).status == "estimated"


def test_a_phrase_is_no_commoner_than_its_parts(english):
    random = Random(0)
    for _ in range(500):
        words = random.choices(list(WORDS), k=random.randint(2, 6))
        whole = word_frequency(" ".join(words), "en", english)
        assert 0 < whole <= min(word_frequency(word, "en", english) for word in words)
        if lookup(" ".join(words), "en", english).status != "listed":
            for part in words[1:], words[:-1]:
                assert whole <= word_frequency(" ".join(part), "en", english)


def test_a_shallow_table_does_not_bury_what_it_lacks(write_list, tmp_path):
    table = pack(bins({"de terre": 4.6}), [1e-5, 4e-6], "fr")
    (tmp_path / "phrases_fr.msgpack").write_bytes(table)
    words = {"de": 7.7, "terre": 5.5, "pomme": 4.3, "glaise": 2.5}
    french = write_list(words, "small_fr.msgpack", "fr")
    assert lookup("pomme de terre", "fr", french).status == "estimated"
    assert zipf_frequency("pomme de terre", "fr", french) == 3.3
    assert zipf_frequency("pomme de", "fr", french) == 3.7
    assert zipf_frequency("terre glaise", "fr", french) == 2.5
    assert zipf_frequency("de terre", "fr", french) == 4.6
    assert zipf_frequency("de pomme de terre", "fr", french) < 3.3


def test_other_lists_keep_the_estimate_from_words(english, write_list):
    for name in "spoken_en.msgpack", "mine.msgpack":
        assert zipf_frequency("the the", "en", write_list(WORDS, name)) == 7.4


def test_single_words_open_no_phrase_file(english, tmp_path):
    (tmp_path / "phrases_en.msgpack").write_bytes(b"not phrases")
    for word in "cat", "zzqx", "ice-cream", " cat ", "cat !", "2019":
        lookup(word, "en", english)
    with pytest.raises(ListFormatError, match="not a wordfreq-lite phrase file"):
        zipf_frequency("the cat", "en", english)


def test_next_words(english):
    assert next_words("I love NEW ", "en", wordlist=english) == [("York", 0.0794)]
    # After "of the", what is left of the chances goes to the other words that follow "the".
    assert next_words("out of the", "en", wordlist=english) == [
        ("new", 0.00628),
        ("ice", 0.00398),
        ("cat", 0.000499),
    ]
    assert len(next_words("the", "en", 2, wordlist=english)) == 2
    for text in "", "zzqx", "I saw the.", "cream":
        assert next_words(text, "en", wordlist=english) == []


def test_offensive_words_are_suggested_only_on_request(english, write_list, capsys):
    path = write_list(WORDS, flags={"new": OFFENSIVE}, known_flags=["offensive"])
    everything = next_words("the", "en", wordlist=path, offensive=True)
    assert everything[0][0] == "new"
    assert next_words("the", "en", 2, wordlist=path) == everything[1:]
    assert main(["next", "--wordlist", str(path), "--offensive", "the"]) == 0
    assert "new\t" in capsys.readouterr().out


def test_the_command_explains_an_empty_answer(english, capsys):
    assert main(["next", "--wordlist", str(english), "cream"]) == 0
    assert "No word was counted" in capsys.readouterr().err


def test_next_words_needs_phrases(write_list):
    with pytest.raises(LookupError, match="no phrases"):
        next_words("the", "en", wordlist=write_list(WORDS))


def test_the_command(english, capsys):
    assert main(["next", "--wordlist", str(english), "in", "new"]) == 0
    assert capsys.readouterr().out == "word\tprobability\nYork\t0.0794\n"
    assert main(["next", "--wordlist", str(english), "--json", "ice"]) == 0
    assert json.loads(capsys.readouterr().out) == [{"word": "cream", "probability": 0.2}]


@given(
    st.dictionaries(
        st.lists(st.text("abé語", min_size=1, max_size=2), min_size=2, max_size=4).map(" ".join),
        st.integers(0, 1279),
    )
)
def test_the_file_holds_what_was_packed(tmp_path_factory, monkeypatch, phrases):
    monkeypatch.setattr(phrase_file, "_BLOCK_PHRASES", 3)
    path = tmp_path_factory.getbasetemp() / "round_trip.msgpack"
    data = pack(phrases, [1e-6], "en")
    assert data == pack(dict(reversed(phrases.items())), [1e-6], "en")
    path.write_bytes(data)
    file = PhraseFile(str(path))
    for phrase, bin in phrases.items():
        context, _, word = phrase.rpartition(" ")
        assert (
            file.frequency(context, word)
            == dict(file.followers(context))[word]
            == 10 ** (bin / -100)
        )
    contexts = {phrase.rpartition(" ")[0] for phrase in phrases}
    assert sum(len(dict(file.followers(context))) for context in contexts) == len(phrases)


def test_any_damage_is_reported(tmp_path):
    path, data = tmp_path / "damaged.msgpack", pack(bins(PHRASES), [1e-6], "en")
    for at in range(len(data)):
        for damaged in data[:at], data[:at] + bytes([data[at] ^ 0x5A]) + data[at + 1 :]:
            path.write_bytes(damaged)
            with pytest.raises(ListFormatError):
                PhraseFile(str(path))


def test_a_newer_or_foreign_file_is_refused(english, tmp_path):
    path = tmp_path / "phrases_en.msgpack"
    path.write_bytes(msgpack.packb({"format": "wordfreq-lite phrases", "version": 2}))
    with pytest.raises(ListFormatError, match="upgrade wordfreq-lite"):
        next_words("the", "en", wordlist=english)
    path.write_bytes(pack({}, [1e-6], "de"))
    clear_caches()
    with pytest.raises(ListFormatError, match="it is for 'de'"):
        next_words("the", "en", wordlist=english)


def test_a_stored_file_of_version_1_opens():
    file = PhraseFile(str(Path(__file__).parents[1] / "stored/phrases1/phrases_en.msgpack"))
    assert list(file.followers("of")) == [("the", 10**-2.3), ("course", 10**-3.3)]
    assert (file.frequency("one of", "the"), file.floors) == (10**-3.6, {2: 1e-6, 3: 1e-6})
