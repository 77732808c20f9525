"""From words as written to a count file's row for each key, or to the tallies that are merged."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from build_lists.counting.arrow_words import (
    Integers,
    WordCounts,
    each_string,
    has_digit,
    hashed,
    keys_of,
    strings,
    summed,
    to_arrow,
    to_numpy,
)
from build_lists.counting.spilling import Totals
from build_lists.merging.spelling import CAPITALS_NEEDED
from build_lists.merging.tally import LONGEST_WORD, Tally
from build_lists.merging.vocabulary import LOWEST_FLOOR
from wordfreq_lite.numbers import is_shape, smash_numbers
from wordfreq_lite.tokens import is_compound, tokenizer_for

# Up to this many distinct words, a source goes to the merge whole.
PRUNE_FROM = 500_000
# The merge lists no word that is under 0.9 times its lowest floor in every source.
_LEAST_SHARE = 0.89 * LOWEST_FLOOR


def folded(part: WordCounts, language: str) -> WordCounts:
    """Join the written forms of each key under its usual spelling."""
    if not len(part.counts):
        return part
    keys = keys_of(part.words, tokenizer_for(language))
    groups = to_numpy(keys.dictionary_encode().indices)
    has_capital = to_numpy(pc.not_equal(pc.utf8_lower(part.words), part.words))
    counts = np.zeros(groups.max() + 1, np.int64)
    np.add.at(counts, groups, part.counts)
    capitalized = np.bincount(groups, part.counts * has_capital) >= CAPITALS_NEEDED * counts
    # Most keys have one form. The rest choose by case, then count, then alphabetical order.
    is_contested = np.bincount(groups)[groups] > 1
    rows = np.flatnonzero(is_contested)
    rows = rows[to_numpy(pc.sort_indices(part.take(rows).words))]
    fits = has_capital[rows] == capitalized[groups[rows]]
    rows = rows[np.lexsort((-part.counts[rows], ~fits, groups[rows]))]
    winners = rows[np.diff(groups[rows], prepend=-1) != 0]
    chosen = np.concatenate([np.flatnonzero(~is_contested), winners])
    return WordCounts(part.take(chosen).words, counts[groups[chosen]])


def folded_parts(totals: Totals, language: str) -> Iterator[WordCounts]:
    return (folded(part, language) for part in totals.parts())


def whole_tally(totals: Totals, language: str) -> Tally:
    return _tally(totals.parts(), language, totals.tokens)


def _tally(parts: Iterable[WordCounts], language: str, total: int) -> Tally:
    """Python sees only the finished rows."""
    tally = Tally({}, total)
    for part in parts:
        keys = keys_of(part.words, tokenizer_for(language))
        keyed, fits = WordCounts(keys, part.counts), to_numpy(pc.utf8_length(keys)) <= LONGEST_WORD
        tally.counts.update(summed([keyed.take(np.flatnonzero(fits))]).rows())
        rows = np.flatnonzero(fits & to_numpy(pc.not_equal(keys, part.words)))
        forms = zip(each_string(keyed.take(rows).words), part.take(rows).rows(), strict=True)
        tally.forms.update(((key, form), count) for key, (form, count) in forms)
    return tally


def tallies_for_merge(sources: Sequence[Totals | Tally], language: str) -> list[Tally]:
    """Give each source's tally, without those words of a large one that no list would hold.

    What is left is exact, and so is the total: the merged list is the same.
    """
    is_large = [isinstance(source, Totals) and source.exceeds(PRUNE_FROM) for source in sources]
    wanted = _listable(sources, language) if any(is_large) else np.zeros(0, np.int64)
    tallies = []
    for source, prune in zip(sources, is_large, strict=True):
        if isinstance(source, Tally):
            tallies.append(source)
        elif prune:
            tallies.append(_pruned_tally(source, wanted, language))
        else:
            tallies.append(whole_tally(source, language))
    pa.default_memory_pool().release_unused()
    return tallies


def _listable(sources: Sequence[Totals | Tally], language: str) -> Integers:
    """Hashes of the keys that are common enough somewhere, and were seen more than once."""
    found = []
    for source in sources:
        if isinstance(source, Tally):
            found += [hashed(strings(list(source.counts)))] * 2
            continue
        least = _LEAST_SHARE * source.tokens
        for hashes, counts in source.sums_by_hash():
            # A word that a lone source saw once is of no use to any other.
            is_common = counts >= (least if len(sources) > 1 else max(least, 2))
            found += hashes[is_common], hashes[is_common & (counts > 1)]
    ordered: Integers = np.sort(np.concatenate(found))
    # Words that merely share a hash are kept too, which does no harm.
    return ordered[np.flatnonzero(ordered[1:] == ordered[:-1])]


def _pruned_tally(totals: Totals, wanted: Integers, language: str) -> Tally:
    key_of = tokenizer_for(language).key
    shapes: Counter[str] = Counter()

    def choose(batch: WordCounts, hashes: Integers) -> WordCounts:
        # A part's hashes lie close together, and a short stretch is quicker to search.
        first, last = np.searchsorted(wanted, [hashes.min(), hashes.max()])
        near = to_arrow(wanted[first : last + 1])
        is_wanted = to_numpy(pc.is_in(to_arrow(hashes), near)) > 0
        # A rare number is not listed, but it still adds to its shape.
        for word, count in batch.take(np.flatnonzero(has_digit(batch.words) & ~is_wanted)).rows():
            if len(key := key_of(word)) > LONGEST_WORD or is_compound(key):
                continue
            if is_shape(shape := smash_numbers(key)):
                shapes[shape] += count
        return batch.take(np.flatnonzero(is_wanted))

    tally = _tally(totals.parts(choose), language, totals.tokens)
    for shape, count in shapes.items():
        tally.counts[shape] = tally.counts.get(shape, 0) + count
    return tally
