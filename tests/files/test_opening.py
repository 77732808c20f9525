"""Compression, archives, folders and standard input."""

import bz2
import gzip
import io
import lzma
import random
import sys
import tarfile
import zipfile
from compression import zstd

import pytest

from wordfreq_lite.files import opening
from wordfreq_lite.files.opening import InputError, open_members, open_one

TEXT = " ".join(map(str, random.Random(0).sample(range(10**6), 5000))).encode()


def long_window(data):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(data) + packer.flush()


def tar(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


COMPRESSORS = [gzip.compress, bz2.compress, lzma.compress, long_window]


def read(path):
    return [member.stream.read() for member in open_members(path, threads=1)]


def saved(tmp_path, data):
    (tmp_path / "corpus").write_bytes(data)
    return tmp_path / "corpus"


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_every_stream_of_a_file_is_read(tmp_path, compress):
    assert read(saved(tmp_path, compress(TEXT[:999]) + compress(TEXT[999:]))) == [TEXT]


@pytest.mark.parametrize(
    "data",
    [*(compress(TEXT) for compress in COMPRESSORS), tar({"a": TEXT}), zipped({"a": TEXT})],
    ids=["gz", "bz2", "xz", "zst", "tar", "zip"],
)
def test_a_cut_off_file_is_an_error(tmp_path, data):
    with pytest.raises(InputError, match=r"corpus.*cut off"):
        read(saved(tmp_path, data[: len(data) // 2]))


@pytest.mark.parametrize("parallel_from", [0, 10**9])
def test_damage_between_streams_is_an_error(tmp_path, monkeypatch, parallel_from):
    monkeypatch.setattr(opening, "_PARALLEL_BZIP2_BYTES", parallel_from)
    with pytest.raises(InputError, match="damaged"):
        read(saved(tmp_path, bz2.compress(TEXT) + b"??" + bz2.compress(TEXT) * 20))


def test_a_tar_cut_between_members_is_an_error(tmp_path):
    with pytest.raises(InputError, match="cut off"):
        read(saved(tmp_path, tar({"a": b"one", "b": b"two"})[:1024]))


@pytest.mark.parametrize("threads", [1, 2])
def test_parallel_bzip2_reads_all_and_notices_a_cut(tmp_path, monkeypatch, threads):
    monkeypatch.setattr(opening, "_PARALLEL_BZIP2_BYTES", 0)
    data = bz2.compress(TEXT) * 3

    def read_all(data):
        return [m.stream.read() for m in open_members(saved(tmp_path, data), threads=threads)]

    assert read_all(data) == read_all(data + bz2.compress(b"") * 2) == [TEXT * 3]
    for end in (len(data) // 2, len(data) // 3 + 3, len(data) // 3 + 40, len(data) - 5):
        with pytest.raises(InputError, match="cut off"):
            read_all(data[:end])


def test_nested_archives_without_their_paperwork(tmp_path):
    inner = zipped({"b.txt.xz": lzma.compress(b"two"), "__MACOSX/._b": b"junk", "README": b"no"})
    data = gzip.compress(tar({"./a.txt": b"one", "inner.zip": inner, ".hidden": b"no"}))
    assert read(saved(tmp_path, data)) == [b"one", b"two"]


def test_a_folder_is_read_in_order(tmp_path):
    for name in ("b", "a", "sub/c", ".git/d", "LICENSE.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert read(tmp_path) == [b"a", b"b", b"sub/c"]


def test_standard_input_may_be_an_archive(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(zipped({"a": TEXT}))))
    assert read("-") == [TEXT]


def test_nesting_has_a_limit(tmp_path):
    data = TEXT
    for _ in range(10):
        data = gzip.compress(data)
    with pytest.raises(InputError, match="nested more than"):
        read(saved(tmp_path, data))


@pytest.mark.parametrize("pack", [zipped, tar])
def test_one_file_is_taken_only_from_an_archive_of_one(pack):
    with open_one(io.BytesIO(pack({"README": b"no", "a.gz": gzip.compress(TEXT)}))) as file:
        assert file.stream.read() == TEXT
    with (
        pytest.raises(InputError, match="unpack the one"),
        open_one(io.BytesIO(pack({"a": b"one", "b": b"two"}))),
    ):
        pass


def test_a_zipped_document_is_one_file(tmp_path):
    document = zipped({"[Content_Types].xml": b"<Types/>", "xl/workbook.xml": TEXT})
    assert read(saved(tmp_path, document)) == [document]
    assert read(saved(tmp_path, zipped({"a.xlsx": document, "b": b"two"}))) == [document, b"two"]
