"""Files, folders, archives and standard input, opened as decompressed streams."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import IO, Any, Self, cast

from wordfreq_lite.extras import require

#: A path, "-" for standard input, or a binary file that is open already.
Source = str | os.PathLike[str] | IO[bytes]

STDIN = "-"
HEAD_BYTES = 1 << 18
# A zip of tars of gzipped files is three layers.
MAX_ARCHIVE_DEPTH = 6
ZIP = b"PK\x03\x04"

_PARALLEL_BZIP2_BYTES = 4 << 20
_BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)")
_EMPTY_BZIP2_STREAMS = re.compile(rb"(?:BZh[1-9]\x17rE8P\x90\0{4})*")
# Office files, EPUB and OpenDocument are zip archives that hold one of these.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "META-INF/container.xml"}
# A zstd file may begin with a skippable frame, as pzstd's do.
_ZSTD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_COMPRESSION_SUFFIX = re.compile(r"(?:\.(?:gz|bz2|xz|zst))+$", re.IGNORECASE)
_ARCHIVE_SUFFIX = re.compile(r"\.(?:zip|tar|tgz|tbz2?|txz|tzst)$", re.IGNORECASE)
_PAPERWORK = re.compile(
    r"(?:readme|licen[cs]e|copying)(?:\.(?:txt|md|rst))?|(?-i:INFO)|thumbs\.db|desktop\.ini", re.I
)
_SEVERAL = "its archive holds other files too; unpack the one that you want"
_DAMAGE = (OSError, RuntimeError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


class InputError(ValueError):
    """An input that cannot be read. The message names the file and the cause."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)

    def __str__(self) -> str:
        return f"{self.args[0]}: {self.args[1]}"


@dataclass(frozen=True)
class Member:
    """One decompressed file. Its stream is open until the next member is asked for."""

    name: str
    stream: io.BufferedReader
    #: How many bytes of the whole input, as it lies on disk, have been read.
    position: Callable[[], int] = int
    #: Whether it lies in a zip archive beside other wanted files.
    siblings: bool = False

    @property
    def head(self) -> bytes:
        """The first `HEAD_BYTES`, as long as nothing has been read."""
        return self.stream.peek(HEAD_BYTES)


def open_members(
    source: Source, wanted: Callable[[str], bool] = lambda name: True, *, threads: int = 0
) -> Generator[Member]:
    """Yield each file in `source`, in a fixed order. Formats are told by content, not by name.

    In folders and archives, hidden files and the likes of README are passed over, and so is any
    file whose name `wanted` turns down. A workbook or other zipped document is one file.
    `threads` unpack a large bz2 file, with the extra `build`. Damage raises `InputError`.
    """
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    if path is None or path == STDIN:
        name = "standard input" if path else "the input"
        stream = buffered(sys.stdin.buffer if path else cast(IO[bytes], source), name)
        yield from _unpack(Member(name, stream), wanted, 0)
        return
    done = 0
    for name in list_files(path):
        if name == path or _is_wanted(name, wanted):
            with _open_file(name, done, threads) as member:
                yield from _unpack(member, wanted, 0)
        done += os.path.getsize(name)


@contextmanager
def open_one(source: Source) -> Iterator[Member]:
    """Give the one file that `source` is or holds. An archive of several raises `InputError`."""
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):
        raise InputError(os.fspath(source), "this is a folder; name one file in it")
    with closing(open_members(source)) as members:
        if (member := next(members, None)) is None:
            raise InputError(str(source), "this archive holds no file")
        if member.siblings:
            raise InputError(member.name, _SEVERAL)
        yield member
        # A tar archive shows its other files only now.
        if next(members, None):
            raise InputError(member.name, _SEVERAL)


def list_files(path: str) -> list[str]:
    """`path` itself, or the visible files under it, each once however it is linked."""
    if not os.path.isdir(path):
        os.stat(path)
        return [path]

    def fail(error: OSError) -> None:
        raise error

    found: list[str] = []
    visited: set[str] = set()
    for folder, folders, files in os.walk(path, onerror=fail, followlinks=True):
        real = os.path.realpath(folder)
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        found += (os.path.join(folder, name) for name in sorted(files) if not _is_hidden(name))
    return found


def plain_name(name: str) -> str:
    """`name` with forward slashes and without its compression suffix."""
    return _COMPRESSION_SUFFIX.sub("", name).replace(os.sep, "/")


def buffered(stream: IO[bytes], name: str) -> io.BufferedReader:
    """Wrap `stream` so that `peek` sees `HEAD_BYTES`, and damage is reported under `name`."""
    return io.BufferedReader(_Guarded(stream, name), HEAD_BYTES)


@contextmanager
def seekable(member: Member) -> Iterator[IO[bytes]]:
    """The member as a file that can seek: itself if it lies on disk, or else a copy."""
    if member.stream.seekable():
        yield member.stream
        return
    with tempfile.TemporaryFile(buffering=HEAD_BYTES) as copy:
        shutil.copyfileobj(member.stream, copy)
        copy.seek(0)
        yield copy


