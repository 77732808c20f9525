import struct
from collections import Counter
from itertools import pairwise
from math import log
from random import Random

import pytest

from build_lists import Corpus, Run, make_lists
from build_lists.counting import pairs, spilling
from build_lists.counting.pairs import count_pairs
from build_lists.phrases import table
from build_lists.phrases.published import pack_phrases
from build_lists.phrases.table import PhraseTable, pack_tables
from build_lists.recipes.recipe import Table
from wordfreq_lite import lookup, next_words
from wordfreq_lite.lists.phrase_file import PhraseFile


def near(value):
    return pytest.approx(value, rel=0.012)


def counted(text, lang="en"):
    return dict(count_pairs(text.encode(), lang).rows())


def test_pairs_stay_inside_sentences():
    text = 'The cat sat. "The cat," I said! Cat\nsat; a well-known cat in 2019 sat (at x.org) here'
    assert counted(text) == {"the cat": 2} | dict.fromkeys(
        [
            "cat sat",
            "cat i",
            "i said",
            "a well-known",
            "well-known cat",
            "cat in",
            "sat at",
            "at x.org",
            "x.org here",
        ],
        1,
    )
    assert counted("De l’eau. De l'eau…de", "fr") == {"de l'eau": 2}
    assert counted("猫が好き。猫が", "ja") == {"猫 が": 2, "が 好き": 1}
    assert counted("") == counted("one") == {}


def sentences(count):
    random = Random(0)
    words = [a + b for a in "bcdfghjklm" for b in ("an", "en", "on")]
    weights = [1 / rank for rank in range(1, 31)]
    return [random.choices(words, weights, k=random.randint(1, 9)) for _ in range(count)]


def test_batches_lose_no_pair(monkeypatch):
    monkeypatch.setattr(pairs, "_BATCH", 50)
    text = sentences(300)
    expected = Counter(" ".join(pair) for words in text for pair in pairwise(words))
    assert counted(". ".join(map(" ".join, text))) == expected


def test_make_counts_the_same_phrases_however_it_runs(save, tmp_path, monkeypatch, request):
    monkeypatch.setitem(table.MOST_PHRASES, 2, 200)
    text = sentences(2000)
    corpus = Corpus("text", save(".\n".join(map(" ".join, text))))
    plain = make_lists(corpus, "en", tmp_path / "a", phrases=True).lists["en"]["phrases"]
    request.getfixturevalue("small_shards")
    monkeypatch.setattr(spilling, "MOST_ROWS", 100)
    spilled = make_lists(corpus, "en", tmp_path / "b", Run(jobs=2), phrases=True)
    assert spilled.lists["en"]["phrases"].read_bytes() == plain.read_bytes()

    file, tokens = PhraseFile(str(plain)), sum(map(len, text))
    assert 150 < file.header["phrases"] <= 200
    for pair, count in Counter(pair for words in text for pair in pairwise(words)).items():
        if count / tokens > file.floors[2] * 0.98:
            assert file.frequency(*pair) == near(count / tokens)
        else:
            assert file.frequency(*pair) == 0
    assert next_words("can", "en", 1, wordlist=tmp_path / "a")[0][0] == "ban"

    make_lists(corpus, "en", tmp_path / "a")
    assert lookup("ban ban", "en", tmp_path / "a").status == "estimated"


def test_sources_count_by_their_weight(save, tmp_path):
    corpora = [
        Corpus("counts", save("red\t500\nfox\t250\nhen\t250\n", "counts.tsv")),
        Corpus("text", save("red fox. " * 90 + "red hen. " * 10, "a"), weight=3),
        Corpus("text", save("red fox. " * 10 + "red hen. " * 90, "b"), weight=1),
    ]
    make_lists(corpora, "en", tmp_path / "out", phrases=True)
    assert [word for word, _ in next_words("red", "en", wordlist=tmp_path / "out")] == [
        "fox",
        "hen",
    ]


@pytest.mark.parametrize(("kind", "data"), [("counts", "cat\t5\ndog\t3\n"), ("text", "cat\ndog\n")])
def test_sources_without_pairs_are_refused(save, tmp_path, kind, data):
    with pytest.raises(ValueError, match="phrases"):
        make_lists(Corpus(kind, save(data)), "en", tmp_path / "out", phrases=True)
    assert not list(tmp_path.glob("out/*.msgpack"))


def test_a_table_that_lacks_a_phrase_can_only_lower_it(save):
    tables = [
        PhraseTable("deep", {"a b": 1e-4, "b a": 1e-7, "a junk": 1e-4, "a rare": 1e-3}, {2: 1e-7}),
        PhraseTable("shallow", {"a a": 1e-5}, {2: 1e-6}),
    ]
    file = PhraseFile(str(save(pack_tables("en", {"a": 0.1, "b": 0.1, "rare": 1e-6}, tables, ""))))
    assert dict(file.followers("a")) == near({"a": 1e-6, "b": 1e-5, "rare": 1e-6})
    assert (file.frequency("b", "a"), file.floors) == (near(1e-7), near({2: 1e-7}))


