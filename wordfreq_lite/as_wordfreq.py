"""Importing this makes every later `import wordfreq` in the process give wordfreq_lite."""

import sys
from importlib import import_module

_MODULES = ("", ".chinese", ".language_info", ".numbers", ".preprocess", ".tokens")

if sys.modules.get("wordfreq") not in (None, sys.modules["wordfreq_lite"]):
    # Its users would keep it, and one program would mix two sets of numbers.
    raise ImportError(
        "wordfreq is loaded already: import wordfreq_lite.as_wordfreq before its users"
    )
sys.modules.update({f"wordfreq{name}": import_module(f"wordfreq_lite{name}") for name in _MODULES})
