import gzip
import json
import os
import subprocess
import sys
import zipfile

import pytest

from wordfreq_lite import __version__, text_profile, zipf_frequency
from wordfreq_lite.cli import COMMANDS, main

PROGRAM = [sys.executable, "-m", "wordfreq_lite"]
TEXT = "The axolotl swims.\r\nWe saw an axolotl in 1984.\r\n"


def run(*arguments, stdin=b"", **environment):
    env = os.environ | environment
    return subprocess.run([*PROGRAM, *arguments], input=stdin, capture_output=True, env=env)


@pytest.fixture
def printed(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_bytes(TEXT.encode())
    (tmp_path / "words.csv").write_text("id,word\n1,cat\n")

    def command(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    return command


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert f"  wordfreq-lite {name} " in capsys.readouterr().out.replace("| ", "  ")


def test_version():
    assert run("--version").stdout.decode().split() == ["wordfreq-lite", __version__]


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("zipf london", "status", "listed"),
        ("annotate words.csv", "id", "1"),
        ("tokenize text.txt", 1, "axolotl"),
        ("top 1", "word", "the"),
        ("top -n 1", "rank", 1),
        ("find --pattern axolot. --length 6-7 -n 1", "word", "axolotl"),
        ("match sorrow --seed 3", "target", "sorrow"),
        ("keywords text.txt", "uses", 2),
        ("languages pt-BR", "language", "pt"),
    ],
)
def test_json(printed, line, field, value):
    assert json.loads(printed(f"{line} --json"))[0][field] == value


def test_profile(printed, tmp_path):
    assert "2  axolotl (1:5, 2:11)" in printed("profile text.txt --html page.html")
    assert "<title>text.txt</title>" in (tmp_path / "page.html").read_text("utf-8")
    places = json.loads(printed("profile text.txt --json"))["hardest"][0]["places"]
    assert list(map(tuple, places)) == text_profile(TEXT, "en").hardest[0].places
    assert main(["profile", "text.txt", "--html", "text.txt"]) == 1
    assert (tmp_path / "text.txt").read_bytes() == TEXT.encode()


def test_a_saved_top_list_has_the_credit(printed, tmp_path):
    assert printed("top 0") == "word\tzipf\tfrequency\trank\n"
    printed("top 0 --out top.csv")
    assert (tmp_path / "top.csv").read_text() == "word,zipf,frequency,rank\n"
    assert "Licence: " in (tmp_path / "top.csv.credit.txt").read_text("utf-8")


def test_a_subset_is_used_through_one_setting(printed, tmp_path):
    printed("subset --languages fr,de --small --out data")
    lines = run("languages", WORDFREQ_LITE_DATA=str(tmp_path / "data")).stdout.splitlines()
    assert [line.split(b"\t")[:3:2] for line in lines[1:]] == [[b"de", b"small"], [b"fr", b"small"]]


def test_utf8_under_any_locale():
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    result = run("zipf", "--lang", "ru", stdin="\ufeffкот\r\n\r\n".encode(), **legacy)
    assert result.stdout.decode().splitlines() == [f"кот\t{zipf_frequency('кот', 'ru'):.2f}", ""]


def test_arguments_are_utf8_under_an_ascii_locale(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run("zipf", "Straße", "--lang", "de", **ascii_only)
    assert result.stdout.decode().split() == ["Straße", f"{zipf_frequency('Straße', 'de'):.2f}"]
    (tmp_path / "ä.txt").write_text("cat")
    assert run("tokenize", str(tmp_path / "ä.txt"), **ascii_only).stdout.split() == [b"cat"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("keywords a.gz", "cut off"),
        ("annotate a.gz", "cut off"),
        ("annotate a.docx", "not an xlsx workbook"),
    ],
)
def test_the_base_install_names_what_it_cannot_read(line, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"cat")[:-4])
    with zipfile.ZipFile("a.docx", "w") as document:
        document.writestr("[Content_Types].xml", "<a/>")
        document.writestr("word/document.xml", "<a/>")
    assert main(line.split()) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("command", ["profile", "keywords"])
@pytest.mark.parametrize(
    ("text", "is_foreign"),
    [
        ("叶绿体在植物的细胞里。", True),
        ("Der Hund schläft unter dem Tisch. " * 9, True),
        (TEXT * 9, False),
    ],
)
def test_a_forgotten_language_gets_a_hint(command, text, is_foreign, tmp_path, capsys):
    (tmp_path / "text.txt").write_text(text, "utf-8")
    assert main([command, str(tmp_path / "text.txt")]) == 0
    assert ("--lang" in capsys.readouterr().err) == is_foreign


@pytest.mark.parametrize(
    ("line", "stdin", "cause"),
    [
        ("zipf cat --lang xx", b"", "no list for 'xx'"),
        ("zipf", b"\xff\0\1", "not UTF-8"),
        ("frequency", b"", "invalid choice"),
        ("top -3", b"", "whole number"),
        ("find --pattern (", b"", "not a regular expression"),
        ("profile missing.txt", b"", "missing.txt"),
        ("annotate --column wrod", b"id;word\n", "'id', 'word'"),
        ("annotate --encoding klingon", b"cat\n", "unknown encoding"),
    ],
)
def test_a_mistake_is_one_line(line, stdin, cause):
    result = run(*line.split(), stdin=stdin)
    (message,) = result.stderr.decode().splitlines()
    assert (bool(result.returncode), result.stdout, cause in message) == (True, b"", True)


@pytest.mark.parametrize("command", ["export", "find"])
def test_a_closed_pipe_is_quiet(command):
    arguments = [*PROGRAM, command, "--wordlist", "small"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_zipf_imports_nothing_slow():
    code = (
        "import sys; before = set(sys.modules); from wordfreq_lite.cli import main;"
        "main(['zipf', 'cat']); print(*set(sys.modules) - before)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "wordfreq_lite.cli.zipf" in loaded
    assert not loaded & {"chardet", "json", "langcodes", "regex", "shutil", "typing"}
