"""Where a text's sentences end."""

from array import array

import regex

_CLOSERS = r"""["'’”»«)\]」』）]*+"""
# Also an initial, and an ordinal such as the German `3. Mai`.
_TITLE = r"\b(?:Mrs?|Ms|Dr|Prof|St|Sra?|Mme|\p{Lu}|\d\d?)"
_END = regex.compile(
    # A mark ends a sentence before a space, unless it follows a title or the words run on.
    rf"[.!?…](?<![.!?…]{{2}})(?<!{_TITLE}\.)[.!?…]*+{_CLOSERS}(?=\s++[—–-]?+\P{{Ll}}|\s*+\Z)"
    rf"|[。！？؟۔।॥։።။។]++{_CLOSERS}"
    # So does an empty line, and a line such as a heading, which is too short to have been wrapped.
    r"|\n(?=[^\S\n]*+\n)|\n(?<=^.{1,45}\n)(?!\s*+\p{Ll})",
    regex.MULTILINE,
)


def sentence_ends(text: str) -> array[int]:
    """Give the offset after each sentence. The last is the text's length."""
    ends = array("I", (end.end() for end in _END.finditer(text)))
    ends.append(len(text))
    return ends
