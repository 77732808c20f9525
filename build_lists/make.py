"""From a user's sources to lists and a report."""

import os
from dataclasses import dataclass
from pathlib import Path

from build_lists import merging
from build_lists.corpus import Corpus, StrPath
from build_lists.counting.folding import tallies_for_merge
from build_lists.counting.pairs import PairCounts
from build_lists.counting.run import Corpora, Languages, Run, counting, language_codes
from build_lists.counting.spilling import Totals
from build_lists.counting.summary import Summary
from build_lists.flagging import add_flags
from build_lists.pack import pack_lists
from build_lists.report.page import depth_note, is_report, language_section, report_page
from build_lists.saving import REPORT, check_outputs, list_paths, save_lists
from wordfreq_lite.lists.catalog import SIZES, open_list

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
    """Count and merge `corpora`, and write lists and a report into the folder `out`.

    `lang` is one language tag or several, and `run` says how the work is done.
    With `blend`, the sources get that share of the weight, and the list `blend_with` the rest.
    With `phrases`, the pairs of words in the text sources are counted too, for a phrase file.

    Raises as `count_corpus` does, and ValueError if there is too little text or an output would
    replace an input. Nothing is written unless every language builds.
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
                    _domain_of(corpus),
                    raw=isinstance(found, Totals),
                )
                for (name, corpus, found), tally in zip(used, tallies, strict=True)
            ]
            merge = merging.Merge(language, sources, is_trusted=True)
            merged = merge.merged()
            add_flags(merged)
            if blend:
                merged = merging.blend(merged, bases[language], blend)
            notes[language] = depth_note(merged)
            sections.append(language_section(merge, merged))
            # Packing needs as much memory again.
            del used, tallies, sources, merge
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
