"""Count tables."""

import io
from collections import Counter
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from build_lists import Corpus, CorpusError, count_corpus, write_counts
from build_lists.merging.tally import Tally
from build_lists.readers.count_tables import read_counts
from build_lists.recipes.published import tally_of
from build_lists.recipes.recipe import read_recipe
from wordfreq_lite.files.opening import open_one
from wordfreq_lite.tokens import tokenizer_for

ROWS = [("the", 12345), ("cat", 678), ("sat", 9)]


def counts_of(text, **options):
    with open_one(io.BytesIO(text.encode())) as file:
        return read_counts(file, Corpus("counts", "-", **options), "en")


def rows_of(text, **options):
    return list(counts_of(text, **options).rows)


@pytest.mark.parametrize(
    "text",
    [
        "the\t12345\ncat\t678\nsat\t9",
        "the 12345 n\r\ncat 678 n\r\nsat 9 n\r\n",
        "  12345 the\n    678 cat\n      9 sat\n",
        '\ufeffWord,Count\n"the","12,345"\ncat,678\n,\nsat,9\n',
        "the, 12345\ncat, 678\nsat, 9\n",
        "My words;\n\nAnzahl;Wort\n12.345;the\n678;cat\n9;sat\n",
        "word,docs,count\n-,-,-\nthe,1,12345\ncat,1,678\nsat,1,9\nTotal,3,13032\n",
        "the|12 345\rcat|678\rsat|9.0\r",
        "Form\tFrequency\n\n# Corpus-Size: 99999\n\nthe\t12345\ncat\t678\nsat\t9\n",
        "A list of 3\n - corpus size: 99999 tokens\n1 12345.00 the\n2 678.00 cat\n3 9.00 sat\n",
        "rank,pos,word,docs,FREQcount\n1,d,the,9,12345\n2,n,cat,9,678\n3,v,sat,1,9\n",
        "word\tcount\nthe\t12345\n[TOTAL]\t99999\ncat\t678\ncat_NOUN\t600\nsat\t9\n",
        "the\t1990,12000,5\t1991,345,2\ncat\t1990,678,1\nsat\t2001,9,9\n",
        "word,count\nTotal,13032\nthe,12345\ncat,678\nsat,9\n",
        "Word frequencies,2024\nword,count\nthe,12345\ncat,678\nsat,9\n",
        "Liste;2024\nWort;Anzahl\nthe;12345\ncat;678\nsat;9\n",
        "Top 5000\nthe\t12345\ncat\t678\nsat\t9\n\nSource: my corpus 2020\n",
        "the 12 345\ncat 678\nsat 9\n",
        "1 the 12\xa0345\n2 cat 678\n3 sat 9\n",
        "N°;Mot;Fréquence\n1;the;12345\n2;cat;678\n3;sat;9\n",
        '"word" "n"\n"1" "the" 12345\n"2" "cat" 678\n"3" "sat" 9\n',
        "the 12,345\ncat 678\nsat 9\n",
        '{"the": 12345, "cat": 678, "sat": 9}',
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
        [("egret", 1), ("wren", 1), ("heron", 8), ("the", 90)],
        [("Top", 500), ("heron", 40), ("otter", 12)],
        [("the", 900), ("heron", 40), ("otter", 12), ("New York", 100)],
    ],
)
@pytest.mark.parametrize("separator", "\t ,")
def test_words_that_look_like_labels_stay(rows, separator):
    assert rows_of("".join(f"{word}{separator}{number}\n" for word, number in rows)) == rows


@pytest.mark.parametrize("form", ["Total\t{sum}\n{rows}", "{rows}Summe\t{sum}\n"])
def test_totals_of_a_long_table(form):
    rows = [(f"w{i}", 1_000_000 // i) for i in range(1, 5000)]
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
        ("und\t1\nder\t2\nHaus\t310\nIgel\t14000\n", "ranks"),
        ("word,frequency\nthe,1\nto,2\nof,3\n", "ranks"),
        ("".join(f"w{i}\t{30 - i}\n" for i in range(30)), "ranks"),
        ("the\t900\nof\t1400\nto\t1700\n", "ranks or running totals"),
        ("word\tFrequency (log10)\nthe\t3.072\nto\t2.812\n", "logarithms"),
        ("the\t3.072\nto\t2.812\nof\t2.720\n", "logarithms"),
        ("the\t-3.1\nto\t-3.8\nof\t-4\n", "logarithms"),
        ("word,Lg10WF\nthe,6.1\nof,5.7\n", "logarithms"),
    ],
)
def test_other_numbers_are_not_taken_for_counts(text, held):
    with pytest.raises(CorpusError, match=f"may be {held}.*--count-column"):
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("the\t900\t800\ncat\t60\t50\n", "column 1, 2; choose with --count-column"),
        ("10231\tthe\t900\n88\theron\t40\n", "column 0, 2; choose with --count-column"),
        ("went\tgo\t90\nmice\tmouse\t4\n", "column 0, 1; choose with --word-column"),
        ("the\nof\nto\n", "--ranks"),
        ("the,12345\ncat,678\nsat,9\nTotal,13032\nAverage,3000\n", "'Total' looks like a total"),
        ("the,12345\ncat,678\nsat,9\nAverage,4344\nSum,13032\n", "'Sum' looks like a total"),
        ("Word frequencies,2024\nthe,12345\ncat,678\nsat,9\n", "a row or a caption"),
        ("the 12345\ncat 678\nsat 9\n\nSource: my corpus 2020\n", "a row or a caption"),
        ("cat 678\nroom 101 500\nsat 9\n", "one number or two"),
        ("the\t#####\ncat\t678\nsat\t9\n", "count of 'the'"),
        ("the\t1.2M\ncat\t678\nsat\t9\n", "count of 'the'"),
        ("the;9\na;0.001;25\ncat;7\nsat;2\n", "too many cells"),
        ("the\t9\nof\t-2\nto\t5\n", "below 0"),
        ("a\t1\nb\t2\n?\n" * 9, "rows lack a word or a count"),
        ('{"the": [1]}', "count of 'the'"),
        ('{"the": 1', "JSON"),
    ],
)
def test_doubt_stops_the_reading_and_names_its_cause(text, cause):
    with pytest.raises(CorpusError, match=cause):
        rows_of(text)


