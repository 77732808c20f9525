"""Which keys the merge weighs, and each source's counts under them."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

from build_lists.merging.kinds import Kind, kind_of
from build_lists.merging.source import Source
from wordfreq_lite.numbers import is_shape, smash_numbers
from wordfreq_lite.tokens import is_compound

Counts = dict[str, float]

LOWEST_FLOOR = 1e-8
# Twice, with a margin for counts that were rescaled.
_SEEN_AGAIN = 1.5
# Words seen once are listed too where there is less text than this: a user's own, or others'.
_LITTLE_TEXT, _SMALL_TABLES = 2e6, 1.2e7
# Good and Turing's estimate of how often such a word recurs: 0.3 to 0.5 in most of our tables.
_ONCE = 0.4


def vocabulary(sources: Sequence[Source], is_trusted: bool) -> tuple[list[str], list[Counts]]:
    tables = [_merge_counts(source.tally.counts) for source in sources]
    seen_once: dict[str, str] = {}
    keys: set[str] = set()
    for source, table in zip(sources, tables, strict=True):
        least, witness = 0.9 * LOWEST_FLOOR * source.tally.total, source.witness
        keys.update(
            key
            for key, count in table.items()
            if count >= least
            and (count >= _SEEN_AGAIN or seen_once.setdefault(key, witness) != witness)
        )
    once = seen_once.keys() - keys
    text = sum(s.tally.total / s.tally.lowest_count for s in sources if not s.log_scale)
    if is_trusted:
        return sorted(keys | once if text < _LITTLE_TEXT else keys), tables
    credible = _spelled_like(keys, once) if text < _SMALL_TABLES else set()
    for table in tables:
        table.update((key, _ONCE * table[key]) for key in credible.intersection(table))
    return sorted(keys | credible), tables


def _merge_counts(counts: Counts) -> Counts:
    """Add numbers to their shapes, and write ß as ss, since some sources cannot tell them apart."""
    merged = dict(counts)
    for key in [key for key in counts if "ß" in key]:
        folded = key.replace("ß", "ss")
        merged[folded] = merged.get(folded, 0) + merged.pop(key)
    shapes: Counter[str] = Counter()
    for key in filterfalse(str.isalpha, counts):
        if not is_compound(key) and is_shape(shape := smash_numbers(key)):
            shapes[shape] += counts[key]  # type: ignore[assignment]
    merged.update(shapes)
    return merged


def _spelled_like(known: set[str], candidates: set[str]) -> set[str]:
    """Give the candidates whose every run of five letters stands in some of the known words."""

    def runs(word: str) -> set[str]:
        return {f" {word} "[at : at + 5] for at in range(max(len(word) - 2, 1))}

    usual = set().union(*map(runs, known))
    return {key for key in candidates if runs(key) <= usual and kind_of(key) == Kind.WORD}
