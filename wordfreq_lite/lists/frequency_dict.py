"""A whole list as a read-only dict."""

from __future__ import annotations

from itertools import repeat

from wordfreq_lite.lists.catalog import read_list
from wordfreq_lite.preprocess import lower_case
from wordfreq_lite.scales import cB_to_freq

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from wordfreq_lite.lists.snapshot import Snapshot
    from wordfreq_lite.lists.wordlist import WordList


class FrequencyDict(dict[str, float]):
    """Frequencies by key (`straße`). `Straße`, the usual spelling, and `strasse` also find it."""

    __slots__ = ("_wordlist",)
    _wordlist: WordList

    @classmethod
    def of(cls, wordlist: WordList) -> FrequencyDict:
        # A dict that has held a key other than a str keeps each key's hash, and so grows without
        # reading its keys again. That saves a fifth of the time.
        made: Any = cls.__new__(cls)
        dict.__setitem__(made, None, 0.0)
        for bin, keys in enumerate(wordlist.iter_bins()):
            dict.update(made, zip(keys, repeat(cB_to_freq(-bin))))
        dict.__delitem__(made, None)
        made._wordlist = wordlist
        return made  # type: ignore[no-any-return]

    def _key_spelled(self, word: object) -> str | None:
        if not isinstance(word, str):
            return None
        tokenizer = self._wordlist.tokenizer
        if (key := tokenizer.key(word)) == word and not tokenizer.other_keys(key):
            return None
        if not (entry := self._wordlist.find(word)):
            return None
        key, _, usual = entry
        if tokenizer.rules.version == 1:
            return key if word in (usual, lower_case(usual, tokenizer.rules)) else None
        return key if word in (usual, word.lower()) else None

    def __missing__(self, word: str) -> float:
        if key := self._key_spelled(word):
            return self[key]
        raise KeyError(word)

    def __contains__(self, word: object) -> bool:
        return dict.__contains__(self, word) or self._key_spelled(word) is not None

    def get(self, word: str, default: Any = None, /) -> Any:
        return dict.get(self, word) or dict.get(self, self._key_spelled(word) or "", default)

    def __reduce__(self) -> tuple[object, tuple[Snapshot, str]]:
        """Pickle the packed list, which is smaller than the dict and has the spellings too."""
        return _from_snapshot, (self._wordlist.snapshot, self._wordlist.language)

    def __deepcopy__(self, memo: object = None) -> dict[str, float]:
        """A copy is for changing, so it is a plain dict."""
        return dict(self)

    __copy__ = __deepcopy__

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this dict is shared and read-only; change a copy, dict(frequencies)")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def _from_snapshot(snapshot: Snapshot, language: str) -> FrequencyDict:
    return FrequencyDict.of(read_list(snapshot, language))
