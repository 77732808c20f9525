"""From pieces to counted shards: reusing finished ones, and dropping repeats on the way.

This process reads and decompresses. Workers parse, detect and count. Repeats are dropped
here, between two rounds of tasks, because that has to see every shard in order.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from build_lists.counting.repeats import Seen
from build_lists.counting.shards import Shard, ShardStore
from build_lists.counting.tasks import Settings, Work, count_texts, read_and_count, read_lines
from build_lists.counting.workers import Pending, Workers, in_order

# Input that threads get through while processes would be starting. Plain text is counted
# mostly in Arrow, which lets threads run side by side.
_SHORT_JOB_BYTES = 5 << 20
_SHORT_PLAIN_JOB_BYTES = 48 << 20

Started = Iterator[tuple[Shard, Pending | None]]


def count_shards(
    shards: Iterable[Shard],
    settings: Settings,
    workers: Workers,
    store: ShardStore,
    size: int,
    work: Work | None,
) -> Iterator[Shard]:
    """Yield each shard with its counts, in order. `size` is the input's on disk, if known."""
    read = in_order(_start_reading(shards, settings, workers, store, size, work), workers)
    if settings.corpus.drops_repeats:
        read = in_order(_start_counting(read, workers, work), workers)
    for shard, result in read:
        if not shard.is_reused:
            if not settings.corpus.drops_repeats:
                shard.outcomes, result = result
            shard.counts, shard.results = result
            if not work:
                store.save(shard)
        yield shard


def _start_reading(
    shards: Iterable[Shard],
    settings: Settings,
    workers: Workers,
    store: ShardStore,
    size: int,
    work: Work | None,
) -> Started:
    corpus = settings.corpus
    task = read_lines if corpus.drops_repeats else partial(read_and_count, work=work)
    is_plain = corpus.kind == "text" and not settings.filters and not corpus.drops_repeats
    short = _SHORT_PLAIN_JOB_BYTES if is_plain and not work else _SHORT_JOB_BYTES
    started = 0
    for shard in shards:
        pieces, shard.pieces = shard.pieces, []
        # A stored shard has no text for `work` to see.
        shard.is_reused = not work and store.load(shard)
        if shard.is_reused:
            yield shard, None
        else:
            started += shard.size
            yield shard, workers.submit(partial(task, settings, pieces), max(size, started) > short)


def _start_counting(
    read: Iterable[tuple[Shard, Any]], workers: Workers, work: Work | None
) -> Started:
    seen = Seen()
    for shard, result in read:
        if shard.is_reused:
            for prints in shard.prints:
                seen.add(prints)
            yield shard, None
            continue
        shard.outcomes, by_language = result
        texts = {}
        for language, lines in by_language.items():
            texts[language], repeats = seen.new_text(lines)
            shard.repeats += repeats
            shard.prints.append(np.concatenate([lines.prints, lines.identities]))
        yield shard, workers.submit(partial(count_texts, texts, work), False)
