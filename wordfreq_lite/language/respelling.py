"""The normalization rules that depend on a character's neighbours."""

from collections.abc import Callable
from functools import cache
from unicodedata import normalize

import regex

_Replacement = str | Callable[[regex.Match[str]], str]

_PICTURE = r"\p{Extended_Pictographic}"
_TAG = r"[\U000e0020-\U000e007f]"
_ZWNJ_SCRIPT = r"[[\p{Arabic}\p{Telugu}\p{Kannada}\p{Malayalam}]&&[\p{L}\p{M}]]"
_SINHALA = r"[\p{Sinhala}&&[\p{L}\p{M}]]"


def _joiner_to_keep(run: regex.Match[str]) -> str:
    """Of a run of joiners and tags, keep what is part of a spelling or of an emoji."""
    return next((joiner for name, joiner in _JOINERS.items() if run[name]), run["flag"] or "")


def _tone_on_first_vowel(vowels: regex.Match[str]) -> str:
    first, second = vowels[0][0], normalize("NFD", vowels[0][1])
    return normalize("NFC", first + second[1]) + second[0]


_JOINERS = {"zwnj": "\u200c", "zwj": "\u200d"}
_CHILLUS = dict(zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True))
_CYRILLIC_GRAVES = str.maketrans("èìÈÌ", "ѐѝЀЍ")
_LAO_LIGATURES = {"ໍາ": "ຳ", "ຫນ": "ໜ", "ຫມ": "ໝ"}
_INNER_APOSTROPHE = r"['`´′](?<=\p{Latin}\p{M}*.)(?=[\p{Latin}&&\p{L}])"
_ARABIC = r"[\p{Arabic}&&\p{L}]"
# Malayalam's final consonants have an older spelling with a joiner.
_OLD_CHILLUS = ("[ണനരലളക]്\u200d", lambda old: _CHILLUS[old[0][0]])

_RULES: dict[str | None, list[tuple[str, _Replacement]]] = {
    None: [
        (
            rf"(?=[\u200c\u200d{_TAG}])(?:"
            rf"(?<={_ZWNJ_SCRIPT})(?<zwnj>\u200c)[\u200c\u200d]*+(?={_ZWNJ_SCRIPT})"
            rf"|(?<={_SINHALA})(?<zwj>\u200d)++(?={_SINHALA})"
            r"|(?<=র)(?<zwj>[\u200c\u200d])++(?=্)"
            rf"|(?<=[{_PICTURE}\p{{Emoji_Modifier}}])(?<zwj>\u200d)++(?={_PICTURE})"
            rf"|(?<=🏴)(?<flag>{_TAG}++)"
            rf"|[\u200c\u200d{_TAG}]++)",
            _joiner_to_keep,
        ),
        # Accents and primes stand in for an apostrophe only inside a word.
        (r"[`´′](?<=[\p{L}\p{M}].)(?=\p{L})", "'"),
        # What `str.lower` leaves of İ.
        (r"i\u0307+", "i"),
    ],
    "en_dash": [(r"–(?<=[\p{L}\p{M}\d].)(?=[\p{L}\d])", "-")],
    "chillus": [_OLD_CHILLUS],
    # The cluster nta has three more spellings.
    "malayalam": [_OLD_CHILLUS, ("ൻ(?:്റ|റ(?=[െ്]))", "ന്റ")],
    # Marathi's eyelash ra and candra a each have a letter, and a spelling in pieces.
    "marathi": [("र्\u200d(?=[यह])", "ऱ्"), ("अ\u200d?ॅ|ऍ", "ॲ")],
    # The old spelling writes the vowel ە as an h that does not join, and an initial ڕ as ر.
    "final_h": [(f"هـ++(?!{_ARABIC})", "ھ")],
    "sorani": [
        (f"ه(?!{_ARABIC})(?<!الله)", "ە"),
        ("\u200c", ""),
        (f"ھ(?={_ARABIC})", "ه"),
        (f"ر(?<!{_ARABIC}.)", "ڕ"),
    ],
    # A prefixed t or n takes a hyphen before a small vowel, so nAthair is not nathair.
    "irish_mutations": [(r"(?<![\p{L}\d]\p{M}*)[nt](?=[AEIOUÁÉÍÓÚ])", r"\g<0>-")],
    # These apostrophes are letters, and stand at the edge of a word too: ʼyan, togʻ.
    "hausa_glottals": [(rf"['`´′](?=[yY])|{_INNER_APOSTROPHE}", "ʼ")],
    "uzbek_apostrophes": [(r"['`´′](?<=[oOgG].)", "ʻ"), (_INNER_APOSTROPHE, "ʼ")],
    # After a vowel ц is ts, and е is ye unless a consonant comes before it.
    "uzbek_cyrillic": [
        (r"(?i)(?<=[аеёиоуэюяў])ц", lambda tse: "тс" if tse[0] == "ц" else "ТС"),
        (r"(?i)(?:[ъь]|(?<![^\Wаеёиоуэюяў]))(е)", lambda e: "йэ" if e[1] == "е" else "Йэ"),
    ],
    "lao_ligatures": [("|".join(_LAO_LIGATURES), lambda pair: _LAO_LIGATURES[pair[0]])],
    # Few keyboards have ѐ and ѝ, so сѐ is mostly typed with a Latin è.
    "macedonian_graves": [
        (
            r"[èìÈÌ](?<=[\p{Cyrillic}&&\p{L}].)[èìÈÌ]*",
            lambda latin: latin[0].translate(_CYRILLIC_GRAVES),
        )
    ],
    # Hawaiian's glottal stop is a letter, and is typed as any apostrophe.
    "okina": [(r"(?i)['`´′](?=[aeiouāēīōū])", "ʻ")],
    "thai_vowels": [("ํ([่-๋]?)า", r"\1ำ"), ("เเ", "แ")],
    # hoà and hòa are one word. In quý the u belongs to the consonant.
    "vietnamese_tones": [
        (r"(?i)(?:o[àáảãạèéẻẽẹ]|(?<!q)u[ỳýỷỹỵ])(?![\p{Latin}\p{M}])", _tone_on_first_vowel)
    ],
}

# These put letters in place of as many letters, so they can follow any other step.
LETTER_FOR_LETTER = ("macedonian_graves", "vietnamese_tones")


@cache
def _compiled(name: str | None) -> list[tuple[regex.Pattern[str], _Replacement]]:
    return [(regex.compile(pattern, regex.V1), new) for pattern, new in _RULES[name]]


def respell(text: str, name: str | None) -> str:
    """Apply the named rule of a language or, for None, the rules that all languages share."""
    for pattern, replacement in _compiled(name):
        text = pattern.sub(replacement, text)
    return text
