"""Counting a repeated line once, in fixed memory."""

import math
import string
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from build_lists.counting.arrow_words import Integers, joined, split_lines, to_arrow
from build_lists.readers.records import Versioned

# Lines, at 8 bytes each. They hold some 300 million words, so boilerplate that comes back only
# after it is forgotten stays under 1 in 10^8: below the floor of a large list.
REMEMBERED = 16_000_000
# Templates vary in their numbers and, in posts, in their endings.
_IGNORED = (string.digits + string.punctuation + string.whitespace).encode()
_OPENING_BYTES = 160
# Lines up to this long are compared by their opening, and all others whole. X gives a long post
# twice, and cuts one copy short.
_LONGEST_TEMPLATE = {"reddit": 600, "twitter": math.inf}
# Real prose has at least a fifth as many distinct words as words, at the length of a post.
_CHANT = 8


class Lines(NamedTuple):
    """The lines of some records in one language."""

    text: bytes
    #: For each line, its fingerprint and the number of its record.
    prints: Integers
    records: Integers
    #: For each record that can be edited, the fingerprint of its identity, and its number.
    identities: Integers
    edited: Integers


def fingerprinted(texts: list[str], language: str, kind: str) -> Lines:
    shorten_chants, longest = kind in _LONGEST_TEMPLATE, _LONGEST_TEMPLATE.get(kind, 0)
    lines: list[bytes] = []
    records: list[int] = []
    for number, text in enumerate(texts):
        for line in text.split("\n"):
            # In a chant, any few letters come again and again.
            if shorten_chants and len(line) > 40 and line.count(line[len(line) // 2 :][:6]) > 3:
                words = line.split()
                if len(set(words)) * _CHANT <= len(words):
                    line = " ".join(dict.fromkeys(words))
            if line and not line.isspace():
                lines.append(line.encode())
                records.append(number)
    plain = [
        line.lower().translate(None, _IGNORED)[: _OPENING_BYTES if len(line) <= longest else None]
        for line in lines
    ]
    edited = {i: text.identity for i, text in enumerate(texts) if isinstance(text, Versioned)}
    return Lines(
        b"\n".join(lines),
        _fingerprints(plain, language),
        np.array(records, np.int64),
        _fingerprints([b"#" + identity.encode() for identity in edited.values()], language),
        np.array(list(edited), np.int64),
    )


def _fingerprints(items: list[bytes], language: str) -> Integers:
    salt = language.encode() + b" "
    digests = [blake2b(salt + item, digest_size=8).digest() for item in items]
    return np.frombuffer(b"".join(digests), "<i8")


class Seen:
    """The latest fingerprints, in sorted runs from old and long to new and short."""

    def __init__(self) -> None:
        self._runs: list[Integers] = []

    def add(self, prints: Integers) -> Integers:
        """Remember `prints`, and give the positions of those that are new."""
        run, first = np.unique(prints, return_index=True)
        if not len(run):
            return first
        is_new = np.ones(len(run), bool)
        for old in self._runs:
            is_new &= old.take(old.searchsorted(run), mode="clip") != run
        while self._runs and len(self._runs[-1]) < min(2 * len(run), REMEMBERED // 8):
            run = np.sort(np.concatenate([self._runs.pop(), run]))
        self._runs.append(run)
        while sum(map(len, self._runs[1:])) >= REMEMBERED:
            del self._runs[0]
        return np.sort(first[is_new])

    def new_text(self, lines: Lines) -> tuple[bytes, int]:
        """The lines not seen before, and how many records had none."""
        fresh = self.add(np.concatenate([lines.prints, lines.identities]))
        size = len(lines.prints)
        old_versions = np.delete(lines.edited, fresh[fresh >= size] - size)
        fresh = fresh[fresh < size]
        fresh = fresh[~np.isin(lines.records[fresh], old_versions)]
        repeats = len(np.unique(lines.records)) - len(np.unique(lines.records[fresh]))
        return joined(split_lines(lines.text).take(to_arrow(fresh))), repeats
