import csv
import gzip
import io
import json
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from wordfreq_lite import export_list, lookup, read_cBpack, subset_lists, zipf_frequency
from wordfreq_lite.lists.packed import write_packed

CREDIT = 'Counted, "by" us'


@pytest.mark.parametrize(("name", "separator"), [("de.tsv", "\t"), ("DE.CSV", ",")])
def test_a_table_is_plain_and_has_the_credit(name, separator, tmp_path):
    export_list("de", tmp_path / name)
    text = (tmp_path / name).read_text("utf-8")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert (len(rows), list(rows[0])) == (10, ["word", "zipf", "frequency", "rank"])
    notice = (tmp_path / f"{name}.credit.txt").read_text("utf-8")
    assert notice == f"Licence: CC BY-SA 4.0\nCredit: {CREDIT}\n"
    for row in rows:
        values = row["word"], float(row["zipf"]), float(row["frequency"]), int(row["rank"])
        assert values == lookup(row["word"], "de")[1:5]


@pytest.mark.parametrize("n", [0, 2])
def test_json(n):
    export_list("en", out := io.BytesIO(), format="json", n=n)
    data = json.loads(out.getvalue())
    assert (data["language"], data["credit"], data["sources"]) == ("en", CREDIT, ["a test"])
    assert [word["word"] for word in data["words"]] == ["the", "a"][:n]
    export_list("en", out := io.BytesIO(), format="json", n=n, credit=False)
    assert json.loads(out.getvalue()) == data["words"]


def test_cbpack(tmp_path):
    path = tmp_path / "large_en.msgpack.gz"
    export_list("en", path)
    for word in ("the", "axolotl", "123"):
        assert zipf_frequency(word, "en", path) == zipf_frequency(word, "en") > 0
    assert CREDIT.encode() in gzip.decompress(path.read_bytes())
    export_list("en", path, n=2)
    assert [word for words in read_cBpack(path) for word in words] == ["the", "a"]
    assert zipf_frequency("axolotl", "en", path) == 0


def test_no_exported_cell_is_a_formula(tmp_path):
    write_packed(
        tmp_path / "own", [("=a1", 300, "=A1")], {}, language="en", floor=1e-6, credit="@x"
    )
    export_list("en", out := io.BytesIO(), wordlist=tmp_path / "own")
    assert out.getvalue().splitlines()[1] == b"'=A1\t6.00\t0.001\t1"
    with pytest.raises(ValueError, match="the list itself"):
        export_list("en", tmp_path / "own", wordlist=tmp_path / "own")
    with pytest.raises(ValueError, match="end the name in"):
        export_list("en", tmp_path / "en.xls")


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}


def test_subset(tmp_path):
    subset_lists(["en-GB", "de", "en"], tmp_path / "a")
    credits = {"NOTICE.md"}
    lists = {"small_en.msgpack", "large_en.msgpack", "small_de.msgpack"}
    assert names_in(tmp_path / "a") == lists | credits
    assert zipf_frequency("axolotl", "en", tmp_path / "a") == 2
    subset_lists(["zh"], tmp_path / "b", small_only=True)
    assert names_in(tmp_path / "b") == {"small_zh.msgpack"} | credits


def test_a_small_subset_leaves_no_large_list_to_win(tmp_path):
    subset_lists(["en"], tmp_path)
    subset_lists(["en"], tmp_path, small_only=True)
    assert names_in(tmp_path) == {"small_en.msgpack", "NOTICE.md"}
    (own := tmp_path / "large_en.msgpack.gz").write_bytes(b"my own")
    with pytest.raises(ValueError, match="in place of the small list"):
        subset_lists(["en"], tmp_path, small_only=True)
    assert own.read_bytes() == b"my own"


def test_a_failed_subset_writes_nothing(lists, tmp_path):
    with pytest.raises(LookupError, match="no list for 'fr'"):
        subset_lists(["en", "fr"], tmp_path / "a")
    assert not (tmp_path / "a").exists()
    with pytest.raises(ValueError, match="data folder itself"):
        subset_lists(["en"], lists)


def test_the_pyinstaller_hook_bundles_the_chosen_data_folder(lists, monkeypatch):
    from wordfreq_lite._pyinstaller import get_hook_dirs

    hooks = SimpleNamespace(collect_data_files=lambda _: [], collect_submodules=lambda *_: [])
    monkeypatch.setitem(sys.modules, "PyInstaller.utils", SimpleNamespace(hooks=hooks))
    datas = runpy.run_path(str(Path(*get_hook_dirs(), "hook-wordfreq_lite.py")))["datas"]
    bundled = {Path(folder, Path(source).name).as_posix() for source, folder in datas}
    assert bundled == {f"wordfreq_lite/wordlists/{name}" for name in names_in(lists)}
