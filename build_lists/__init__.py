"""Build word lists from corpora. This needs the extra wordfreq-lite[build]."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordfreq_lite.extras import require

if TYPE_CHECKING:
    from build_lists.corpus import Corpus
    from build_lists.counting.run import Run, count_corpus, write_counts
    from build_lists.counting.summary import Summary
    from build_lists.make import Build, make_lists
    from build_lists.readers.limits import CorpusError
    from build_lists.recipes.build import build_recipe
    from build_lists.vectors.training import train_vectors

__all__ = [
    "Build",
    "Corpus",
    "CorpusError",
    "Run",
    "Summary",
    "build_recipe",
    "count_corpus",
    "make_lists",
    "train_vectors",
    "write_counts",
]

# Loaded on first use, so that `--help` is quick and works without the extra.
_HOMES = {
    "Build": "make",
    "Corpus": "corpus",
    "CorpusError": "readers.limits",
    "Run": "counting.run",
    "Summary": "counting.summary",
    "build_recipe": "recipes.build",
    "count_corpus": "counting.run",
    "make_lists": "make",
    "train_vectors": "vectors.training",
    "write_counts": "counting.run",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        for module in ("msgspec", "numpy", "pyarrow"):
            require(module, "build")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
