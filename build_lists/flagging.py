"""Giving a merged list's words their flags."""

from build_lists.lexicons import Lexicons, dictionary_spellings, flags_of
from build_lists.merging import Merged
from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS
from wordfreq_lite.lists import NAME


def add_flags(merged: Merged, lexicons: Lexicons | None = None) -> None:
    """Flag the words by the lexicons and by their capitals, and spell them to fit."""
    merged.flags, merged.known_flags = flags_of(
        merged.language, merged.frequencies, lexicons, merged.capital_shares
    )
    if not lexicons or merged.language in CAPITALIZES_NOUNS:
        return
    # `pearl` mostly has a capital, but it is no name.
    for key, spelling in list(merged.spellings.items()):
        is_word = not merged.flags.get(key, 0) & NAME and key not in lexicons.labels["ordinary"]
        if is_word and spelling.istitle() and key in dictionary_spellings(key, lexicons):
            del merged.spellings[key]
