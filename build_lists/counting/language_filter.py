"""The language filter."""

import re
from collections.abc import Iterable, Iterator

from wordfreq_lite.language.tags import language_code

# Where CLD2's codes are not ours.
_DETECTOR_CODES = {
    "ckb": ("ku",),
    "fil": ("tl",),
    "he": ("iw",),
    "jv": ("jw",),
    "nb": ("no",),
    "sh": ("bs", "hr", "sr"),
    "zh": ("zh", "zh-Hant"),
}
# CLD2 lists these, but names under 1% of news sentences in them.
# Its `ku` is Sorani, and ours is Kurmanji.
_HARDLY_DETECTED = ("ku", "nso")
_WITHOUT_FILTER = (
    "Build one language at a time, from text that is all in it, with --no-filter-language"
)
# CLD2 refuses control characters and noncharacters.
_REFUSED = re.compile(
    "[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef"
    + "".join(chr(plane << 16 | 0xFFFE) + chr(plane << 16 | 0xFFFF) for plane in range(17))
    + "]"
)

UNCLEAR = "language unclear"
OTHER = "another language"


class Detector:
    """Sorts text into `languages`. Raises ValueError for one that it cannot recognize."""

    def __init__(self, languages: Iterable[str]) -> None:
        try:
            import pycld2
        except ImportError as error:
            raise ImportError(
                f"the language filter needs pycld2 ({error}). Run: pip install pycld2, which takes "
                f"a C++ compiler. Or do without: {_WITHOUT_FILTER.lower()}",
                name="pycld2",
            ) from error
        self._cld2 = pycld2
        names = set(self._cld2.DETECTED_LANGUAGES)
        known = {code for name, code in self._cld2.LANGUAGES if name in names}
        self._verdicts = {"un": UNCLEAR}
        for language in map(language_code, languages):
            codes = _DETECTOR_CODES.get(language, (language,))
            if language in _HARDLY_DETECTED or not known.issuperset(codes):
                raise ValueError(
                    f"the language detector does not know {language!r} well. {_WITHOUT_FILTER}"
                )
            self._verdicts.update(dict.fromkeys(codes, language))

    def judge(self, text: str) -> str:
        """One of the languages, or `OTHER` or `UNCLEAR`."""
        try:
            is_reliable, _, guesses = self._cld2.detect(text, isPlainText=True)
        except self._cld2.error, ValueError:
            is_reliable, _, guesses = self._cld2.detect(_REFUSED.sub(" ", text), isPlainText=True)
        return self._verdicts.get(guesses[0][1], OTHER) if is_reliable else UNCLEAR


def in_blocks(texts: list[str], least: int) -> Iterator[list[str]]:
    """Group neighbours into blocks of at least `least` characters, which can be judged."""
    start = size = 0
    left = sum(map(len, texts))
    for end, text in enumerate(texts, 1):
        size += len(text)
        left -= len(text)
        if (size >= least and left >= least) or end == len(texts):
            yield texts[start:end]
            start, size = end, 0
