"""Word lists: finding, opening and searching them, and their file formats."""

from __future__ import annotations


class ListFormatError(ValueError):
    """A word list file is cut off, damaged, of another format or too new."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(path, cause)

    def __str__(self) -> str:
        return "{}: {}".format(*self.args)