def _is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def _is_wanted(name: str, wanted: Callable[[str], bool]) -> bool:
    plain = plain_name(name)
    if _PAPERWORK.fullmatch(plain.rpartition("/")[2]):
        return False
    return bool(_ARCHIVE_SUFFIX.search(plain)) or wanted(plain)


@contextmanager
def _open_file(name: str, done: int, threads: int) -> Iterator[Member]:
    size = os.path.getsize(name)
    with open(name, "rb", buffering=HEAD_BYTES) as file:
        assert isinstance(file, io.BufferedReader)
        if not file.seekable():
            yield Member(name, buffered(file, name), lambda: done)
        elif not threads or size < _PARALLEL_BZIP2_BYTES or not _BZIP2.match(file.peek(10)):
            yield Member(name, file, lambda: done + file.tell())
        else:
            with _reporting_damage(name):
                blocks = require("indexed_bzip2", "build").open(name, parallelization=threads)
            with blocks:
                stream = buffered(blocks, name)
                member = Member(name, stream, lambda: done + blocks.tell_compressed() // 8)
                yield member
                file.seek(member.position() - done)
                _check_end(member, lambda: not _EMPTY_BZIP2_STREAMS.fullmatch(file.read(1 << 20)))


def _unpack(member: Member, wanted: Callable[[str], bool], depth: int) -> Iterator[Member]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise InputError(member.name, f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
    head = member.head
    if (inflated := _decompressor(head, member.stream)) is not None:
        with inflated:
            inner = replace(member, stream=buffered(inflated, member.name))
            yield from _unpack(inner, wanted, depth + 1)
            _check_end(inner, lambda: bool(member.stream.read(1)))
        return
    if head.startswith((ZIP, b"PK\x05\x06")):
        files = _zip_members(member, wanted)
    elif head[257:263] in (b"ustar\0", b"ustar "):
        files = _tar_members(member, wanted)
    else:
        yield member
        return
    for inner in files:
        is_document = inner.name == member.name
        yield from [inner] if is_document else _unpack(inner, wanted, depth + 1)


def _inner_name(member: Member, entry: str, wanted: Callable[[str], bool]) -> str | None:
    name = f"{member.name}/{entry.removeprefix('./')}"
    return None if any(map(_is_hidden, entry.split("/"))) or not _is_wanted(name, wanted) else name


def _check_end(member: Member, has_more: Callable[[], bool]) -> None:
    """Readers of bz2 and xz take a stream with a damaged start for the end of the file."""
    if not member.stream.closed and not member.stream.peek(1) and has_more():
        raise InputError(member.name, "the file is cut off or damaged between two streams")


def _decompressor(head: bytes, stream: IO[bytes]) -> Any:
    """These file objects read on through several streams, and notice a cut-off end."""
    if head.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=stream, mode="rb")
    if _BZIP2.match(head):
        return bz2.BZ2File(stream)
    if head.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(stream)
    if _ZSTD.match(head):
        # Imported late, as some builds of Python leave it out.
        from compression import zstd

        # Reddit's dumps are made with a 2 GiB window, which decoders refuse by default.
        return zstd.ZstdFile(stream, options={zstd.DecompressionParameter.window_log_max: 31})
    return None


def _zip_members(member: Member, wanted: Callable[[str], bool]) -> Iterator[Member]:
    with seekable(member) as file, _reporting_damage(member.name), zipfile.ZipFile(file) as archive:
        if _DOCUMENT_PARTS.intersection(archive.namelist()):
            file.seek(0)
            yield replace(member, stream=cast(io.BufferedReader, file))
            return
        files = sorted({entry for entry in archive.namelist() if not entry.endswith("/")})
        chosen = {entry: name for entry in files if (name := _inner_name(member, entry, wanted))}
        for entry, name in chosen.items():
            with archive.open(entry) as stream:
                yield Member(name, buffered(stream, name), member.position, len(chosen) > 1)


class _CheckedHeader(tarfile.TarInfo):
    """`tarfile` takes a missing or damaged header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(str(error)) from None


def _tar_members(member: Member, wanted: Callable[[str], bool]) -> Iterator[Member]:
    with (
        _reporting_damage(member.name),
        tarfile.open(fileobj=member.stream, mode="r|", tarinfo=_CheckedHeader) as archive,
    ):
        while entry := archive.next():
            name = entry.isfile() and _inner_name(member, entry.name, wanted)
            if name and (stream := archive.extractfile(entry)):
                yield Member(name, buffered(stream, name), member.position)
            # Otherwise every header is kept, and archives hold millions.
            archive.members.clear()  # type: ignore[attr-defined]
    # The compression's checksum comes after the archive's end.
    while member.stream.read(HEAD_BYTES):
        pass


@contextmanager
def _reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except EOFError:
        raise InputError(name, "the file is cut off; download it again") from None
    except Exception as error:
        # zstd's error class lives in a module that is imported only when needed.
        if isinstance(error, (*_DAMAGE, ValueError)) or type(error).__name__ == "ZstdError":
            raise InputError(name, f"the file is cut off or damaged ({error})") from None
        raise


class _Guarded(io.RawIOBase):
    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._stream = stream
        self._name = name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _reporting_damage(self._name):
            data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
