"""Building every list that a recipe describes."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

from build_lists.counting.workers import available_cores
from build_lists.flagging import add_flags
from build_lists.lexicons import read_lexicons
from build_lists.merging import DOMAIN_WEIGHTS, Merge, Source
from build_lists.merging.tally import Tally
from build_lists.pack import pack_lists
from build_lists.phrases.published import pack_phrases
from build_lists.recipes.fetch import fetch_all
from build_lists.recipes.outsiders import Shares, borrow_numbers, intruder_words, lent_shapes
from build_lists.recipes.published import tally_of
from build_lists.recipes.recipe import RAW_FORMATS, Recipe, Table, group_files, read_recipe
from build_lists.report.page import is_report, language_section, report_page
from build_lists.saving import REPORT, save_lists
from wordfreq_lite.language.tags import language_code

REGISTERS = {
    "spoken": ("subtitles", "speech"),
    "written": ("news", "web", "wikipedia", "books"),
}
_EDITED_DOMAINS = {"news", "web", "wikipedia"}
_STANDING_IN = 2.5


@dataclass(frozen=True)
class Job:
    """All that one language's build needs, so that it can run in any process."""

    language: str
    tables: dict[Table, Path]
    lexicons: dict[Table, Path]
    phrases: dict[Table, Path]
    has_registers: bool
    other_languages: list[Shares]
    lent_shapes: Shares
    licence: str


def build_recipe(
    recipe: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    languages: Collection[str] | None = None,
    source_dir: str | os.PathLike[str] | None = None,
    without: Collection[str] = (),
    jobs: int | None = None,
    on_built: Callable[[str, int], object] = lambda language, of_how_many: None,
    on_removed: Callable[[list[Path]], object] = lambda paths: None,
) -> dict[str, dict[str, Path]]:
    """Build a recipe's lists and a report into `out`, and give the lists' paths by language.

    `languages` chooses some of the recipe's, and `without` names sources to do without. Files are
    taken from `source_dir` where their hash fits. `jobs` processes run. `on_built` hears of each
    language, and `on_removed` of an earlier build's lists that this one did not make again.

    Raises ValueError for a faulty recipe or source, and LookupError for a language or source that
    the recipe lacks. Nothing is written unless every language builds.
    """
    if (report := Path(out, REPORT)).exists() and not is_report(report):
        raise FileExistsError(f"{report} is not a build's report; move it, or build elsewhere")
    planned = plan(read_recipe(recipe), languages, source_dir, without)
    built = {}
    workers = min(jobs or available_cores(), len(planned))
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        try:
            results = (pool.map if workers > 1 else map)(_build, planned)
            for job, result in zip(planned, results, strict=True):
                built[job.language] = result
                on_built(job.language, len(planned))
        finally:
            pool.shutdown(cancel_futures=True)
    page = report_page([], [built[code][1] for code in sorted(built)])
    saved = save_lists(
        {code: built[code][0] for code in sorted(built)},
        out,
        report=page.encode("utf-8", "replace"),
        inputs=[recipe, *(path for job in planned for path in job.tables.values())],
    )
    on_removed(saved.removed)
    return saved.lists


