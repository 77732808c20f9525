"""Reading evaluation sets: rated pairs of words, and analogy questions."""

import re
from itertools import islice

from wordfreq_lite.tables.numerals import parse_number

from .streams import StrPath, numbered_lines, reading
from .tables import find_column, is_heading, table_rows, word_columns

Pair = tuple[str, str, float]
# The section, then a, b, c and d: a is to b as c is to d.
Analogy = tuple[str, str, str, str, str]

_RATING_HEADINGS = {"rating", "score", "similarity", "sim", "mean", "humanmean", "simlex999"}
_TAGGED = re.compile(r".+-[nvj]")


def read_pairs(path: StrPath) -> list[Pair]:
    """Rows of two words and a rating, with or without a header and other columns."""
    with reading(path) as stream:
        rows = list(table_rows(numbered_lines(stream)))
        header = rows.pop(0)[1] if rows and _is_header(rows[0][1]) else []
        if not rows:
            raise ValueError("has no rows of two words and a rating")
        first, second = word_columns(header) or (0, 1)
        column = _rating_column(header, *rows[0], max(first, second) + 1)
        pairs = []
        for number, cells in rows:
            if len(cells) <= max(first, second, column) or not (cells[first] and cells[second]):
                raise ValueError(f"line {number} should have two words and a rating")
            if len(cells) > 3 == max(len(header), len(rows[0][1])):
                raise ValueError(f"line {number} has more than two words and a rating")
            if (rating := parse_number(cells[column])) is None:
                raise ValueError(f"line {number}: the rating {cells[column]!r} is not a number")
            pairs.append((cells[first], cells[second], rating))
    # MEN is also published with a part of speech on each word, as in sun-n.
    if all(_TAGGED.fullmatch(word) for pair in pairs for word in pair[:2]):
        return [(a[:-2], b[:-2], rating) for a, b, rating in pairs]
    return pairs


def _is_header(cells: list[str]) -> bool:
    named = word_columns(cells) is not None
    return named or (len(cells) >= 3 and all(map(is_heading, filter(None, cells))))


def _rating_column(header: list[str], number: int, cells: list[str], after_words: int) -> int:
    named = find_column(header, _RATING_HEADINGS)
    if named is not None:
        return named
    numeric = [at for at in range(after_words, len(cells)) if parse_number(cells[at]) is not None]
    # Rare Words has each judge's rating after the mean, and no header.
    if len(numeric) > 1 and (header or not _is_mean_first([cells[at] for at in numeric])):
        raise ValueError(
            f"line {number} has several numbers; add a header: word1, word2, and rating over one"
        )
    return numeric[0] if numeric else after_words


def _is_mean_first(cells: list[str]) -> bool:
    mean, *ratings = (parse_number(cell) or 0.0 for cell in cells)
    return len(ratings) > 2 and min(ratings) <= mean <= max(ratings)


def read_analogies(path: StrPath) -> list[Analogy]:
    """Lines of four words, under lines such as `: capitals` that name their section."""
    with reading(path) as stream:
        lines = list(numbered_lines(stream))
        headings = {number: text for number, text in lines if _is_section(text)}
        rows = dict(table_rows(line for line in lines if line[0] not in headings))
        section = ""
        questions: list[Analogy] = []
        for number, _ in lines:
            if number in headings:
                section = headings[number].strip(' \t\n,;|"').removeprefix(":").strip(" \t,;|")
            elif (cells := rows.get(number)) is not None:
                if len(cells) != 4 or not all(cells):
                    raise ValueError(f"line {number} should have four words")
                if questions or (word_columns(cells) is None and cells != list("abcd")):
                    questions.append((section, cells[0], cells[1], cells[2], cells[3]))
        if not questions:
            raise ValueError("has no lines of four words")
    return questions


def _is_section(line: str) -> bool:
    return line.lstrip(' \t"').startswith(":")


def holds_analogies(path: StrPath) -> bool:
    """Whether an evaluation set has analogies rather than rated pairs."""
    with reading(path) as stream:
        lines = list(islice(numbered_lines(stream), 50))
        rows = [cells for _, cells in table_rows(lines)]
    four_words = (
        bool(rows) and len(rows[-1]) == 4 and all(parse_number(c) is None for c in rows[-1])
    )
    return four_words or any(_is_section(text) for _, text in lines)
