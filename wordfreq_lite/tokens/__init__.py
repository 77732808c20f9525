"""Cutting text into words."""

from wordfreq_lite.tokens.functions import lossy_tokenize, simple_tokenize, tokenize
from wordfreq_lite.tokens.keys import COMPOUND_MARKS, is_compound, is_word
from wordfreq_lite.tokens.tokenizer import Tokenizer, tokenizer_for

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