def plan(
    recipe: Recipe,
    languages: Collection[str] | None = None,
    source_dir: str | os.PathLike[str] | None = None,
    without: Collection[str] = (),
) -> list[Job]:
    chosen = _tables_by_language(recipe, languages, without)
    needed = [table for tables in chosen.values() for table in tables]
    needed += (t for t in (*recipe.lexicons, *recipe.phrases) if t.language in chosen)
    needed += *recipe.intruders, *recipe.number_lenders
    paths = fetch_all(needed, recipe.path.parent, source_dir)
    intruders = intruder_words({table: paths[table] for table in recipe.intruders})
    shapes = lent_shapes({table: paths[table] for table in recipe.number_lenders})

    def files(tables: Collection[Table], language: str) -> dict[Table, Path]:
        return {t: paths[t] for t in tables if t.language == language and not t.leave_out}

    return [
        Job(
            language,
            files(tables, language),
            files(recipe.lexicons, language),
            files(recipe.phrases, language),
            language in recipe.registers,
            [shares for code, shares in intruders.items() if code != language],
            shapes,
            recipe.licence,
        )
        # Those with the most sources go first, so that no long job is left for the end.
        for language, tables in sorted(chosen.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def _tables_by_language(
    recipe: Recipe, languages: Collection[str] | None, without: Collection[str]
) -> dict[str, list[Table]]:
    names = sorted({table.source for table in recipe.tables})
    if unknown := sorted(set(without) - set(names)):
        raise LookupError(f"{recipe.path} has no source {unknown[0]!r}, only: {' '.join(names)}")
    by_language = defaultdict(list)
    for table in recipe.tables:
        if not table.leave_out and table.source not in without:
            by_language[table.language].append(table)
    buildable = {
        language: tables
        for language, tables in sorted(by_language.items())
        if len({table.corpus or table.source for table in tables}) >= recipe.minimum_sources
        or any(table.domain == "merged" for table in tables)
    }
    wanted = [language_code(language) for language in languages or buildable]
    missing = [repr(code) for code in wanted if code not in buildable]
    if missing or not wanted:
        raise LookupError(
            f"{recipe.path} has too few sources for {', '.join(missing) or 'any language'}; "
            f"it can build: {' '.join(buildable) or 'nothing'}"
        )
    return {code: buildable[code] for code in wanted}


def source_of(table: Table, tally: Tally, beside: Collection[Table]) -> Source:
    weight = table.weight or DOMAIN_WEIGHTS[table.domain]
    if table.domain == "merged":
        # A merged list also speaks for each kind of edited text that the language has no table of.
        counted = {other.domain for other in beside if not other.log_scale}
        weight *= _STANDING_IN ** len(_EDITED_DOMAINS - counted)
    return Source(
        table.title or table.source,
        tally,
        weight,
        table.domain,
        corpus=table.corpus or table.source,
        contains=table.contains,
        year=table.year,
        translated=table.translated,
        filtered=table.filtered,
        log_scale=table.log_scale,
        folded=table.format in ("cbpack", "ranks"),
        other_cuts=table.other_cuts,
        raw=table.format in RAW_FORMATS,
        unsized=table.log_scale or table.format in ("cbpack", "json-log"),
        credit=_credit(table),
    )


def _credit(table: Table) -> str:
    return f"{table.credit} ({table.licence})" if table.credit and table.licence else table.credit


def _build(job: Job) -> tuple[dict[str, bytes], str]:
    """Give a language's files by kind, and its part of the report."""
    sources = [
        source_of(files[0], tally_of(files, job.tables), job.tables)
        for files in group_files(list(job.tables))
    ]
    return _pack(job, Merge(job.language, sources, job.other_languages))


def _pack(job: Job, merge: Merge) -> tuple[dict[str, bytes], str]:
    lexicons = read_lexicons(job.language, job.lexicons)
    merged = merge.merged(dictionary=lexicons.ordinary)
    borrow_numbers(merged, job.lent_shapes)
    add_flags(merged, lexicons)
    merged.licence = job.licence
    merged.credit = "; ".join(filter(None, dict.fromkeys(map(_credit, job.tables | job.lexicons))))
    packed = pack_lists(merged)
    if job.phrases:
        packed["phrases"] = pack_phrases(job.language, merged.frequencies, job.phrases, job.licence)
    for name, domains in REGISTERS.items():
        if job.has_registers and any(table.domain in domains for table in job.tables):
            register = merge.merged(domains)
            borrow_numbers(register, job.lent_shapes)
            register.licence, register.credit = merged.licence, merged.credit
            register.flags, register.known_flags = merged.flags, merged.known_flags
            register.spellings, register.forms = merged.spellings, {}
            packed[name] = pack_lists(register, small_only=True)["small"]
    return packed, language_section(merge, merged)
