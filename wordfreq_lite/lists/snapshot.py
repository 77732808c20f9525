"""A file's bytes as they were when it was opened, whatever is put at its path later."""

import os

from wordfreq_lite.lists import ListFormatError

LARGEST_FILE = 1 << 30
# Small files, and any beyond this many, are read whole, so that handles never run out.
_MOST_HANDLES = 32
_SMALL_FILE = 256 << 10


class Snapshot:
    _handles: set[int] = set()  # noqa: RUF012
    _handle: int | None = None
    _close = staticmethod(os.close)

    def __init__(self, path: str, *, whole: bool) -> None:
        self.path = path
        with open(path, "rb", buffering=0) as file:
            self.size = os.fstat(file.fileno()).st_size
            if self.size > LARGEST_FILE:
                raise ListFormatError(path, "it is over 1 GiB, the limit for a word list")
            # pread has no file position for threads or forked children to fight over.
            can_wait = hasattr(os, "pread") and len(self._handles) < _MOST_HANDLES
            if can_wait and self.size > _SMALL_FILE and not whole:
                self._handle = os.dup(file.fileno())
                self._handles.add(self._handle)
            else:
                self._data = file.readall() if self.size else b""
                self.size = len(self._data)

    def read(self, start: int, length: int) -> bytes:
        if self._handle is None:
            return self._data[start : start + length]
        return os.pread(self._handle, length, start)

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds the bytes, so that it needs no file where it is loaded."""
        name = os.path.basename(self.path)
        return {"path": name, "size": self.size, "_data": self.read(0, self.size)}

    def __del__(self) -> None:
        if self._handle is not None:
            self._handles.discard(self._handle)
            self._close(self._handle)
