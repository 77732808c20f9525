"""The old names of `wordfreq_lite.files.opening`."""

from wordfreq_lite.files.opening import (
    HEAD_BYTES,
    STDIN,
    Member,
    buffered,
    list_files,
    open_members,
    plain_name,
    seekable,
)

__all__ = [
    "HEAD_BYTES",
    "STDIN",
    "Member",
    "buffered",
    "list_files",
    "open_members",
    "plain_name",
    "seekable",
]
