"""Remarks on standard error about a result that is probably not what was meant."""

import sys
from argparse import Namespace

from wordfreq_lite.analysis.profile import text_profile

_SAMPLE = 5000
_ENOUGH_WORDS = 20
# The thousand commonest words make up half of even a technical English text.
_LEAST_COMMON_SHARE = 0.3


def hint_at_language(text: str, options: Namespace) -> None:
    """English is the default, so a forgotten --lang would otherwise pass unnoticed."""
    if options.lang != "en" or options.wordlist not in ("best", "small", "large"):
        return
    profile = text_profile(text[:_SAMPLE], "en", wordlist=options.wordlist)
    common, unknown = profile.bands[0].share, profile.bands[-1].share
    if unknown > 0.5 or (profile.words >= _ENOUGH_WORDS and common < _LEAST_COMMON_SHARE):
        print("This text does not look like English. Is --lang missing?", file=sys.stderr)
