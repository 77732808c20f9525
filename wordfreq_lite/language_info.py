"""What is known about a language: its rules for text, and its lists."""

import os
from typing import Any

from wordfreq_lite.analysis.lemmas import LEMMA_LANGUAGES
from wordfreq_lite.caches import load_once, shelf
from wordfreq_lite.language.rules import RULES, rules_for
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.lists import FLAGS
from wordfreq_lite.lists.catalog import KINDS, REGISTERS, data_folder, list_path, open_list
from wordfreq_lite.lists.phrases import phrases_path

COVERAGE_FILE = "coverage.toml"

_coverage = shelf("lists' coverage")


def get_language_info(language: str) -> dict[str, Any]:
    """Describe a language's text rules and lists. One without a list has a `support` of None.

    `language` is a tag such as 'en' or 'pt-BR'. Raises LookupError if it names no language.
    """
    code = language_code(language)
    rules = rules_for(code)
    script = script_of(code)
    folder = data_folder()
    kinds = [kind for kind in KINDS if list_path(folder, kind, code)]
    sizes = [kind for kind in kinds if kind not in REGISTERS]
    best = open_list(code) if sizes else None
    header = best.header if best else {}
    return {
        "script": script,
        "tokenizer": (rules.segmenter or "regex").partition("-")[0],
        "normal_form": "NFKC" if rules.folds_symbols else "NFC",
        "remove_marks": script in ("Arab", "Hebr"),
        "dotless_i": rules.dotless_i,
        "diacritics_under": rules.diacritics_under,
        "transliteration": rules.transliteration,
        "lookup_transliteration": "zh-Hans" if rules.segmenter == "jieba" else None,
        "language": code,
        "support": header.get("support"),
        "sizes": sizes,
        "words": len(best) if best else 0,
        "floor": header.get("floor"),
        "sources": list(header.get("sources", ())),
        "licence": header.get("licence"),
        "credit": header.get("credit"),
        "registers": [kind for kind in kinds if kind in REGISTERS],
        "phrases": os.path.isfile(phrases_path(folder, code)),
        "flags": list(filter(best.knows, FLAGS)) if best else [],
        "lemmas": bool(sizes) and code in LEMMA_LANGUAGES,
        "unknown": {size: _unknown_share(folder, size, code) for size in sizes},
    }


def _unknown_share(folder: str, size: str, code: str) -> float | None:
    """Give the share of a news text's words that a list lacks, if this edition was measured."""
    path = os.path.join(folder, COVERAGE_FILE)

    def read() -> dict[str, Any]:
        import tomllib

        with open(path, "rb") as file:
            return tomllib.load(file)

    row = load_once(_coverage, path, read).get(code, {}) if os.path.isfile(path) else {}
    edition = open_list(code, size).header["edition"]
    return row.get(size) if edition and row.get("edition") == edition else None


def script_of(code: str) -> str:
    """Give the ISO 15924 code of the script that a language is usually written in."""
    if code in RULES:
        return RULES[code].script
    import langcodes

    language = langcodes.Language.get(code)
    if not language.is_valid():
        raise LookupError(f"there is no language with the code {code!r}")
    return language.maximize().script or "Zzzz"
