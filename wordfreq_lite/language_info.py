"""What is known about a language: its rules for text, and its lists."""

from typing import Any

from wordfreq_lite.language.rules import RULES, rules_for
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.lists.catalog import SIZES, available_languages, open_list


def get_language_info(language: str) -> dict[str, Any]:
    """Describe a language's text rules and lists. One without a list has a `support` of None."""
    code = language_code(language)
    rules = rules_for(code)
    script = script_of(code)
    sizes = [size for size in reversed(SIZES["best"]) if code in available_languages(size)]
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
    }


def script_of(code: str) -> str:
    """Give the ISO 15924 code of the script that a language is usually written in."""
    if code in RULES:
        return RULES[code].script
    import langcodes

    language = langcodes.Language.get(code)
    if not language.is_valid():
        raise LookupError(f"there is no language with the code {code!r}")
    return language.maximize().script or "Zzzz"
