"""The indexes of a set's words. Each is built when a question first needs it."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .arrays import Indices, Mask
from .terms import Spellings, is_label, label, spelling, split_label, variant_key, zipf_values

_TWO_DIGITS = re.compile(r"[0-9]{2}")
_DIGITS_AS_HASHES = str.maketrans("0123456789", "#" * 10)


class Vocabulary:
    """Words, which are either all ConceptNet labels or all taken to be in `lang`."""

    def __init__(self, words: Sequence[str], lang: str) -> None:
        self.words = words
        self.lang = lang
        self.rows = dict(zip(words, range(len(words)), strict=True))
        if len(self.rows) < len(words):
            raise ValueError(f"{Counter(words).most_common(1)[0][0]!r} is there more than once")
        self.labelled = bool(words) and all(map(is_label, words))
        self._keys: dict[str, Spellings] = {}
        self._sorted_keys: dict[str, list[str]] = {}
        self._zipfs: dict[str, np.ndarray] = {}

    def split(self, row: int) -> tuple[str, str]:
        """A row's language, and its word without any label."""
        word = self.words[row]
        return split_label(word, self.lang) if self.labelled else (self.lang, word)

    @cached_property
    def languages(self) -> dict[str, Indices]:
        """The rows of each language."""
        if not self.labelled:
            return {self.lang: np.arange(len(self.words))}
        rows = defaultdict(list)
        for row in range(len(self.words)):
            rows[self.split(row)[0]].append(row)
        return {lang: np.array(some) for lang, some in rows.items()}

    def rows_in(self, lang: str) -> Indices:
        return self.languages.get(lang, np.empty(0, np.intp))

    def exact_row(self, word: str, lang: str) -> int | None:
        if self.labelled:
            return self.rows.get(label(lang, word))
        return self.rows.get(word) if lang == self.lang else None

    def written_row(self, term: str, lang: str) -> int | None:
        """The row of a word or label, exactly as it is written."""
        if lang == self.lang and (row := self.rows.get(term)) is not None:
            return row
        lang, word = split_label(term, lang)
        return self.exact_row(word, lang)

    def normalized_row(self, word: str, lang: str) -> int | None:
        """The row of a variant of `word`. One in its own script comes first."""
        key = variant_key(word, lang)
        row = self.exact_row(spelling(key, word, lang), lang)
        return self.variant_row(key, lang) if row is None else row

    def own_row(self, term: str, lang: str | None = None) -> int | None:
        """The row of a word or label, or else of a variant of it."""
        if (row := self.written_row(term, lang or self.lang)) is not None:
            return row
        lang, word = split_label(term, lang or self.lang)
        return self.normalized_row(word, lang)

    def keys(self, lang: str) -> Spellings:
        """The first row of each group of variants."""
        if lang not in self._keys:
            rows = reversed(self.rows_in(lang).tolist())
            self._keys[lang] = Spellings((variant_key(self.split(r)[1], lang), r) for r in rows)
        return self._keys[lang]

    def variant_row(self, key: str, lang: str) -> int | None:
        """The row spelled as `key`, or else the first of its variants."""
        row = self.exact_row(key, lang)
        if row is None:
            row = self.keys(lang).find(key)
        if row is None and "-" in key:
            # ConceptNet writes well-known as well_known.
            row = self.keys(lang).find(key.replace("-", "_"))
        if row is None and _TWO_DIGITS.search(key) and self._hides_digits:
            row = self.variant_row(key.translate(_DIGITS_AS_HASHES), lang)
        return row

    @cached_property
    def _hides_digits(self) -> bool:
        """Whether `24 hours` is written `##_hours`, as in Numberbatch and Google's word2vec."""
        hidden = sum("##" in word for word in self.words)
        return hidden > sum(1 for _ in filter(_TWO_DIGITS.search, self.words))

    def sharing_prefix(self, key: str, lang: str) -> list[int]:
        """The rows whose words have the longest prefix in common with `key`."""
        if lang not in self._sorted_keys:
            self._sorted_keys[lang] = sorted(self.keys(lang))
        keys = self._sorted_keys[lang]
        place = bisect_left(keys, key)
        beside = keys[max(place - 1, 0) : place + 1]
        prefix = key[: max(map(len, beside), default=0)]
        while prefix and not any(other.startswith(prefix) for other in beside):
            prefix = prefix[:-1]
        # One letter says nothing of meaning, but one Chinese character does.
        if not prefix or (len(prefix) == 1 and unicodedata.east_asian_width(prefix) != "W"):
            return []
        sharing = keys[bisect_left(keys, prefix) : bisect_left(keys, prefix + "\U0010ffff")]
        return [self.keys(lang)[other] for other in sharing]

    def allowed(self, lang: str | None, min_zipf: float | None) -> Mask | None:
        """Which rows are in `lang` and common enough. None stands for all of them."""
        if min_zipf is None and (lang is None or not self.labelled):
            return None
        if not self.labelled and lang not in (None, self.lang):
            raise ValueError(
                f"min_zipf would use the list for {self.lang!r}; "
                f"if these vectors are in {lang!r}, load them with that lang"
            )
        mask = np.zeros(len(self.words), bool)
        for code in [lang] if lang and self.labelled else self.languages:
            rows = self.rows_in(code)
            mask[rows] = True if min_zipf is None else self._zipf_values(code) >= min_zipf
        return mask

    def _zipf_values(self, lang: str) -> np.ndarray:
        if lang not in self._zipfs:
            words = [self.split(row)[1] for row in self.rows_in(lang).tolist()]
            try:
                self._zipfs[lang] = np.array(zipf_values(words, lang))
            except LookupError:
                if not self.labelled or lang == self.lang:
                    raise
                # Numberbatch has languages that we have no list for.
                self._zipfs[lang] = np.zeros(len(words))
        return self._zipfs[lang]
