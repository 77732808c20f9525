"""What every reader refuses, and the error that it refuses with."""

from wordfreq_lite.files.opening import InputError

#: The builder's public name for it.
CorpusError = InputError

_BROKEN_SHARE = 0.05


def too_many_broken(broken: int, records: int) -> bool:
    """Are these more than the odd damaged record? A stream cut off at each end has two."""
    return broken > max(2, records * _BROKEN_SHARE) or 0 < broken == records
