"""A text's distinct words, with their places, and whether each is a name or a number."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, count
from typing import TYPE_CHECKING, Literal, NamedTuple

from wordfreq_lite.analysis.lemmas import MECAB_LANGUAGES, lemma_in_place, lemmas_of
from wordfreq_lite.analysis.names import NameFinder, Span, offsets_of
from wordfreq_lite.analysis.places import find_tokens
from wordfreq_lite.analysis.spelling import CAPITALIZES_NOUNS, is_capitalized
from wordfreq_lite.arguments import check_text
from wordfreq_lite.lookups import WordInfo, describe, stripped_words
from wordfreq_lite.preprocess import lower_case
from wordfreq_lite.tokens import tokenizer_for

if TYPE_CHECKING:
    from wordfreq_lite.lists.wordlist import WordList

Kind = Literal["word", "name", "number"]

# Commoner English words that end in 's are contractions: it's, let's, here's.
_LAST_CONTRACTION_RANK = 4000


class Term(NamedTuple):
    """All the uses of one word in one role. `rose` and the name `Rose` are two terms."""

    word: str
    kind: Kind
    key: str
    zipf: float
    rank: int | None
    uses: int
    #: Indexes into `Reading.written`.
    forms: tuple[int, ...]


class Reading:
    """A text's `terms`, in order of first use and without symbols, and where each is used."""

    def __init__(
        self,
        text: str,
        wordlist: WordList,
        names: Iterable[str] = (),
        *,
        external_wordlist: bool = False,
    ) -> None:
        """`names` are known to be names."""
        check_text("text", text)
        given_names = list(filter(None, stripped_words("names", names)))
        self.text, self.wordlist = text, wordlist
        tokenizer = tokenizer_for(wordlist.language, external_wordlist=external_wordlist)
        #: For each token of the text, its form's index and its offset.
        forms, self.order, self.starts = find_tokens(text, tokenizer)
        #: How each form is written.
        self.written = [written for _, written in forms]
        self._forms: dict[str, list[int]] = defaultdict(list)
        for form, (token, written) in enumerate(forms):
            if token.isalpha() or any(map(str.isalnum, token)):
                key = tokenizer.token_key(token)
                if is_possessive(wordlist, key):
                    key, self.written[form] = key[:-2], written[:-2]
                self._forms[key].append(form)
        del forms
        self._infos = {key: describe(wordlist, key) for key in self._forms}
        self._name_forms: set[int] = set()
        self._twins: dict[int, int] = {}
        self._find_names()
        if given_names:
            self._mark_names(given_names)
        self._uses = Counter(self.order)
        self.terms = list(self._terms())

    def _tokens_of(self, forms: Collection[int]) -> Iterator[int]:
        return compress(count(), map(forms.__contains__, self.order))

    def _span(self, token: int) -> Span:
        start = self.starts[token]
        return start, start + len(self.written[self.order[token]])

    def places(self, terms: Sequence[Term], most: int | None = None) -> list[list[Span]]:
        """Give each term's places, or its first `most`, in one pass over the text."""
        found: list[list[Span]] = [[] for _ in terms]
        by_form = {f: places for t, places in zip(terms, found, strict=True) for f in t.forms}
        for token in self._tokens_of(by_form):
            if len(places := by_form[self.order[token]]) != most:
                places.append(self._span(token))
        return found

    def _capitalized(self, forms: list[int]) -> list[int]:
        return [form for form in forms if is_capitalized(self.written[form])]

    def _find_names(self) -> None:
        finder = NameFinder(self.text, self.wordlist)
        doubtful: list[tuple[str, bool, array[int]]] = []
        tokens_by_form: dict[int, array[int]] = {}
        for key, forms in self._forms.items():
            if capitalized := self._capitalized(forms):
                also_lower = len(capitalized) < len(forms)
                verdict = finder.by_list(self._infos[key], also_lower)
                if verdict is None:
                    doubtful.append((key, also_lower, array("I")))
                    tokens_by_form |= dict.fromkeys(capitalized, doubtful[-1][2])
                elif verdict:
                    self._name_forms.update(capitalized)
        for token in self._tokens_of(tokens_by_form):
            tokens_by_form[self.order[token]].append(token)
        for key, also_lower, tokens in doubtful:
            verdicts = finder.by_text(self._infos[key], list(map(self._span, tokens)), also_lower)
            for token in compress(tokens, verdicts):
                self._make_a_name(token, key)

    def _mark_names(self, names: list[str]) -> None:
        is_marked = offsets_of(names, self.text)
        keys = {
            form: key
            for key, forms in self._forms.items()
            for form in self._capitalized(forms) or forms
            if form not in self._name_forms
        }
        for token in compress(count(), map(is_marked.__getitem__, self.starts)):
            if self.order[token] in keys and is_marked[self._span(token)[1] - 1]:
                self._make_a_name(token, keys[self.order[token]])

    def _make_a_name(self, token: int, key: str) -> None:
        """Move one use to a twin of its form, which is written alike and is a name."""
        form = self.order[token]
        if form not in self._twins:
            twin = self._twins[form] = len(self.written)
            self.written.append(self.written[form])
            self._forms[key].append(twin)
            self._name_forms.add(twin)
        self.order[token] = self._twins[form]

    def _terms(self) -> Iterator[Term]:
        for key, forms in self._forms.items():
            info = self._infos[key]
            by_kind: dict[Kind, list[int]] = {}
            for form in filter(self._uses.get, forms):
                kind: Kind = "name" if form in self._name_forms else "word"
                by_kind.setdefault("number" if key[0].isdecimal() else kind, []).append(form)
            for kind, alike in by_kind.items():
                word = self._as_a_word(info, alike) if kind == "word" else self._commonest(alike)
                uses = sum(map(self._uses.__getitem__, alike))
                yield Term(word, kind, key, info.zipf, info.rank, uses, tuple(alike))

    def _commonest(self, forms: list[int]) -> str:
        return self.written[max(forms, key=self._uses.__getitem__)]

    def _as_a_word(self, info: WordInfo, forms: list[int]) -> str:
        """Write a word as the text does, but without the capital that began a sentence."""
        lower = [form for form in forms if not is_capitalized(self.written[form])]
        word = self._commonest(lower or forms)
        keeps_capital = is_capitalized(info.spelling) or self.wordlist.language in CAPITALIZES_NOUNS
        return word if lower or keeps_capital else lower_case(word, self.wordlist.tokenizer.rules)

    def words(self, lemmas: bool = False) -> list[Term]:
        """Give the terms that are no names or numbers, with `lemmas` one for each lemma."""
        words = [term for term in self.terms if term.kind == "word"]
        if not lemmas:
            return words
        found, key_of = lemmas_of(self.wordlist), self.wordlist.tokenizer.key
        families: dict[str, list[tuple[str, Term]]] = defaultdict(list)
        for term, in_place in zip(words, self._lemmas_in_place(words), strict=True):
            lemma = found.lemma(in_place or term.word)
            # A word that is its own lemma stays as the text spells it.
            spelled = term.word if key_of(lemma) == term.key else lemma
            families[key_of(lemma)].append((in_place or spelled, term))
        joined = []
        for key, family in families.items():
            terms = [term for _, term in family]
            word, _ = max(family, key=lambda member: member[1].uses)
            commonest = max((term.word for term in terms), key=found.frequency)
            if self.wordlist.language in MECAB_LANGUAGES:
                commonest = max(word, commonest, key=found.frequency)
            uses, forms = sum(t.uses for t in terms), tuple(f for t in terms for f in t.forms)
            values = found.zipf(commonest), found.rank(commonest)
            joined.append(Term(word, "word", key, *values, uses, forms))
        return joined

    def _lemmas_in_place(self, words: list[Term]) -> list[str | None]:
        language = self.wordlist.language
        if language not in MECAB_LANGUAGES:
            return [None] * len(words)
        return [lemma_in_place(self.text, *first, language) for (first,) in self.places(words, 1)]

    def keys_of(self, known: Iterable[str], lemmas: bool) -> set[str]:
        """Give the keys of the terms that a reader has, who knows the words or phrases `known`."""
        tokenizer = self.wordlist.tokenizer
        entries = stripped_words("known", known)
        words = {*entries, *(word for entry in entries for word in tokenizer.tokenize(entry))}
        if lemmas:
            words |= set(map(lemmas_of(self.wordlist).lemma, words))
        return set(map(tokenizer.key, words)) - {""}


def is_possessive(wordlist: WordList, key: str) -> bool:
    """Whoever knows `chemist` can read `chemist's`, which is a hundred times rarer."""
    if wordlist.language != "en" or not key.endswith("'s") or len(key) < 3:
        return False
    info = describe(wordlist, key)
    return not info.rank or info.rank > _LAST_CONTRACTION_RANK or is_capitalized(info.spelling)
