"""Text in a field of JSON, a table or Parquet."""

import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from build_lists import CorpusError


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
        ("a", r"{\rtf1\ansi{\fonttbl} heron}", "RTF.*save it as"),
        ("a", "%PDF-1.4\n1 0 obj\nendobj\n", "PDF is cut off"),
    ],
)
def test_what_is_not_plain_text_is_refused(count, name, data, cause):
    with pytest.raises(CorpusError, match=cause):
        count("text", data, name=name)


@pytest.mark.parametrize("text", ["Sound, text, film\nOne, two, three", '["Hi"] he said'])
def test_prose_is_not_taken_for_a_table(read, text):
    assert read("text", text)[0] == text.replace("\n", " ")


def test_a_nested_field(read):
    assert read("text", '{"a": {"b": "deep"}}', field="a.b")[0] == "deep"


def test_an_unclosed_quote_does_not_swallow_the_file(read):
    with pytest.raises(CorpusError, match="unclosed quote"):
        read("text", 'id,text\n1,"open\n2,lost\n', name="posts.csv")
    assert read("text", 'id\ttext\n1\t"Hi," I said\n2\tok\n', field="text")[0] == '"Hi," I said ok'


@pytest.mark.parametrize(
    "data",
    [
        '"Name, first",text,author\nAnn,"the heron, flew",x\nBen,the otter,y\n',
        "text\nthe heron, flew\nthe otter\n",
        'text\n"the heron,\nflew"\n\nthe otter\n',
    ],
)
def test_the_column_is_found_by_its_name(read, data):
    assert read("text", data, "posts.csv") == ("the heron, flew the otter", {})
