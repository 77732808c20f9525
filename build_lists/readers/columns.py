"""Which columns of a count table hold the words and the counts. In doubt, the user is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import fsum, isclose
from operator import le

from build_lists.corpus import Corpus
from wordfreq_lite.files.opening import InputError
from wordfreq_lite.tables.header import Row, Table, filled, has_number, is_comment, plain
from wordfreq_lite.tables.numerals import Number, is_number, parse_number
from wordfreq_lite.tables.word_files import words_of

WORD_LABELS = (
    *("word", "words", "spelling", "form", "wordform", "token", "ngram", "term", "ortho"),
    *("wort", "mot", "palabra", "palavra", "parola", "woord", "ord", "слово"),
)
COUNT_LABELS = (
    *("count", "counts", "freqcount", "wcount", "wordcount", "occurrences", "matchcount", "freq"),
    *("frequency", "anzahl", "häufigkeit", "fréquence", "frecuencia", "frequenza", "частота"),
)
_NOT_COUNTS = {
    "ranks": re.compile(r"rank|^rang|^(?:id|index|n[or]\.?|n\.?[°º]|№|#|pos|position)$", re.I),
    "years": re.compile(r"^year$", re.I),
    "logarithms": re.compile(r"^(?:log|lg|ln)|(?<![a-z])(?:log|lg|ln)(?![a-z])", re.I),
    "running totals": re.compile(r"^[ck]um|cumul|running", re.I),
}
_TOTAL = re.compile(r"(?:grand |sub)?total|sum(?:me|a)?\b|gesamt|итого", re.I)
#: Stands for the count in a row like `a;1;25`, where either number could be it.
OVERLONG = "the row has too many cells"
_BAD_COUNT = re.compile(r" *(?:[-+<>~]?\d[^_]*$|#[#A-Z].*[#!?A]$)")
# Google Books 2020: each cell after the word is year,matches,books.
_YEAR_CELL = re.compile(r"\d{4},(\d{1,18}),\d+")


def two_columns(table: Table, corpus: Corpus) -> tuple[list[str], list[str], str]:
    """Give all the words, the cells that hold their numbers, and the name of those."""
    mark = table.separator
    used = [row for row in table.top[table.start :] if filled(row) and not is_comment(row)]
    data = [row for row in used if filled(row) > 1 and has_number(row)]
    if used and _YEAR_CELL.fullmatch(used[-1][-1]):
        years = ((row[0], _YEAR_CELL.findall(" ".join(row[1:]))) for row in table.rows(0) if row)
        sums = [(word, str(sum(map(int, matches)))) for word, matches in years]
        return [word for word, _ in sums], [number for _, number in sums], ""
    if len(data) * 4 <= len(used):
        if not corpus.ranks:
            cause = "its rows need a word and a number; for a list of words in order, give --ranks"
            raise InputError(table.name, cause)
        ordered = words_of(table, corpus.word_column)
        return ordered, list(map(str, range(1, len(ordered) + 1))), ""
    # Spaces in a word, and marks between thousands, only ever add cells.
    widths = Counter(map(len, data))
    width = min(size for size in widths if widths[size] * 5 >= max(widths.values()))
    names = [*table.names]
    # In `the 1.2M` or `the ####`, the count is unreadable, and no name.
    is_row = not {*WORD_LABELS} & {*map(plain, names)} and any(map(_BAD_COUNT.match, names))
    is_header = not is_row and not has_number(names) and (mark != " " or 1 < len(names) <= width)
    if is_header and len(names) == width - 1 and is_number(data[0][0]):
        names.insert(0, "")  # R does not name its row names.
    elif is_header and (len(names) in widths or (mark in (" ", ",") and 1 < len(names) < width)):
        width = len(names)
    elif mark == " " and (corpus.word_column, corpus.count_column) == (0, 1):
        # The word may be a phrase, and a tag may follow its count.
        width = 2
    table.names = [*names, *[""] * width][:width] if is_header else ()
    full = [row for row in data if len(row) == width] or [(row[0], row[-1]) for row in data]
    word, count = _choose(table, list(zip(*full, strict=True)), corpus)
    words: list[str] = []
    cells: list[str] = []
    for even, rows in table.even_runs(table.start + is_header, width):
        words += even[word::width]
        cells += even[count::width]
        for row in rows:
            text, cell = _word_and_count(row, len(row) - width, word, count, mark)
            # Between spaces, a title is as wide as a phrase.
            if words or mark != " " or len(row) == width or is_number(cell):
                words.append(text)
                cells.append(cell)
    return words, cells, table.names[count].strip() if is_header else ""


def _word_and_count(row: Row, surplus: int, word: int, count: int, mark: str) -> tuple[str, str]:
    if len(row) <= max(word, count):
        return " ".join(row), ""
    if surplus > 0 and mark == " " and is_number(row[at := count + surplus * (count > word)]):
        return " ".join(row[word : word + surplus + 1]), row[at]
    if surplus > 0 and mark in (",", ";", "|") and is_number(row[count + surplus]):
        if not is_number(row[count]):
            return mark.join(row), ""
        joined = ",".join(row[count : count + surplus + 1])
        is_grouped = mark == "," and count > word and parse_number(joined, ".") is not None
        return row[word], joined if is_grouped else OVERLONG
    return row[word], row[count]


def _choose(table: Table, columns: list[Row], corpus: Corpus) -> tuple[int, int]:
    """Give the places of the words and of the numbers, from a sample of each column."""

    def choose(what: str, given: int | str | None, labels: Row, places: list[int]) -> int:
        if isinstance(given, int):
            places = [given] if 0 <= given < len(columns) else []
        elif given is not None:
            places = [] if (at := table.column(given)) is None else [at]
        elif table.names:
            # Lexique numbers its names: 1_ortho.
            names = [plain(name).lstrip("0123456789") for name in table.names]
            by_label = ([at for at in places if names[at] == plain(label)] for label in labels)
            places = next(filter(None, by_label), places)
        if len(places) == 1:
            return places[0]
        if given is not None:
            found = table.listed_names() if table.names else f"numbered 0 to {len(columns) - 1}"
            raise InputError(table.name, f"there is no column {given!r}; they are {found}")
        choices = ", ".join("".join(table.names[at : at + 1]) or str(at) for at in places)
        doubt = f"the {what}s could be in column {choices}" if places else f"no column has {what}s"
        raise InputError(table.name, f"{doubt}; choose with --{what}-column (the first is 0)")

    # A column of tags has few distinct values, and one of row numbers rises from the start.
    numeric = [
        at for at, cells in enumerate(columns) if sum(map(is_number, cells)) * 2 > len(cells)
    ]
    variety = {at: len({*cells} - {""}) for at, cells in enumerate(columns) if at not in numeric}
    textual = [at for at in variety if variety[at] * 2 > max(variety.values())]
    word = choose("word", corpus.word_column, WORD_LABELS, textual)
    numeric = [at for at in numeric if at != word]
    held = {at: _held_by_name(table.names[at] if table.names else "") for at in numeric}
    ranks = [at for at in numeric if held[at] == "ranks" or _numbers_rows(columns[at])]
    wanted = ranks if corpus.ranks else [at for at in numeric if at not in ranks and not held[at]]
    labels = ("rank",) if corpus.ranks else (*COUNT_LABELS, "n")
    count = choose("count", corpus.count_column, labels, wanted or numeric)
    if count == word:
        raise InputError(table.name, "the words and the counts need a column each")
    return word, count


def _held_by_name(name: str) -> str:
    return next((held for held, words in _NOT_COUNTS.items() if words.search(name.strip())), "")


def _numbers_rows(cells: Row) -> bool:
    values = [parse_number(cell) or 0 for cell in cells]
    return len(values) > 1 and values[0] <= 1 and all(a < b for a, b in pairwise(values))


def other_numbers(name: str, words: Row, values: Sequence[Number]) -> str:
    """Say what else than counts a column may hold, going by its name and all its numbers."""
    ordered, size = sorted(values), len(values)
    if (held := _held_by_name(name)) or not values:
        return held
    lowest, highest, half = ordered[0], ordered[-1], size // 2
    # The commonest word is far above the mean, unless its number is a logarithm.
    is_flat = size > 2 and 1 < highest < min(25, 10 * fsum(values) / size)
    if highest <= 0 or (is_flat and any(value % 1 for value in values)):
        return "logarithms"
    # Rare words share their counts. With ranks, it is the high numbers that are shared.
    low, high = len(set(ordered[:half])), len(set(ordered[size - half :]))
    if size < 3 or low < high or lowest == highest or len(set(words)) < 0.8 * size:
        return ""
    if values == ordered:
        return "ranks or running totals"
    is_dense = size >= 10 and lowest == 1 and highest <= size and low > 0.4 * half
    # Counts that lay so close together would be full of ties.
    is_sparse = size >= 10 and low == high == half and highest - lowest < size * size / 20
    return "ranks" if is_dense or (is_sparse and not _descend(values)) else ""


def _descend(values: Sequence[Number]) -> bool:
    return all(map(le, values[1:], values, strict=False))


def total_row(name: str, words: Row, values: Sequence[Number]) -> int | None:
    """Find a first or last row that is the sum of all others, and stop at a doubtful one."""
    # A title or footer may end in a year. It is neither counted nor dropped unasked.
    for at, rest in ((0, values[1:50]), (-1, values[-50:-1])):
        in_order = values[:50] if at == 0 else values[-50:]
        is_dated = (
            (" " in words[at] or plain(words[at]) == "word")
            and 1900 <= values[at] <= 2100
            and len(rest) > 1
        )
        if is_dated and _descend(rest) and not _descend(in_order):
            cause = f"{words[at]!r} {values[at]} may be a row or a caption; sort or remove it"
            raise InputError(name, cause)
    at = values.index(largest := max(values))
    above, below = fsum(values[:at]), fsum(values[at + 1 :])
    is_named = bool(_TOTAL.match(words[at]))
    if len(values) > 10 or (is_named and len(values) > 2 and words[at][0].isupper()):
        if isclose(largest, above + below, rel_tol=1e-6) and at in (0, len(values) - 1):
            return at
        if largest == above or (is_named and len(values) > 4 and 2 * largest > above + below):
            cause = f"the row {words[at]!r} looks like a total; remove it and any other statistics"
            raise InputError(name, f"{cause}, or call it [TOTAL] if it is the corpus's size")
    return None
