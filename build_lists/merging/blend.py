"""Mixing a user's corpus with a finished list."""

from build_lists.merging.merge import Merged
from wordfreq_lite.lists import FLAGS
from wordfreq_lite.lists.wordlist import WordList
from wordfreq_lite.scales import cB_to_freq


def blend(own: Merged, wordlist: WordList, own_weight: float) -> Merged:
    """Give the frequencies of text that is `own_weight` the user's and otherwise the list's.

    The mean is arithmetic: to the merge, the jargon that the user came for would look like junk.
    """
    if not 0 < own_weight < 1:
        raise ValueError(f"the weight of a blend must be between 0 and 1, but is {own_weight}")

    def mix(ours: dict[str, float], bins: dict[str, int]) -> dict[str, float]:
        mixed = {key: (1 - own_weight) * cB_to_freq(-bin) for key, bin in bins.items()}
        for key, frequency in ours.items():
            mixed[key] = mixed.get(key, 0.0) + own_weight * frequency
        return mixed

    entries, header = list(wordlist.iter_flagged()), wordlist.header
    bins = {key: bin for key, bin, _, _ in entries}
    spellings = {key: spelling for key, spelling in own.spellings.items() if key not in bins}
    return Merged(
        own.language,
        mix(own.frequencies, bins),
        min(own_weight * own.floor, (1 - own_weight) * wordlist.floor),
        min(own.compound_floor, header["compound_floor"]),
        header.get("counted_joiners", own.counted_joiners),
        spellings | {key: spelling for key, _, spelling, _ in entries if spelling != key},
        mix(own.shapes, wordlist.shapes),
        forms=own.forms | {key: forms for key in bins if (forms := wordlist.forms(key))},
        flags=own.flags | {key: flags for key, _, _, flags in entries},
        known_flags=[flag for flag in FLAGS if wordlist.knows(flag)],
        support=header["support"] or own.support,
        sources=[
            *own.sources,
            *header.get("source_details", ({"name": name} for name in header["sources"])),
        ],
        licence=header["licence"] or own.licence,
        credit="; ".join(filter(None, (own.credit, header["credit"]))),
    )
