"""Building every list that a recipe describes."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean

from build_lists.corpus import Corpus
from build_lists.counting.run import count_corpus
from build_lists.merging import DOMAIN_WEIGHTS, Merged, Source, merge
from build_lists.merging.tally import Tally
from build_lists.pack import pack_lists, save_lists
from build_lists.recipes.fetch import fetch_all
from build_lists.recipes.published import rows_of, tally_of
from build_lists.recipes.recipe import RAW_FORMATS, Recipe, Table, read_recipe
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.numbers import shape_and_share

Shares = dict[str, float]

_WRITTEN_DOMAINS = {"news", "web", "wikipedia"}
_BLEND_STANDING_IN = 2.5
_OWN_NUMBERS_NEEDED = 0.2


@dataclass(frozen=True)
class Job:
    """All that one language's build needs, so that it can run in any process."""

    language: str
    paths: dict[Table, Path]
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
) -> dict[str, dict[str, Path]]:
    """Build a recipe's lists into `out`, and give their paths by language and size.

    `without` names sources to do without. Nothing is written unless every language builds.
    """
    planned = plan(read_recipe(recipe), languages, source_dir, without)
    packed = {}
    workers = min(jobs or os.cpu_count() or 1, len(planned))
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        try:
            for job, lists in zip(
                planned, (pool.map if workers > 1 else map)(_build, planned), strict=True
            ):
                packed[job.language] = lists
                on_built(job.language, len(planned))
        finally:
            pool.shutdown(cancel_futures=True)
    return {code: save_lists(code, packed[code], out) for code in sorted(packed)}


def plan(
    recipe: Recipe,
    languages: Collection[str] | None = None,
    source_dir: str | os.PathLike[str] | None = None,
    without: Collection[str] = (),
) -> list[Job]:
    chosen = _tables_by_language(recipe, languages, without)
    needed = [table for tables in chosen.values() for table in tables]
    needed += *recipe.intruders, *recipe.number_lenders
    paths = fetch_all(needed, recipe.path.parent, source_dir)
    intruders = _intruders({table: paths[table] for table in recipe.intruders})
    shapes = _lent_shapes({table: paths[table] for table in recipe.number_lenders})
    return [
        Job(
            language,
            {table: paths[table] for table in tables},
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
        or any(table.domain == "blend" for table in tables)
    }
    wanted = [language_code(language) for language in languages or buildable]
    missing = [repr(code) for code in wanted if code not in buildable]
    if missing or not wanted:
        raise LookupError(
            f"{recipe.path} has too few sources for {', '.join(missing) or 'any language'}; "
            f"it can build: {' '.join(buildable) or 'nothing'}"
        )
    return {code: buildable[code] for code in wanted}


def _intruders(paths: Mapping[Table, Path]) -> dict[str, Shares]:
    """Give each intruding language's word frequencies, as the mean of its tables."""
    languages: dict[str, Shares] = defaultdict(lambda: defaultdict(float))
    for table, path in paths.items():
        tally = tally_of(table, path)
        tokens = tally.total * sum(other.language == table.language for other in paths)
        for key, count in tally.counts.items():
            if key.replace("-", "").isalpha():
                languages[table.language][key] += count / tokens
    return {code: dict(shares) for code, shares in languages.items()}


def _lent_shapes(paths: Mapping[Table, Path]) -> Shares:
    """Give the shares of plain numbers' shapes, as the geometric mean of the lenders'."""
    lent = []
    for table, path in paths.items():
        shapes: Shares = defaultdict(float)
        tokens = 0.0
        for word, value in rows_of(table, path):
            tokens += value * word[:1].isalnum()
            if word.replace(",", "").replace(".", "").isdecimal() and word == word.strip(".,"):
                shape = shape_and_share(word)[0]
                # Languages swap the two separators.
                for variant in {shape, shape.translate(str.maketrans(".,", ",."))}:
                    shapes[variant] += value / (1 if shape.isdecimal() else 2)
        lent.append({shape: value / tokens for shape, value in shapes.items()})
    return {
        shape: geometric_mean(shares[shape] for shares in lent if shape in shares)
        for shape in sorted(set().union(*lent))
    }


def weight_of(table: Table, beside: Collection[Table]) -> float:
    weight = table.weight or DOMAIN_WEIGHTS[table.domain]
    if table.domain != "blend":
        return weight
    # A blend also speaks for each kind of written text that the language has no table of.
    lacking = _WRITTEN_DOMAINS - {other.domain for other in beside}
    return weight * _BLEND_STANDING_IN ** len(lacking)


def source_of(table: Table, path: Path, beside: Collection[Table]) -> Source:
    return Source(
        table.title or table.source,
        _count_raw(table, path) if table.format in RAW_FORMATS else tally_of(table, path),
        weight=weight_of(table, beside),
        corpus=table.corpus or table.source,
        is_blend=table.domain == "blend",
        filtered=table.filtered,
        log_scale=table.log_scale,
        folded=table.format == "cbpack",
        other_cuts=table.other_cuts,
        raw=table.format in RAW_FORMATS,
        casual=table.domain == "social",
        old_spelling=table.domain == "bible",
        credit=f"{table.credit} ({table.licence})"
        if table.credit and table.licence
        else table.credit,
    )


def _count_raw(table: Table, path: Path) -> Tally:
    corpus = Corpus(
        table.format, path, field=table.field, encoding=table.encoding, separator=table.separator
    )
    return count_corpus(corpus, table.language)


def _borrow_numbers(merged: Merged, lent: Shares) -> None:
    if sum(merged.shapes.values()) >= _OWN_NUMBERS_NEEDED * sum(lent.values()):
        merged.shapes = lent | merged.shapes
        return
    # The sources dropped digits, and the few that slipped through would look far too rare.
    merged.shapes |= lent
    for key in [key for key in merged.frequencies if key[0].isdecimal()]:
        if shape_and_share(key)[0] in lent:
            del merged.frequencies[key]


def _build(job: Job) -> dict[str, bytes]:
    sources = [source_of(table, path, job.paths) for table, path in job.paths.items()]
    merged = merge(job.language, sources, job.other_languages)
    _borrow_numbers(merged, job.lent_shapes)
    merged.licence = job.licence
    return pack_lists(merged)
