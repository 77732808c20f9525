"""The fast count against the plain one, and the count file."""

import random
import string
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from build_lists import Corpus, CorpusError, Run, count_corpus, make_lists, write_counts
from build_lists.counting import folding, spilling
from build_lists.counting.arrow_words import count_words, keys_of, strings
from build_lists.readers import cutting
from wordfreq_lite import describe, get_frequency_dict, lookup, tokenize
from wordfreq_lite.language.rules import RULES
from wordfreq_lite.tokens import tokenizer_for

ALPHABET = string.punctuation + "aaeIlLs109  \n\t\xa0’‐éßİאב״я漢\u0301\u0338\u20e3\ufe0f\u200d😀"
# Long runs of any characters seldom make a compound or a name such as c++.
TEXTS = st.text(ALPHABET, max_size=30) | st.lists(
    st.sampled_from([*"-/&+#_.,:='\"*( ", "a", "and", "tAthair", "é", "7"]), max_size=12
).map("".join)
SPACED = sorted(code for code in RULES if not tokenizer_for(code).rules.segmenter)
TEXT = "The well-known cat saw the well, in London. London's 2 cats don't care; the END\n" * 3


def plainly(text, tokenizer):
    chunks = text.split("\n") if tokenizer.reads_whole_lines else text.split()
    return Counter(w for chunk in chunks for words in tokenizer.written_words(chunk) for w in words)


def check_against_the_tokenizer(text, tokenizer):
    fast, plain = (
        Counter(dict(count_words(text.encode(), tokenizer).rows())),
        plainly(text, tokenizer),
    )
    assert fast == plain
    # A shard that is all ASCII takes a shortcut of its own.
    assert dict(count_words(f"{text} …".encode(), tokenizer).rows()) == fast
    return fast


@settings(max_examples=600)
@given(TEXTS, st.sampled_from(["en", "fr", "he", "tr", "ar", "haw", "ga"]))
def test_the_fast_count_is_the_tokenizers(text, language):
    check_against_the_tokenizer(text, tokenizer_for(language))


@pytest.mark.parametrize("language", SPACED)
def test_the_shortcuts_for_ascii_hold_in_every_language(language):
    tokenizer, chance = tokenizer_for(language), random.Random(0)
    text = "".join(chance.choices(string.printable + string.ascii_letters, k=3000))
    words = [*check_against_the_tokenizer(text, tokenizer), "Straße"]
    assert keys_of(strings(words), tokenizer).to_pylist() == list(map(tokenizer.key, words))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ja", "今日は いい天気です。\n東京に行きました"),
        ("ko", "나는 학교에 갑니다"),
        ("zh", "我们去北京。"),
    ],
)
def test_segmented_languages(count, language, text):
    assert count("text", text, language) == Counter(tokenize(text, language))


def test_a_chinese_list_knows_its_tokens_and_its_new_words(save, tmp_path):
    text = "更多的人来到弗吉尼亚，漫无目的地走。"
    corpus, tokens = Corpus("text", save(text)), tokenize(text, "zh")
    assert "漫无目的" not in tokens
    make_lists(corpus, "zh", tmp_path / "lists")
    for word in (*tokens, "漫无目的", "弗吉尼亚"):
        assert lookup(word, "zh", tmp_path / "lists").status == "listed"
    assert count_corpus(corpus, "zh").total == len(tokens)


def test_the_count_file_is_a_promise(save, tmp_path):
    write_counts(Corpus("text", save(TEXT + "Cat")), "en-GB", tmp_path / "counts.tsv")
    assert (tmp_path / "counts.tsv").read_bytes() == (
        b"# wordfreq-build counts: version 2 for en\t0\n"
        b"the\t9\nwell\t6\ncat\t4\n2\t3\nEND\t3\nLondon\t3\nLondon's\t3\ncare\t3\ncats\t3\n"
        b"don't\t3\nin\t3\nknown\t3\nsaw\t3\nwell-known\t3\n"
        b"# wordfreq-build counts: end\t0\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("language", "text"),
    [("en", TEXT + "run_VERB FÃ¼nf 12 " * 2), ("fr", "L'hiver, c'est peut-être l'été. " * 2)],
)
def test_a_count_file_gives_the_same_values_as_its_source(save, tmp_path, language, text, encoding):
    raw = Corpus("text", save(text), name="mine")
    write_counts(raw, language, tmp_path / "counts.tsv")
    again = save((tmp_path / "counts.tsv").read_text("utf-8").encode(encoding), "again.tsv")
    found = []
    for corpus in (raw, Corpus("counts", again, name="mine")):
        make_lists(corpus, language, out := tmp_path / corpus.kind)
        found.append([lookup(word, language, out) for word in get_frequency_dict(language, out)])
    assert found[0] == found[1]


