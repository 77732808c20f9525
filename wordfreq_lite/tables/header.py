"""Where a table starts below any title, and which of its columns has a given name."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from unicodedata import normalize

from wordfreq_lite.files.opening import InputError
from wordfreq_lite.tables.numerals import is_number

Row = Sequence[str]

#: How many rows are read to find the separator and the header.
TOP_ROWS = 100
MOST_TITLE_ROWS = 20
COMMENT = re.compile(r"#+( +\D|$)|sep=.?\s*$")


class Table:
    """A text table or a sheet. `labels` are names that its header may hold."""

    separator = ""

    def __init__(
        self, name: str, top: list[Row], labels: Collection[str], header_row: int | None
    ) -> None:
        self.name, self.top = name, top
        #: The first row below any title, counted from 0. It is the header, if there is one.
        self.start = header_row - 1 if header_row else _start(top, set(map(plain, labels)))
        self.names: Row = top[self.start] if self.start < len(top) else ()

    def rows(self, first: int) -> Iterator[Row]:
        """Give the rows from the one numbered `first`, counting from 0. A text is read once."""
        raise NotImplementedError

    def even_runs(self, first: int, width: int) -> Iterator[tuple[list[str], Iterable[Row]]]:
        """Give `rows` in parts: the cells of some that have `width`, and then any rows."""
        yield [], self.rows(first)

    def column(self, *labels: str) -> int | None:
        """Find the column with the first of `labels` that the header has, in any letter case."""
        for label in labels:
            for fold in (str.strip, plain):
                found = [at for at, name in enumerate(self.names) if fold(name) == fold(label)]
                if len(found) > 1:
                    cause = f"{len(found)} columns are named {label!r}; rename all but one"
                    raise InputError(self.name, cause)
                if found:
                    return found[0]
        return None

    def listed_names(self) -> str:
        names = [repr(name.strip()[:40]) for name in self.names[:200] if name.strip()]
        return ", ".join(names) or "none"


def plain(name: str) -> str:
    """Fold a column's name: `Word_1` and `word 1` are alike, and so are `Fréq.` and `freq`."""
    folded = normalize("NFKD", name).casefold().replace("ı", "i")
    return re.sub(r"[\W_]", "", folded) or folded.strip()


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def is_comment(row: Row) -> bool:
    return bool(COMMENT.match(" ".join(row)))


def has_number(row: Row) -> bool:
    return any(map(is_number, row))


def _start(rows: list[Row], labels: set[str]) -> int:
    named = [{(n, cell) for n, cell in enumerate(row) if plain(cell) in labels} for row in rows]
    used = [at for at, row in enumerate(rows) if filled(row)]
    used = [at for at in used if named[at] or not is_comment(rows[at])] or used
    wide = [at for at in used if named[at] or filled(rows[at]) > 1]
    if not wide or wide[0] > MOST_TITLE_ROWS:
        return used[0] if used else 0
    start, numbered = wide[0], 0
    for above, at, below in zip(wide, wide[1:MOST_TITLE_ROWS], [*wide[2:], wide[-1]], strict=False):
        # A title may hold a year. More rows with numbers are the table itself.
        numbered += has_number(rows[above])
        if numbered > 3 or has_number(rows[at]):
            continue
        # pandas and R leave the first column unnamed.
        is_fuller = filled(rows[at][1:]) > filled(rows[start][1:])
        heads_numbers = has_number(rows[below])
        # `word` is also a common value, beside `nonword`. Such a row is no header.
        if named[at] and sum(bool(named[at] & cells) for cells in named) < 3:
            stands_out = heads_numbers or not filled(rows[at - 1])
            start = at if is_fuller or (stands_out and not named[start]) else start
        elif is_fuller and heads_numbers and not numbered:
            start = at
    return start
