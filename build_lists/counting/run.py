"""Counting sources: into a file, into a tally, or for `make`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from build_lists.corpus import Corpus, StrPath
from build_lists.counting import spilling
from build_lists.counting.count_file import add_tally, read_tables, write_count_file
from build_lists.counting.folding import folded_parts, whole_tally
from build_lists.counting.language_filter import OTHER, UNCLEAR, Detector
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
from build_lists.readers.sources import CorpusFiles
from build_lists.report.page import is_report
from build_lists.saving import REPORT, check_outputs
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.files.opening import STDIN
from wordfreq_lite.language.rules import RULES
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
    """Count one source, and give all of its words in memory."""
    with counting(corpus, lang, run) as session:
        (language,) = session.languages
        ((_, counted),) = session.each_source()
        found = counted[language]
        return found if isinstance(found, Tally) else whole_tally(found, language)


def write_counts(
    corpora: Corpora, lang: Languages, out: StrPath, run: Run | None = None
) -> list[Summary]:
    """Write the sources' summed counts to the file `out`, or to standard output for "-".

    With several languages, `out` must contain `{lang}`.
    """
    out = os.fspath(out)
    paths = {code: out.replace(_LANGUAGE_IN_PATH, code) for code in language_codes(lang)}
    if len(set(paths.values())) < len(paths):
        raise ValueError("for several languages, put {lang} in the output's name: {lang}.tsv")
    folder, name = os.path.split(next(iter(paths.values())))
    is_file = out != STDIN and (os.path.isfile(out) or not os.path.exists(out))
    work_dir = os.path.join(folder, f".{name}.shards") if is_file else None
    with counting(corpora, list(paths), run, work_dir, paths.values()) as session:
        if any(files.corpus.weight is not None for files in session.sources):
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
            _check_language(code)
        return codes
    raise ValueError("name at least one language")


def _check_language(code: str) -> None:
    """A country's code is the usual slip. Longer codes pass, since new ones are still given out."""
    if len(code) == 2 and code not in RULES:
        import langcodes

        if not langcodes.tag_is_valid(code):
            hint = ""
            if langcodes.tag_is_valid(country := f"und-{code}"):
                meant = language_code(langcodes.Language.get(country).maximize())
                hint = f", but a country's. Do you mean {meant!r}?"
            raise LookupError(f"{code!r} is no language's code{hint}")


