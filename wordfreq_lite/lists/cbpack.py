"""Classic cBpack, wordfreq's format: a gzipped msgpack array of a header and then the bins.

    [{"format": "cB", "version": 1}, [], [], ["the"], ["a", "of"]]

holds "the" at bin 2 (a frequency of 10^-0.02), and "a" and "of" at bin 3.
"""

import gzip
import io
import os
import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgpack

from wordfreq_lite.caches import forget_lists
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.lists import ListFormatError
from wordfreq_lite.lists.block import LAST_BIN, Block
from wordfreq_lite.lists.packed import default_details
from wordfreq_lite.lists.snapshot import Snapshot
from wordfreq_lite.lists.version1 import plain_block
from wordfreq_lite.numbers import is_shape
from wordfreq_lite.scales import cB_to_freq, freq_to_bin
from wordfreq_lite.tokens.tokenizer import tokenizer_for

HEADER = {"format": "cB", "version": 1}
# wordfreq's keys are case-folded (strasse), as ours were under the first rules.
_TOKEN_RULES = 1
# Ten times wordfreq's largest list.
LARGEST_UNPACKED = 128 << 20


def decode_cbpack(data: bytes, name: str) -> list[list[str]]:
    """Give the words of each bin."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            unpacked = file.read(LARGEST_UNPACKED + 1)
    except EOFError:
        raise ListFormatError(name, "it is cut off") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise ListFormatError(name, f"it is damaged: {error}") from None
    return unpack_bins(unpacked, name)


def unpack_bins(unpacked: bytes, name: str) -> list[list[str]]:
    """Give the words of each bin of a file that is decompressed already."""
    if len(unpacked) > LARGEST_UNPACKED:
        raise ListFormatError(name, "it unpacks to over 128 MiB, the limit for classic cBpack")
    unpacker = msgpack.Unpacker(max_buffer_size=len(unpacked) + 1, max_map_len=100)
    unpacker.feed(unpacked)
    try:
        bin_count = unpacker.read_array_header() - 1
        header = unpacker.unpack()
        is_cbpack = isinstance(header, dict) and header.get("format") == HEADER["format"]
        bins = [unpacker.unpack() for _ in range(min(bin_count, LAST_BIN + 1) if is_cbpack else 0)]
    except ValueError, msgpack.UnpackException:
        is_cbpack = False
    if not is_cbpack:
        raise ListFormatError(name, "it is not a wordfreq-lite list, nor classic cBpack")
    if header.get("version") != HEADER["version"]:
        raise ListFormatError(name, f"its cBpack version is {header.get('version')}, newer than 1")
    if unpacker.tell() != len(unpacked) or not all(map(_is_list_of_words, bins)):
        raise ListFormatError(name, f"it is damaged: expected at most {LAST_BIN} bins of words")
    return bins


def _is_list_of_words(words: object) -> bool:
    return isinstance(words, list) and set(map(type, words)) <= {str}


def encode_cbpack(bins: Sequence[Sequence[str]], *, credit: str = "") -> bytes:
    """Pack the words of each bin. wordfreq ignores a `credit` in the header."""
    header = {**HEADER, "credit": credit} if credit else HEADER
    buffer = io.BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", mtime=0) as file:
        file.write(msgpack.packb([header, *map(sorted, bins)]))
    return buffer.getvalue()


def write_cbpack(
    path: str | os.PathLike[str], bins: Sequence[Sequence[str]], *, credit: str = ""
) -> None:
    with atomic_write(path) as file:
        file.write(encode_cbpack(bins, credit=credit))
    forget_lists()


class ClassicFile:
    """A classic list, decoded whole and offered as a packed list of one block."""

    def __init__(self, file: Snapshot, language: str) -> None:
        self.path = file.path
        self.snapshot = file
        key = tokenizer_for(language, token_rules=_TOKEN_RULES).key
        self._shapes: dict[str, int] = {}
        # Our rules may join words that the file holds apart.
        frequencies: dict[str, float] = defaultdict(float)
        bins = decode_cbpack(file.read(0, file.size), file.path)
        for bin, words in enumerate(bins):
            frequency = cB_to_freq(-bin)
            for word in words:
                if is_shape(word):
                    self._shapes.setdefault(word, bin)
                else:
                    frequencies[key(word)] += frequency
        keys = sorted(key for key in frequencies if key and "\n" not in key and "\t" not in key)
        key_bins = [freq_to_bin(frequencies[key]) for key in keys]
        high, low = bytes(bin >> 8 for bin in key_bins), bytes(bin & 255 for bin in key_bins)
        self._block = plain_block(keys, high, low, bytes(len(keys)), [])
        words_per_bin = [0] * len(bins)
        for bin in key_bins:
            words_per_bin[bin] += 1
        self.first_keys = keys[:1]
        self.header: dict[str, Any] = {
            **HEADER,
            **default_details(cB_to_freq(-max(len(bins) - 1, 0))),
            # wordfreq's lists count no compounds, so a compound's absence says nothing.
            **({} if any("-" in key for key in keys) else {"compound_floor": 1.0}),
            "language": language,
            "token_rules": _TOKEN_RULES,
            "words_per_bin": words_per_bin,
            "head_bins": len(bins),
        }

    def read_block(self, index: int) -> Block:
        return self._block

    def read_head(self) -> Block:
        return self._block

    def read_shapes(self) -> dict[str, int]:
        return self._shapes
