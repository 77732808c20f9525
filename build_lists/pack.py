"""From a merged estimate to its small and large list files."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from build_lists.merging import Merged
from wordfreq_lite.caches import forget_lists
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.lists.catalog import list_name
from wordfreq_lite.lists.packed import pack
from wordfreq_lite.scales import cB_to_freq, freq_to_bin, three_digits

FLOORS = {"small": 1e-6, "large": 1e-8}
# Evidence that stops short of this adds too little to the small list.
LARGE_NEEDS = 3e-7


def _sizes(merged: Merged) -> list[str]:
    return list(FLOORS) if merged.floor <= LARGE_NEEDS else ["small"]


def listed_words(merged: Merged) -> int:
    """Give the number of words in the largest list."""
    cut = freq_to_bin(FLOORS[_sizes(merged)[-1]])
    return sum(freq_to_bin(frequency) <= cut for frequency in merged.frequencies.values())


def pack_lists(merged: Merged) -> dict[str, bytes]:
    """Give the bytes of each size that the evidence can bear, by size."""
    spelling = merged.spellings.get
    entries = sorted((k, freq_to_bin(f), spelling(k, k)) for k, f in merged.frequencies.items())
    shapes = {
        shape: freq_to_bin(share)
        for shape, share in merged.shapes.items()
        if share >= FLOORS["large"]
    }
    edition = hashlib.sha256(repr(entries).encode()).hexdigest()[:16]
    packed = {}
    for size in _sizes(merged):
        cut = freq_to_bin(FLOORS[size])
        last_bin = max((bin for _, bin, _ in entries if bin <= cut), default=cut)
        floor = cB_to_freq(-last_bin)
        packed[size] = pack(
            (entry for entry in entries if entry[1] <= last_bin),
            shapes,
            language=merged.language,
            floor=floor,
            compound_floor=three_digits(max(floor, merged.compound_floor)),
            evidence_floor=three_digits(max(floor, merged.floor)),
            edition=edition,
            support=merged.support,
            sources=merged.sources,
            licence=merged.licence,
            credit=merged.credit,
        )
    return packed


def save_lists(
    language: str, packed: Mapping[str, bytes], out: str | os.PathLike[str]
) -> dict[str, Path]:
    """Write a language's lists into the folder `out`, and give their paths by size."""
    os.makedirs(out, exist_ok=True)
    paths = {size: Path(out, list_name(size, language)) for size in FLOORS}
    for size, data in packed.items():
        with atomic_write(paths[size]) as file:
            file.write(data)
    if "large" not in packed:
        # An earlier build's large list would be taken as this language's best.
        paths.pop("large").unlink(missing_ok=True)
    forget_lists()
    return paths
