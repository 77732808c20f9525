"""Telling a Japanese or Korean word's stems from its endings, by MeCab's parts of speech."""

from collections.abc import Callable

from wordfreq_lite.caches import load_once, shelf
from wordfreq_lite.extras import require

_DICTIONARIES = {"ja": "ipadic", "ko": "mecab_ko_dic"}
_BOUND = ("助詞", "助動詞")
# No one ending tells every verb from a noun of the same spelling.
_KOREAN_ENDINGS = ("겠다", "지만")
_KOREAN_VERBS = ("VV", "VA", "VX", "XSV", "XSA")

_parsers = shelf("morpheme parsers")


def morphemes(word: str, language: str) -> list[tuple[str, list[str]]]:
    """Give each piece of `word`, with the dictionary's fields for it."""

    def load() -> Callable[[str], str]:
        arguments = require(_DICTIONARIES[language], language).MECAB_ARGS
        tagger = require("fugashi", language).GenericTagger(f"{arguments} -O '' -E ''")
        return tagger.parse  # type: ignore[no-any-return]

    lines = load_once(_parsers, language, load)(word).splitlines()
    return [(line[: (tab := line.index("\t"))], line[tab + 1 :].split(",")) for line in lines]


def japanese_pieces(run: str) -> tuple[list[str], int]:
    """Give the pieces of `run`, and how many of them only inflect or extend the one before."""
    pieces = morphemes(run, "ja")
    endings, has_stem, before = 0, False, ""
    for _, (part, kind, _, _, conjugation, *_) in pieces:
        makes_a_verb = before == "サ変接続" and conjugation.startswith("サ変")
        is_ending = part in _BOUND or kind in ("接尾", "非自立") or makes_a_verb
        endings += is_ending and has_stem
        has_stem, before = has_stem or not is_ending, kind
    return [surface for surface, _ in pieces], endings


def korean_verb_stem(word: str) -> list[str]:
    """Give the pieces before the 다 of a verb's dictionary form, or none for any other word."""
    if word.endswith("다") and (stem := word[:-1]):
        for ending in _KOREAN_ENDINGS:
            pieces = morphemes(stem + ending, "ko")
            while pieces and pieces[-1][1][0].startswith("E"):
                pieces.pop()
            surfaces = [surface for surface, _ in pieces]
            if "".join(surfaces) == stem and pieces[-1][1][0] in _KOREAN_VERBS:
                return surfaces
    return []
