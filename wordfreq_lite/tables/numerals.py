"""Numbers as tables write them: 1,234.5, 1.234,5 or 1 234."""

import re
from collections import Counter
from collections.abc import Iterable

Number = int | float

_GAPS = "'’ \xa0\u202f"
# By decimal mark. India writes 12,34,567.
_STYLES = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{other}{_GAPS}]\d{{2,3}})*[{other}{_GAPS}]\d{{3}}|\d{{1,30}}"
        rf"|(?=[{mark}]\d))(?:[{mark}]\d*)?(?:[eE][-+]?\d{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}
_PLAIN = {".": str.maketrans("", "", "," + _GAPS), ",": str.maketrans(",", ".", "." + _GAPS)}


def parse_number(cell: str, decimal_mark: str | None = None) -> Number | None:
    """Give a cell's value, or None. Without a `decimal_mark`, a lone comma or point is one."""
    cell = cell.strip()
    for mark in decimal_mark or (",." if cell.count(",") == 1 else ".,"):
        if _STYLES[mark].fullmatch(cell):
            plain = cell.translate(_PLAIN[mark])
            if plain.isdecimal():
                return int(plain)
            return int(value) if (value := float(plain)).is_integer() else value
    return None


def is_number(cell: str) -> bool:
    return parse_number(cell) is not None


def decimal_marks(cells: Iterable[str]) -> Counter[str]:
    """Count the cells that are numbers with only one of the two marks. 1.234 is one with both."""
    fits = ([mark for mark in _STYLES if _STYLES[mark].fullmatch(cell.strip())] for cell in cells)
    return Counter(marks[0] for marks in fits if len(marks) == 1)
