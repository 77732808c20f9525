"""One opened list: lookup, rank and iteration."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from itertools import accumulate, compress, groupby, islice, repeat
from math import inf, log10

from wordfreq_lite.arguments import check_text
from wordfreq_lite.caches import Memo, load_once
from wordfreq_lite.lists import FLAGS
from wordfreq_lite.lists.block import LAST_BIN, Block
from wordfreq_lite.preprocess import compose
from wordfreq_lite.scales import three_digits
from wordfreq_lite.tokens.tokenizer import tokenizer_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from wordfreq_lite.lists.block import Entry, FlaggedEntry
    from wordfreq_lite.lists.cbpack import ClassicFile
    from wordfreq_lite.lists.packed import PackedFile

    # A listed word's bin, its key, its block and its place there.
    Found = tuple[int, str, Block, int]

_ZIPFS = [(900 - bin) / 100 for bin in range(LAST_BIN + 1)]
# Words that wait to be sorted by bin are joined after this many blocks, to save memory and time.
_JOIN_EVERY = 2


class WordList:
    """A list in either format. Blocks are decoded when a word in them is first asked for."""

    def __init__(self, file: PackedFile | ClassicFile) -> None:
        self.path = file.path
        self.snapshot = file.snapshot
        self.header = file.header
        self.language: str = file.header["language"]
        self.floor: float = file.header["floor"]
        self.tokenizer = tokenizer_for(self.language, token_rules=file.header["token_rules"])
        # Rounded answers by query. An unknown word has a frequency of 0 and a Zipf value of -inf.
        self.frequencies = Memo(self._frequency)
        self.zipfs = Memo(self._zipf)
        self._file = file
        self._quick_key = self.tokenizer.quick_key
        self._first_keys = file.first_keys
        self._blocks: list[Block | None] = [None] * len(file.first_keys)
        self._derived: dict[object, Any] = {}

    def __len__(self) -> int:
        return sum(self.header["words_per_bin"])

    def derived[Value](self, name: object, make: Callable[[], Value]) -> Value:
        """Keep something that was worked out from this list for as long as the list is open."""
        value: Value = load_once(self._derived, name, make)
        return value

    def _locate(self, key: str) -> Found | None:
        """Search for this very key."""
        number = bisect_right(self._first_keys, key) - 1
        if number < 0 or "\n" in key:
            return None
        block = self._blocks[number] or self._open(number)
        runs = block.runs
        # A vertical tab sorts just after the line feed that ends a run's first key.
        place = bisect_right(runs, key + "\v") - 1
        run, shared = runs[place], block.shared[place]
        at = run.find(f"\n{key[shared:]}\n")
        if at >= 0 and run[:shared] == key[:shared]:
            index = block.starts[place] + 1 + run.count("\n", 0, at)
        elif run.startswith(key + "\n"):
            index = block.starts[place]
        else:
            return None
        return block.bases[block.kinds[index]] + block.offsets[index], key, block, index

    def _locate_word(self, word: str) -> Found | None:
        """Search for the word that someone wrote, under each key that it may stand for."""
        if not isinstance(word, str):
            check_text("word", word)
        if word.isupper() and (found := self._commonest(self.tokenizer.capital_keys(word))):
            return found
        return self._locate(guess := self._quick_key(word)) or self._locate_unusual(word, guess)

    def _locate_unusual(self, word: str, guess: str) -> Found | None:
        """Go on searching for a word whose quick key, `guess`, is not listed."""
        key = self.tokenizer.key(word)
        return (key != guess and self._locate(key)) or self._stand_in(key)

    def _stand_in(self, key: str) -> Found | None:
        others = self.tokenizer.other_keys(key)
        return self._commonest(others) if others else None

    def _commonest(self, keys: list[str]) -> Found | None:
        return min(filter(None, map(self._locate, keys)), key=lambda found: found[0], default=None)

    def _open(self, number: int) -> Block:
        block = self._blocks[number] = self._file.read_block(number)
        return block

    def entry(self, key: str) -> Entry | None:
        """Give (key, bin, usual spelling) for this very key, or None if it is not listed."""
        return _entry(self._locate(key))

    def find(self, word: str) -> Entry | None:
        """Give the entry for a word as someone wrote it (`STRASSE`), or None if none is listed."""
        return _entry(self._locate_word(word))

    def listed_frequency(self, key: str) -> float:
        """Give the frequency of a key, or else of the key that it stands in for, or 0."""
        found = self._locate(key) or self._stand_in(key)
        return 10 ** (found[0] / -100) if found else 0.0

    def knows(self, flag: str) -> bool:
        """Tell whether the list has data for one of `FLAGS`, given by its name."""
        return self.header["flags"].get(flag) == FLAGS[flag]  # type: ignore[no-any-return]

    def flags(self, key: str) -> int | None:
        """Give the sum of a key's `FLAGS`, or None if it is not listed."""
        found = self._locate(key)
        return found[2].flags(found[3]) if found else None

    def forms(self, key: str) -> dict[str, float] | None:
        """Give the shares of a key's spellings, largest first, or None if the list has none."""
        found = self._locate(key)
        return found[2].forms(found[3], key) if found else None

    def without_capitals(self, text: str) -> str:
        """Write the words in capitals as their keys, where capitals hide a letter: ΚΑΛΗ ΜΕΡΑ."""
        if text.islower() or not any(map(str.isupper, text.split())):
            return text
        parts = ["".join(part) for _, part in groupby(compose(text), str.isalpha)]
        for at, part in enumerate(parts):
            if part.isupper() and (found := self._commonest(self.tokenizer.capital_keys(part))):
                parts[at] = found[1]
        return "".join(parts)

    def _estimate(self, text: str) -> float:
        # A listed word does not need this.
        import wordfreq_lite.lists.estimate

        return wordfreq_lite.lists.estimate.estimate(self, self.without_capitals(text))

    def _frequency(self, word: str) -> float:
        if found := self._locate_word(word):
            return three_digits(10 ** (found[0] / -100))
        return three_digits(self._estimate(word))

    def _zipf(self, word: str) -> float:
        # Nearly every word is found by its quick key, and a call less saves a tenth of the time.
        if str.isupper(word):
            found = self._locate_word(word)
        else:
            guess = self._quick_key(word)
            found = self._locate(guess) or self._locate_unusual(word, guess)
        if found:
            return _ZIPFS[found[0]]
        frequency = self._estimate(word)
        return round(log10(three_digits(frequency)) + 9, 2) if frequency else -inf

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

    def _blocks_down_to(self, last_bin: float) -> Iterable[Block]:
        return [self._file.read_head()] if last_bin < self.header["head_bins"] else self.blocks()

    def iter_bins(self, first_bin: int = 0, last_bin: int = LAST_BIN) -> Iterator[list[str]]:
        """Give the keys of each of these bins in turn."""
        parts = ((block.bins, block.keys) for block in self._blocks_down_to(last_bin))
        return islice(self._sort_by_bin(parts), first_bin, last_bin + 1)

    def keys_by_bin(self) -> list[list[str]]:
        """Give a new list of each bin's keys."""
        return list(self.iter_bins())

    def _sort_by_bin(self, parts: Iterable[tuple[list[int], list[str]]]) -> Iterator[list[str]]:
        """Give the lines of each bin in turn, from each block's bins and lines."""
        waiting: list[list[str]] = [[] for _ in _ZIPFS]
        joined: list[list[str]] = [[] for _ in waiting]
        for number, (bins, lines) in enumerate(parts, 1):
            deque(map(list.append, map(waiting.__getitem__, bins), lines, strict=False), 0)
            if number % _JOIN_EVERY == 0:
                for texts, lines in zip(joined, waiting, strict=True):
                    if lines:
                        texts.append("\n".join(lines))
                        lines.clear()
        for texts, lines, _ in zip(joined, waiting, self.header["words_per_bin"], strict=False):
            yield "\n".join(texts + lines).split("\n") if texts else lines
            texts.clear()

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

        blocks = self._blocks_down_to(last_bin)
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


def _entry(found: Found | None) -> Entry | None:
    if not found:
        return None
    bin, key, block, index = found
    return key, bin, block.spelling(index, key)
