"""What became of each source's records, and when too many of them are broken."""

from collections import Counter
from dataclasses import dataclass, field

from build_lists.counting.shards import Shard
from build_lists.readers.limits import CorpusError, too_many_broken
from wordfreq_lite.files.documents.log import BROKEN
from wordfreq_lite.files.documents.parsers import DOCUMENTS

# With this many records read, a file that is mostly broken is of the wrong format.
_ENOUGH_TO_JUDGE = 1000


@dataclass
class Summary:
    """One source. A record is a subtitle, an article, a post, a line or a row."""

    name: str
    kind: str
    files: int = 0
    kept: int = 0
    #: Records by reason.
    skipped: Counter[str] = field(default_factory=Counter)
    #: Files in a folder or archive that were not read, by reason.
    passed_over: Counter[str] = field(default_factory=Counter)
    #: Files by encoding, other than Unicode's.
    encodings: Counter[str] = field(default_factory=Counter)
    #: Running words by language.
    tokens: Counter[str] = field(default_factory=Counter)
    first_fault: str = ""
    shards: int = 0
    reused_shards: int = 0

    @property
    def read(self) -> int:
        return self.kept + self.skipped.total()

    def details(self) -> list[str]:
        """Lines that are the same wherever the files lie, and however the work was run."""
        lines = [f"skipped {number:,}: {reason}" for reason, number in _sorted(self.skipped)]
        lines += (f"passed over {_files(n)}: {reason}" for reason, n in _sorted(self.passed_over))
        lines += (f"read {_files(n)} as {encoding}" for encoding, n in _sorted(self.encodings))
        return lines

    def __str__(self) -> str:
        words = ", ".join(f"{n:,} words in {name}" for name, n in sorted(self.tokens.items()))
        lines = [
            f"{self.name}: {_files(self.files)}, {self.read:,} records read, "
            f"{self.kept:,} kept; {words or 'no words'}",
            *self.details(),
        ]
        if self.first_fault:
            lines.append(f"first broken record: {self.first_fault}")
        if self.reused_shards:
            lines.append(f"reused {self.reused_shards:,} of {self.shards:,} shards")
        return "\n  ".join(lines)


def _sorted(numbers: Counter[str]) -> list[tuple[str, int]]:
    return sorted((+numbers).items(), key=lambda item: (-item[1], item[0]))


def _files(number: int) -> str:
    return "1 file" if number == 1 else f"{number:,} files"


class Ledger:
    """Adds shards to a summary, and stops at a file with too many broken records."""

    def __init__(self, summary: Summary) -> None:
        self._summary = summary
        self._name = self._fault = ""
        self._records = self._broken = 0
        self._unreadable = 0
        self._first_unreadable = ("", "")

    def add(self, shard: Shard) -> None:
        summary = self._summary
        for (name, form), outcome in zip(shard.origins, shard.outcomes, strict=True):
            summary.kept += outcome.kept
            summary.skipped.update(outcome.skipped)
            if outcome.first_fault and not summary.first_fault:
                summary.first_fault = f"{name}: {outcome.first_fault}"
            if name != self._name:
                self._check_file()
                self._name, self._fault, self._records, self._broken = name, "", 0, 0
            if form in DOCUMENTS and not outcome.kept and outcome.first_fault:
                # Among the many thousands of files in OPUS, one is like a record.
                self._unreadable += 1
                if self._unreadable == 1:
                    self._first_unreadable = name, outcome.first_fault
                continue
            self._records += outcome.kept + sum(outcome.skipped.values())
            self._broken += outcome.skipped.get(BROKEN, 0)
            self._fault = self._fault or outcome.first_fault
            if self._records >= _ENOUGH_TO_JUDGE and self._broken * 2 > self._records:
                self._check_file()
        summary.kept -= shard.repeats
        summary.skipped += Counter(repeat=shard.repeats)
        summary.shards += 1
        summary.reused_shards += shard.is_reused

    def finish(self, files: int) -> None:
        self._check_file()
        if too_many_broken(self._unreadable, files):
            name, fault = self._first_unreadable
            others = f" ({self._unreadable:,} files are unreadable)" if self._unreadable > 1 else ""
            raise CorpusError(name, fault + others)

    def _check_file(self) -> None:
        if too_many_broken(self._broken, self._records):
            cause = f"{self._broken:,} of {self._records:,} records are broken: {self._fault}"
            raise CorpusError(self._name, cause)
