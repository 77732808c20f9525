import base64
import csv
import email
import gzip
import hashlib
import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import wordfreq_lite as wl
from tools.coverage import coverage_table
from wordfreq_lite.lists.packed import write_packed


@pytest.fixture
def data(lists, tmp_path, monkeypatch):
    """The usual test lists, with a spoken list and a phrase file for English."""
    folder = shutil.copytree(lists, tmp_path / "data")
    entries = [("gonna", 300, "gonna")]
    write_packed(folder / "spoken_en.msgpack", entries, {}, language="en", floor=1e-6)
    (folder / "phrases_en.msgpack").write_bytes(b"copied, but never read")
    monkeypatch.setenv("WORDFREQ_LITE_DATA", str(folder))
    wl.clear_caches()
    yield folder
    wl.clear_caches()


def wheel_of(languages, folder, **options):
    (path,) = wl.subset_lists(languages, folder, wheel=True, **options)
    with zipfile.ZipFile(path) as wheel:
        return Path(path), {name: wheel.read(name) for name in wheel.namelist()}


def named(files, ending):
    (found,) = (data for name, data in files.items() if name.endswith(ending))
    return found


def requirements(files):
    return email.message_from_bytes(named(files, "/METADATA")).get_all("Requires-Dist")


def test_a_register_is_a_list_of_its_own(data):
    assert wl.zipf_frequency("gonna", "en", "spoken") == 6
    assert wl.top_n_list("en-GB", 5, "spoken") == ["gonna"]
    assert list(wl.available_languages("spoken")) == ["en"]
    with pytest.raises(LookupError, match=r"'de' has no spoken list.*with one are: en$"):
        wl.zipf_frequency("und", "de", "spoken")
    with pytest.raises(LookupError, match=r"'en' has no written list.*with one are: none$"):
        wl.lookup("the", "en", "written")


def test_what_a_language_has(data):
    entries = [("kot", 300, "kot")]
    write_packed(
        data / "small_pl.msgpack", entries, {}, language="pl", floor=1e-6, known_flags=["name"]
    )
    fields = ("registers", "phrases", "flags", "lemmas")
    has = {lang: [*map(wl.get_language_info(lang).get, fields)] for lang in ("en", "pl", "fr")}
    assert has == {
        "en": [["spoken"], True, [], True],
        "pl": [[], False, ["name"], True],
        "fr": [[], False, [], False],
    }


def test_the_unknown_share_is_shown_only_for_the_edition_that_was_measured(data, tmp_path):
    (tmp_path / "en-US.ntrex.txt.gz").write_bytes(gzip.compress(b"The 12 axolotl\nthe flurbenz"))
    (data / "coverage.toml").write_text(coverage_table(tmp_path))
    assert wl.get_language_info("en")["unknown"] == {"small": 0.5, "large": 0.25}
    assert wl.get_language_info("de")["unknown"] == {"small": None}
    write_packed(data / "large_en.msgpack", [], {}, language="en", floor=1e-8, edition="2")
    assert wl.get_language_info("en")["unknown"] == {"small": 0.5, "large": None}


def test_only_a_full_subset_has_registers_and_phrases(data, tmp_path):
    full = {Path(path).name for path in wl.subset_lists(["en"], tmp_path / "a")}
    small = {Path(path).name for path in wl.subset_lists(["en"], tmp_path / "b", small_only=True)}
    assert small == {"small_en.msgpack", "NOTICE.md"}
    assert full - small == {"large_en.msgpack", "spoken_en.msgpack", "phrases_en.msgpack"}


def test_a_wheel_has_only_the_chosen_lists_and_their_needs(data, tmp_path):
    path, files = wheel_of(["en"], tmp_path, small_only=True)
    assert path.name == f"wordfreq_lite-{wl.__version__}+en.small-py3-none-any.whl"
    lists = {Path(name).name for name in files if "/wordlists/" in name}
    assert lists == {"small_en.msgpack", "NOTICE.md"}
    assert named(files, ".dist-info/LICENSE")
    assert any(line.startswith("msgpack") for line in requirements(files))
    assert not any(line.startswith(("jieba", "pytest")) for line in requirements(files))
    assert any(line.startswith("jieba") for line in requirements(wheel_of(["zh"], tmp_path)[1]))
    *hashed, _ = rows = list(csv.reader(io.StringIO(named(files, "/RECORD").decode())))
    assert [row[0] for row in rows] == list(files)
    for name, digest, size in hashed:
        digest = base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
        assert (digest, int(size)) == (hashlib.sha256(files[name]).digest(), len(files[name]))


def test_an_unpacked_wheel_answers_and_writes_the_same_wheel(data, tmp_path):
    path, _ = wheel_of(["en"], tmp_path / "first", small_only=True)
    shutil.unpack_archive(path, site := tmp_path / "site", "zip")
    program = (
        "import wordfreq_lite as w; "
        "print(w.__file__, *w.available_languages(), w.top_n_list('en', 1));"
        "w.subset_lists(['en'], '../second', small_only=True, wheel=True)"
    )
    settings = {name: value for name, value in os.environ.items() if name != "WORDFREQ_LITE_DATA"}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=site, env=settings)
    assert printed.decode().strip() == f"{site / 'wordfreq_lite' / '__init__.py'} en ['the']"
    assert (tmp_path / "second" / path.name).read_bytes() == path.read_bytes()
