"""Arrays that wait on disk, so that memory does not grow with the corpus."""

import os
from threading import Lock
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Stored(NamedTuple):
    """Where an array lies in its file."""

    offset: int
    length: int
    dtype: np.dtype[Any]

    def part(self, start: int, stop: int) -> Stored:
        return Stored(self.offset + start * self.dtype.itemsize, stop - start, self.dtype)


class ArrayFile:
    """Flat arrays in an open file. They are not mapped, as mapped pages count as memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._lock = Lock()

    def put(self, array: NDArray[Any]) -> Stored:
        with self._lock:
            offset = self._file.seek(0, os.SEEK_END)
            self._file.write(np.ascontiguousarray(array).view(np.uint8).data)
        return Stored(offset, len(array), array.dtype)

    def get(self, stored: Stored) -> NDArray[Any]:
        with self._lock:
            self._file.seek(stored.offset)
            data = self._file.read(stored.length * stored.dtype.itemsize)
        return np.frombuffer(data, stored.dtype)
