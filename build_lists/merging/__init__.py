"""Merging several sources' counts into one estimate of a language's word frequencies."""

from build_lists.merging.blend import blend
from build_lists.merging.merge import Merge, Merged
from build_lists.merging.source import DOMAIN_WEIGHTS, Source

__all__ = ["DOMAIN_WEIGHTS", "Merge", "Merged", "Source", "blend"]
