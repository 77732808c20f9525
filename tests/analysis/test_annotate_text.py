import csv
import io
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfreq_lite import annotate_table
from wordfreq_lite.cli import main

CLEAN = "id,Word,note\n1,Straße,x\n2,Bär,y\n3,,z\n4,zzqx,w\n"
VALUES = [(5.3, 8, "listed"), (3.5, 10, "listed"), (None, None, None), (None, None, "unknown")]


def annotated(data, lang="en", **options):
    out = io.BytesIO()
    annotate_table(
        io.BytesIO(data.encode() if isinstance(data, str) else data), out, lang, **options
    )
    return out.getvalue().decode()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.rstrip(),
        *(CLEAN.replace(",", mark) for mark in (";", "\t", "|", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", ",\n", "\n,,\n")),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252", "mac-roman")),
        *(top + CLEAN for top in ("Study 1\n", "Study,,\n,,\n", "# a, b, c, d\n", "a,b,c,d\n\n")),
        *(
            top + CLEAN
            for top in ("Word,,\n,,\n", "Word\nStudy 1\n", "Prime,,Word\n", "Word\nA,,B\n")
        ),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("Word", '" WORD "').replace(",y", "").replace(",x", ',"x\n,x",,'),
    ],
)
def test_variants_give_the_clean_result(data):
    rows = json.loads(annotated(data, "de", column="word", as_json=True))
    assert [(row["zipf"], row["rank"], row["status"]) for row in rows] == VALUES


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            'Title\r\n\r\n"id";word\r\n"01"; cat\r\n\r\n2\r\n=A1;"zzqx";;',
            'Title\r\n\r\n"id";word;zipf;rank;status\r\n"01"; cat;5.00;20;listed\r\n\r\n'
            '2;;;;\r\n=A1;"zzqx";;;unknown\r\n',
        ),
        ("word;rt\ncat;0,5\n", "word;rt;zipf;rank;status\ncat;0,5;5,00;20;listed\n"),
        (
            "cat\r\nword\r\n",
            "word\tzipf\trank\tstatus\r\ncat\t5.00\t20\tlisted\r\nword\t\t\tunknown\r\n",
        ),
        (",word,type\na,cat,word\n", ",word,type,zipf,rank,status\na,cat,word,5.00,20,listed\n"),
        (
            '"word" "rt"\n"1" "cat" 0.5\n"2" "zz qx" NA\n',
            '"word" "rt" zipf rank status\n"1" "cat" 0.5 5.00 20 listed\n'
            '"2" "zz qx" NA "" "" unknown\n',
        ),
        ("word,rank\nthe,7\n", "word,rank,zipf_word,rank_word,status_word\nthe,7,7.70,1,listed\n"),
        (
            'word\ncat\n\n=1+zz\n"cat\n',
            "word\tzipf\trank\tstatus\ncat\t5.00\t20\tlisted\n\n"
            '\'=1+zz\t\t\tunknown\n"""cat"\t5.00\t\testimated\n',
        ),
    ],
)
def test_exact_output(data, expected):
    assert annotated(data) == expected


@pytest.mark.parametrize(
    ("data", "zipf"),
    [
        ("word;rt\ncat;0,523\n", "5,00"),
        ("word;rt\ncat;1,523\n", "5,00"),
        ("word;rt;file;part\ncat;512,5;1.1;2.1\n", "5,00"),
        ("word\trt\ncat\t1.234,5\n", "5,00"),
        ("word\trt\ncat\t1234,567\n", "5,00"),
        ('word,rt\ncat,"0,5"\n', '"5,00"'),
        ("word;rt;n\ncat;0.5;1,523\n", "5.00"),
        ("word\tn\ncat\t1,523\ndog\t1,523,000\n", "5.00"),
        ("word\tn\n1,5\t2\ncat\t3\n", "5.00"),
    ],
)
def test_the_decimal_mark_is_the_tables_own(data, zipf):
    assert zipf in annotated(data)


