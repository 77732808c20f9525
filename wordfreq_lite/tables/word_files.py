"""The words in a user's file: one a line, or a column of a table."""

from wordfreq_lite.files.decoding import encoding_of, text_lines
from wordfreq_lite.files.opening import Source, open_one


def read_word_file(source: Source, lang: str, encoding: str | None = None) -> list[str]:
    """Give the words of a list."""
    with open_one(source) as file:
        lines = text_lines(file, encoding or encoding_of(file, [lang]))
        return list(filter(None, map(str.strip, lines)))
