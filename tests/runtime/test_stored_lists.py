"""Lists that release 1.0.0 wrote, with the answers that it gave from them."""

import hashlib
import json
import pickle
from pathlib import Path

import pytest

import wordfreq_lite as wl

FOLDER = Path(__file__).parent.parent / "stored" / "version1" / "lists"
ANSWERS = json.loads((FOLDER / "answers.json").read_text("utf-8"))


@pytest.mark.parametrize("lang", ANSWERS)
def test_each_query_has_its_old_answer(lang):
    frequencies = wl.get_frequency_dict(lang, FOLDER)
    unpickled = pickle.loads(pickle.dumps(frequencies))
    for query, answer in ANSWERS[lang]["queries"].items():
        info = wl.lookup(query, lang, FOLDER)
        assert [*info[1:], query in frequencies] == answer, query
        assert wl.zipf_frequency(query, lang, FOLDER) == info.zipf
        assert wl.word_frequencies([query], lang, FOLDER) == [info.frequency]
        assert unpickled.get(query) == frequencies.get(query)


@pytest.mark.parametrize("lang", ANSWERS)
def test_the_whole_list_is_as_it_was(lang):
    words = wl.top_n_list(lang, 9999, FOLDER)
    answers = {
        "top_n_list": words,
        "get_frequency_dict": list(wl.get_frequency_dict(lang, FOLDER)),
        "get_frequency_list": wl.get_frequency_list(lang, FOLDER),
        "lookup": [wl.lookup(word, lang, FOLDER) for word in words],
    }
    digests = {n: hashlib.sha256(json.dumps(a).encode()).hexdigest() for n, a in answers.items()}
    assert digests == ANSWERS[lang]["digests"]
