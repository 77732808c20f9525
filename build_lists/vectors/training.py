"""Training word vectors on corpora."""

import os
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np

from build_lists.corpus import Corpus, StrPath
from build_lists.counting.arrow_words import each_string
from build_lists.counting.run import Corpora, Job, Run, counting, language_codes
from build_lists.counting.workers import available_cores
from build_lists.vectors.array_file import ArrayFile
from build_lists.vectors.factoring import ROUNDS, factor, positive_pmi
from build_lists.vectors.neighbours import Neighbours
from build_lists.vectors.texts import Texts, numbered
from wordfreq_lite.extras import require
from wordfreq_lite.vectors import Vectors
from wordfreq_lite.vectors.formats import format_to_write

_LIMITS = {"window": 100, "dimensions": 2000, "max_words": 2_000_000}


def train_vectors(
    corpora: Corpora,
    lang: str,
    out: StrPath | None = None,
    run: Run | None = None,
    *,
    dimensions: int = 300,
    window: int = 5,
    min_count: int = 5,
    max_words: int = 300_000,
    by_line: bool = False,
    seed: int = 0,
) -> Vectors:
    """Train vectors on the texts of `corpora` in `lang`, and save them to `out` if it is given.

    The `max_words` commonest words that are used `min_count` times get a vector of at most
    `dimensions`, commonest first. A word's neighbours are the `window` words on each side of it.
    They stop at a line's end in tweets and Reddit posts, and with `by_line` in every text. The same
    input and `seed` give the same vectors. `run` says how the work is done.

    Raises ValueError for a bad option or too little text, and CorpusError for a bad source.
    """
    run, corpora = run or Run(), [corpora] if isinstance(corpora, Corpus) else list(corpora)
    _check_sources(corpora, lang)
    _check_sizes(dimensions=dimensions, window=window, min_count=min_count, max_words=max_words)
    if seed < 0:
        raise ValueError(f"seed must not be negative: {seed}")
    require("scipy.sparse", "vectors")
    outputs = [] if out is None else [os.fspath(out)]
    for path in outputs:
        if os.path.isdir(path):
            raise IsADirectoryError(f"{path} is a folder; name a file for the vectors")
        format_to_write(path, None)

    with counting(corpora, lang, run, outputs=outputs) as session, ExitStack() as stack:
        # The system's temporary folder may lie in memory, so the output's folder comes first.
        homes = [os.path.dirname(path) or "." for path in outputs]
        folder = run.work_dir or (homes[0] if homes else session.folder)
        for needed in (folder, *homes):
            os.makedirs(needed, exist_ok=True)
        file = ArrayFile(stack.enter_context(tempfile.TemporaryFile(dir=folder)))

        (language,) = session.languages
        texts = Texts(file, session.new_totals()[language])
        job = Job(numbered, lambda corpus, _, shard: texts.add(shard, by_line or corpus.is_social))
        list(session.each_source(into=session.new_totals(), job=job))
        vocabulary = texts.vocabulary(min_count, max_words)
        if len(vocabulary.counts) < 2:
            raise ValueError(
                f"fewer than two words are used {min_count} times; "
                "give more text, or a lower --min-count"
            )

        neighbours = Neighbours(file, vocabulary.counts, window, seed)
        for words, passages in _shown(texts.in_rows(vocabulary), len(texts), "neighbours", run):
            neighbours.add(words, passages)
        blocks = _shown(neighbours.blocks(), len(neighbours), "PMI", run)
        by_word, by_context = positive_pmi(blocks, neighbours.sums, file)
        if not by_word.cells:
            raise ValueError(
                "no two words are neighbours more often than by chance; give more text"
            )
        threads = ThreadPoolExecutor(run.jobs or available_cores())
        stack.callback(threads.shutdown, cancel_futures=True)
        rounds = _shown(range(ROUNDS), ROUNDS, "SVD", run)
        matrix = factor(by_word, by_context, dimensions, seed, rounds, threads)

    # A word that never has a neighbour gets no vector.
    rows = np.flatnonzero(matrix.any(axis=1))
    vectors = Vectors(each_string(vocabulary.take(rows).words), matrix[rows], lang=language)
    for path in outputs:
        vectors.save(path)
    return vectors


def _check_sources(corpora: list[Corpus], lang: str) -> None:
    if len(language_codes(lang)) > 1:
        raise ValueError("train one language at a time; `vectors align` then joins them")
    if any(corpus.kind == "counts" for corpus in corpora):
        raise ValueError("vectors need running text, which a table of counts does not have")
    if any(corpus.weight is not None for corpus in corpora):
        raise ValueError("all texts count alike in vectors; a weight is for `make`")


def _check_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        if size < 1:
            raise ValueError(f"{name} must be at least 1, not {size}")
        if size > _LIMITS.get(name, size):
            raise ValueError(f"{name} must be at most {_LIMITS[name]:,}, not {size:,}")


def _shown[Item](items: Iterable[Item], total: int, name: str, run: Run) -> Iterable[Item]:
    if not run.progress:
        return items
    pace = {} if sys.stderr.isatty() else {"delay": 2, "mininterval": 30, "maxinterval": 60}
    bar: Iterable[Item] = require("tqdm", "build").tqdm(items, name, total, leave=False, **pace)
    return bar
