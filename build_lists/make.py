"""From a user's sources to lists and a report."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from build_lists import merging
from build_lists.corpus import Corpus, StrPath
from build_lists.counting.folding import tallies_for_merge
from build_lists.counting.pairs import PairCounts
from build_lists.counting.run import Corpora, Languages, Run, counting, language_codes
from build_lists.counting.spilling import Totals
from build_lists.counting.summary import Summary
from build_lists.merging.tally import Tally
from build_lists.pack import FLOORS, listed_words, pack_lists
from build_lists.report.page import is_report, language_section, report_page
from build_lists.saving import REPORT, check_outputs, list_paths, save_lists
from wordfreq_lite.lists.catalog import SIZES, open_list
from wordfreq_lite.scales import freq_to_zipf

_DOMAINS = {
    "subtitles": "subtitles",
    "wikipedia": "wikipedia",
    "twitter": "social",
    "reddit": "social",
}


@dataclass(frozen=True)
class Build:
    #: The lists' paths, by language and then kind.
    lists: dict[str, dict[str, Path]]
    #: For each language, a sentence on how many words its list holds, and how rare they get.
    notes: dict[str, str]
    summaries: list[Summary]
    report: Path
    #: An earlier build's lists of a kind that this one did not make.
    removed: list[Path]


def make_lists(
    corpora: Corpora,
    lang: Languages,
    out: StrPath,
    run: Run | None = None,
    *,
    blend: float | None = None,
    blend_with: StrPath = "best",
    phrases: bool = False,
) -> Build:
    """Count and merge the sources, and write lists and a report into the folder `out`.

    With `blend`, the sources get that share of the weight, and the list `blend_with` the rest.
    With `phrases`, the pairs of words in the text sources are counted too, for a phrase file.
    Nothing is written unless every language builds.
    """
    languages = language_codes(lang)
    if blend is not None and not 0 < blend < 1:
        raise ValueError(f"blend is the weight of your sources, between 0 and 1, not {blend}")
    if os.fspath(out) in SIZES:
        raise ValueError(f"wordlist='{out}' means the shipped lists; name the folder otherwise")
    bases = {code: open_list(code, blend_with) for code in languages if blend}
    report = Path(out, REPORT)
    if report.exists() and not is_report(report):
        raise FileExistsError(f"{report} is not a build's report; move it, or build elsewhere")
    work_dir = os.path.join(out, f".shards-{languages[0]}")
    outputs = list(map(os.fspath, [*list_paths(languages, out), report]))
    check_outputs(outputs, [base.path for base in bases.values()], is_ours=lambda path: True)
    with counting(corpora, languages, run, work_dir, outputs) as session:
        pairs = PairCounts(session) if phrases else None
        counted = list(session.each_source(job=pairs.job if pairs else None))
        session.check_languages()
        packed, notes, sections = {}, {}, []
        for language in languages:
            used = [
                (summary.name, corpus, found.pop(language))
                for summary, (corpus, found) in zip(session.summaries, counted, strict=True)
                if summary.tokens[language]
            ]
            tallies = tallies_for_merge([found for _, _, found in used], language)
            sources = [
                merging.Source(
                    name,
                    tally,
                    weight_of(corpus),
                    raw=isinstance(found, Totals),
                    casual=_domain_of(corpus) == "social",
                )
                for (name, corpus, found), tally in zip(used, tallies, strict=True)
            ]
            merged = merging.merge(language, _with_rarest_words(sources))
            if blend:
                merged = merging.blend(merged, bases[language], blend)
            notes[language] = _depth(merged)
            sections.append(language_section(merged, sources, notes[language]))
            # Packing needs as much memory again.
            del used, tallies, sources
            packed[language] = pack_lists(merged)
            if pairs:
                packed[language]["phrases"] = pairs.pack(merged, weight_of)
        page = report_page(session.summaries, sections).encode("utf-8", "replace")
        saved = save_lists(packed, out, report=page)
    return Build(saved.lists, notes, session.summaries, report, saved.removed)


def weight_of(corpus: Corpus) -> float:
    return corpus.weight or merging.DOMAIN_WEIGHTS[_domain_of(corpus)]


def _domain_of(corpus: Corpus) -> str:
    return _DOMAINS.get(corpus.kind, "other")


def _with_rarest_words(sources: list[merging.Source]) -> list[merging.Source]:
    """The merge lists words seen twice. Where that cannot fill a small list, once will do."""
    if sum(source.tally.total for source in sources) >= 2 / FLOORS["small"]:
        return sources

    def doubled(tally: Tally) -> Tally:
        counts = {key: 2 * count for key, count in tally.counts.items()}
        forms = {form: 2 * count for form, count in tally.forms.items()}
        return Tally(counts, 2 * tally.total, 2 * tally.lowest_count, forms)

    return [replace(source, tally=doubled(source.tally)) for source in sources]


def _depth(merged: merging.Merged) -> str:
    floor = max(merged.floor, FLOORS["large"])
    note = f"{listed_words(merged):,} words, from evidence down to Zipf {freq_to_zipf(floor):.1f}."
    size = next((size for size, usual in FLOORS.items() if floor > usual * 1.01), None)
    if size is None:
        return note
    return (
        f"{note} The sources are too small for a {size} list's usual floor of Zipf "
        f"{freq_to_zipf(FLOORS[size]):.0f}, so most rarer words are unknown."
    )
