"""How common is this word? Word frequencies and tokenizing for many languages."""

from wordfreq_lite.caches import clear_caches
from wordfreq_lite.frequency import word_frequency, zipf_frequency
from wordfreq_lite.lists import ListFormatError
from wordfreq_lite.lists.catalog import available_languages
from wordfreq_lite.scales import cB_to_freq, cB_to_zipf, freq_to_zipf, zipf_to_freq
from wordfreq_lite.tokens.dictionaries import DICTIONARIES as _DICTIONARIES

__version__ = "2.0.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wordfreq_lite import chinese as chinese
    from wordfreq_lite.analysis.annotate import annotate_table
    from wordfreq_lite.analysis.contrast import contrast_words
    from wordfreq_lite.analysis.describe import describe
    from wordfreq_lite.analysis.export import export_list
    from wordfreq_lite.analysis.find import find_words
    from wordfreq_lite.analysis.keyness import Keyword, keywords
    from wordfreq_lite.analysis.match import match_words
    from wordfreq_lite.analysis.page import profile_page
    from wordfreq_lite.analysis.profile import TextProfile, text_profile
    from wordfreq_lite.analysis.study import StudyWord, study_words
    from wordfreq_lite.analysis.subset import subset_lists
    from wordfreq_lite.batch import word_frequencies, zipf_frequencies
    from wordfreq_lite.files.documents import read_text
    from wordfreq_lite.language_info import get_language_info
    from wordfreq_lite.listing import (
        get_frequency_dict,
        get_frequency_list,
        iter_wordlist,
        read_cBpack,
        top_n_list,
    )
    from wordfreq_lite.lookups import WordInfo, lookup
    from wordfreq_lite.numbers import digit_freq, smash_numbers
    from wordfreq_lite.passphrases import random_ascii_words, random_words
    from wordfreq_lite.prediction import next_words
    from wordfreq_lite.tokens import lossy_tokenize, simple_tokenize, tokenize

# Imported on first use, because a first lookup takes only as long as its imports.
_LAZY = {
    "Keyword": "analysis.keyness",
    "StudyWord": "analysis.study",
    "TextProfile": "analysis.profile",
    "WordInfo": "lookups",
    "annotate_table": "analysis.annotate",
    "chinese": "chinese",
    "contrast_words": "analysis.contrast",
    "describe": "analysis.describe",
    "digit_freq": "numbers",
    "export_list": "analysis.export",
    "find_words": "analysis.find",
    "get_frequency_dict": "listing",
    "get_frequency_list": "listing",
    "get_language_info": "language_info",
    "iter_wordlist": "listing",
    "keywords": "analysis.keyness",
    "lookup": "lookups",
    "lossy_tokenize": "tokens.functions",
    "match_words": "analysis.match",
    "next_words": "prediction",
    "numbers": "numbers",
    "profile_page": "analysis.page",
    "random_ascii_words": "passphrases",
    "random_words": "passphrases",
    "read_cBpack": "listing",
    "read_text": "files.documents",
    "simple_tokenize": "tokens.functions",
    "smash_numbers": "numbers",
    "study_words": "analysis.study",
    "subset_lists": "analysis.subset",
    "text_profile": "analysis.profile",
    "tokenize": "tokens.functions",
    "top_n_list": "listing",
    "word_frequencies": "batch",
    "zipf_frequencies": "batch",
}

__all__ = [
    "Keyword",
    "ListFormatError",
    "StudyWord",
    "TextProfile",
    "WordInfo",
    "annotate_table",
    "available_languages",
    "cB_to_freq",
    "cB_to_zipf",
    "clear_caches",
    "contrast_words",
    "describe",
    "digit_freq",
    "export_list",
    "find_words",
    "freq_to_zipf",
    "get_frequency_dict",
    "get_frequency_list",
    "get_language_info",
    "iter_wordlist",
    "keywords",
    "lookup",
    "lossy_tokenize",
    "match_words",
    "next_words",
    "profile_page",
    "random_ascii_words",
    "random_words",
    "read_cBpack",
    "read_text",
    "simple_tokenize",
    "smash_numbers",
    "study_words",
    "subset_lists",
    "text_profile",
    "tokenize",
    "top_n_list",
    "word_frequencies",
    "word_frequency",
    "zipf_frequencies",
    "zipf_frequency",
    "zipf_to_freq",
]


def _chinese_dictionary() -> dict[str, int]:
    from wordfreq_lite.chinese import listed_words

    return listed_words()


_DICTIONARIES["jieba"] = _chinese_dictionary


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = __import__(f"{__name__}.{_LAZY[name]}", fromlist=[name])
        return globals().setdefault(name, getattr(module, name, module))
