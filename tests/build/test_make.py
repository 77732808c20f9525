"""The command, from sources to lists and a report."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest

from build_lists import Corpus, make_lists
from build_lists.cli import main
from wordfreq_lite import __version__, lookup, top_n_list, word_frequency, zipf_frequency

EXAMPLES = Path(__file__).parents[2] / "examples" / "corpus"
FILES = {
    "subtitles": "film.srt",
    "wikipedia": "wikipedia.xml",
    "twitter": "tweets.jsonl",
    "reddit": "reddit.jsonl",
}


@pytest.fixture
def make(tmp_path, capsys):
    def run(*arguments, lang="en"):
        status = main(["make", "--lang", lang, "--out", *map(str, [tmp_path / "out", *arguments])])
        return status, capsys.readouterr().err

    return run


def test_the_example_corpus(make, tmp_path):
    status, told = make(*(a for kind in FILES for a in (f"--{kind}", EXAMPLES / FILES[kind])))
    out = tmp_path / "out"
    assert status == 0
    assert sorted(path.name for path in out.iterdir()) == ["report.html", "small_en.msgpack"]
    assert top_n_list("en", 1, out) == ["the"]
    assert 6.5 < zipf_frequency("giraffes", "en", out) < 7.6
    assert lookup("africa", "en", out).spelling == "Africa"
    assert not any(zipf_frequency(word, "en", out) for word in ("thumb", "https", "rt", "kinder"))
    assert "twitter: 1 file, 6 records read, 4 kept" in told
    assert "skipped 1: retweet" in told
    assert "too small" in told
    report = (out / "report.html").read_text("utf-8")
    assert all(part in report for part in ("<svg", "Correlation", "disagree most"))
    assert not any(part in report for part in ("http:", "https:", "<script", str(EXAMPLES)))


def test_one_source_in_a_language_that_is_not_shipped(make, save, tmp_path):
    assert make("--text", save("toki pona li pona, toki " * 2), lang="tok")[0] == 0
    assert word_frequency("pona", "tok", tmp_path / "out") == pytest.approx(0.4, rel=0.02)


def test_a_tiny_corpus_lists_words_seen_once(make, save, tmp_path):
    assert "2 words, down to Zipf 8.7" in make("--text", save("Hello world"))[1]
    assert word_frequency("world", "en", tmp_path / "out") == pytest.approx(0.5, rel=0.02)


@pytest.mark.parametrize("tables", [1, 2])
def test_a_table_that_ends_early_keeps_its_capitals(make, tmp_path, tables):
    arguments = []
    for number in range(tables):
        (path := tmp_path / f"{number}.tsv").write_text("the\t500\nof\t300\nOslo\t20\nAnn\t10\n")
        arguments += "--counts", path
    assert make(*arguments)[0] == 0
    spellings = [lookup(word, "en", tmp_path / "out").spelling for word in ("oslo", "ann")]
    assert spellings == ["Oslo", "Ann"]


def test_someone_elses_report_is_left_alone(make, save, tmp_path):
    assert make("--text", save("Hello world"))[0] == make("--text", save("Hello again"))[0] == 0
    (report := tmp_path / "out" / "report.html").write_text("<p>Sales</p>")
    assert "is not a build's report" in make("--text", save("Goodbye"))[1]
    assert report.read_text() == "<p>Sales</p>"
    assert top_n_list("en", 9, tmp_path / "out") == ["again", "hello"]


def test_a_folder_may_not_take_the_name_of_a_size(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="means the shipped lists"):
        make_lists(Corpus("text", save("Hello world")), "en", "small")


def test_options_belong_to_the_source_before_them(make, save, tmp_path):
    cats, dogs = save("cat the " * 50, "cats"), save("dog the " * 50, "dogs")
    make("--weight", "2", "--text", cats, "--text", dogs, "--weight", "9", "--name", "<b>dogs")
    assert top_n_list("en", 3, tmp_path / "out") == ["the", "dog", "cat"]
    report = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert "text (weight 2)" in report
    assert "&lt;b&gt;dogs (weight 9)" in report
    assert "<b>" not in report
    with pytest.raises(SystemExit):
        make("--text", cats, "--min-score", "3")


def test_blending(save, tmp_path):
    make_lists(Corpus("text", save("the cat " * 9, "base")), "en", tmp_path / "base lists")
    mine = Corpus("text", save("the zorp " * 9))
    make_lists(mine, "en", tmp_path / "out", blend=0.2, blend_with=tmp_path / "base lists")
    shares = [word_frequency(word, "en", tmp_path / "out") for word in ("the", "cat", "zorp")]
    assert shares == pytest.approx([0.5, 0.4, 0.1], rel=0.03)


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        ("text", gzip.compress(b"some words " * 999)[:-9], "cut off"),
        ("text", b"", "no words"),
        ("text", b"... !!!", "no words"),
        ("text", b"\x89PNG\r\n\x1a\n" + bytes(99), "not look like text"),
        ("subtitles", b"<html><p>Hello</p></html>", "use --text"),
        ("subtitles", (EXAMPLES / "wikipedia.xml").read_bytes(), "use --wikipedia"),
        ("subtitles", (EXAMPLES / "reddit.jsonl").read_bytes(), "looks like JSON"),
        ("wikipedia", (EXAMPLES / "tweets.jsonl").read_bytes(), "namespace"),
        ("reddit", (EXAMPLES / "tweets.jsonl").read_bytes(), "neither `body` nor `title`"),
        ("twitter", (EXAMPLES / "reddit.jsonl").read_bytes(), "not a tweet"),
        ("reddit", (EXAMPLES / "reddit.jsonl").read_bytes() + b"{oops\n" * 3, "3 of 9 records"),
        (
            "reddit",
            b'{"body": "Das ist wirklich kein englischer Satz gewesen"}',
            "another language",
        ),
        ("counts", b"Just some prose,\nwith no numbers.\n", "need a word and a number"),
        ("counts", (EXAMPLES / "film.srt").read_bytes(), "use --subtitles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_source_stops_the_build_and_spares_earlier_lists(
    make, save, tmp_path, kind, data, cause
):
    make("--text", save("an earlier list " * 2, "earlier"))
    earlier = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    status, told = make("--text", save("new new", "good"), f"--{kind}", save(data, "bad file"))
    assert status == 1
    assert "bad file" in told.splitlines()[-1]
    assert cause in told.splitlines()[-1]
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == earlier


def test_mistakes_are_found_before_counting(make, save, tmp_path):
    text = save("one one")
    for arguments in (["--reddit", tmp_path / "missing"], ["--blend", "3"], ["--weight", "0"]):
        status, told = make("--text", text, *arguments)
        assert (status, told.count("\n")) == (1, 1)
    assert main(["count", "--lang", "en", "--text", str(text), "--out", str(text)]) == 1
    assert text.read_text() == "one one"


def test_lists_may_be_built_inside_the_corpus_folder(make, save, tmp_path):
    save("one one")
    assert [make("--text", tmp_path)[0] for _ in range(2)] == [0, 0]
    assert top_n_list("en", 9, tmp_path / "out") == ["one"]


def test_a_recipe_takes_raw_sources(save, tmp_path):
    save((EXAMPLES / "film.srt").read_bytes(), "film.srt")
    recipe = save('[sources.films]\nlanguage = "en"\npath = "film.srt"\nformat = "subtitles"')
    assert main(["recipe", str(recipe), "--out", str(tmp_path / "out"), "--jobs", "1"]) == 0
    assert zipf_frequency("giraffes", "en", tmp_path / "out") > 7


def test_the_command_in_a_pipe():
    def run(*arguments, **streams):
        command = [sys.executable, "-W", "error", "-m", "build_lists", *arguments]
        return subprocess.run(command, capture_output=True, check=True, **streams)

    done = run("count", "--lang", "de", "--text", "-", "--quiet", input="Öl und Öl".encode())
    assert (done.stdout.decode().split("\n")[1:3], done.stderr) == (["Öl\t2", "und\t1"], b"")
    assert __version__ in run("--version").stdout.decode()


@pytest.mark.parametrize(("slip", "meant"), [("jp", "ja"), ("CN", "zh"), ("dk", "da")])
def test_a_country_is_no_language(make, save, slip, meant):
    status, told = make("--text", save("one one"), lang=slip)
    assert (status, f"Do you mean {meant!r}?" in told) == (1, True)


def test_wildcards_that_the_shell_left_are_expanded(make, save, tmp_path):
    for name in ("RC_1.txt", "RC_2.txt", "RS_1.txt"):
        save(f"{name[:2]} heron", f"dumps [old]/{name}")
    assert "2 files" in make("--text", tmp_path / "dumps [old]" / "RC_*.txt")[1]
    assert "No such file" in make("--text", tmp_path / "RC_?.zst")[1]
