"""Count tables, and text in a field of JSON, CSV or Parquet."""

import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from build_lists import Corpus, CorpusError, count_corpus
from build_lists.readers.count_tables import read_counts
from build_lists.recipes.recipe import read_recipe

ROWS = [("the", 12345), ("cat", 678), ("sat", 9)]


def rows_of(text, **options):
    return list(read_counts(io.BytesIO(text.encode()), "table", **options))


@pytest.mark.parametrize(
    "text",
    [
        "the\t12345\ncat\t678\nsat\t9",
        "the 12345 det\r\ncat 678 n\r\nsat 9 n\r\n",
        "  12345 the\n    678 cat\n      9 sat\n",
        '\ufeffWord,Count\n"the","12,345"\ncat,678\n,\nsat,9\n',
        "the, 12345\ncat, 678\nsat, 9\n",
        "My words;\n\nAnzahl;Wort\n12.345;the\n678;cat\n9;sat\n",
        "word,docs,count\n-,-,-\nthe,1,12345\ncat,1,678\nsat,1,9\nTotal,3,13032\n",
        "the|12 345\rcat|678\rsat|9.0\r",
        "Form\tFrequency\n\n# Corpus-Size: 99999\n\nthe\t12345\ncat\t678\nsat\t9\n",
        "A list of 3\n - corpus size: 99999 tokens\n1 12345.00 the\n2 678.00 cat\n3 9.00 sat\n",
        "rank,pos,word,docs,FREQcount\n1,d,the,9,12345\n2,n,cat,9,678\n3,v,sat,1,9\n",
        "the\t12345\t11000\ncat\t678\t600\nsat\t9\t9\n",
        "word\tcount\nthe\t12345\n[TOTAL]\t99999\ncat\t678\ncat_NOUN\t600\nsat\t9\n",
        "the\t1990,12000,5\t1991,345,2\ncat\t1990,678,1\nsat\t2001,9,9\n",
        "word,count\nTotal,13032\nthe,12345\ncat,678\nsat,9\n",
        "the,12345\ncat,678\nsat,9\nTotal,13032\nAverage,3000\n",
        "the,12345\ncat,678\nsat,9\nAverage,4344\nSum,13032\n",
        "Word frequencies,2024\nword,count\nthe,12345\ncat,678\nsat,9\n",
        "Liste;2024\nWort;Anzahl\nthe;12345\ncat;678\nsat;9\n",
        "Word frequencies,2024\nthe,12345\ncat,678\nsat,9\n",
        "Top 5000\nthe\t12345\ncat\t678\nsat\t9\n\nSource: my corpus 2020\n",
        "Top 5000\nthe 12345\ncat 678\nsat 9\n\nSource: my corpus 2020\n",
        "the 12 345\ncat 678\nsat 9\n",
        "1 the 12\xa0345\n2 cat 678\n3 sat 9\n",
        "word,count\nthe,12,345\ncat,678\nsat,9\n",
    ],
)
def test_usual_layouts(text):
    assert rows_of(text) == ROWS


def test_decimal_commas_and_chosen_columns():
    text = 'a\tfilms\tbooks\n"x\t1,5\t7\ny\t20,25\t8\n'
    assert rows_of(text, word_column=0, count_column="films") == [('"x', 1.5), ("y", 20.25)]
    with pytest.raises(CorpusError, match="films, books; choose with --count-column"):
        rows_of(text)


@pytest.mark.parametrize(
    "rows",
    [
        [("total", 50), ("average", 30), ("source", 20)],
        [("Total", 50), ("cat", 3), ("sat", 2)],
        [("a", 2), ("b", 3), ("total", 5), ("water", 3)],
        [("the", 9000), ("of", 3000), ("source", 2000), ("total", 7), ("average", 7)],
        [("New York", 2000), ("cat", 678), ("room 101", 500), ("sat", 9)],
        [("egret", 1), ("heron", 8), ("the", 90)],
    ],
)
@pytest.mark.parametrize("separator", "\t ,")
def test_words_that_look_like_labels_stay(rows, separator):
    assert rows_of("".join(f"{word}{separator}{number}\n" for word, number in rows)) == rows


@pytest.mark.parametrize(
    "form", ["Total\t{sum}\n{rows}", "{rows}Summe\t{sum}\nMittel\t3\n", "{rows}Total\t99999999\n"]
)
def test_totals_of_a_table_that_is_read_in_several_batches(form):
    rows = [(f"w{i}", 1_000_000 // i) for i in range(1, 150_000)]
    text = "".join(f"{word}\t{number}\n" for word, number in rows)
    assert dict(rows_of(form.format(rows=text, sum=sum(n for _, n in rows)))) == dict(rows)


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("rank,word\n1,the\n2,of\n", "ranks"),
        ("word,Rank\nof,20\nthe,1\n", "ranks"),
        ("1. the\n2. of\n3. and\n", "ranks"),
        ("the\t1\nof\t2\nand\t2\nto\t4\nin\t5\n", "ranks"),
        ("".join(f"w{i}\t{i * 7 % 30 + 1}\n" for i in range(30)), "ranks"),
        ("word,Lg10WF\nthe,6.1\nof,5.7\n", "logarithms"),
    ],
)
def test_other_numbers_are_not_taken_for_counts(text, held):
    with pytest.raises(CorpusError, match=f"holds {held}, not counts"):
        rows_of(text)


