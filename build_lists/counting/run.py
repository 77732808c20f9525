"""Counting sources: into a file, into a tally, or for `make`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from build_lists.corpus import Corpus, StrPath
from build_lists.counting import spilling
from build_lists.counting.checks import check_build, check_language
from build_lists.counting.count_file import add_tally, read_tables, write_count_file
from build_lists.counting.folding import folded_parts, whole_tally
from build_lists.counting.language_filter import OTHER, UNCLEAR
from build_lists.counting.languages import running_words
from build_lists.counting.pipeline import count_shards
from build_lists.counting.progress import progress_bar
from build_lists.counting.shards import FIRST_SHARD_BYTES, ShardStore, make_shards
from build_lists.counting.spilling import Scratch, Totals
from build_lists.counting.summary import Ledger, Summary
from build_lists.counting.tasks import Settings, Work
from build_lists.counting.workers import ClusterWorkers, LocalWorkers, Workers, available_cores
from build_lists.merging.tally import Tally
from build_lists.readers.limits import CorpusError
from build_lists.readers.sources import CorpusReader
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.files.opening import STDIN
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.tokens import tokenizer_for

Corpora = Corpus | Iterable[Corpus]
Languages = str | Iterable[str]

_LANGUAGE_IN_PATH = "{lang}"


@dataclass(frozen=True, kw_only=True)
class Run:
    """How the work is done. None of this changes the result."""

    #: Cores to use; None for all. With more than 1, a script needs a `__main__` guard.
    jobs: int | None = 1
    #: The address of a Dask scheduler, to count on its workers instead.
    scheduler: str | None = None
    #: Where to keep finished shards for good. By default they go when the build succeeds.
    work_dir: StrPath | None = None
    #: Show a progress bar on standard error.
    progress: bool = False
    #: Called as each source is finished.
    on_counted: Callable[[Summary], object] = lambda summary: None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {self.jobs}")


class Job(NamedTuple):
    """More to do with each shard's text, once it is cleaned, filtered and rid of repeats."""

    #: Runs in the workers, so it must pickle: a module's function, or a `partial` of one.
    work: Work
    #: Given the corpus, the language and what `work` gave: in this process, and in order.
    collect: Callable[[Corpus, str, Any], object]


def count_corpus(corpus: Corpus, lang: str, run: Run | None = None) -> Tally:
    """Count one `corpus`, and give all of its words in memory.

    `lang` is a language tag, and `run` says how the work is done. Raises `CorpusError` for an
    input that cannot be counted, OSError for one that cannot be opened, and LookupError for a
    tag that names no language.
    """
    with counting(corpus, lang, run) as session:
        (language,) = session.languages
        ((_, counted),) = session.each_source()
        found = counted[language]
        return found if isinstance(found, Tally) else whole_tally(found, language)


def write_counts(
    corpora: Corpora, lang: Languages, out: StrPath, run: Run | None = None
) -> list[Summary]:
    """Write the summed counts of `corpora` to the file `out`, or to standard output for "-".

    `lang` is one language tag or several, and then `out` must contain `{lang}`. `run` says how
    the work is done. Raises as `count_corpus` does, and ValueError if `out` is an input.
    """
    out = os.fspath(out)
    paths = {code: out.replace(_LANGUAGE_IN_PATH, code) for code in language_codes(lang)}
    if len(set(paths.values())) < len(paths):
        raise ValueError("for several languages, put {lang} in the output's name: {lang}.tsv")
    folder, name = os.path.split(next(iter(paths.values())))
    is_file = out != STDIN and (os.path.isfile(out) or not os.path.exists(out))
    work_dir = os.path.join(folder, f".{name}.shards") if is_file else None
    with counting(corpora, list(paths), run, work_dir, paths.values()) as session:
        if any(corpus.weight is not None for corpus in session.corpora):
            raise ValueError("counts are plain sums; a weight is for `make`")
        sums = session.new_totals()
        for _, counted in session.each_source(into=sums):
            for language, found in counted.items():
                if isinstance(found, Tally):
                    add_tally(found, sums[language])
        session.check_languages()
        with ExitStack() as outputs:
            for language, path in paths.items():
                os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
                opened = nullcontext(sys.stdout.buffer) if path == STDIN else atomic_write(path)
                with closing(Scratch(session.folder)) as scratch:
                    parts = folded_parts(sums[language], language)
                    write_count_file(outputs.enter_context(opened), parts, language, scratch)
        return session.summaries


def language_codes(lang: Languages) -> tuple[str, ...]:
    tags = lang.split(",") if isinstance(lang, str) else lang
    if codes := tuple(dict.fromkeys(language_code(tag.strip()) for tag in tags)):
        for code in codes:
            check_language(code)
        return codes
    raise ValueError("name at least one language")


