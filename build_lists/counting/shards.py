"""Shards: batches of pieces, and the folder in which finished ones are kept."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from build_lists.counting.arrow_words import Integers, WordCounts
from build_lists.counting.tasks import Counts, Outcome, Settings
from build_lists.readers.records import Piece
from wordfreq_lite.files.atomic import atomic_write

# The first shards are small, so that a small corpus still fills every core. Larger ones have
# fewer distinct words for their size. No size depends on the machine, and so no result does.
FIRST_SHARD_BYTES = 4 << 20
LARGEST_SHARD_BYTES = 16 << 20
_SHARDS_OF_EACH_SIZE = 16
_MOST_PIECES = 2000
_DIGEST_BYTES = 32


@dataclass
class Shard:
    #: A hash of everything that its counts depend on.
    key: str
    pieces: list[Piece]
    #: Each piece's file and format, which outlive the pieces.
    origins: list[tuple[str, str]]
    size: int
    #: How far into the input on disk it ends.
    position: int
    is_reused: bool = False
    outcomes: list[Outcome] = field(default_factory=list)
    counts: Counts = field(default_factory=dict)
    #: What a `Job` gave, by language. It is never stored.
    results: dict[str, Any] = field(default_factory=dict)
    repeats: int = 0
    #: The fingerprints that it added to `repeats.Seen`, in order.
    prints: list[Integers] = field(default_factory=list)


def make_shards(pieces: Iterable[tuple[Piece, int]], settings: Settings) -> Iterator[Shard]:
    """Batch (piece, position) pairs. Keys come from content, so times and names do not matter."""
    corpus = replace(settings.corpus, path="-", weight=None, name=None, members=None)
    key = seed = repr(settings._replace(corpus=corpus))
    batch: list[Piece] = []
    size = number = position = 0

    def finish() -> Shard:
        # Which lines are repeats depends on all that came before.
        digest = hashlib.sha256((key if corpus.drops_repeats else seed).encode())
        for piece in batch:
            digest.update(repr((piece.format, piece.context, len(piece.data))).encode())
            digest.update(piece.data)
        origins = [(piece.name, piece.format) for piece in batch]
        return Shard(digest.hexdigest(), batch, origins, size, position)

    for piece, position in pieces:  # noqa: B007
        batch.append(piece)
        size += len(piece.data)
        limit = min(FIRST_SHARD_BYTES * (1 + number // _SHARDS_OF_EACH_SIZE), LARGEST_SHARD_BYTES)
        if corpus.is_social:
            # Only a third of the JSON is text.
            limit *= 2
        # Pieces fall a little short of their nominal size.
        if size >= limit * 0.95 or len(batch) >= _MOST_PIECES:
            yield (shard := finish())
            key, batch, size, number = shard.key, [], 0, number + 1
    if batch:
        yield finish()


class _Saved(msgspec.Struct):
    outcomes: list[Outcome]
    counts: dict[str, tuple[bytes, bytes]]
    repeats: int
    prints: list[bytes]


class ShardStore:
    """A file for each finished shard: a checksum, a length, and msgpack in zstd."""

    def __init__(self, folder: str, least_size: int = 0) -> None:
        self._folder = folder
        self._least_size = least_size

    def save(self, shard: Shard) -> None:
        if shard.size < self._least_size:
            return
        counts = {language: found.pack() for language, found in shard.counts.items()}
        prints = [found.astype("<i8").tobytes() for found in shard.prints]
        data = msgspec.msgpack.encode(_Saved(shard.outcomes, counts, shard.repeats, prints))
        body = len(data).to_bytes(8) + pa.compress(data, "zstd", asbytes=True)
        path = self._path(shard)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with atomic_write(path) as file:
            file.write(hashlib.sha256(body).digest() + body)

    def load(self, shard: Shard) -> bool:
        """Fill in `shard` if it was finished before. A damaged file is as good as none."""
        try:
            with open(self._path(shard), "rb") as file:
                checksum, body = file.read(_DIGEST_BYTES), file.read()
        except FileNotFoundError:
            return False
        if hashlib.sha256(body).digest() != checksum:
            return False
        data = pa.decompress(body[8:], int.from_bytes(body[:8]), "zstd", asbytes=True)
        saved = msgspec.msgpack.decode(data, type=_Saved)
        shard.outcomes, shard.repeats = saved.outcomes, saved.repeats
        shard.counts = {name: WordCounts.unpack(*found) for name, found in saved.counts.items()}
        shard.prints = [np.frombuffer(found, "<i8") for found in saved.prints]
        return True

    def _path(self, shard: Shard) -> str:
        return os.path.join(self._folder, shard.key[:2], f"{shard.key[2:40]}.shard")
