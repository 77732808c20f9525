"""Word orders: one word a line, commonest first, with no counts."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

import regex

from wordfreq_lite.tokens import tokenizer_for

# In Tesseract's lists, twins are at most 56% of the words with one of the language's own letters,
# and at least 76% of those with a foreign or a made-up one.
_TWINS_OF_A_STRAY_LETTER = 0.7
# Sindhi has words that Unicode calls symbols, so the test is for a script, not for a letter.
_OF_A_SCRIPT = regex.compile(r"[^\p{Common}\p{Inherited}]")
# Variants of a letter that Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans("ıðى", "idي")


def ranked_rows(lines: Iterable[str], language: str) -> list[tuple[str, float]]:
    """Give each word once, in lower case, with a value that falls with its first line's rank.

    Lists made to train OCR repeat their words in capitals, with invisible marks and with wrong
    accents. None of those becomes a word.
    """
    tokenizer = tokenizer_for(language, external_wordlist=True)
    ranked: dict[str, None] = {}
    for line in lines:
        words, compounds = tokenizer.written_words(line, segment=False)
        if len(whole := compounds or words) == 1 and _OF_A_SCRIPT.search(whole[0]):
            ranked.setdefault(tokenizer.key(whole[0]))
    kept = _without_stray_accents(ranked)
    return [(word, len(kept) / rank) for rank, word in enumerate(kept, 1)]


def _without_stray_accents(words: Collection[str]) -> list[str]:
    """Drop the twins that hold a letter which is seldom found outside twins.

    A twin differs from a commoner word only in its accents. A first letter is judged apart,
    since some, like the Arabic alef with madda, belong only there.
    """
    uses: Counter[tuple[str, bool]] = Counter()
    in_twins: Counter[tuple[str, bool]] = Counter()
    seen, twins = set(), {}
    for word in words:
        bare = _bare(word)
        letters = {(c, at == 0) for at, c in enumerate(word) if bare != word and _bare(c) != c}
        uses.update(letters)
        if bare in seen:
            in_twins.update(letters)
            twins[word] = letters
        seen.add(bare)
    stray = {key for key, n in in_twins.items() if n > _TWINS_OF_A_STRAY_LETTER * uses[key]}
    return [word for word in words if stray.isdisjoint(twins.get(word, ()))]


def _bare(text: str) -> str:
    parts = unicodedata.normalize("NFD", text.translate(_PLAIN_LETTERS))
    return "".join(char for char in parts if not _is_accent(char))


def _is_accent(char: str) -> bool:
    return bool(unicodedata.combining(char)) or unicodedata.category(char) == "Lm"
