"""Normalization and lower case: every way to type a word becomes one."""

from unicodedata import category, combining, normalize

from wordfreq_lite.arguments import check_text
from wordfreq_lite.caches import load_once, shelf
from wordfreq_lite.language.rules import Rules, rules_for
from wordfreq_lite.language.tags import language_code

_REPLACED_EVERYWHERE = {
    **dict.fromkeys("’‘‛ʼʻ׳", "'"),
    **dict.fromkeys("‐‑", "-"),
    "״": '"',
    # Tatweel, the grapheme joiner, Hangul fillers and Khmer's unwritten vowels.
    **dict.fromkeys("\u0640\u034f\u115f\u1160\u3164\uffa0\u17b4\u17b5", ""),
}
_ALEF_WASLA = {"ٱ": "ا"}
# Whether these stay depends on their neighbours: see `respelling.py`.
_CONTEXTUAL = "\u200c\u200d`´′\u0307"
_TAG_CHARACTERS = range(0xE0020, 0xE0080)
# NFKC would change the spelling of these letters, or turn these emoji into text.
_KEPT_COMPATIBILITY_FORMS = "ªºำຳໜໝև‼⁉™ℹⓂ㊗㊙"
_NEEDS_CONTEXT = frozenset(_CONTEXTUAL + "".join(map(chr, _TAG_CHARACTERS)))
# Python puts marks in order in quadratic time, so longer text has them sorted beforehand.
_LONG_TEXT = 400
_LARGEST_TABLE = 20_000

_normalizers: dict[object, Normalizer] = shelf("normalizers")


def _is_invisible(char: str) -> bool:
    return (
        category(char) == "Cf"
        or "\ufe00" <= char <= "\ufe0f"
        or "\u180b" <= char <= "\u180f"
        or "\U000e0100" <= char <= "\U000e01ef"
    )


def _is_vowel_point(char: str) -> bool:
    return ("\u0591" <= char <= "\u06ff" or "\u0898" <= char <= "\u08ff") and category(char) == "Mn"


def compose(text: str) -> str:
    """Give NFC, in linear time."""
    return normalize("NFC", _sort_long_runs_of_marks(text) if len(text) > _LONG_TEXT else text)


def _sort_long_runs_of_marks(text: str) -> str:
    import regex

    def in_order(run: regex.Match[str]) -> str:
        return "".join(sorted("".join(normalize("NFD", mark) for mark in run[0]), key=combining))

    # The three Tibetan vowels are pairs of marks in disguise.
    return str(regex.sub(r"[\P{ccc=0}\u0f73\u0f75\u0f81]{32,}", in_order, text))


def _respell(text: str, *names: str | None) -> str:
    # Importing regex takes longer than a whole first lookup.
    import wordfreq_lite.language.respelling

    for name in dict.fromkeys(names):
        text = wordfreq_lite.language.respelling.respell(text, name)
    return text


def _with_word_forms(text: str) -> str:
    # Repeated, this form of import takes a third of the time that `from` does.
    import wordfreq_lite.language.word_forms

    return wordfreq_lite.language.word_forms.with_word_forms(text)


class Normalizer(dict[int, str]):
    """One language's normalization, and the table for `str.translate` that it fills as it goes."""

    def __init__(self, rules: Rules, fold_case: bool) -> None:
        self._rules = rules
        self._fold_case = fold_case
        self._case = {"İ": "i", "I": "ı" if rules.dotless_i else "i"} if fold_case else {}
        self._tables = [rules.letters, _REPLACED_EVERYWHERE, self._case]
        self._is_version_1 = rules.version == 1
        if not self._is_version_1:
            self._tables.append(_ALEF_WASLA)
        self._dropped_marks = dict.fromkeys(map(ord, rules.optional_marks if fold_case else ""))
        #: Whether ASCII letters and digits need only `str.lower`.
        self.plain_ascii = fold_case and not rules.dotless_i and not rules.first_respelling
        self._met_contextual = False

    def apply(self, text: str) -> str:
        if not text.isascii():
            text = compose(text)
        elif self.plain_ascii and text.isalnum():
            return text.lower()
        if self._rules.first_respelling:
            text = _respell(text, self._rules.first_respelling)
        # A removal can bring a letter and a mark together, which calls for another round.
        for _ in range(4):
            text = text.translate(self)
            if self._met_contextual and not _NEEDS_CONTEXT.isdisjoint(text):
                text = _respell(text, self._rules.respelling, None)
            if self._rules.respelling:
                text = _respell(text, self._rules.respelling)
            if text.isascii():
                return text
            composed = compose(text)
            if composed == text:
                break
            text = composed
        if self._is_version_1:
            return text
        if "–" in text:
            text = _respell(text, "en_dash")
        if self._fold_case and ("σ" in text or "ե" in text):
            return _with_word_forms(text)
        return text

    def __missing__(self, code_point: int) -> str:
        if len(self) > _LARGEST_TABLE:
            self.clear()
        replacement = self[code_point] = self._replace(chr(code_point))
        return replacement

    def _replace(self, char: str) -> str:
        if char in _NEEDS_CONTEXT:
            self._met_contextual = True
            return char
        for table in self._tables:
            if char in table:
                return table[char].translate(self)
        if _is_invisible(char) or _is_vowel_point(char):
            return ""
        if category(char) in ("Cc", "Cs"):
            return char if char in "\t\n\r" else " "
        changed = normalize("NFKC", char) if self._has_plainer_form(char) else char
        if changed == char and self._fold_case:
            changed = normalize("NFC", self._lower(char))
        return char if changed == char else changed.translate(self)

    def _lower(self, char: str) -> str:
        if self._is_version_1:
            return char.casefold()
        # Which sigma a word has is settled afterwards, by its place.
        lower = char.lower().replace("ς", "σ")
        return normalize("NFD", lower).translate(marks) if (marks := self._dropped_marks) else lower

    def _has_plainer_form(self, char: str) -> bool:
        if char in _KEPT_COMPATIBILITY_FORMS or "\U0001f200" <= char <= "\U0001f2ff":
            return False
        kind = category(char)
        is_part_of_words = kind[0] in "LM" or kind == "Nd"
        return self._rules.folds_symbols or is_part_of_words or "\uff00" <= char <= "\uffef"


def normalizer_for(rules: Rules, *, fold_case: bool = True) -> Normalizer:
    return load_once(_normalizers, (rules, fold_case), lambda: Normalizer(rules, fold_case))


def lower_case(word: str, rules: Rules) -> str:
    """Write a word in lower case, and change nothing else."""
    word = word.replace("İ", "i")
    return (word.replace("I", "ı") if rules.dotless_i else word).lower()


def preprocess_text(text: str, language: str) -> str:
    """Normalize `text` and put it in lower case, without cutting it into words.

    `language` is a tag. Raises LookupError if it is malformed, and TypeError for a wrong type.
    """
    check_text("text", text)
    return normalizer_for(rules_for(language_code(language))).apply(text)