@pytest.mark.parametrize("form", ["{};{}.{:03}\n", "{},{},{:03}\n", "{} {} {:03}\n"])
def test_thousands_count_however_late_they_appear(form):
    rare = "".join(f"w{i}x{form[2]}{8 + i // 100}\n" for i in range(5000))
    assert rows_of(rare + form.format("the", 16, 38))[-1] == ("the", 16038)


@pytest.mark.parametrize(
    "text",
    [
        "the\nice cream\ncat\n",
        "word\n\nthe\nice cream\ncat\n",
        "1. the\n2. ice cream\n3. cat\n",
        "word,rank,count\ncat,3,5\nthe,1,5\nice cream,2,5\n",
        '{"the": 1, "ice cream": 2, "cat": 3}',
    ],
)
def test_ranks_and_ordered_lists_follow_zipfs_law(text):
    expected = {"the": 1 / 3.7, "ice cream": 1 / 4.7, "cat": 1 / 5.7}
    assert dict(rows_of(text, ranks=True)) == expected


def test_rows_with_no_count_are_reported():
    counts = counts_of("the;9\n(;;5\ncat;7;a note\nsat;2\nNotes\n")
    assert list(counts.rows) == [("the", 9), ("cat", 7), ("sat", 2)]
    assert counts.skipped == {"broken": 2}


def test_given_columns_below_a_heading_of_prose():
    text = "Words of 2005 in corpus X\n - lexicon size: 43 types\n1 227.41 the\n2 94.5 cat\n"
    rows = rows_of(text, separator=" ", word_column=2, count_column=1)
    assert rows == [("the", 227.41), ("cat", 94.5)]


def test_a_count_is_the_last_cell_after_a_phrase():
    text = "có thể 47940\nViệt Nam 900\nNam 24 1\n"
    rows = rows_of(text, separator=" ", word_column=0, count_column=1)
    assert rows == [("có thể", 47940), ("Việt Nam", 900), ("Nam 24", 1)]
    tagged = rows_of("the 9 det\ncat 4 n\n", separator=" ", word_column=0, count_column=1)
    assert tagged == [("the", 9), ("cat", 4)]


def test_a_count_file_that_is_cut_off_anywhere_is_refused(save, count, tmp_path):
    write_counts(Corpus("text", save("the cat and the well-known dog")), "en", tmp_path / "c")
    whole = (tmp_path / "c").read_bytes()
    for size in range(whole.index(b"\n"), len(whole) - 1):
        with pytest.raises(CorpusError, match="cut off"):
            count("counts", whole[:size])
    assert count("counts", whole * 2)["the"] == 4
    assert count("counts", b"".join(sorted(whole.splitlines(keepends=True))))["the"] == 2


@pytest.mark.parametrize(
    "text",
    [
        "word\tcount\nthe\t900\nheron\t200\n[TOTAL]\t100000\n",
        " - corpus size: 2000000 tokens\n1 50000.5 the\n2 10.5 cat\n",
        # As 1.0.0 wrote it.
        "well\t3\nknown\t2\nwell-known\t1\n# wordfreq-build counts: version 1 for en\t0\n",
    ],
)
def test_make_and_recipe_read_a_table_alike(save, text):
    path = save(text, "table")
    (table,) = read_recipe(save('[sources.a]\nlanguage = "en"\npath = "table"\n')).tables
    made, cooked = count_corpus(Corpus("counts", path), "en"), tally_of([table], {table: path})
    assert (made.counts, made.total) == (cooked.counts, cooked.total)


def test_rates_become_occurrences_where_the_size_is_stated(save):
    text = " - corpus size: 2000000 tokens\n1 50000.5 the\n2 10.5 cat\n"
    tally = count_corpus(Corpus("counts", save(text)), "en")
    assert (tally.counts, tally.total) == ({"the": 100001, "cat": 21}, 2000000)


def test_a_quoted_name_does_not_shift_the_text_column(count):
    data = '"Name, first",text,author\nAnn,heron,quill\n'
    assert count("text", data, name="posts.csv") == {"heron": 1}


@given(
    st.lists(st.text("aIİßςσΣéeяЯ猫ﬁ-'1 ", min_size=1, max_size=4), max_size=80),
    st.sampled_from(["en", "de", "el", "tr", "ru", "vi"]),
)
def test_rows_tallied_together_count_as_they_do_alone(words, language):
    alone = Counter()
    for word in words:
        pieces = chain(*tokenizer_for(language).written_words(word, segment=False))
        alone.update(Tally.of_written([(piece, 1) for piece in pieces], language).counts)
    assert Tally.of_table([(word, 1) for word in words], language).counts == alone


@pytest.mark.parametrize("word", ["οδοσ", "եվ", "\u1112\u1161\u11ab", "a" * 81, "a猫", "ǅa"])
def test_letters_that_depend_on_their_neighbours_are_not_taken_in_bulk(word):
    pieces = tokenizer_for("en").written_words(word, segment=False)[0]
    alone = Tally.of_written([(piece, 1) for piece in pieces], "en")
    assert Tally.of_table([(word, 1)], "en") == alone
