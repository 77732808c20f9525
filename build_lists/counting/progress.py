"""The progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from build_lists.counting.shards import Shard
from wordfreq_lite.extras import require

_SECONDS_BETWEEN_LOG_LINES = 30


@contextmanager
def progress_bar(name: str, size: int | None, is_shown: bool) -> Iterator[Callable[[Shard], None]]:
    """Give a function to call with each finished shard. `size` is in bytes on disk."""
    if not is_shown:
        yield lambda shard: None
        return
    on_screen = sys.stderr.isatty()
    with require("tqdm", "build").tqdm(
        desc=name,
        total=size,
        unit="B",
        unit_scale=True,
        leave=not on_screen,
        delay=0 if on_screen else 2,
        mininterval=0.2 if on_screen else _SECONDS_BETWEEN_LOG_LINES,
        maxinterval=_SECONDS_BETWEEN_LOG_LINES * 2,
        miniters=0,
        smoothing=0.05,
    ) as bar:
        # Of a pipe, only the bytes after decompression are known.
        yield lambda shard: bar.update(min(shard.position, size) - bar.n if size else shard.size)
        if size:
            bar.n = size
