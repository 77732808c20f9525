"""The word pattern: Unicode's word boundaries (UAX #29), with elision and emoji."""

from functools import cache
from unicodedata import normalize

import regex

from wordfreq_lite.language.rules import DEFAULT_RULES, Rules, in_version_1

# Stands in a line where a segmenter has cut it.
CUT = "\n"

# Scripts that are written without spaces. A run of them is one token until a segmenter cuts it.
_SPACELESS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}ー〆〱-〵"
_SEGMENTED_SCRIPTS = {
    "jieba": r"\p{Han}",
    "mecab-ja": r"\p{Han}\p{Hiragana}\p{Katakana}ー〆〱-〵",
    "mecab-ko": r"\p{Hangul}\p{Han}",
    "icu": r"\p{Line_Break=Complex_Context}",
}
# Spelled out, because `\X` counts back through a run of flags for each of them.
_SYMBOL = (
    r"\p{Regional_Indicator}{1,2}+\p{M}*+"
    r"|[\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}]"
    r"(?:[\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d\p{Extended_Pictographic})*+"
    r"|[#*0-9]\u20e3"
)
_VERSION_1_VOWELS = "[aeiouyhàáâäãåæèéêëìíîïòóôöõøœùúûüÿ]"
# Thai, Lao and Khmer write a repeated word with a mark, which is a token, as the word would be.
_REPEAT_MARKS = "ๆໆៗ"
# These end an abbreviation, as a dot does, but for the words `etc.` and `His Excellency`.
_ABBREVIATION_MARKS = "ฯຯ"
_ABBREVIATIONS = "ฯลฯ|ฯพณฯ|ຯລຯ"
_INSIDE_A_WORD = (
    r"[\p{WB=MidLetter}\p{WB=MidNumLet}'](?<=[\p{L}\p{M}].)(?=\p{L})"
    r"|[\p{WB=MidNum}\p{WB=MidNumLet}'٫](?<=\d.)(?=\d)"
    r'|"(?<=[א-ת].)(?=[א-ת])'
)
# The @ of amig@s. In an address such as a@s.com the @ is punctuation.
_ENDING = r"@(?<=\p{{L}}.)[sS]?+(?![{letter}\p{{M}}]|\.{letter})"
# Signs that end a name or a grade, as in c++, c# and a+, and do not stand between two terms.
_LATIN = r"[\p{Latin}&&\p{L}]"
_LETTER_AND_SIGN = r"{latin}[+#](?![{letter}\p{{M}}+#])"
_TWO_PLUSES = r"\+\+(?<={latin}..)(?![{letter}--\d]|\p{{M}})"


def _run(script: str, version: int, also: str = "") -> str:
    letter = rf"[[{script}]&&[\p{{L}}\p{{Nl}}]]"
    if version == 1:
        return rf"{letter}[{letter}\p{{M}}{also}]*+"
    letter = f"[{letter}--[{_REPEAT_MARKS}{_ABBREVIATION_MARKS}]]"
    return rf"{letter}[{letter}\p{{M}}{also}]*+"


def _after_elision(rules: Rules) -> str:
    if rules.elides_before_consonants:
        return _LATIN
    if rules.version == 1:
        return _VERSION_1_VOWELS
    latin = map(chr, [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)])
    accented = (char for char in latin if normalize("NFD", char.lower())[0] in "aeiouyæøœ")
    return f"[aeiouyh{''.join(accented)}]"


def _word_choices(rules: Rules) -> str:
    """Give the source of a pattern, with no groups, that matches one word."""
    own = _SEGMENTED_SCRIPTS.get(rules.segmenter or "", "")
    is_old = rules.version == 1
    # An underscore joins snake_case. At the edge of a word it is emphasis, except in version 1.
    connector, inside = (r"\p{Pc}", "") if is_old else ("", r"|\p{Pc}++")
    first = rf"[[\p{{L}}\d\p{{Nl}}{connector}]--[{_SPACELESS}{own}ℹ]]"
    # Normalization has left only those joiners that are part of a spelling.
    stretch = rf"{first}[{first}\p{{M}}\u200c\u200d]*+"
    ending = (_ENDING if is_old else f"{_ENDING}|{_TWO_PLUSES}").format(letter=first, latin=_LATIN)
    choices = [
        rf"(?![0-9]\u20e3){stretch}(?:(?:{_INSIDE_A_WORD}{inside}){stretch})*+(?:{ending})?",
        _run(f"[{_SPACELESS}]--[{own}]" if own else _SPACELESS, rules.version),
        _SYMBOL,
    ]
    if not is_old:
        choices.insert(0, _LETTER_AND_SIGN.format(letter=first, latin=_LATIN))
        choices += f"[{_REPEAT_MARKS}]", _ABBREVIATIONS
    if rules.elision:
        choices.insert(0, rf"(?i:(?:{rules.elision})(?='{_after_elision(rules)}))")
    if own:
        choices.insert(0, _run(own, rules.version))
    return "|".join(choices)


@cache
def word_pattern(rules: Rules) -> regex.Pattern[str]:
    """Match one word, in a group, so that `split` gives gaps and words in turn."""
    return regex.compile(f"({_word_choices(rules)})", regex.V1)


@cache
def plain_pattern(*, with_punctuation: bool) -> regex.Pattern[str]:
    """Match a token in text of any language as it is written. `l'` keeps its apostrophe."""
    elided = rf"(?i:\p{{L}}{{1,2}}'(?={_VERSION_1_VOWELS}))"
    choices = [elided, _word_choices(in_version_1(DEFAULT_RULES))]
    if with_punctuation:
        choices.append(punctuation_pattern().pattern)
    return regex.compile("|".join(choices), regex.V1)


@cache
def run_pattern(segmenter: str, version: int) -> regex.Pattern[str]:
    """Match a run of the script that `segmenter` cuts, with any cuts marked in it, in a group."""
    run = f"({_run(_SEGMENTED_SCRIPTS[segmenter], version, CUT)})"
    if segmenter == "icu" and version > 1:
        run = f"(?:{_ABBREVIATIONS})(*SKIP)(*FAIL)|{run}"
    return regex.compile(run, regex.V1)


@cache
def punctuation_pattern() -> regex.Pattern[str]:
    """Match the tokens between words: a run of punctuation, or any one other character."""
    return regex.compile(r"(?:\p{P}++|\S)\p{M}*+")