class Session:
    """Sources that have been checked, and all that is open while they are counted."""

    def __init__(
        self,
        sources: Sequence[CorpusFiles],
        languages: tuple[str, ...],
        run: Run,
        folder: str,
        stack: ExitStack,
    ) -> None:
        self.sources, self.languages, self.folder = sources, languages, folder
        self.summaries: list[Summary] = []
        self._run, self._stack = run, stack
        # By default, shards are kept only to resume a build, and small ones are quickly redone.
        self._store = ShardStore(folder, 0 if run.work_dir else FIRST_SHARD_BYTES // 2)

    def new_totals(self) -> dict[str, Totals]:
        rows = max(spilling.MOST_ROWS // len(self.languages), spilling.MOST_ROWS // 20)
        return {
            code: self._stack.enter_context(closing(Totals(tokenizer_for(code), self.folder, rows)))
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
            for files, name in zip(self.sources, _names(self.sources), strict=True):
                summary = Summary(name, files.corpus.kind)
                totals = into or self.new_totals()
                counted = self._count(files, totals, summary, workers, job)
                self.summaries.append(summary)
                run.on_counted(summary)
                if into is None and len(self.sources) > 1:
                    for total in totals.values():
                        total.set_aside()
                yield files.corpus, counted

    def check_languages(self) -> None:
        for language in self.languages:
            if not any(summary.tokens[language] for summary in self.summaries):
                raise ValueError(f"no source yields any words in {language}")

    def _count(
        self,
        files: CorpusFiles,
        totals: dict[str, Totals],
        summary: Summary,
        workers: Workers,
        job: Job | None,
    ) -> dict[str, Totals | Tally]:
        before = {language: total.tokens for language, total in totals.items()}
        counted: dict[str, Totals | Tally] = dict(totals)
        if files.corpus.kind != "counts":
            self._count_text(files, totals, summary, workers, job)
        elif tally := read_tables(files, self.languages[0], totals[self.languages[0]], summary):
            counted[self.languages[0]] = tally
        for language, found in counted.items():
            tokens = found.total if isinstance(found, Tally) else found.tokens - before[language]
            summary.tokens[language] = round(tokens)
        summary.files, summary.passed_over = files.read, files.passed_over
        summary.encodings = files.encodings
        if not summary.tokens.total():
            details = [f"records read: {summary.read:,}" if files.read else "no files to read"]
            details += summary.details()
            if summary.skipped[OTHER] or summary.skipped[UNCLEAR]:
                details.append("--no-filter-language would keep all languages")
            cause = "; ".join(details)
            raise CorpusError(files.corpus.location, f"this source yields no words ({cause})")
        return counted

    def _count_text(
        self,
        files: CorpusFiles,
        totals: dict[str, Totals],
        summary: Summary,
        workers: Workers,
        job: Job | None,
    ) -> None:
        settings, ledger = Settings(files.corpus, self.languages), Ledger(summary)
        with (
            closing(files.pieces()) as pieces,
            progress_bar(summary.name, files.size, self._run.progress) as advance,
        ):
            shards = make_shards(((piece, files.position) for piece in pieces), settings)
            size, work = files.size or 0, job.work if job else None
            for shard in count_shards(shards, settings, workers, self._store, size, work):
                ledger.add(shard)
                for language, counts in shard.counts.items():
                    totals[language].add(counts, running_words(counts, language))
                    if job:
                        job.collect(files.corpus, language, shard.results.pop(language))
                advance(shard)
            ledger.finish(files.read)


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
    _check(corpora, languages, outputs)
    threads = run.jobs or available_cores()
    sources = [CorpusFiles(corpus, threads, outputs, languages) for corpus in corpora]
    with ExitStack() as stack:
        folder = run.work_dir or work_dir or stack.enter_context(tempfile.TemporaryDirectory())
        yield Session(sources, languages, run, os.fspath(folder), stack)
    if work_dir and not run.work_dir:
        with suppress(OSError):
            shutil.rmtree(work_dir)


def _check(corpora: list[Corpus], languages: tuple[str, ...], outputs: Collection[str]) -> None:
    if not corpora:
        raise ValueError("name at least one source, such as --text PATH")
    paths = [path for corpus in corpora for path in corpus.paths]
    if paths.count(STDIN) > 1:
        raise ValueError("only one source can be standard input")
    for corpus in corpora:
        check_outputs(outputs, corpus.paths, partial(_is_earlier_output, kind=corpus.kind))
    for corpus in corpora:
        filters = corpus.kind != "counts" and Settings(corpus, languages).filters
        if filters:
            Detector(languages)
        elif len(languages) > 1:
            cause = "with several languages, every source must pass the language filter"
            raise CorpusError(corpus.location, cause)
    for language in languages:
        if tokenizer_for(language).rules.segmenter:
            # This fails now if the segmenter's extra or dictionary is missing.
            tokenizer_for(language).tokenize("日本 한국 ไทย")


def _is_earlier_output(path: str, kind: str) -> bool:
    """Did a build write this file, and is it nothing that a corpus of this kind consists of?"""
    if path.endswith((".msgpack", ".wfv")) or (Path(path).name == REPORT and is_report(Path(path))):
        return True
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - 100))
        return kind != "counts" and b"\n# wordfreq-build counts: " in file.read()


def _names(sources: Sequence[CorpusFiles]) -> list[str]:
    """A source is called by its kind. Its path stays out of lists, which get passed on."""
    wanted = [files.corpus.name or files.corpus.kind for files in sources]
    return [
        name if wanted.count(name) == 1 else f"{name} {wanted[: i + 1].count(name)}"
        for i, name in enumerate(wanted)
    ]
