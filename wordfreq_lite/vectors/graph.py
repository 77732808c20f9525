"""A graph of related words, for retrofitting and for guessing at unknown words."""

import math
import os
import re
from array import array
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from wordfreq_lite.extras import require

from .edges import Edge, read_edges
from .streams import StrPath
from .terms import Spellings, label, primary_language, split_label, variant_key
from .wordnet import read_wordnet

# ConceptNet may add a part of speech and a sense to a label: /c/en/cat/n/wn/animal.
_SENSE = re.compile(r"^(/c/[^/]+/[^/]+)/[nvasr](/.*)?$")


class Graph:
    """Undirected edges `(word, word)` or `(word, word, weight)`. Repeated edges add up.

    Words are `/c/fr/chat` labels, or plain words in `lang`. `nodes` has their normalized labels.
    With `languages`, edges that touch any other language are left out.
    """

    def __init__(
        self,
        edges: Iterable[tuple[str, str] | Edge],
        *,
        lang: str = "en",
        languages: Collection[str] | None = None,
    ) -> None:
        self.lang = primary_language(lang)
        if isinstance(languages, str):
            languages = [languages]
        wanted = None if languages is None else set(map(primary_language, languages))
        self._index = Spellings()
        self._ends, self._weights = array("q"), array("f")
        nodes_by_term: dict[str, int] = {}
        for edge in edges:
            terms, weight = edge[:2], edge[2] if len(edge) == 3 else 1.0
            if not 0 <= weight < math.inf:
                raise ValueError(f"the edge {terms} needs a weight of 0 or more, not {weight}")
            if wanted is not None and any(
                split_label(term, self.lang)[0] not in wanted for term in terms
            ):
                continue
            for term in terms:
                if term not in nodes_by_term:
                    node = _node(term, self.lang)
                    nodes_by_term[term] = self._index.setdefault(node, len(self._index))
            first, second = nodes_by_term[terms[0]], nodes_by_term[terms[1]]
            if first != second and weight:
                self._ends.extend((first, second))
                self._weights.append(weight)
        self.nodes = tuple(self._index)

    @classmethod
    def load(
        cls, *paths: StrPath, lang: str = "en", languages: Collection[str] | None = None
    ) -> Graph:
        """Read edge lists, ConceptNet assertions files and WordNet folders into one graph.

        `lang` and `languages` are as for `Graph`. Raises ValueError for a bad row, or no edges.
        """
        edges = (
            edge
            for path in paths
            for edge in (read_wordnet(path) if os.path.isdir(path) else read_edges(path))
        )
        graph = cls(edges, lang=lang, languages=languages)
        if not graph._weights:
            where = "" if languages is None else f" within {', '.join(languages)}"
            raise ValueError(f"{', '.join(map(str, paths))}: found no edges{where}")
        return graph

    def __repr__(self) -> str:
        return f"<Graph: {len(self.nodes):,} words, {self.adjacency.nnz // 2:,} edges>"

    @cached_property
    def adjacency(self) -> Any:
        """The weights between `nodes`, as a symmetric `scipy.sparse.csr_array`."""
        ends = np.array(self._ends).reshape(-1, 2)
        one_way = require("scipy.sparse", "vectors").csr_array(
            (np.array(self._weights), (ends[:, 0], ends[:, 1])), shape=(len(self.nodes),) * 2
        )
        return one_way + one_way.T

    def place(self, node: str) -> int | None:
        """Where a normalized label is in `nodes`."""
        return self._index.find(node)

    def neighbours(self, word: str, lang: str | None = None) -> dict[str, float]:
        """The labels joined to a word, with their weights."""
        node = self.place(_node(word, lang or self.lang))
        if node is None:
            return {}
        span = slice(*self.adjacency.indptr[node : node + 2])
        others, weights = self.adjacency.indices[span], self.adjacency.data[span]
        return dict(zip((self.nodes[other] for other in others), weights.tolist(), strict=True))


def _node(term: str, lang: str) -> str:
    lang, word = split_label(_SENSE.sub(r"\1", term), lang)
    return label(lang, variant_key(word, lang))
