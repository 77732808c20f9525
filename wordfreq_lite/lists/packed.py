"""Our packed list: a msgpack stream of a header, its checksum and compressed blocks.

docs/format.md describes it byte by byte.
"""

from __future__ import annotations

import os
from itertools import accumulate
from zlib import crc32

import msgpack

from wordfreq_lite.caches import forget_lists
from wordfreq_lite.language.rules import TOKEN_RULES_VERSION
from wordfreq_lite.lists import FLAGS, ListFormatError
from wordfreq_lite.lists.block import LAST_BIN, Block, Kinds, decode_block, inflate
from wordfreq_lite.lists.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

    from wordfreq_lite.lists.block import Entry

FORMAT = "wordfreq-lite"
VERSION = 2

_SIGNATURE = msgpack.packb("format") + msgpack.packb(FORMAT)
_LARGEST_HEADER = 8 << 20
_READ_SIZE = 32 << 10
_FIELD_TYPES: dict[str, type] = {
    "language": str,
    "floor": float,
    "compound_floor": float,
    "token_rules": int,
    "edition": str,
    "support": str,
    "sources": list,
    "licence": str,
    "credit": str,
    "words_per_bin": list,
    "head_bins": int,
    "first_keys": list,
    "block_sizes": list,
    "block_checksums": list,
}
_ADDED_IN_VERSION_2 = {"flags": dict, "kinds": list, "alphabet": str, "dictionary": bytes}


def write_packed(
    path: str | os.PathLike[str],
    entries: Iterable[Entry],
    shapes: Mapping[str, int],
    *,
    language: str,
    floor: float,
    **details: Any,
) -> None:
    """Write (key, bin, spelling) entries and number shapes. The arguments are those of `pack`."""
    from wordfreq_lite.files.atomic import atomic_write

    data = pack(entries, shapes, language=language, floor=floor, **details)
    with atomic_write(path) as file:
        file.write(data)
    forget_lists()


def pack(
    entries: Iterable[Entry],
    shapes: Mapping[str, int],
    *,
    language: str,
    floor: float,
    flags: Mapping[str, int] = {},
    known_flags: Sequence[str] = (),
    forms: Mapping[str, Mapping[str, float]] = {},
    **details: Any,
) -> bytes:
    """Give the bytes of a list. The same arguments give the same bytes.

    `entries` are (key, bin, usual spelling), in any order, and `shapes` has the bins of number
    shapes. `flags` has the sum of a key's `FLAGS`, of which `known_flags` names those that the list
    has data for; other bits are dropped. `forms` has the shares of a key's spellings, which are
    kept in twentieths. Both may have keys that `entries` lacks. `details` go into the header.

    Raises ValueError for a repeated key, a word or bin that a list cannot hold, or an unknown flag.
    """
    from wordfreq_lite.lists.encoding import encode_list

    if unknown := sorted(set(known_flags) - FLAGS.keys()):
        raise ValueError(f"the flags are {', '.join(FLAGS)}, and not {', '.join(unknown)}")
    known = {name: bit for name, bit in FLAGS.items() if name in known_flags}
    layout, encoded = encode_list(entries, shapes, flags, sum(known.values()), forms)
    blocks = list(map(msgpack.packb, encoded))
    header = msgpack.packb(
        {
            "format": FORMAT,
            "version": VERSION,
            "language": language,
            **default_details(float(floor)),
            **details,
            "flags": known,
            **layout,
            "block_sizes": [len(block) for block in blocks],
            "block_checksums": [crc32(block) for block in blocks],
        }
    )
    return b"".join((header, _checksum(header), *blocks))


def default_details(floor: float) -> dict[str, Any]:
    """Give the header of a list about which only its floor is known."""
    return {
        "floor": floor,
        "compound_floor": floor,
        "token_rules": TOKEN_RULES_VERSION,
        "edition": "",
        "support": "",
        "sources": [],
        "licence": "",
        "credit": "",
        "flags": {},
    }


def _checksum(header: bytes) -> bytes:
    """A msgpack uint32, always five bytes long."""
    return b"\xce" + crc32(header).to_bytes(4, "big")


