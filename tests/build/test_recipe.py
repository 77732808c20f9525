import functools
import gzip
import hashlib
import http.server
import io
import json
import lzma
import random
import threading
import zipfile
from pathlib import Path

import pytest

import wordfreq_lite as wl
from build_lists.recipes.build import build_recipe
from build_lists.recipes.recipe import read_recipe
from wordfreq_lite.lists.cbpack import encode_cbpack

FILMS = b"the 900\nheron 40\nflies 60\n"
NEWS = json.dumps({"the": 800, "Heron": 10, "flies": 20, "budget": 170}).encode()
STORED = Path(__file__).parent.parent / "stored" / "version1"


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def wheel():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("birdnews/en.json.gz", gzip.compress(NEWS))
        archive.writestr("birdnews/other.txt", "decoy 5000")
        info = "birdnews-1.0.dist-info"
        archive.writestr(
            f"{info}/METADATA", "Metadata-Version: 2.1\nName: birdnews\nVersion: 1.0\n"
        )
        archive.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
    return buffer.getvalue()


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A server on loopback, with a table and a package, and a recipe that names them."""
    folder = tmp_path / "site"
    folder.mkdir()
    (folder / "films.txt").write_bytes(FILMS)
    (folder / "birdnews-1.0-py3-none-any.whl").write_bytes(package := wheel())
    handler = functools.partial(QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": url, "NO_PROXY": "127.0.0.1"}
        for name, value in (settings | {"WORDFREQ_LITE_CACHE": str(tmp_path / "cache")}).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("build_lists.recipes.fetch._RETRIES", 0)
        (tmp_path / "recipe.toml").write_text(f"""
            licence = "CC0"
            [sources.films]
            language = "en"
            url = "{url}"
            path = "films.txt"
            sha256 = "{sha256(FILMS)}"
            credit = "A film club"
            [sources.news]
            package = "birdnews==1.0"
            sha256 = "{sha256(package)}"
            files = [{{ language = "en-GB", path = "birdnews/en.json.gz", format = "json" }}]
        """)
        yield folder
        server.shutdown()


def test_downloads_and_local_copies_give_the_same_bytes(site, tmp_path, monkeypatch):
    recipe = tmp_path / "recipe.toml"
    downloaded = build_recipe(recipe, tmp_path / "a")["en"]["small"]
    assert wl.top_n_list("en", 9, downloaded) == ["the", "budget", "flies", "heron"]
    assert b"A film club" in downloaded.read_bytes()
    copies = site.rename(tmp_path / "copies")
    (copies / "films.txt").unlink()
    (copies / "any-name.xz").write_bytes(lzma.compress(FILMS))
    monkeypatch.setenv("WORDFREQ_LITE_CACHE", str(tmp_path / "empty"))
    local = build_recipe(recipe, tmp_path / "b", source_dir=copies)["en"]["small"]
    assert local.read_bytes() == downloaded.read_bytes()


@pytest.mark.parametrize("name", ["films.txt", "birdnews-1.0-py3-none-any.whl"])
def test_a_changed_download_is_refused(site, tmp_path, name):
    (site / name).write_bytes((site / name).read_bytes() + b" ")
    with pytest.raises(ValueError, match=rf"(?i){name[:5]}.*hash"):
        build_recipe(tmp_path / "recipe.toml", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_recipe_of_version_1_builds_alike_in_one_process_or_two(tmp_path):
    one, two = (build_recipe(STORED / "recipe.toml", tmp_path / str(n), jobs=n) for n in (1, 2))
    assert [one[c]["small"].read_bytes() for c in one] == [
        two[c]["small"].read_bytes() for c in two
    ]
    assert wl.top_n_list("is", 9, tmp_path / "1") == ["það", "fugl"]
    assert wl.top_n_list("en", 9, tmp_path / "1") == ["the", "heron"]


def test_published_layouts(tmp_path):
    (tmp_path / "a.gz").write_bytes(encode_cbpack([[]] * 100 + [["the"]] + [[]] * 99 + [["owl"]]))
    (tmp_path / "b").write_text(json.dumps({"the": -2.3, "owl": -4.6}))
    (tmp_path / "c").write_text(
        "dictionary=x\n word=the,f=1,flags=,originalFreq=90\n"
        " word=owl,f=99,flags=,originalFreq=66\n"
    )
    for path, layout in (("a.gz", "cbpack"), ("b", "json-log"), ("c", "aosp")):
        recipe = tmp_path / "recipe.toml"
        recipe.write_text(f'[sources.s]\nlanguage = "en"\npath = "{path}"\nformat = "{layout}"')
        build_recipe(recipe, tmp_path)
        the, owl = wl.zipf_frequencies(["the", "owl"], "en", tmp_path)
        assert the - owl == pytest.approx(1, abs=0.015)


def test_too_few_sources_are_named(tmp_path):
    with pytest.raises(LookupError, match="too few sources for 'de'; it can build: en is"):
        build_recipe(STORED / "recipe.toml", tmp_path, languages=["de"])
    with pytest.raises(LookupError, match="no source 'radio'"):
        build_recipe(STORED / "recipe.toml", tmp_path, without=["radio"])


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("wieght = 2", "unknown setting 'wieght'"),
        ('weight = "high"', "weight cannot be 'high'"),
        ("weight = nan", "above 0"),
        ('url = "https://example.org"', "needs its sha256"),
        ('package = "x==1 --index-url y"', "NAME==VERSION"),
        ('format = "docx"', "format must be one of"),
        ("oops", "line 4"),
    ],
)
def test_mistakes_are_named(tmp_path, setting, cause):
    (tmp_path / "r.toml").write_text(f'[sources.s]\nlanguage = "en"\npath = "x"\n{setting}\n')
    with pytest.raises(ValueError, match=f"r.toml: .*{cause}"):
        read_recipe(tmp_path / "r.toml")


def test_a_mangled_recipe_is_read_or_refused(tmp_path):
    good, dice = (STORED / "recipe.toml").read_bytes(), random.Random(1)
    splices = [b"", b"[", b"{}", b'"', b"= 1\n", b"[]", b"\xff", b"[" * 5000, b"files = 3\n"]
    refused = 0
    for _ in range(500):
        at = dice.randrange(len(good))
        (tmp_path / "r.toml").write_bytes(
            good[:at] + dice.choice(splices) + good[at + dice.randrange(9) :]
        )
        try:
            assert read_recipe(tmp_path / "r.toml").tables
        except ValueError as error:
            refused += "r.toml" in str(error)
    assert refused > 250