def test_a_list_keeps_the_shares_of_a_words_spellings(save, tmp_path):
    make_lists(Corpus("text", save("us us us US " * 9)), "en", tmp_path / "lists")
    forms = describe("us", "en", ["forms"], tmp_path / "lists")["forms"]
    assert forms == pytest.approx({"us": 0.75, "US": 0.25}, abs=0.02)


def test_count_files_add_up_and_keep_to_their_language(save, tmp_path):
    text = Corpus("text", save(TEXT))
    write_counts(text, "en", tmp_path / "once.tsv")
    once = Corpus("counts", tmp_path / "once.tsv")
    write_counts([text, once, Corpus("counts", save("The,2\n", "other"))], "en", tmp_path / "sum")
    assert "\t0\nthe\t20\nwell\t12\n" in (tmp_path / "sum").read_text()
    with pytest.raises(CorpusError, match="for en, not de"):
        write_counts(once, "de", tmp_path / "sum")


def zipfian(seed):
    chance = random.Random(seed)
    ranks = (int(chance.paretovariate(0.3)) for _ in range(6000))
    words = (
        str(r) if r % 7 == 0 else f"{r:o}".translate(str.maketrans("01234567", "abcdefgé"))
        for r in ranks
    )
    return " ".join(
        word.title() if chance.random() < 0.3 or word[0] == "c" else word for word in words
    )


def test_spilling_and_pruning_change_nothing(save, tmp_path, monkeypatch, small_shards):
    corpora = [Corpus("text", save(zipfian(seed), f"text{seed}")) for seed in (1, 2)]
    # As if the corpus were so large that words seen three times were below the lowest floor.
    for module in ("vocabulary", "merge"):
        monkeypatch.setattr(sys.modules[f"build_lists.merging.{module}"], "LOWEST_FLOOR", 4 / 6000)
    monkeypatch.setattr(folding, "_LEAST_SHARE", 0.89 * 4 / 6000)

    def build():
        write_counts(corpora, "en", tmp_path / "counts.tsv")
        lists = make_lists(corpora, "en", tmp_path / "lists").lists["en"]
        return (tmp_path / "counts.tsv").read_bytes(), lists["small"].read_bytes()

    whole = build()
    monkeypatch.setattr(spilling, "MOST_ROWS", 400)
    monkeypatch.setattr(spilling, "_PARTS", 8)
    monkeypatch.setattr(folding, "PRUNE_FROM", 0)
    assert build() == whole


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " "])
def test_text_as_it_is_really_saved(count, small_shards, encoding, line_end):
    text = "Les élèves sont arrivés très tôt à l’école, près de la forêt.\n" * 99
    assert count("text", text.replace("\n", line_end).encode(encoding), "fr") == count(
        "text", text, "fr"
    )


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("en", "cp1252", "plain ascii line here\n" * 9000 + "the café is naïve\n" * 5),
        ("cs", "cp1250", "loď a šťáva\n"),
        ("pl", "iso8859-2", "są dziś książki, których jeszcze nie śledzą\n"),
        ("ru", "koi8-r", "мы долго шли по дороге к старому дому\n"),
    ],
    ids=lambda value: value[:9],
)
def test_the_language_settles_the_code_page(count, language, encoding, text):
    assert count("text", text.encode(encoding), language) == count("text", text, language)


def test_one_bad_byte_costs_one_line(save, tmp_path):
    corpus = Corpus("text", save("schön grün\n".encode() * 9 + b"kaputt \xff\n"))
    (summary,) = write_counts(corpus, "de", tmp_path / "out", Run())
    assert (summary.kept, summary.skipped) == (9, {"broken": 1})
    assert "\t0\ngrün\t9\n" in (tmp_path / "out").read_text("utf-8")


def test_a_record_has_a_size_limit(count, small_shards, monkeypatch):
    monkeypatch.setattr(cutting, "LONGEST_LINE", 5000)
    with pytest.raises(CorpusError, match="over the limit"):
        count("reddit", '{"body": "' + "word " * 9000)


@given(st.text("яЯёéσ-‐’/«… ", max_size=12), st.sampled_from(["ru", "el", "tr"]))
def test_a_chunk_among_plain_words_is_cut_as_it_is_alone(odd, language):
    text = " ".join(["дом", "Ёж", *(f"кот{letter}" for letter in "абвгдежзиклмнопрст"), odd, "щи"])
    words, compounds = tokenizer_for(language).written_words(text)
    counted = count_words(text.encode(), tokenizer_for(language))
    assert dict(counted.rows()) == Counter(words + compounds)
