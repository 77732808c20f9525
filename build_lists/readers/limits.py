"""What every reader refuses, and the error that it refuses with."""

from wordfreq_lite.files.decoding import LONGEST_LINE
from wordfreq_lite.files.documents.log import BROKEN as BROKEN
from wordfreq_lite.files.opening import InputError

#: The builder's public name for it.
CorpusError = InputError

MAX_RECORD_BYTES = LONGEST_LINE

_BROKEN_SHARE = 0.05


def record_too_long(name: str) -> CorpusError:
    return CorpusError(name, f"a line or record is over the limit of {MAX_RECORD_BYTES >> 20} MiB")


def too_many_broken(broken: int, records: int) -> bool:
    """Are these more than the odd damaged record? A stream cut off at each end has two."""
    return broken > max(2, records * _BROKEN_SHARE) or 0 < broken == records
