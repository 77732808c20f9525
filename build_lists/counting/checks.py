"""What can be found wrong with a build before anything is read."""

import os
from collections.abc import Collection
from functools import partial
from pathlib import Path

from build_lists.corpus import Corpus
from build_lists.counting.language_filter import Detector
from build_lists.counting.tasks import Settings
from build_lists.readers.limits import CorpusError
from build_lists.report.page import is_report
from build_lists.saving import REPORT, check_outputs
from wordfreq_lite.files.opening import STDIN
from wordfreq_lite.language.rules import RULES
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.tokens import tokenizer_for


def check_build(
    corpora: list[Corpus], languages: tuple[str, ...], outputs: Collection[str]
) -> None:
    if not corpora:
        raise ValueError("name at least one source, such as --text PATH")
    paths = [path for corpus in corpora for path in corpus.paths]
    if paths.count(STDIN) > 1:
        raise ValueError("only one source can be standard input")
    for corpus in corpora:
        check_outputs(outputs, corpus.paths, partial(_is_earlier_output, kind=corpus.kind))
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


def check_language(code: str) -> None:
    """A country's code is the usual slip. Longer codes pass, since new ones are still given out."""
    if len(code) == 2 and code not in RULES:
        import langcodes

        if not langcodes.tag_is_valid(code):
            hint = ""
            if langcodes.tag_is_valid(country := f"und-{code}"):
                meant = language_code(langcodes.Language.get(country).maximize())
                hint = f", but a country's. Do you mean {meant!r}?"
            raise LookupError(f"{code!r} is no language's code{hint}")
