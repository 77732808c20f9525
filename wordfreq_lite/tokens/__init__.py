"""Cutting text into words."""

from wordfreq_lite.tokens.keys import COMPOUND_MARKS, is_compound, is_word
from wordfreq_lite.tokens.tokenizer import Tokenizer, tokenizer_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from wordfreq_lite.tokens.functions import lossy_tokenize, simple_tokenize, tokenize

__all__ = [
    "COMPOUND_MARKS",
    "Tokenizer",
    "is_compound",
    "is_word",
    "lossy_tokenize",
    "simple_tokenize",
    "tokenize",
    "tokenizer_for",
]


def __getattr__(name: str) -> object:
    """Load the functions and wordfreq's two patterns only for the programs that ask for them."""
    if name in __all__:
        import wordfreq_lite.tokens.functions

        return globals().setdefault(name, getattr(wordfreq_lite.tokens.functions, name))
    if name not in ("TOKEN_RE", "TOKEN_RE_WITH_PUNCTUATION"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from wordfreq_lite.tokens.pattern import plain_pattern

    return plain_pattern(with_punctuation=name != "TOKEN_RE")
