"""From a merged estimate to the bytes of its lists."""

import hashlib

import numpy as np

from build_lists.merging import Merged
from wordfreq_lite.lists.packed import pack
from wordfreq_lite.scales import cB_to_freq, freq_to_bin, three_digits

FLOORS = {"small": 1e-6, "large": 1e-8}
# Rare words were seen too seldom to tell small differences, and larger steps pack smaller.
_STEPS = {0: 1, 600: 2, 650: 5, 700: 10}
# Number shapes go on for this many bins below a list's last word.
_SHAPES_BEYOND = 100


def pack_lists(merged: Merged, *, small_only: bool = False) -> dict[str, bytes]:
    """Give the bytes of the small list and, if any word is too rare for it, of the large one."""
    keys = sorted(merged.frequencies)
    exact = np.round(-100 * np.log10([merged.frequencies[key] for key in keys]), 6)
    steps = np.array([*_STEPS.values()])[np.searchsorted([*_STEPS][1:], exact)]
    bins = np.maximum(np.rint(exact / steps) * steps, 0).astype(int).tolist()
    entries = list(zip(keys, bins, map(merged.spellings.get, keys, keys, strict=True), strict=True))
    shapes = {shape: freq_to_bin(f) for shape, f in merged.shapes.items() if f >= FLOORS["large"]}
    edition = hashlib.sha256(repr(bins).encode() + "\n".join(keys).encode()).hexdigest()[:16]
    sizes = [source.get("tokens") for source in merged.sources]
    packed, held = {}, -1
    for size, floor in list(FLOORS.items())[: 1 if small_only else None]:
        cut = freq_to_bin(floor)
        listed = [entry for entry in entries if entry[1] <= cut]
        if len(listed) == held:
            break
        held, floor = len(listed), cB_to_freq(-max((bin for _, bin, _ in listed), default=cut))
        packed[size] = pack(
            listed,
            {shape: bin for shape, bin in shapes.items() if bin <= cut + _SHAPES_BEYOND},
            language=merged.language,
            floor=floor,
            flags=merged.flags,
            known_flags=merged.known_flags,
            forms=merged.forms,
            compound_floor=three_digits(max(floor, merged.compound_floor)),
            counted_joiners=merged.counted_joiners,
            evidence_floor=three_digits(max(floor, merged.floor)),
            edition=edition,
            support=merged.support,
            sources=list(dict.fromkeys(source["name"] for source in merged.sources)),
            source_details=merged.sources,
            tokens=sum(sizes) if all(sizes) else None,
            licence=merged.licence,
            credit=merged.credit,
        )
    return packed
