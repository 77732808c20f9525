"""Each language's rules for text, as rows of data over shared defaults."""

# Lists record this, and are searched by the rules that made them. Raise it when tokens change.
TOKEN_RULES_VERSION = 2


class Rules:
    """How one language differs from the defaults."""

    def __init__(
        self,
        script: str = "Latn",
        *,
        segmenter: str | None = None,
        elision: str = "",
        elides_before_consonants: bool = False,
        hyphenated_articles: str = "",
        letters: dict[str, str] | None = None,
        dotless_i: bool = False,
        diacritics_under: str | None = None,
        transliteration: str | None = None,
        first_respelling: str | None = None,
        respelling: str | None = None,
        optional_marks: str = "",
        stand_ins: str = "",
        reduplicates: bool = False,
    ) -> None:
        self.version = TOKEN_RULES_VERSION
        self.script = script
        self.segmenter = segmenter
        # A pattern for the words that lose their vowel before another: the l of l'hiver.
        self.elision = elision
        self.elides_before_consonants = elides_before_consonants
        # A pattern for words that take a hyphen before any noun, which makes no compound.
        self.hyphenated_articles = hyphenated_articles
        self.dotless_i = dotless_i
        self.diacritics_under = diacritics_under
        self.transliteration = transliteration
        # These name rules in `respelling.py`, which look at more than one character. The first
        # runs before letters and capitals are replaced, and the other after.
        self.first_respelling = first_respelling
        self.respelling = respelling
        # Marks that writers add or leave out as they please. Keys do without them.
        self.optional_marks = optional_marks
        # Letters that tell words apart, but are often typed for each other, as in 'k/ƙ d/ɗ'.
        self.stand_ins = stand_ins
        # Whether a word said twice, as in kanak-kanak, is regular grammar.
        self.reduplicates = reduplicates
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
    "uz-Latn": _in_both_cases(
        f"{_SHARED_CYRILLIC} гg ёyo жj йy хx цs чch шsh щsh ъ' ыi ь эe юyu яya ўo' қq ғg' ҳh"
    ),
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
_FIRST_RULES: dict[str, Rules] = {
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
    "haw": Rules(
        respelling="okina",
        stand_ins="a/ā a/ʻa a/ʻā e/ē e/ʻe e/ʻē i/ī i/ʻi i/ʻī o/ō o/ʻo o/ʻō u/ū u/ʻu u/ʻū",
    ),
    "he": Rules("Hebr"),
    "hi": Rules("Deva"),
    "hy": Rules("Armn", stand_ins="եվ/և"),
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
# These rows came with version 2. Lists of version 1 were made without them.
RULES: dict[str, Rules] = {
    **_FIRST_RULES,
    **dict.fromkeys(("fy", "lg", "mg", "zu"), DEFAULT_RULES),
    **dict.fromkeys(("fil", "id", "ms"), Rules(reduplicates=True)),
    "ckb": Rules("Arab", letters=_PERSIAN_LETTERS, first_respelling="final_h", respelling="sorani"),
    "dv": Rules("Thaa"),
    "ga": Rules(first_respelling="irish_mutations"),
    "ha": Rules(
        letters=_in_both_cases("ƴ'y"), respelling="hausa_glottals", stand_ins="b/ɓ d/ɗ k/ƙ y/ʼy"
    ),
    "jv": Rules(optional_marks="\u0300\u0301\u0302\u0306\u030a", reduplicates=True),
    "kn": Rules("Knda"),
    # Kurmanji is often typed on a Turkish keyboard.
    "ku": Rules(diacritics_under="cedillas", letters=_pairs("ıi")),
    "la": Rules(
        letters=_in_both_cases("æae œoe"), optional_marks="\u0304\u0306\u0308", stand_ins="i/j u/v"
    ),
    "lb": Rules(elision="[dz]", elides_before_consonants=True),
    # Text that has lost its joiners has a bare virama for a chillu.
    "ml": Rules(
        "Mlym", letters=_pairs("ൌൗ"), respelling="malayalam", stand_ins="ണ്/ൺ ന്/ൻ ര്/ർ ല്/ൽ ള്/ൾ"
    ),
    # Old Mongolian and Tajik fonts put their own letters in the places of other languages'.
    "mn": Rules("Cyrl", letters=_in_both_cases("єө їү")),
    "tg": Rules("Cyrl", letters=_in_both_cases("ѓғ їӣ ќқ ўӯ њҳ љҷ")),
    "mr": Rules("Deva", respelling="marathi"),
    "ne": Rules("Deva", letters=_pairs("ऱर")),
    "or": Rules("Orya"),
    "sd": Rules("Arab", letters=_pairs("یي ىي ھه ہه كڪ"), stand_ins="و/ئو"),
    "su": Rules(stand_ins="e/é", reduplicates=True),
    "uz": Rules(
        transliteration="uz-Latn",
        first_respelling="uzbek_cyrillic",
        respelling="uzbek_apostrophes",
        stand_ins="o/oʻ g/gʻ",
    ),
    # The dot below is also typed as a line, a plus or an ogonek.
    "yo": Rules(
        letters=_in_both_cases("ęẹ ǫọ şṣ șṣ") | dict.fromkeys("\u0329\u031f", "\u0323"),
        optional_marks="\u0300\u0301\u0302\u0303\u0304\u030c",
        stand_ins="e/ẹ o/ọ s/ṣ",
    ),
}
_version_1: dict[Rules, Rules] = {}


def rules_for(language: str, version: int = TOKEN_RULES_VERSION) -> Rules:
    """Give the rules for a code that `tags.language_code` has resolved, in one of their versions.

    Raises ValueError for a version that this release does not know.
    """
    if version == TOKEN_RULES_VERSION:
        return RULES.get(language, DEFAULT_RULES)
    if version != 1:
        raise ValueError(f"token rules {version!r} need a newer release of wordfreq-lite")
    return in_version_1(_FIRST_RULES.get(language, DEFAULT_RULES))


def in_version_1(rules: Rules) -> Rules:
    """Give the same row over version 1's shared rules, whose keys are case-folded as wordfreq's."""
    old = Rules()
    vars(old).update(vars(rules), version=1)
    return _version_1.setdefault(rules, old)
