"""Each language's rules for text, as rows of data over shared defaults."""

from __future__ import annotations

# Lists record this. Raise it when a change of rules changes tokens.
TOKEN_RULES_VERSION = 1


class Rules:
    """How one language differs from the defaults."""

    def __init__(
        self,
        script: str = "Latn",
        *,
        segmenter: str | None = None,
        elision: str = "",
        hyphenated_articles: str = "",
        letters: dict[str, str] | None = None,
        dotless_i: bool = False,
        diacritics_under: str | None = None,
        transliteration: str | None = None,
        respelling: str | None = None,
    ) -> None:
        self.script = script
        self.segmenter = segmenter
        # A pattern for the words that lose their vowel before another: the l of l'hiver.
        self.elision = elision
        # A pattern for words that take a hyphen before any noun, which makes no compound.
        self.hyphenated_articles = hyphenated_articles
        self.dotless_i = dotless_i
        self.diacritics_under = diacritics_under
        self.transliteration = transliteration
        # Names a rule in `respelling.py` that looks at more than one character.
        self.respelling = respelling
        # In these three scripts, symbols such as ² and ™ stand beside words and must not join them.
        self.folds_symbols = script not in ("Latn", "Cyrl", "Grek")
        self.letters = {
            **_SCRIPT_LETTERS.get(script, {}),
            **_DIACRITICS_UNDER.get(diacritics_under, {}),
            **_TRANSLITERATIONS.get(transliteration, {}),
            **(letters or {}),
        }


def _pairs(row: str) -> dict[str, str]:
    """Read 'ђđ љlj' as {'ђ': 'đ', 'љ': 'lj'}."""
    return {pair[0]: pair[1:] for pair in row.split()}


def _in_both_cases(row: str) -> dict[str, str]:
    lower = _pairs(row)
    return lower | {old.upper(): new.capitalize() for old, new in lower.items()}


_STRESS_MARKS = {"\u0301": "", "\u0300": ""}
_ZERO_WIDTH_SPACE = {"\u200b": " "}
_SCRIPT_LETTERS: dict[str, dict[str, str]] = {
    "Cyrl": _STRESS_MARKS,
    "Hebr": _pairs('־- “" ”"'),
    # Marks of question and emphasis, written inside the word.
    "Armn": _pairs("՛ ՜ ՞"),
    **dict.fromkeys(("Khmr", "Laoo", "Mymr", "Thai"), _ZERO_WIDTH_SPACE),
}
_DIACRITICS_UNDER: dict[str | None, dict[str, str]] = {
    "commas": _in_both_cases("şș ţț"),
    "cedillas": _in_both_cases("șş țţ"),
}
_SHARED_CYRILLIC = "аa бb вv дd еe зz иi кk лl мm нn оo пp рr сs тt уu фf"
_TRANSLITERATIONS: dict[str | None, dict[str, str]] = {
    # The letters after ш are the neighbours', so that a borrowed name is not left half Cyrillic.
    "sr-Latn": _in_both_cases(
        f"{_SHARED_CYRILLIC} гg ђđ жž јj љlj њnj ћć хh цc чč џdž шš "
        "ѐe ѝi ёjo йj щšč ъ ыy ь эe юju яja єje іi їji ґg ўu ѓđ ќć ѕdz"
    ),
    "az-Latn": _in_both_cases(
        f"{_SHARED_CYRILLIC} гq ғğ әə жj ыı јy ҝg өö үü хx һh чç ҹc шş "
        "ёyo йy цts щşç ъ ь эe юyu яya"
    )
    | {"И": "İ"},
}
_PERSIAN_LETTERS = _pairs("يی ىی كک")
_PRECOMPOSED_STRESS = _in_both_cases("ѐе ѝи")
# Italian drops the last vowel of any word: l'anno, dell'anno, vent'anni.
_ANY_ELISION = r"\p{L}*[bcdfghjklmnpqrstvwxz]"
_CHINESE = Rules("Hans", segmenter="jieba")
_PLAIN_LATIN = (
    "af br cs cy da de en eo es et eu fi fil fo gd gl ht hu id is lt lv mi ms nb nl pl pt rw "
    "sk sl sn so sq sv sw tk"
)

DEFAULT_RULES = Rules()
RULES: dict[str, Rules] = {
    **dict.fromkeys(_PLAIN_LATIN.split(), DEFAULT_RULES),
    **dict.fromkeys(("ba", "bg", "kk", "ky", "sah", "tt"), Rules("Cyrl")),
    **dict.fromkeys(("be", "ru", "uk"), Rules("Cyrl", letters=_PRECOMPOSED_STRESS)),
    **dict.fromkeys(
        ("co", "fur", "it", "lij", "nap", "rm", "sc", "scn", "vec"), Rules(elision=_ANY_ELISION)
    ),
    **dict.fromkeys(("an", "ast", "ca"), Rules(elision="[dlmnst]|qu")),
    **dict.fromkeys(
        ("fr", "frp", "pcd", "wa"), Rules(elision="[cçdjlmnstz]|(?:jus|lors|puis|quoi)?qu")
    ),
    **dict.fromkeys(("gan", "hak", "lzh", "wuu", "yue", "zh"), _CHINESE),
    "am": Rules("Ethi"),
    "ar": Rules("Arab"),
    "az": Rules(dotless_i=True, diacritics_under="cedillas", transliteration="az-Latn"),
    "bn": Rules("Beng"),
    "el": Rules("Grek"),
    "fa": Rules("Arab", letters=_PERSIAN_LETTERS),
    "gu": Rules("Gujr"),
    "haw": Rules(respelling="okina"),
    "he": Rules("Hebr"),
    "hi": Rules("Deva"),
    "hy": Rules("Armn"),
    "ja": Rules("Jpan", segmenter="mecab-ja"),
    "ka": Rules("Geor"),
    "km": Rules("Khmr", segmenter="icu"),
    "ko": Rules("Kore", segmenter="mecab-ko"),
    "lo": Rules("Laoo", segmenter="icu", respelling="lao_ligatures"),
    "mk": Rules("Cyrl", respelling="macedonian_graves"),
    "ml": Rules("Mlym", respelling="chillus"),
    "mt": Rules(hyphenated_articles="(?:i|[bf]i?|ta|ma|sa|għa|mi|li|bħa|ġo|da|di)?l?[lċdnrstxzż]"),
    "my": Rules("Mymr", segmenter="icu"),
    "oc": Rules(elision="[cçdjlmnst]|(?:jus|lors|puis|per|perde)?qu|ent"),
    "pa": Rules("Guru"),
    "ps": Rules("Arab", letters=_pairs("كک")),
    "ro": Rules(diacritics_under="commas"),
    "sh": Rules(transliteration="sr-Latn"),
    "si": Rules("Sinh"),
    "ta": Rules("Taml"),
    "te": Rules("Telu"),
    "th": Rules("Thai", segmenter="icu", respelling="thai_vowels"),
    "ti": Rules("Ethi"),
    "tr": Rules(dotless_i=True, diacritics_under="cedillas"),
    "ug": Rules("Arab"),
    "ur": Rules("Arab", letters=_PERSIAN_LETTERS),
    "vi": Rules(respelling="vietnamese_tones"),
}


def rules_for(language: str) -> Rules:
    """Give the rules for a code that `tags.language_code` has resolved."""
    return RULES.get(language, DEFAULT_RULES)
