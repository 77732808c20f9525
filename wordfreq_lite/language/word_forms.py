"""Small letters that depend on their place in a word, and so are lost in capitals.

These run on nearly every Greek word, where `re` is several times as fast as `regex`.
"""

import re

_GREEK = "[ΐ-ϡἀ-ᾼῂ-ῌῐ-ῗῠ-ῧῲ-ῼ]"
_ACCENT = "[\u0300-\u036f]"
_FINAL_SIGMA = re.compile(f"σ(?!{_GREEK})(?:(?<={_GREEK}σ)|(?<={_GREEK}{_ACCENT}σ))")
# The word և is written Եվ at the start of a sentence.
_ARMENIAN_AND = re.compile("եվ(?<![ա-և]..)(?![ա-և])")


def with_word_forms(text: str) -> str:
    """Give lower-case text its final ς, and the Armenian ligature և."""
    if "ե" in text:
        text = _ARMENIAN_AND.sub("և", text.replace("եւ", "և"))
    return _FINAL_SIGMA.sub("ς", text)