def test_decimal_commas_in_another_format(tmp_path):
    annotate_table(io.BytesIO(b"word;rt\ncat;-0,5\n"), tmp_path / "a.tsv", "en")
    assert (tmp_path / "a.tsv").read_text().endswith("\ncat\t-0,5\t5,00\t20\tlisted\n")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ('word\tn\ncat\t3\n"\t5\ndog\t3\n"\t2\n', ["cat", '"', "dog", '"']),
        ('word,n\n",5\ndog,3\n",2\n', ['"', "dog", '"']),
        ('word\tlemma\n"\t"\n\n"so\tso\n"a b"\tc\n', ['"', '"so', "a b"]),
        ('word\tnote\ncat\t"a\n\nb"\ndog\tc\n', ["cat", "dog"]),
        ('"word"\t"rt"\n"1"\t"cat"\t0.5\n', ["cat"]),
        ('"rt" "word"\n0,5 "black cat"\n', ["black cat"]),
        ('"word"\n"1" "cat"\n', ["cat"]),
        ('"word"\n"cat"\n', ["cat"]),
        ("word rt\ncat 1\ndog 2\n", ["cat", "dog"]),
        ("word play\nblack cat\nroute 66\n", ["word play", "black cat", "route 66"]),
        ("Word\ncat\n", ["cat"]),
        ("cat\n\nword\ndog\n", ["cat", "word", "dog"]),
    ],
)
def test_each_row_gives_its_word(data, words):
    assert [row["word"] for row in json.loads(annotated(data, as_json=True))] == words


def test_a_spreadsheets_error_is_blank_in_any_language():
    errors = ["#NV", "#WERT!", "#¿NOMBRE?", "#¡DIV/0!", "#Н/Д", "#N/B", "Err:502"]
    rows = json.loads(annotated("\n".join([*errors, "#CAT"]).encode("utf-8-sig"), as_json=True))
    assert [row["zipf"] or row["status"] for row in rows] == [None] * len(errors) + [5]


