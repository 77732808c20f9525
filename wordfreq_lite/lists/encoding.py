"""From entries to the blocks of a packed list, and the header fields that describe them."""

from __future__ import annotations

import re
import zlib
from bisect import bisect_right
from codecs import charmap_encode
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from operator import eq, itemgetter
from typing import TYPE_CHECKING, Any

from wordfreq_lite.lists.block import ASCII, LAST_BIN, LONGEST_KEY, MOST_BLOCK_WORDS, RAW_DEFLATE
from wordfreq_lite.lists.runs import cut_into_runs
from wordfreq_lite.lists.spellings import (
    AS_KEY,
    CAPITALIZED,
    SPELLED_OUT,
    UPPER_CASE,
    WITH_FORMS,
    changes_to,
    forms_line,
)

if TYPE_CHECKING:
    from wordfreq_lite.lists.block import Entry

BLOCK_WORDS = 4096
HEAD_WORDS = 1200
# Of the 128 bytes above ASCII, the rest are left for each block's own rare letters.
_ALPHABET_SIZE = 96
# A preset dictionary saves about a bit a word, and takes about 10 kB.
_WORTH_A_DICTIONARY = 40_000
_DICTIONARY_SIZE = 32_000
_DICTIONARY_SAMPLES = 16

_is_unfit = re.compile("[\0-\x1f\ud800-\udfff]").search
_key_of, _bin_of = itemgetter(0), itemgetter(1)


def encode_list(
    entries: Iterable[Entry],
    shapes: Mapping[str, int],
    flags: Mapping[str, int],
    known_bits: int,
    forms: Mapping[str, Mapping[str, float]],
) -> tuple[dict[str, Any], list[list[Any]]]:
    """Give the header's fields about the words, and the parts of each block."""
    ordered = sorted(entries, key=_key_of)
    keys = list(map(_key_of, ordered))
    if any(map(eq, keys, keys[1:], strict=False)):
        raise ValueError("a list cannot hold a key twice")
    commonest_shapes = sorted(shapes, key=lambda shape: (shapes[shape], shape))[:MOST_BLOCK_WORDS]
    shape_group = [(shape, shapes[shape], shape) for shape in sorted(commonest_shapes)]
    counts = Counter(map(_bin_of, ordered))
    if not all(0 <= bin <= LAST_BIN for bin in (*counts, *shapes.values())):
        key, bin, _ = next(e for e in ordered + shape_group if not 0 <= e[1] <= LAST_BIN)
        raise ValueError(f"the bin of {key!r} is {bin}, outside 0 to {LAST_BIN}")
    words_per_bin = [counts[bin] for bin in range(max(counts, default=-1) + 1)]
    # The commonest words stand once more, so that listing them needs no other block.
    head_bins = bisect_right(list(accumulate(words_per_bin)), HEAD_WORDS)
    head = [entry for entry in ordered if entry[1] < head_bins]
    groups = [ordered[at : at + BLOCK_WORDS] for at in range(0, len(ordered), BLOCK_WORDS)]

    columns = _Columns(len(words_per_bin) - 1, known_bits)
    values = [columns.encode(group, flags, forms) for group in groups]
    values += columns.encode(shape_group, {}, {}), columns.encode(head, flags, {})
    alphabet = _alphabet(keys)
    texts = [_key_text(group, alphabet) for group in (*groups, shape_group, head)]
    has_dictionary = len(keys) >= _WORTH_A_DICTIONARY
    dictionary = _dictionary([text for _, text, _ in texts[:-2]]) if has_dictionary else b""
    blocks = [
        [letters, _deflate(text, dictionary), _deflate_column(shared), *parts]
        for (letters, text, shared), parts in zip(texts, values, strict=True)
    ]
    fields = {
        "words_per_bin": words_per_bin,
        "head_bins": head_bins,
        "kinds": list(columns.kinds),
        "alphabet": alphabet,
        "dictionary": _deflate(dictionary),
        "first_keys": keys[::BLOCK_WORDS],
    }
    return fields, blocks


