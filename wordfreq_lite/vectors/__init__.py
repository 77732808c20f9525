"""Word vectors: load, query, combine, align, debias and evaluate. See docs/vectors.md."""

from wordfreq_lite.extras import require

# Comes first, so that a missing extra is reported with its install command.
require("numpy", "vectors")

from .alignment import Shift, align, shift  # noqa: E402
from .bias import BiasScore, debias, weat  # noqa: E402
from .combine import merge, retrofit  # noqa: E402
from .evaluation import (  # noqa: E402
    AnalogyScore,
    SimilarityScore,
    evaluate_analogies,
    evaluate_similarity,
)
from .graph import Graph  # noqa: E402
from .matching import Match, UnknownWordError  # noqa: E402
from .space import Vectors  # noqa: E402
from .trimming import trim  # noqa: E402

__all__ = [
    "AnalogyScore",
    "BiasScore",
    "Graph",
    "Match",
    "Shift",
    "SimilarityScore",
    "UnknownWordError",
    "Vectors",
    "align",
    "debias",
    "evaluate_analogies",
    "evaluate_similarity",
    "merge",
    "retrofit",
    "shift",
    "trim",
    "weat",
]