def test_words_that_look_like_something_else():
    rows = list(csv.reader(io.StringIO(annotated("word\nnull\nNA\n007\n", column="word"))))
    assert [(row[0], row[3]) for row in rows[1:]] == [
        ("null", "listed"),
        ("NA", "listed"),
        ("007", "estimated"),
    ]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.text('cat,;"\t\n\r=é', max_size=5), min_size=3, max_size=3)),
    st.sampled_from(",;\t"),
)
def test_every_other_cell_is_kept(rows, separator):
    table, rows = io.StringIO(), [["id", "word", "note"], *rows]
    csv.writer(table, delimiter=separator).writerows(rows)
    text = annotated(table.getvalue(), column="word", encoding="utf-8")
    result = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    assert [row[:3] for row in result] == rows
    assert {len(row) for row in result} == {6}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Title\nid;item\n1;cat\n", "no column 'word'; the columns are: 'id', 'item'"),
        ("item,type\ncat,word\nzzqx,nonword\n", "the columns are: 'item', 'type'"),
        ("item,type\n\ncat,word\ndog,word\nthe,word\n", "the columns are: 'item', 'type'"),
        ("Prime,,Word,\na,b,c,d\nx,1,y,2\n", "the columns are: 'a', 'b', 'c', 'd'"),
        ("word\trt\n1\tcat\t3\n", "row names"),
        ("word rt\n1 cat 3\n2 dog 4\n", "row names"),
        ("Word\nid,item\n1,cat\n", "the columns are: 'id', 'item'"),
        ("word,word\na,b\n", "2 columns are named"),
        ("id,word\n1,cat\n2,5,dog\n", "line 3 has 3 cells"),
        ('id,word\n1,"cat\n2,dog\n', "line 2 has an unclosed quote"),
        ('id,word\n1,"cat', "line 2 has an unclosed quote"),
        ("", "the columns are: none"),
        (b"\x89PNG\r\n\x1a\n\0\0", "does not look like text"),
        (b"\xd0\xcf\x11\xe0", r"old \.xls file"),
        (b"PK\x03\x04 cut off", "damaged"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(data, message, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    source = io.BytesIO(data.encode() if isinstance(data, str) else data)
    with pytest.raises(ValueError, match=message):
        annotate_table(source, tmp_path / "out.csv", "en", column="word")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_table_is_not_taken_for_a_list_of_words():
    with pytest.raises(ValueError, match="a column is needed; the columns are: 'id', 'item'"):
        annotated("id,item\n1,cat\n")


def test_the_ending_of_out_can_change_the_separator(tmp_path):
    annotate_table(io.BytesIO(b"cat\n"), tmp_path / "a.csv", "en")
    annotate_table(tmp_path / "a.csv", tmp_path / "b.tsv", "en")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").endswith("\ncat,5.00,20,listed\n")
    assert (tmp_path / "b.tsv").read_text("utf-8").startswith("word\tzipf\trank\tstatus\tzipf_word")


def test_header_row():
    assert annotated("a,b\nword,c\ncat,d\n", header_row=2).endswith("cat,d,5.00,20,listed\n")


@pytest.mark.parametrize(
    ("lang", "word", "encoding"),
    [
        ("tr", "ışık", "cp1254"),
        ("zh", "喜欢", "gbk"),
        ("de", "Bär", "utf-8-sig"),
        ("de", "Bär", "utf-16"),
    ],
)
def test_a_file_keeps_its_encoding_even_in_place(lang, word, encoding, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text(f"word\n{word}\n", encoding)
    annotate_table(path, path, lang)
    header, row = path.read_text(encoding).splitlines()
    assert (header, row.split(",")[::3]) == ("word,zipf,rank,status", [word, "listed"])
    with pytest.raises(ValueError, match="another format"):
        annotate_table(path, path, lang, as_json=True)


def test_memory_does_not_grow_with_rows(tmp_path):
    def peak(rows):
        (tmp_path / "in.csv").write_text("word,note\n" + f"cat,{'x' * 500}\n" * rows)
        tracemalloc.start()
        annotate_table(tmp_path / "in.csv", tmp_path / "out.csv", "en", encoding="utf-8")
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(4000) * 1.5 > peak(40_000)


def test_more_fields():
    assert annotated("word\nLONDON\n\nzzqx\n", add=["spelling", "length"]).splitlines()[:2] == [
        "word\tzipf\trank\tstatus\tspelling\tlength",
        "LONDON\t5.20\t13\tlisted\tLondon\t6",
    ]
    with pytest.raises(ValueError, match="no field 'size'"):
        annotated("cat\n", add="size")


@pytest.mark.parametrize(
    ("data", "lang", "zipf"),
    [
        ("n;word\n1;Haus\n", "de", ";5,40;"),
        ("item;word\n1.10;Haus\n", "de", ";5,40;"),
        ("rt;word\n0.5;Haus\n", "de", ";5.40;"),
        ("n;word\n1;Haus\n", "de-CH", ";5.40;"),
        ("n,word\n1,Haus\n", "de", ",5.40,"),
        ("n;word\n1;cat\n", "en", ";5.00;"),
    ],
)
def test_semicolons_bring_the_decimal_mark_of_the_language(data, lang, zipf):
    assert zipf in annotated(data, lang)


@pytest.mark.parametrize(
    ("words", "is_foreign"),
    [("Haus klein kalt cat", True), ("zzqx blick quark frum", False), ("cat dog Haus", False)],
)
def test_words_of_another_language_bring_a_warning(words, is_foreign, tmp_path, capsys):
    (tmp_path / "words").write_text(words.replace(" ", "\n"))
    assert main(["annotate", str(tmp_path / "words")]) == 0
    assert ("--lang de" in capsys.readouterr().err) == is_foreign


def test_a_huge_cell_is_valid():
    note = "a,\n" * 100_000
    assert annotated(f'word,note\ncat,"{note}"\n').endswith(f'"{note}",5.00,20,listed\n')
