"""One opened list: lookup, rank and iteration."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from itertools import accumulate, compress
from math import inf, log10

from wordfreq_lite.arguments import check_text
from wordfreq_lite.caches import Memo, load_once
from wordfreq_lite.lists.block import LAST_BIN, Block
from wordfreq_lite.lists.estimate import estimate
from wordfreq_lite.scales import three_digits
from wordfreq_lite.tokens.tokenizer import tokenizer_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    from wordfreq_lite.lists.block import Entry
    from wordfreq_lite.lists.cbpack import ClassicFile
    from wordfreq_lite.lists.packed import PackedFile

    Value = TypeVar("Value")
    # Each run's first key, each run's keys between newlines, and the block without its keys.
    Index = tuple[list[str], list[str], Block]

# Keys are kept joined in runs, which takes a sixth of the memory and is no slower to search.
_RUN = 32
_ZIPFS = [(900 - bin) / 100 for bin in range(LAST_BIN + 1)]
# Words that wait to be sorted by bin are joined after this many blocks, for the same reason.
_JOIN_EVERY = 32


class WordList:
    """A list in either format. Blocks are decoded when a word in them is first asked for."""

    def __init__(self, file: PackedFile | ClassicFile) -> None:
        self.path = file.path
        self.header = file.header
        self.language: str = file.header["language"]
        self.floor: float = file.header["floor"]
        self.tokenizer = tokenizer_for(self.language)
        # Rounded answers by query. An unknown word has a frequency of 0 and a Zipf value of -inf.
        self.frequencies = Memo(self._frequency)
        self.zipfs = Memo(self._zipf)
        self._file = file
        self._key = self.tokenizer.key
        self._first_keys = file.first_keys
        self._indexes: list[Index | None] = [None] * len(file.first_keys)
        self._has_dotless_i = self.tokenizer.rules.dotless_i
        self._derived: dict[object, Any] = {}

    def __len__(self) -> int:
        return sum(self.header["words_per_bin"])

    def derived(self, name: object, make: Callable[[], Value]) -> Value:
        """Keep something that was worked out from this list for as long as the list is open."""
        value: Value = load_once(self._derived, name, make)
        return value

    def _locate(self, key: str) -> tuple[Block, int] | None:
        """Give the block that holds `key` and its place there, or None if it is not listed."""
        number = bisect_right(self._first_keys, key) - 1
        if number < 0:
            return None
        starts, runs, block = self._indexes[number] or self._index(number)
        run = bisect_right(starts, key) - 1
        keys = runs[run]
        at = keys.find(f"\n{key}\n")
        if at < 0 or "\n" in key:
            return None
        return block, run * _RUN + keys.count("\n", 0, at)

    def _index(self, number: int) -> Index:
        block = self._file.read_block(number)
        keys = block.keys
        runs = ["\n".join(["", *keys[at : at + _RUN], ""]) for at in range(0, len(keys), _RUN)]
        index = keys[::_RUN], runs, Block([], block.bins, block.codes, block.spelled_out)
        self._indexes[number] = index
        return index

    def entry(self, key: str) -> Entry | None:
        if found := self._locate(key):
            block, index = found
            return key, block.bins[index], block.spelling(index, key)
        return None

    def listed_frequency(self, key: str) -> float:
        found = self._locate(key)
        return 10 ** (found[0].bins[found[1]] / -100) if found else 0.0

    def _frequency(self, word: str) -> float:
        bin = self._bin(word)
        return three_digits(estimate(self, word) if bin is None else 10 ** (bin / -100))

    def _zipf(self, word: str) -> float:
        if (bin := self._bin(word)) is not None:
            return _ZIPFS[bin]
        frequency = estimate(self, word)
        return round(log10(three_digits(frequency)) + 9, 2) if frequency else -inf

    def _bin(self, word: str) -> int | None:
        if not isinstance(word, str):
            check_text("word", word)
        # Keys are normalized, so if plain case folding gives a key, the rules would give it too.
        guess = self._key(word) if self._has_dotless_i and "I" in word else word.casefold()
        found = self._locate(guess)
        if not found and (key := self._key(word)) != guess:
            found = self._locate(key)
        return found[0].bins[found[1]] if found else None

    def rank(self, bin: int) -> int:
        """Give the rank that the words of `bin` share: one more than the words above them."""
        ranks = self.derived(
            "ranks", lambda: list(accumulate(self.header["words_per_bin"], initial=1))
        )
        rank: int = ranks[min(bin, len(ranks) - 1)]
        return rank

    @property
    def shapes(self) -> dict[str, int]:
        """The bins of number shapes such as `0000`."""
        return self.derived("shapes", self._file.read_shapes)

    def blocks(self) -> Iterator[Block]:
        """Decode every block in key order, keeping none."""
        return map(self._file.read_block, range(len(self._first_keys)))

    def _sort_by_bin(
        self, blocks: Iterable[Block], pick: Callable[[Block], tuple[Iterable[int], list[str]]]
    ) -> Iterator[list[str]]:
        """Give the lines of each bin in turn. `pick` gives a block's bins and lines."""
        waiting: list[list[str]] = [[] for _ in _ZIPFS]
        joined: list[list[str]] = [[] for _ in waiting]
        for number, block in enumerate(blocks, 1):
            bins, lines = pick(block)
            deque(map(list.append, map(waiting.__getitem__, bins), lines), 0)
            if number % _JOIN_EVERY == 0:
                for texts, lines in zip(joined, waiting, strict=True):
                    if lines:
                        texts.append("\n".join(lines))
                        lines.clear()
        for texts, lines, _ in zip(joined, waiting, self.header["words_per_bin"], strict=False):
            yield "\n".join(texts + lines).split("\n") if texts else lines

    def keys_by_bin(self) -> list[list[str]]:
        """Give a new list of each bin's keys."""
        return list(self._sort_by_bin(self.blocks(), lambda block: (block.bins, block.keys)))

    def iter_entries(self, first_bin: int = 0, last_bin: float = inf) -> Iterator[Entry]:
        """Give (key, bin, usual spelling) for the words in these bins, commonest first."""
        is_wanted = [first_bin <= bin <= last_bin for bin in range(LAST_BIN + 1)].__getitem__

        def pick(block: Block) -> tuple[list[int], list[str]]:
            keys, codes, bins = block.keys, block.codes, block.bins
            wanted = list(compress(range(len(keys)), map(is_wanted, bins)))
            lines = [
                f"{keys[i]}\t{block.spelling(i, keys[i])}" if codes[i] else keys[i] for i in wanted
            ]
            return [bins[i] for i in wanted], lines

        blocks = [self._file.read_head()] if last_bin < self.header["head_bins"] else self.blocks()
        for bin, lines in enumerate(self._sort_by_bin(blocks, pick)):
            for line in lines:
                key, _, spelling = line.partition("\t")
                yield key, bin, spelling or key

    def entries(self, first_bin: int = 0, last_bin: float = inf) -> list[Entry]:
        return list(self.iter_entries(first_bin, last_bin))