class PackedFile:
    """An opened packed list. Only its header is read until a block is asked for."""

    def __init__(self, file: Snapshot) -> None:
        self.path = path = file.path
        self.snapshot = file
        self.header, header_size = self._read_header()
        self.first_keys: list[str] = self.header["first_keys"]
        self._offsets = list(accumulate(self.header["block_sizes"], initial=header_size))
        if file.size != (expected := self._offsets[-1]):
            cause = "cut off" if file.size < expected else "damaged"
            raise ListFormatError(path, f"it is {cause}: {file.size} bytes instead of {expected}")
        if self.header["version"] == 1:
            self.header["flags"] = {}
            return
        try:
            self._kinds = Kinds(self.header["kinds"])
            self._dictionary = inflate(self.header.pop("dictionary"))
        except (ValueError, TypeError) as error:
            raise ListFormatError(path, f"its header is damaged: {error}") from None

    def _read_header(self) -> tuple[dict[str, Any], int]:
        data = self.snapshot.read(0, _READ_SIZE)
        # A msgpack map starts with one byte or three, and then its first field.
        if _SIGNATURE not in data[: 3 + len(_SIGNATURE)]:
            if len(data) < 3 + len(_SIGNATURE):
                raise ListFormatError(self.path, f"it is cut off: only {len(data)} bytes long")
            raise ListFormatError(self.path, "it is not a wordfreq-lite list, nor classic cBpack")
        unpacker = msgpack.Unpacker(max_buffer_size=_LARGEST_HEADER, read_size=_READ_SIZE)
        fed = 0
        try:
            while True:
                unpacker.feed(data[fed:])
                fed = len(data)
                try:
                    # Skipping allocates nothing, whatever sizes a damaged header claims.
                    unpacker.skip()
                    break
                except msgpack.OutOfData:
                    data = self.snapshot.read(0, min(4 * fed, _LARGEST_HEADER))
                    if len(data) <= fed:
                        raise
            size = unpacker.tell()
            header = msgpack.unpackb(data[:size])
        except msgpack.OutOfData:
            raise ListFormatError(self.path, "it is cut off or damaged in its header") from None
        except ValueError, msgpack.UnpackException:
            raise ListFormatError(self.path, "its header is damaged") from None
        self._check_header(header, self.snapshot.read(size, 5) == _checksum(data[:size]))
        return header, size + 5

    def _check_header(self, header: Any, checksum_holds: bool) -> None:
        version = header.get("version") if isinstance(header, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise ListFormatError(
                self.path,
                f"its format version {version} is newer than {VERSION}; upgrade wordfreq-lite",
            )
        fields = _FIELD_TYPES if version == 1 else _FIELD_TYPES | _ADDED_IN_VERSION_2
        if not (
            checksum_holds
            and version in (1, VERSION)
            and all(isinstance(header.get(name), kind) for name, kind in fields.items())
            and len(header["words_per_bin"]) <= LAST_BIN + 1
            and set(map(type, header["first_keys"])) <= {str}
            and set(map(type, header["block_sizes"] + header["words_per_bin"])) <= {int}
            and min(header["block_sizes"], default=0) > 0
            and len(header["first_keys"]) + 2
            == len(header["block_sizes"])
            == len(header["block_checksums"])
        ):
            raise ListFormatError(self.path, "its header is cut off or damaged")
        if (rules := header["token_rules"]) > TOKEN_RULES_VERSION:
            cause = f"its token rules {rules} are newer than {TOKEN_RULES_VERSION}"
            raise ListFormatError(self.path, f"{cause}; upgrade wordfreq-lite")

    def read_block(self, index: int) -> Block:
        start, end = self._offsets[index : index + 2]
        data, path = self.snapshot.read(start, end - start), self.path

        def fail(error: Exception) -> Exception:
            return ListFormatError(path, f"block {index} is damaged: {error}")

        try:
            if crc32(data) != self.header["block_checksums"][index]:
                raise ValueError("its checksum is wrong")
            parts = msgpack.unpackb(data)
            if self.header["version"] == 1:
                from wordfreq_lite.lists.version1 import decode_version_1

                block = decode_version_1(parts)
            else:
                alphabet = self.header["alphabet"]
                block = decode_block(parts, self._kinds, alphabet, self._dictionary, fail)
            first_key = "".join(block.runs[:1]).partition("\n")[0]
            if index < len(self.first_keys) and not "" < first_key == self.first_keys[index]:
                raise ValueError("it does not start where the header says")
            return block
        except (ValueError, TypeError) as error:
            raise fail(error) from None

    def read_head(self) -> Block:
        return self.read_block(len(self.first_keys) + 1)

    def read_shapes(self) -> dict[str, int]:
        block = self.read_block(len(self.first_keys))
        return dict(zip(block.keys, block.bins, strict=True))
