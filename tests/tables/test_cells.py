"""Numbers, files of words, and new tables."""

import io
import json

import openpyxl
import pytest

from build_lists import Corpus, count_corpus
from wordfreq_lite.tables.numerals import parse_number
from wordfreq_lite.tables.word_files import read_word_file
from wordfreq_lite.tables.writing import write_table
from wordfreq_lite.vectors import Vectors


@pytest.mark.parametrize(
    ("cell", "mark", "value"),
    [
        ("1,234.5", None, 1234.5),
        ("1.234,5", None, 1234.5),
        (" 1\u202f234", None, 1234),
        ("1'234", None, 1234),
        ("12,34,567", None, 1234567),
        ("-1,5E-02", None, -0.015),
        (".5", None, 0.5),
        ("1.234", ",", 1234),
        ("1.234", ".", 1.234),
        ("0.5", ",", None),
        *((cell, None, None) for cell in ("", "-", ".", "nan", "1_000", "1,2,3", "1.2M")),
    ],
)
def test_numbers(cell, mark, value):
    assert parse_number(cell, mark) == value


@pytest.mark.parametrize(
    "text",
    [
        "cat\nice cream\n-ing\n",
        "\ufeffWord\r\n\r\n cat \r\nice cream\r\n-ing",
        "cat,5\nice cream,4\n-ing,3\n",
        "Nr;Begriff\n1;cat\n2;ice cream\n3;-ing\n",
        "pos\tword\nn\tcat\nn\tice cream\nx\t-ing\n",
    ],
)
def test_a_file_of_words(text):
    assert read_word_file(io.BytesIO(text.encode()), "en") == ["cat", "ice cream", "-ing"]


def test_two_columns_of_words_need_a_name():
    with pytest.raises(ValueError, match="no column 'word', so give"):
        read_word_file(io.BytesIO(b"cat,chat\ndog,chien\n"), "en")


def test_a_workbook_gives_words_and_counts(tmp_path):
    rows = [("the", 900), ("cat", 40), ("owl", 7)]
    write_table(path := tmp_path / "t.xlsx", ["word", "count"], rows, about=[("credit", "me")])
    assert read_word_file(path, "en") == ["the", "cat", "owl"]
    assert count_corpus(Corpus("counts", path), "en").counts == dict(rows)


def test_text_stays_text_in_each_format(tmp_path):
    row = ["=1+1", "007", 5.0, 1e-7, True, None]
    for suffix in ("csv", "json", "xlsx"):
        write_table(tmp_path / f"t.{suffix}", list("abcdef"), [row])
    assert (tmp_path / "t.csv").read_text() == "a,b,c,d,e,f\n'=1+1,007,5.00,1e-07,TRUE,\n"
    assert list(json.loads((tmp_path / "t.json").read_text())[0].values()) == row
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active[2]
    assert ([cell.value for cell in cells], cells[0].data_type) == (row, "s")


def test_a_failed_workbook_leaves_nothing(tmp_path):
    with pytest.raises(ValueError, match="too long for Excel"):
        write_table(tmp_path / "t.xlsx", ["word"], [["a" * 40_000]])
    assert not list(tmp_path.iterdir())


def test_a_numbered_header_is_never_taken_for_a_vector(tmp_path):
    (tmp_path / "v.csv").write_text("Wort,0,1,2\ncat,1,0,3\n")
    with pytest.raises(ValueError, match="header or a vector"):
        Vectors.load(tmp_path / "v.csv")
