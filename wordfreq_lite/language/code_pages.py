"""The legacy encodings that each language's files come in.

A few accents fit many code pages: `naïve` in one is `naďve` in another. The language narrows them.
"""

from wordfreq_lite.language.rules import RULES

# The names are those that chardet gives. The commonest of each row comes first.
_LANGUAGES = {
    "cp1250 iso8859-2 iso8859-16 cp852": "cs hu pl ro sh sk sl sq",
    "cp1251 koi8-r koi8-u cp866 iso8859-5": "ba be bg kk ky mk ru sh tt uk",
    "cp1253 iso8859-7": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256 iso8859-6": "ar fa ur",
    "cp1257 iso8859-13": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932 euc_jis_2004": "ja",
    "cp949": "ko",
    "gb18030 big5hkscs": "zh",
}
_WESTERN = ["cp1252", "iso8859-15", "mac-roman", "cp850"]


def code_pages(language: str) -> list[str]:
    """Give the code pages of a language, or none if they are not known."""
    rows = [pages.split() for pages, codes in _LANGUAGES.items() if language in codes.split()]
    if not rows and language in RULES and RULES[language].script == "Latn":
        return _WESTERN
    return [page for row in rows for page in row]
