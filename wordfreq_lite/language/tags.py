"""From a language tag, as a caller writes it, to the code that names lists and rules."""

from wordfreq_lite.language.rules import RULES

LONGEST_TAG = 100

# Other codes for the same language. A neighbouring language never belongs here.
_SAME_LANGUAGE = {
    "bs": "sh",
    "cmn": "zh",
    "cnr": "sh",
    "hbs": "sh",
    "hr": "sh",
    "iw": "he",
    "no": "nb",
    "sr": "sh",
    "tl": "fil",
}


def language_code(lang: object) -> str:
    """Resolve `pt-BR`, `deu` or `en_US.UTF-8` to `pt`, `de` or `en`."""
    if hasattr(lang, "to_tag"):
        lang = lang.to_tag()
    if not isinstance(lang, str):
        raise TypeError(f"lang must be a language tag such as 'en', not {type(lang).__name__}")
    if lang in RULES:
        return lang
    tag = lang.partition(".")[0].replace("_", "-").lower()
    if len(lang) > LONGEST_TAG or not tag.isascii():
        raise _malformed(lang)
    code, *rest = tag.split("-")
    code = _SAME_LANGUAGE.get(code, code)
    # Kurdish is Kurmanji in Latin letters, and Sorani in Arabic ones.
    if code in ("ku", "kur") and rest[:1] in (["arab"], ["ckb"]):
        return "ckb"
    # langcodes takes longer to import than a whole first lookup, so plain tags avoid it.
    if code in RULES and _is_script_and_region(rest):
        return code
    import langcodes

    try:
        code = langcodes.Language.get(tag).prefer_macrolanguage().language or "und"
    except ValueError:
        raise _malformed(lang) from None
    return _SAME_LANGUAGE.get(code, code)


def _is_script_and_region(subtags: list[str]) -> bool:
    lengths = [len(subtag) for subtag in subtags if subtag.isalpha()]
    return len(lengths) == len(subtags) and lengths in ([], [2], [4], [4, 2])


def _malformed(lang: str) -> LookupError:
    return LookupError(f"{lang[:LONGEST_TAG]!r} is not a language tag, such as 'en' or 'pt-BR'")
