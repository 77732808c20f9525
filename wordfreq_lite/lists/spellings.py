"""A spelling, stored as the changes that make it from its key. See docs/format.md."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

# The last two have a line of their own in the block.
AS_KEY, CAPITALIZED, UPPER_CASE, SPELLED_OUT, WITH_FORMS = range(5)
KEEP, UPPER, UPPER_REST, STOP = "\x01\x02\x03\x04"
SHARE_STEPS = 20


def respell(key: str, changes: str) -> str:
    """Apply one change to each of the key's first characters, and keep the rest."""
    if changes == UPPER:
        return key[:1].upper() + key[1:]
    spelling = ""
    for at, change in enumerate(changes):
        if change == KEEP:
            spelling += key[at : at + 1]
        elif change == UPPER:
            spelling += key[at : at + 1].upper()
        elif change == UPPER_REST:
            return spelling + key[at:].upper()
        elif change == STOP:
            return spelling
        else:
            spelling += change
    return spelling + key[len(changes) :]


def changes_to(spelling: str, key: str) -> str:
    """Give the changes with which `respell` makes `spelling` from `key`."""
    changes = ""
    for at, letter in enumerate(spelling):
        rest, old = spelling[at:], key[at : at + 1]
        if rest == key[at:]:
            return changes
        if len(rest) > 1 and rest == key[at:].upper():
            return changes + UPPER_REST
        changes += KEEP if letter == old else UPPER if letter == old.upper() else letter
    return changes + STOP if len(spelling) < len(key) else changes


def forms_line(key: str, usual: str, shares: Mapping[str, float]) -> str:
    """Give the usual spelling's changes, then each other spelling's share and changes."""
    total = sum(shares.values())
    if not 0 < total < float("inf") or min(shares.values()) < 0:
        raise ValueError(f"the spellings of {key!r} have no usable shares: {dict(shares)}")
    fields, steps_left = [changes_to(usual, key)], SHARE_STEPS
    for spelling in sorted(shares, key=lambda spelling: (-shares[spelling], spelling)):
        steps = min(round(SHARE_STEPS * shares[spelling] / total), steps_left)
        if steps and spelling != usual:
            fields.append(chr(ord("@") + steps) + changes_to(spelling, key))
            steps_left -= steps
    return "\t".join(fields)


def read_forms(key: str, line: str) -> dict[str, float]:
    """Give each spelling's share, largest first. The usual one has what the others leave."""
    usual, *others = line.split("\t")
    steps = {respell(key, field[1:]): ord(field[0]) - ord("@") for field in others if field}
    steps = {respell(key, usual): SHARE_STEPS - sum(steps.values()), **steps}
    largest_first = sorted(steps.items(), key=lambda item: -item[1])
    return {spelling: count / SHARE_STEPS for spelling, count in largest_first if count > 0}