def test_rising_counts_of_repeated_words_are_not_ranks(count):
    counts = count("counts", "owl\t1\nwren\t2\nowl\t3\nwren\t4\n")
    assert (counts["owl"], counts["wren"]) == (4, 6)


def test_zipf_values_become_occurrences_per_billion():
    rows = rows_of("word;Zipf-value\nthe;7\ncat;4,5\n")
    assert dict(rows) == pytest.approx({"the": 1e7, "cat": 31622.7766})


def test_our_own_count_file_is_known_in_any_order(count):
    mark = "# wordfreq-build counts: version 1 for en\t0\n"
    rows = ["well\t3\n", "known\t2\n", "well-known\t1\n"]
    for place in range(4):
        counts = count("counts", "".join([*rows[:place], mark, *rows[place:]]))
        assert (counts["well"], counts["known"], len(counts)) == (3, 2, 3)


def test_a_recipe_takes_the_options_values_and_names_the_source_of_a_mistake(save):
    start = '[sources.birds]\nlanguage = "en"\npath = "birds.tsv"\n'
    for name in ("tab", "\\t"):
        assert read_recipe(save(f"{start}separator = '{name}'")).tables[0].separator == "\t"
    with pytest.raises(ValueError, match=r"sources\.birds \(birds\.tsv\): unknown encoding 'x'"):
        read_recipe(save(f"{start}encoding = 'x'"))
    with pytest.raises(ValueError, match=r"birds\.tsv: unknown encoding 'x'"):
        Corpus("counts", "birds.tsv", encoding="x")


def test_double_encoding_is_undone():
    assert rows_of("FÃ¼nf\t2\nNÃO\t3\n") == [("Fünf", 2), ("NÃO", 3)]


def test_a_few_broken_rows_are_counted_and_many_are_an_error():
    table = read_counts(io.BytesIO(b"a\t1\nb\t-2\nc\t3\nd\tnan\ne\t4\n"), "table")
    assert (list(table), table.skipped) == ([("a", 1), ("c", 3), ("e", 4)], {"broken": 2})
    with pytest.raises(CorpusError, match="rows lack a word or a count"):
        rows_of("a\t1\nb\t2\nc\n" * 9)


def test_a_separator_inside_a_word_does_not_shift_the_count():
    assert rows_of("the;9\na;0.001;25\ncat;7;a note\nsat;2\nmat;1") == [
        ("the", 9),
        ("cat", 7),
        ("sat", 2),
        ("mat", 1),
    ]


def test_rates_become_occurrences_where_the_size_is_stated(save):
    text = " - corpus size: 2000000 tokens\n1 50000.5 the\n2 10.5 cat\n"
    tally = count_corpus(Corpus("counts", save(text)), "en")
    assert (tally.counts, tally.total) == ({"the": 100001, "cat": 21}, 2000000)


def parquet(**columns):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        '{"id": 1, "body": "one, two"}\n{"body": null}\n{"body": "three"}\n',
        json.dumps([{"body": "one, two"}, {"body": ["three"]}], indent=1),
        'id,body\n1,"one,\ntwo"\n\n2,three\n',
        "A title\r\nID;Body\r\n1;one, two\r\n2;three\r\n",
        "id\tbody\n1\tone, two\n2\tthree\n",
        parquet(id=[1, 2, 3], body=["one, two", None, "three"]),
    ],
    ids=["lines", "array", "csv", "semicolons", "tsv", "parquet"],
)
def test_a_chosen_field(read, count, data):
    assert read("text", data, field="body") == ("one, two three", {})
    with pytest.raises(CorpusError, match="no field 'nothing'"):
        count("text", data, field="nothing")


@pytest.mark.parametrize("kind", ["text", "twitter"])
@pytest.mark.parametrize(
    "data",
    [
        "id\ttext\tauthor\n1\tthe café\tbob\n2\theron\tjane\n",
        'Export\n\n"created_at","Text"\r\n2020-01-01,the café\r\n2020-01-02,heron\r\n',
        json.dumps(["the café", "heron"]),
        json.dumps(["the café\nheron"], indent=1),
    ],
)
def test_the_text_is_found_whatever_the_file_is_called(read, kind, data):
    assert read(kind, data) == ("the café heron", {})


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a", "id\tbody\tauthor\n1\theron\tbob\n", "choose one with --field"),
        ("a.tsv", "1\theron\tbob\n2\tegret\tjane\n", "choose one with --field"),
        ("a", r"{\rtf1\ansi{\fonttbl} heron}", "RTF.*extract its text"),
        ("a", "%PDF-1.4\n1 0 obj\nendobj\n", "PDF.*extract its text"),
    ],
)
def test_what_is_not_plain_text_is_refused(read, name, data, cause):
    with pytest.raises(CorpusError, match=cause):
        read("text", data, name)


@pytest.mark.parametrize("text", ["Sound, text, film\nOne, two, three", '["Hi"] he said'])
def test_prose_is_not_taken_for_a_table(read, text):
    assert read("text", text)[0] == text.replace("\n", " ")


def test_a_nested_field(read):
    assert read("text", '{"a": {"b": "deep"}}', field="a.b")[0] == "deep"


def test_an_unclosed_quote_does_not_swallow_the_file(read):
    with pytest.raises(CorpusError, match="unclosed quote"):
        read("text", 'id,text\n1,"open\n2,lost\n', name="posts.csv")
    assert read("text", 'id\ttext\n1\t"Hi," I said\n2\tok\n', field="text")[0] == '"Hi," I said ok'
