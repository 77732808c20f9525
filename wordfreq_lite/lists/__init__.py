"""Word lists: finding, opening and searching them, and their file formats."""

# What a list may know of a word, as bits. A byte has room for five more.
IN_DICTIONARY, NAME, OFFENSIVE = 1, 2, 4
FLAGS = {"in_dictionary": IN_DICTIONARY, "name": NAME, "offensive": OFFENSIVE}


class ListFormatError(ValueError):
    """A word list file is cut off, damaged, of another format or too new."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(path, cause)

    def __str__(self) -> str:
        return "{}: {}".format(*self.args)
