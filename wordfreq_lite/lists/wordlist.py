"""One opened list: lookup, rank and iteration."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from itertools import accumulate, compress, repeat
from math import inf, log10

from wordfreq_lite.arguments import check_text
from wordfreq_lite.caches import Memo, load_once
from wordfreq_lite.lists import FLAGS
from wordfreq_lite.lists.block import LAST_BIN, Block
from wordfreq_lite.lists.estimate import estimate
from wordfreq_lite.scales import three_digits
from wordfreq_lite.tokens.tokenizer import tokenizer_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    from wordfreq_lite.lists.block import Entry, FlaggedEntry
    from wordfreq_lite.lists.cbpack import ClassicFile
    from wordfreq_lite.lists.packed import PackedFile

    Value = TypeVar("Value")

_ZIPFS = [(900 - bin) / 100 for bin in range(LAST_BIN + 1)]
# Words that wait to be sorted by bin are joined after this many blocks, which saves memory.
_JOIN_EVERY = 8


class WordList:
    """A list in either format. Blocks are decoded when a word in them is first asked for."""

    def __init__(self, file: PackedFile | ClassicFile) -> None:
        self.path = file.path
        self.snapshot = file.snapshot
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
        self._blocks: list[Block | None] = [None] * len(file.first_keys)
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
        block = self._blocks[number] or self._open(number)
        # A vertical tab sorts just after the line feed that ends a run's first key.
        place = bisect_right(block.runs, key + "\v") - 1
        run, shared = block.runs[place], block.shared[place]
        at = run.find(f"\n{key[shared:]}\n")
        if at >= 0 and run.startswith(key[:shared]):
            index = block.starts[place] + 1 + run.count("\n", 0, at)
        elif run.startswith(key + "\n"):
            index = block.starts[place]
        else:
            return None
        return None if "\n" in key else (block, index)

    def _open(self, number: int) -> Block:
        block = self._blocks[number] = self._file.read_block(number)
        return block

    def entry(self, key: str) -> Entry | None:
        """Give (key, bin, usual spelling) for this very key, or None if it is not listed."""
        if found := self._locate(key):
            block, index = found
            return key, block.bin(index), block.spelling(index, key)
        return None

    def find(self, word: str) -> Entry | None:
        """Give the entry that a word as someone wrote it stands for, or None if none is listed."""
        return self.entry(self._key(word))

    def listed_frequency(self, key: str) -> float:
        """Give the frequency of this very key, or 0 if it is not listed."""
        found = self._locate(key)
        return 10 ** (found[0].bin(found[1]) / -100) if found else 0.0

    def knows(self, flag: str) -> bool:
        """Tell whether the list has data for one of `FLAGS`, given by its name."""
        return self.header["flags"].get(flag) == FLAGS[flag]  # type: ignore[no-any-return]

    def flags(self, key: str) -> int | None:
        """Give the sum of a key's `FLAGS`, or None if it is not listed."""
        found = self._locate(key)
        return found[0].flags(found[1]) if found else None

    def forms(self, key: str) -> dict[str, float] | None:
        """Give the shares of a key's spellings, largest first, or None if the list has none."""
        found = self._locate(key)
        return found[0].forms(found[1], key) if found else None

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
        return found[0].bin(found[1]) if found else None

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

    def keys_by_bin(self) -> list[list[str]]:
        """Give a new list of each bin's keys."""
        return list(self._sort_by_bin((block.bins, block.keys) for block in self.blocks()))

    def _sort_by_bin(self, parts: Iterable[tuple[list[int], list[str]]]) -> Iterator[list[str]]:
        """Give the lines of each bin in turn, from each block's bins and lines."""
        waiting: list[list[str]] = [[] for _ in _ZIPFS]
        joined: list[list[str]] = [[] for _ in waiting]
        for number, (bins, lines) in enumerate(parts, 1):
            deque(map(list.append, map(waiting.__getitem__, bins), lines), 0)
            if number % _JOIN_EVERY == 0:
                for texts, lines in zip(joined, waiting, strict=True):
                    if lines:
                        texts.append("\n".join(lines))
                        lines.clear()
        for texts, lines, _ in zip(joined, waiting, self.header["words_per_bin"], strict=False):
            yield "\n".join(texts + lines).split("\n") if texts else lines

    def iter_flagged(
        self, first_bin: int = 0, last_bin: float = inf, *, require: int = 0, forbid: int = 0
    ) -> Iterator[FlaggedEntry]:
        """Give (key, bin, usual spelling, flags) for the words in these bins, commonest first.

        Only words with every flag of `require` and none of `forbid` are given.
        """
        is_wanted = [first_bin <= bin <= last_bin for bin in range(LAST_BIN + 1)].__getitem__
        passes = bytes(flags & (require | forbid) == require for flags in range(256))
        flags_by_bin = [bytearray() for _ in _ZIPFS]

        def pick(block: Block) -> tuple[list[int], list[str]]:
            keys, bins, flags = block.keys, block.bins, block.kinds.translate(block.table.flags)
            codes = block.kinds.translate(block.table.codes)
            wanted = list(compress(range(len(keys)), map(is_wanted, bins)))
            if require or forbid:
                wanted = [i for i in wanted if passes[flags[i]]]
            for i in wanted:
                flags_by_bin[bins[i]].append(flags[i])
            lines = [
                f"{keys[i]}\t{block.spelling(i, keys[i])}" if codes[i] else keys[i] for i in wanted
            ]
            return [bins[i] for i in wanted], lines

        blocks = [self._file.read_head()] if last_bin < self.header["head_bins"] else self.blocks()
        for bin, lines in enumerate(self._sort_by_bin(map(pick, blocks))):
            parts = map(str.partition, lines, repeat("\t"))
            for (key, _, spelling), flags in zip(parts, flags_by_bin[bin], strict=True):
                yield key, bin, spelling or key, flags

    def iter_entries(self, first_bin: int = 0, last_bin: float = inf) -> Iterator[Entry]:
        """Give (key, bin, usual spelling) for the words in these bins, commonest first."""
        return (entry[:3] for entry in self.iter_flagged(first_bin, last_bin))

    def entries(self, first_bin: int = 0, last_bin: float = inf) -> list[Entry]:
        return list(self.iter_entries(first_bin, last_bin))

    def with_prefix(self, prefix: str) -> Iterator[FlaggedEntry]:
        """Give the entries whose keys start with `prefix`, in key order, from only their blocks."""
        first = max(bisect_right(self._first_keys, prefix) - 1, 0)
        for number in range(first, bisect_right(self._first_keys, prefix + "\U0010ffff" * 255)):
            block = self._blocks[number] or self._open(number)
            place = max(bisect_right(block.runs, prefix) - 1, 0)
            end = bisect_right(block.runs, prefix + "\U0010ffff" * 255)
            for index, key in enumerate(block.keys_of_runs(place, end), block.starts[place]):
                if key.startswith(prefix):
                    yield key, block.bin(index), block.spelling(index, key), block.flags(index)
