"""Whether a table writes its numbers with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable

# The last mark is the decimal one: 0,5 and 1.234,5 and -1,2E-05 and 12,5 %.
_DECIMAL = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:([.,' \xa0])\d{3})+)(?!\1)([.,])\d+(?:E.?\d+|\s?%)?")
_MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def decimal_mark_of(cells: Iterable[str], separator: str) -> str | None:
    """Give the mark that these cells use, or None if they do not show it."""
    numbers = [found for cell in cells if (found := _DECIMAL.fullmatch(cell.strip().upper()))]
    marks = [number[2] for number in numbers if not _MAY_BE_THOUSANDS.fullmatch(number[0])]
    # Spreadsheets use semicolons because of decimal commas, and 1.1 may be an item or a date.
    if separator == ";" and ("," in marks or (not marks and any(n[2] == "," for n in numbers))):
        return ","
    return max(",.", key=marks.count) if marks else None