class Session:
    """Sources that have been checked, and all that is open while they are counted."""

    def __init__(
        self,
        readers: Sequence[CorpusReader],
        languages: tuple[str, ...],
        run: Run,
        folder: str,
        stack: ExitStack,
    ) -> None:
        self.corpora = [reader.corpus for reader in readers]
        self.languages, self.folder = languages, folder
        self.summaries: list[Summary] = []
        self._readers, self._run, self._stack = readers, run, stack
        # By default, shards are kept only to resume a build, and small ones are quickly redone.
        self._store = ShardStore(folder, 0 if run.work_dir else FIRST_SHARD_BYTES // 2)

    def new_totals(self, *, of_keys: bool = False) -> dict[str, Totals]:
        rows = max(spilling.MOST_ROWS // len(self.languages), spilling.MOST_ROWS // 20)
        return {
            code: self._stack.enter_context(
                closing(Totals(None if of_keys else tokenizer_for(code), self.folder, rows))
            )
            for code in self.languages
        }

    def each_source(
        self, into: dict[str, Totals] | None = None, job: Job | None = None
    ) -> Iterator[tuple[Corpus, dict[str, Totals | Tally]]]:
        """Count each source, by itself or `into` one sum."""
        run = self._run
        workers = (
            ClusterWorkers(run.scheduler)
            if run.scheduler
            else LocalWorkers(run.jobs or available_cores())
        )
        with closing(workers):
            for reader, name in zip(self._readers, _names(self.corpora), strict=True):
                summary = Summary(name, reader.corpus.kind)
                totals = into or self.new_totals()
                counted = self._count(reader, totals, summary, workers, job)
                self.summaries.append(summary)
                run.on_counted(summary)
                if into is None and len(self.corpora) > 1:
                    for total in totals.values():
                        total.set_aside()
                yield reader.corpus, counted

    def check_languages(self) -> None:
        for language in self.languages:
            if not any(summary.tokens[language] for summary in self.summaries):
                raise ValueError(f"no source yields any words in {language}")

    def _count(
        self,
        reader: CorpusReader,
        totals: dict[str, Totals],
        summary: Summary,
        workers: Workers,
        job: Job | None,
    ) -> dict[str, Totals | Tally]:
        before = {language: total.tokens for language, total in totals.items()}
        counted: dict[str, Totals | Tally] = dict(totals)
        if reader.corpus.kind != "counts":
            self._count_text(reader, totals, summary, workers, job)
        elif tally := read_tables(reader, self.languages[0], totals[self.languages[0]], summary):
            counted[self.languages[0]] = tally
        for language, found in counted.items():
            tokens = found.total if isinstance(found, Tally) else found.tokens - before[language]
            summary.tokens[language] = round(tokens)
        summary.files, summary.passed_over = reader.files, reader.passed_over
        summary.encodings = reader.encodings
        if not summary.tokens.total():
            details = [f"records read: {summary.read:,}" if reader.files else "no files to read"]
            details += summary.details()
            if summary.skipped[OTHER] or summary.skipped[UNCLEAR]:
                details.append("--no-filter-language would keep all languages")
            cause = "; ".join(details)
            raise CorpusError(reader.corpus.location, f"this source yields no words ({cause})")
        return counted

    def _count_text(
        self,
        reader: CorpusReader,
        totals: dict[str, Totals],
        summary: Summary,
        workers: Workers,
        job: Job | None,
    ) -> None:
        settings, ledger = Settings(reader.corpus, self.languages), Ledger(summary)
        with (
            closing(reader.pieces()) as pieces,
            progress_bar(summary.name, reader.size, self._run.progress) as advance,
        ):
            shards = make_shards(((piece, reader.position) for piece in pieces), settings)
            size, work = reader.size or 0, job.work if job else None
            for shard in count_shards(shards, settings, workers, self._store, size, work):
                ledger.add(shard)
                for language, counts in shard.counts.items():
                    totals[language].add(counts, running_words(counts, language))
                    if job:
                        job.collect(reader.corpus, language, shard.results.pop(language))
                advance(shard)
            ledger.finish(reader.files)


@contextmanager
def counting(
    corpora: Corpora,
    lang: Languages,
    run: Run | None,
    work_dir: str | None = None,
    outputs: Collection[str] = (),
) -> Iterator[Session]:
    """Check all that can be checked before starting. `work_dir` is removed on success."""
    run, languages = run or Run(), language_codes(lang)
    corpora = [corpora] if isinstance(corpora, Corpus) else list(corpora)
    check_build(corpora, languages, outputs)
    threads = run.jobs or available_cores()
    readers = [CorpusReader(corpus, threads, outputs, languages) for corpus in corpora]
    with ExitStack() as stack:
        folder = run.work_dir or work_dir or stack.enter_context(tempfile.TemporaryDirectory())
        yield Session(readers, languages, run, os.fspath(folder), stack)
    if work_dir and not run.work_dir:
        with suppress(OSError):
            shutil.rmtree(work_dir)


def _names(corpora: Sequence[Corpus]) -> list[str]:
    """A source is called by its kind. Its path stays out of lists, which get passed on."""
    wanted = [corpus.name or corpus.kind for corpus in corpora]
    return [
        name if wanted.count(name) == 1 else f"{name} {wanted[: i + 1].count(name)}"
        for i, name in enumerate(wanted)
    ]