def test_count_tables(save):
    rows = {
        "2": "de la,900\nDe la,100\nl' eau,500\nc'est de,50\n",
        "3": 'de l\' eau,40\nde - la,30\n"la , de",20\nde la mer,10\n',
    }
    settings = {"total": 10**6, "word_column": "ngram", "count_column": "freq", "credit": "Us"}
    paths = {
        Table("books", "fr", n, **settings): save(f"ngram,freq\n{data}", n)
        for n, data in rows.items()
    }
    frequencies = dict.fromkeys(["de", "la", "l", "eau", "c", "est", "mer"], 0.01)
    file = PhraseFile(str(save(pack_phrases("fr", frequencies, paths, "CC0"))))
    assert dict(file.followers("de")) == near({"la": 1e-3, "l'eau": 4e-5})
    assert (file.frequency("c'est", "de"), file.frequency("de la", "mer")) == near((5e-5, 1e-5))
    assert file.floors == near({2: 5e-5, 3: 1e-5})
    assert [file.header[name] for name in ("phrases", "credit", "licence")] == [4, "Us", "CC0"]
    with pytest.raises(ValueError, match="give its total"):
        pack_phrases("fr", frequencies, {Table("books", "fr", "2"): save(rows["2"])})


def sphinx_model(words, chances):
    """Write a trie of order 3. Entries are in order of their last word, then the one before."""
    numbers = {tuple(map(words.index, reversed(p.split()))): c for p, c in chances.items()}
    twos, threes = (sorted(key for key in numbers if len(key) == n) for n in (2, 3))
    word_bits, pointer_bits = len(words).bit_length(), len(threes).bit_length()

    def logs(keys):
        values = [log(numbers[key], 1.0001) for key in keys]
        return struct.pack("<65536f", *values, *[0] * (65536 - len(values)))

    def packed(entries, widths):
        value = at = 0
        for entry in entries:
            for field, width in zip(entry, widths, strict=True):
                value, at = value | field << at, at + width
        return value.to_bytes((at + 7) // 8 + 8, "little")

    names = "".join(f"{word}\0" for word in words).encode()
    pair_rows = [(k[1], 7, at, sum(t[:2] < k for t in threes)) for at, k in enumerate(twos)]
    return b"".join(
        [
            b"Trie Language Model" + struct.pack("<B4I", 3, len(words), len(twos), len(threes), 1),
            logs(twos) + logs([]) + logs(threes),
            *(
                struct.pack("<ffI", 0, 0, sum(k[0] < n for k in twos))
                for n in range(len(words) + 1)
            ),
            packed([*pair_rows, (0, 0, 0, len(threes))], (word_bits, 16, 16, pointer_bits)),
            packed([*((k[2], at) for at, k in enumerate(threes)), (0, 0)], (word_bits, 16)),
            struct.pack("<I", len(names)) + names,
        ]
    )


def test_a_sphinx_model(save):
    chances = {"<s> a": 0.9, "a cat": 0.1, "a. cat": 0.9, "cat sat": 0.5, "a cat sat": 0.2}
    model = sphinx_model(["<s>", "a", "a.", "cat", "sat"], chances)
    frequencies, sphinx = (
        {"a": 0.01, "cat": 0.002, "sat": 0.01, "s": 0.1},
        Table("cmu", "en", "lm", format="sphinx"),
    )
    file = PhraseFile(str(save(pack_phrases("en", frequencies, {sphinx: save(model, "lm")}))))
    assert file.header["phrases"] == 3
    assert dict(file.followers("a")) == near({"cat": 0.001})
    assert dict(file.followers("cat")) == near({"sat": 0.001})
    assert dict(file.followers("a cat")) == near({"sat": 0.0002})
    for damaged in model[:-9], model[:1000], b"ngram 1=5":
        with pytest.raises(ValueError, match="language model"):
            pack_phrases("en", frequencies, {sphinx: save(damaged, "lm")})


def test_phrases_without_spaces(save, tmp_path):
    make_lists(
        Corpus("text", save("猫が好き。犬が好き。猫を見る。")), "ja", tmp_path / "out", phrases=True
    )
    statuses = [
        lookup(text, "ja", tmp_path / "out").status for text in ("猫が", "犬を", "鯨", "鯨が")
    ]
    assert statuses == ["listed", "estimated", "unknown", "unknown"]
    assert next_words("犬が", "ja", wordlist=tmp_path / "out")[0][0] == "好き"
