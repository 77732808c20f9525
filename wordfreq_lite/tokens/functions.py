"""The one-call tokenizers."""

from wordfreq_lite.language.rules import Rules, in_version_1
from wordfreq_lite.tokens.tokenizer import TOKENIZERS_BY_TAG, tokenizer_for, tokenizer_of

# Programs store what `simple_tokenize` gives, as in ConceptNet's URIs, so it follows wordfreq's.
SIMPLE_RULES = in_version_1(Rules(elision=r"\p{L}{1,2}"))
_STRAIGHT_QUOTES = str.maketrans("“”„‟‚", '""""\'')


def tokenize(
    text: str, lang: str, include_punctuation: bool = False, external_wordlist: bool = False
) -> list[str]:
    """Cut `text` into normalized, lower-case words by the rules of `lang`, as lists hold them.

    With `include_punctuation`, every other visible character comes out too. With
    `external_wordlist`, Chinese is cut with jieba's own dictionary instead of our list.
    Raises LookupError for a malformed tag, and ImportError if the language's extra is missing.
    """
    if type(text) is str and not (include_punctuation or external_wordlist):
        try:
            words = TOKENIZERS_BY_TAG[lang].words
        except KeyError, TypeError:
            pass
        else:
            return words(text)
    return tokenizer_for(lang, external_wordlist=external_wordlist).tokenize(
        text, include_punctuation
    )


def simple_tokenize(text: str, include_punctuation: bool = False) -> list[str]:
    """Cut `text` with no knowledge of its language, into case-folded words as wordfreq does.

    One or two letters are split off before an apostrophe and a vowel, and spaceless scripts stay
    in whole runs. With `include_punctuation`, every other visible character comes out too.
    """
    return tokenizer_of(SIMPLE_RULES).tokenize(text, include_punctuation)


def lossy_tokenize(
    text: str, lang: str, include_punctuation: bool = False, external_wordlist: bool = False
) -> list[str]:
    """Tokenize into the lists' keys: Simplified Chinese, no skin tones, straight quotes.

    The parameters and errors are those of `tokenize`.
    """
    tokens = tokenize(text, lang, include_punctuation, external_wordlist)
    keys = list(map(tokenizer_for(lang).token_key, tokens))
    return [key.translate(_STRAIGHT_QUOTES) for key in keys] if include_punctuation else keys