class _Columns:
    """Encodes what blocks hold beside their keys, and numbers the kinds of word as they appear."""

    def __init__(self, last_bin: int, known_bits: int) -> None:
        self.kinds: dict[tuple[int, int, int], int] = {}
        self._known_bits = known_bits
        # Most words are near the floor, so the 256 bins that end there have one base.
        bases = (bin - (bin - last_bin - 1) % 256 for bin in range(LAST_BIN + 1))
        self._bases = [min(base, LAST_BIN - 255) for base in bases]

    def encode(
        self,
        entries: Sequence[Entry],
        flags: Mapping[str, int],
        forms: Mapping[str, Mapping[str, float]],
    ) -> list[bytes]:
        kinds, bases, known_bits, flags_of = self.kinds, self._bases, self._known_bits, flags.get
        numbers, lines = [], []
        _check_words([key for key, _, _ in entries])
        _check_words([spelling for key, _, spelling in entries if spelling is not key])
        for key, bin, spelling in entries:
            if key in forms:
                _check_words(list(forms[key]))
                code = WITH_FORMS
                lines.append(forms_line(key, spelling, forms[key]))
            elif spelling == key:
                code = AS_KEY
            elif spelling == key[0].upper() + key[1:]:
                code = CAPITALIZED
            elif spelling == key.upper():
                code = UPPER_CASE
            else:
                code = SPELLED_OUT
                lines.append(changes_to(spelling, key))
            kind = bases[bin], code, flags_of(key, 0) & known_bits
            numbers.append(kinds.setdefault(kind, len(kinds)))
        if len(kinds) > 256:
            raise ValueError("a list cannot hold over 256 combinations of spelling, flags and bins")
        offsets = bytes([bin - bases[bin] for _, bin, _ in entries])
        text = "\n".join([*lines, ""]).encode()
        return [_deflate_column(offsets), _deflate_column(bytes(numbers)), _deflate(text)]


def _check_words(words: list[str]) -> None:
    def is_fit(words: list[str]) -> bool:
        longest = max(map(len, words), default=0)
        return all(words) and longest <= LONGEST_KEY and not _is_unfit("".join(words))

    if not is_fit(words):
        unfit = next(word for word in words if not is_fit([word]))
        raise ValueError(f"a list cannot hold the word {unfit[:40]!r}")


def _alphabet(keys: list[str]) -> str:
    """Give the commonest letters outside ASCII, from a sample of the keys.

    Letters above U+FFFF are left to the blocks that have them, as they slow decoding.
    """
    counts = Counter("".join(keys[:: len(keys) // 20_000 + 1]))
    letters = (letter for letter, _ in counts.most_common() if "\x7f" < letter < "\ufffe")
    return "".join(letters)[:_ALPHABET_SIZE]


def _key_text(entries: Sequence[Entry], alphabet: str) -> tuple[str | None, bytes, bytes]:
    """Give a block's own letters or None for UTF-8, its runs, and their prefixes' lengths."""
    runs, shared = cut_into_runs(list(map(_key_of, entries)))
    text = "\t".join([*runs, ""])
    utf8 = text.encode()
    # UTF-8 is quicker to read. To Python's decoder, U+FFFE means that a byte is no letter.
    if len(utf8) > 1.01 * len(text) and "\ufffe" not in text:
        letters = "".join(sorted(set(text).difference(ASCII, alphabet)))
        if len(page := ASCII + alphabet + letters) <= 256:
            table = {ord(letter): byte for byte, letter in enumerate(page)}
            return letters, charmap_encode(text, "strict", table)[0], shared
    return None, utf8, shared


def _dictionary(texts: list[bytes]) -> bytes:
    """Give pieces from all over the list, which hold its usual endings and stems."""
    whole, size = b"".join(texts), _DICTIONARY_SIZE // _DICTIONARY_SAMPLES
    edges = (
        len(whole) * number // _DICTIONARY_SAMPLES for number in range(_DICTIONARY_SAMPLES + 1)
    )
    return b"".join(whole[start : min(start + size, end)] for start, end in pairwise(edges))


def _deflate(
    data: bytes, dictionary: bytes = b"", strategy: int = zlib.Z_DEFAULT_STRATEGY
) -> bytes:
    stream = zlib.compressobj(9, zlib.DEFLATED, RAW_DEFLATE, 9, strategy, dictionary)
    return stream.compress(data) + stream.flush()


def _deflate_column(column: bytes) -> bytes:
    """What repeats in a column of numbers is mostly chance, and not worth pointing back to."""
    strategies = zlib.Z_HUFFMAN_ONLY, zlib.Z_RLE
    return min((_deflate(column, strategy=strategy) for strategy in strategies), key=len)
