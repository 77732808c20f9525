"""Encodings: the right text, or a refusal that names --encoding."""

import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfreq_lite.files import decoding
from wordfreq_lite.files.decoding import encoding_of, text_lines
from wordfreq_lite.files.opening import InputError, open_one

GERMAN = "Für die Brücke über den Fluss müssen wir früh aufstehen. Die Vögel hören wir später.\n"


def lines_of(data, *languages, encoding=None):
    with open_one(io.BytesIO(data)) as file:
        return list(text_lines(file, encoding or encoding_of(file, languages)))


@pytest.mark.parametrize(
    ("lang", "text", "encodings"),
    [
        ("de", GERMAN, "utf-8 utf-8-sig utf-16 utf-16-be utf-32 cp1252 cp850 mac-roman"),
        ("en", "word\nnaïve\ncafé\n", "cp1252"),
        ("en", "Like a piñata!\nWhere is the fire, señor?\n", "cp1252"),
        ("fr", "C'est la même chose, ma sœur. Le cœur a déjà été là.\n", "cp1252"),
        ("en", "word\nмолоко\nсобака\nчеловек\nговорить\nхорошо\nсегодня\nкоторый\n", "cp1251"),
        ("pl", "word\nksiążka\nśniadanie\nświat\nsąd\n", "cp1250 iso8859-2"),
        ("ru", "word\nмолоко\nсобака\nдом\n", "cp1251 koi8-r cp866"),
        ("ja", "今日は天気がいいので、猫と散歩に行きました。\n", "cp932 euc-jp"),
        ("zh", "我們今天在學校裡學習中國的歷史。\n", "big5 gb18030"),
    ],
)
def test_the_code_pages_of_a_language_are_told_apart(lang, text, encodings):
    for encoding in encodings.split():
        assert "".join(lines_of(text.encode(encoding), lang)) == text


@pytest.mark.parametrize(
    ("data", "languages"),
    [
        (b"word\n\xa4\n", ["fr"]),
        ("word\nмолоко\n".encode("cp1251"), ["en"]),
        ("naïve\n".encode("cp1252"), []),
        (b"\0\1\2", []),
    ],
)
def test_doubt_names_the_option(data, languages):
    with pytest.raises(InputError, match="--encoding"):
        lines_of(data, *languages)


def test_damaged_utf8_is_no_code_page():
    with pytest.raises(InputError, match=r"line 30001 is not UTF-8.*--encoding"):
        lines_of(GERMAN.encode() * 30000 + b"\xe9\n", "de")
    with pytest.raises(InputError, match="line 4 is not UTF-8"):
        lines_of(GERMAN.encode() * 3 + b"\xe9\n", "de")


@given(st.text("a\r\né猫\x0c\u2028"), st.sampled_from(["utf-8", "utf-16"]), st.integers(1, 5))
def test_lines_do_not_depend_on_where_blocks_end(text, encoding, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "HEAD_BYTES", size)
        lines = lines_of(text.encode(encoding), encoding=encoding)
    assert lines == list(io.StringIO(text, newline=""))


def test_a_file_and_a_pipe_read_alike(tmp_path):
    (tmp_path / "text").write_bytes(data := GERMAN.encode("cp1252"))
    command = [sys.executable, "-m", "wordfreq_lite", "tokenize", "--lang", "de"]
    piped = subprocess.check_output(command, input=data)
    assert piped == subprocess.check_output([*command, tmp_path / "text"])
    assert "brücke" in piped.decode()


def test_utf8_is_read_without_importing_chardet(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert lines_of(GERMAN.encode("utf-8-sig")) == [GERMAN]
