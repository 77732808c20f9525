"""What a parser passed over."""

from collections import Counter
from dataclasses import dataclass, field

BROKEN = "broken"


@dataclass
class Log:
    """The records that were skipped, by reason."""

    skipped: Counter[str] = field(default_factory=Counter)
    first_fault: str = ""

    def skip(self, reason: str) -> None:
        self.skipped[reason] += 1

    def broken(self, fault: str) -> None:
        self.skipped[BROKEN] += 1
        self.first_fault = self.first_fault or fault
