"""The one tokenizer, which both counts text and looks it up."""

from __future__ import annotations

from itertools import chain

from wordfreq_lite.arguments import check_text
from wordfreq_lite.caches import Memo, load_once, shelf
from wordfreq_lite.language.rules import TOKEN_RULES_VERSION, Rules, rules_for
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.preprocess import normalizer_for
from wordfreq_lite.tokens.keys import is_compound, simplified_chinese_table, without_skin_tone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from wordfreq_lite.tokens.alphabet import Alphabet
    from wordfreq_lite.tokens.cutter import Cutter
    from wordfreq_lite.tokens.stand_ins import StandIns

# Every alphabet below Thai: text in these letters alone is one word, with no need of the pattern.
_FIRST_SPACELESS = "\u0e00"
_WORTH_AN_ALPHABET = 2000
_MOST_TAGS = 1000

TOKENIZERS_BY_TAG: dict[object, Tokenizer] = shelf("tokenizers by tag")
_tokenizers = shelf("tokenizers")


def _is_one_word(text: str) -> bool:
    return text.isalnum() if text.isascii() else text.isalpha() and max(text) < _FIRST_SPACELESS


class Tokenizer:
    """Cuts text by one language's rules.

    Text repeats itself, so it is split at whitespace and each distinct chunk is cut once.
    """

    def __init__(self, rules: Rules, external_wordlist: bool) -> None:
        self.rules = rules
        # MeCab reads across spaces, so its languages are counted by the line, not by the chunk.
        self.reads_whole_lines = rules.segmenter in ("mecab-ja", "mecab-ko")
        self.fold = normalizer_for(rules).apply
        #: Whether a run of ASCII letters and digits is one word, whose key `str.lower` gives.
        self.plain_ascii = normalizer_for(rules).plain_ascii
        #: A cheap guess at a word's key. If a list holds the guess, it is right.
        self.quick_key: Callable[[str], str] = str.casefold if rules.version == 1 else str.lower
        if rules.first_respelling:
            self.quick_key = lambda word: word if word.islower() else self.key(word)
        elif rules.dotless_i:
            lower = self.quick_key
            self.quick_key = lambda word: self.key(word) if "I" in word else lower(word)
        self._stand_ins: StandIns | None = None
        self._hyphens_join = not rules.hyphenated_articles
        self._external_wordlist = external_wordlist
        self._tidy = normalizer_for(rules, fold_case=False).apply
        self._simplified = simplified_chinese_table() if rules.segmenter == "jieba" else None
        self._cutter: Cutter | None = None
        self._alphabet: Alphabet | None = None
        self._words = Memo(self._chunk_words).__getitem__
        self._tokens = Memo(self._chunk_tokens).__getitem__
        #: Gives the words of a str. It is replaced by the fast way once that pays for its set-up.
        self.words: Callable[[str], list[str]] = self._words_by_chunk
        if rules.segmenter:
            self.words = self._words_by_line
        self._characters_cut = 0

    @property
    def cutter(self) -> Cutter:
        """The patterns and the segmenter, which a listed word never needs."""
        if self._cutter is None:
            from wordfreq_lite.tokens.cutter import Cutter

            self._cutter = Cutter(self.rules, self._external_wordlist)
        return self._cutter

    def tokenize(self, text: str, include_punctuation: bool = False) -> list[str]:
        check_text("text", text)
        if not include_punctuation:
            return self.words(text)
        if self.rules.segmenter:
            lines = map(self.fold, text.splitlines())
            return list(chain.from_iterable(map(self.cutter.tokens, lines)))
        return list(chain.from_iterable(map(self._tokens, text.split())))

    def _words_by_line(self, text: str) -> list[str]:
        lines = text.splitlines()
        if len(lines) == 1:
            return self.cutter.words(self.fold(text))
        return list(chain.from_iterable(map(self.cutter.words, map(self.fold, lines))))

    def _words_by_chunk(self, text: str) -> list[str]:
        # A caller may have bound this method before it was replaced.
        if self.words != self._words_by_chunk:
            return self.words(text)
        self._characters_cut += len(text)
        if self._characters_cut > _WORTH_AN_ALPHABET:
            from wordfreq_lite.tokens.alphabet import Alphabet

            if Alphabet.serves(self.rules):
                alphabet = Alphabet(self.rules, self._cut_chunk, self._words)
                alphabet.learn(text[:_WORTH_AN_ALPHABET])
                self._alphabet, self.words = alphabet, alphabet.words
            else:
                self.words = self._remembered_words
            return self.words(text)
        return self._remembered_words(text)

    def _remembered_words(self, text: str) -> list[str]:
        return list(chain.from_iterable(map(self._words, text.split())))

    def _chunk_words(self, chunk: str) -> tuple[str, ...]:
        if self._alphabet and not chunk.isascii():
            self._alphabet.learn(chunk)
        return tuple(self._cut(self.fold(chunk)))

    def _cut_chunk(self, chunk: str) -> list[str]:
        return self._cut(self.fold(chunk))

    def _chunk_tokens(self, chunk: str) -> tuple[str, ...]:
        return tuple(self.cutter.tokens(self.fold(chunk)))

    def _cut(self, text: str) -> list[str]:
        return [text] if _is_one_word(text) else self.cutter.words(text)

    def key(self, word: str) -> str:
        """Give the form under which a list would hold `word`."""
        return self.token_key(self.fold(word))

    def token_key(self, token: str) -> str:
        """Give the key of a token, which is folded already."""
        if token.isascii():
            return token
        if self._simplified:
            token = token.translate(self._simplified)
        return token if token.isalpha() else without_skin_tone(token)

    def other_keys(self, key: str) -> list[str]:
        """Give the keys to try when `key` is not listed, such as `straße` for `strasse`."""
        if not (self.rules.stand_ins or "ss" in key or "ß" in key or "\u200c" in key):
            return []
        if self.rules.version == 1:
            return []
        if self._stand_ins is None:
            from wordfreq_lite.tokens.stand_ins import StandIns

            self._stand_ins = StandIns(self.rules.stand_ins)
        return self._stand_ins.other_keys(key)

    def capital_keys(self, word: str) -> list[str]:
        """Give all the keys that a word in capitals may stand for, or none if it has only one."""
        if self.rules.version == 1 or (word.isascii() and "SS" not in word):
            return []
        from wordfreq_lite.tokens.stand_ins import hidden_by_capitals

        key = self.key(word)
        hidden = hidden_by_capitals(key)
        return [key, *hidden] if hidden else []

    def written_words(self, text: str, *, segment: bool = True) -> tuple[list[str], list[str]]:
        """Give the words of `text` in their written case, and its compounds.

        Without `segment`, runs of a spaceless script stay whole, as a count table cut them.
        """
        text = self._tidy(text)
        words = self._cut(text) if segment else self.cutter.unsegmented_words(text)
        if len(words) < 2 or not is_compound(text):
            return words, []
        return words, list(self.cutter.compounds(text))

    def groups(self, text: str) -> Iterator[list[str]]:
        """Give each stretch of `text` that is written as one, as words and gaps in turn."""
        for chunk in self.fold(text).split():
            if _is_one_word(chunk):
                yield [chunk]
            elif self._hyphens_join and all(map(_is_one_word, chunk.split("-"))):
                yield chunk.replace("-", " - ").split()
            else:
                yield from self.cutter.groups(chunk)


def tokenizer_for(
    lang: object, *, external_wordlist: bool = False, token_rules: int = TOKEN_RULES_VERSION
) -> Tokenizer:
    """Give the tokenizer for any well-formed language tag, whether or not it has a list.

    `token_rules` is the version of the rules, as a list records it. Raises LookupError for a
    malformed tag, and ValueError for rules that are newer than this release.
    """
    is_usual = not external_wordlist and token_rules == TOKEN_RULES_VERSION
    if is_usual and type(lang) is str and (known := TOKENIZERS_BY_TAG.get(lang)):
        return known
    tokenizer = tokenizer_of(rules_for(language_code(lang), token_rules), external_wordlist)
    if is_usual and len(TOKENIZERS_BY_TAG) < _MOST_TAGS:
        TOKENIZERS_BY_TAG[lang] = tokenizer
    return tokenizer


def tokenizer_of(rules: Rules, external_wordlist: bool = False) -> Tokenizer:
    external = bool(external_wordlist) and rules.segmenter == "jieba"
    tokenizer: Tokenizer = load_once(
        _tokenizers, (rules, external), lambda: Tokenizer(rules, external)
    )
    return tokenizer
