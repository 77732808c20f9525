import json
import shutil
import subprocess
import sys

import pytest

from wordfreq_lite.cli import main
from wordfreq_lite.vectors import Vectors


@pytest.fixture
def run(tmp_path, examples, monkeypatch, capsys):
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(line):
        return main(["vectors", *line.split()]), *capsys.readouterr()

    return run


def python(code, *args, **options):
    return subprocess.run(
        [sys.executable, "-c", code, *args], capture_output=True, text=True, **options
    )


def test_json_says_how_words_were_found(run):
    status, out, err = run("nearest tiny.txt monarch --graph edges.tsv -n 2 --json")
    (record,) = json.loads(out)
    assert (status, record["matches"][0]["method"], len(record["nearest"])) == (0, "graph", 2)
    assert err == "'monarch' has no vector; used graph: king, queen\n"


@pytest.mark.parametrize(
    "line",
    [
        "nearest tiny.txt princes",
        "similarity tiny.txt princes cat",
        "analogy tiny.txt man boy princes",
    ],
)
def test_a_prefix_is_used_when_asked(run, line):
    status, _, err = run(f"{line} --guess-prefix")
    assert (status, err) == (0, "'princes' has no vector; used prefix: princess\n")


def test_align_then_measure_across_languages(run):
    assert run("align french.txt tiny.txt --lang fr --pairs french-english.tsv --out x.wfv")[0] == 0
    _, out, err = run("distance tiny.txt the-kitten le-chaton --other x.wfv --json")
    assert json.loads(out) == {"distance": pytest.approx(0, abs=0.1), "unknown": ["the", "le"]}
    assert err == "left out, having no vector: the, le\n"


def test_debias_then_weat_and_shift(run, write):
    write("keep.txt", "queen\n")
    assert run("debias tiny.txt --pairs gender.tsv --keep keep.txt --out x.wfv")[0] == 0
    test = "--targets king,prince princess --attributes man woman --json"
    before, after = (json.loads(run(f"weat {name} {test}")[1]) for name in ("tiny.txt", "x.wfv"))
    assert before["effect_size"] > 1 > after["effect_size"] == 0
    assert Vectors.load("x.wfv").similarity("queen", Vectors.load("tiny.txt")["queen"]) > 0.9999
    (moved,) = json.loads(run("shift tiny.txt x.wfv -n 1 --neighbours 2 --json")[1])
    assert moved["word"] in ("king", "King", "prince", "princess")
    assert len(moved["neighbours_b"]) == 2


def test_combine_then_evaluate(run):
    assert run("combine tiny.txt other.csv --weights 1 0.5 --graph edges.tsv --out x.wfv")[0] == 0
    assert {"wolf", "monarch", "kitten"} < set(Vectors.load("x.wfv"))
    pairs, total, *sections = json.loads(run("evaluate x.wfv pairs.tsv analogies.txt --json")[1])
    assert pairs["low"] < pairs["spearman"] < pairs["high"]
    assert (total["questions"], [part["section"] for part in sections]) == (5, ["gender", "young"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nearest tiny.txt princes --no-fallback", "no vector for 'princes'"),
        ("similarity tiny.txt princes cat", "no vector for 'princes'"),
        ("align other.csv tiny.txt --pairs edges.tsv --out edges.tsv", "also an input"),
        ("align tiny.txt other.csv --pairs edges.tsv --out x.wfv", "known pairs"),
        ("distance tiny.txt cat zebra", "no word of the text"),
        ("weat tiny.txt --targets cat dog --attributes he,man she", "'he', 'she'"),
        ("debias tiny.txt --pairs edges.tsv --out x.wfv", "'monarch', 'hound'"),
        ("nearest tiny.txt cat -n -1", "negative"),
        ("info missing.txt", "missing.txt"),
        ("trim tiny.txt --out tiny.txt", "also an input"),
        ("convert tiny.txt --out x.what", "end the name with"),
        ("convert tiny.txt --out nowhere/x.txt", "no such folder"),
        ("combine tiny.txt --rounds 2 --out x.txt", "need a --graph"),
        ("combine tiny.txt --graph . --out x.txt", "data.noun"),
    ],
)
def test_mistake_is_one_line(run, line, message):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


MAIN = "from wordfreq_lite.cli import main; import sys; sys.exit(main())"


def test_queries_from_a_pipe(examples):
    done = python(
        MAIN, "vectors", "nearest", examples / "tiny.txt", "-", "-n1", input="cat\n\nboy\n"
    )
    assert [line.split("\t")[:2] for line in done.stdout.splitlines()] == [
        ["cat", "dog"],
        ["boy", "man"],
    ]


def test_without_numpy():
    code = "import sys; sys.modules['numpy'] = None; " + MAIN
    assert "example:" in python(code, "vectors", "trim", "--help", check=True).stdout
    done = python(code, "vectors", "info", "x.txt")
    assert done.returncode == 1
    assert 'pip install ".[vectors]"' in done.stderr
