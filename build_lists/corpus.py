"""What a user says about one source."""

import glob
import math
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

StrPath = str | os.PathLike[str]

KINDS = ("subtitles", "wikipedia", "twitter", "reddit", "text", "counts")
_PROSE = KINDS[:-1]
#: The kinds to which each option of `Corpus` applies.
OPTION_KINDS = {
    "weight": KINDS,
    "name": KINDS,
    "members": KINDS,
    "encoding": ("subtitles", "twitter", "text", "counts"),
    "filter_language": _PROSE,
    "drop_repeats": _PROSE,
    "field": ("twitter", "text"),
    "min_score": ("reddit",),
    "word_column": ("counts",),
    "count_column": ("counts",),
    "ranks": ("counts",),
    "separator": ("twitter", "text", "counts"),
}


def separator_of(name: str) -> str:
    """The character that an option or a recipe means."""
    return {"tab": "\t", "\\t": "\t", "space": " "}.get(name, name)


def check_text_options(place: str, separator: str | None, encoding: str | None) -> None:
    if separator is not None and len(separator) != 1:
        raise ValueError(f"{place}: a separator is one character, tab or space, not {separator!r}")
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except LookupError:
        raise ValueError(f"{place}: unknown encoding {encoding!r}") from None


def _matches(path: str) -> list[str]:
    """Windows shells leave wildcards to the program. Brackets are only ever part of a name."""
    if ("*" not in path and "?" not in path) or os.path.lexists(path):
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]


@dataclass(frozen=True)
class Corpus:
    """One source of a list. An option left as None has the default for its kind."""

    #: One of `KINDS`.
    kind: str
    #: A file, folder or archive, "-" for standard input, or several. `*` and `?` are wildcards.
    path: StrPath | Sequence[StrPath]
    _: KW_ONLY
    #: This source's say in the merge. Its size gives it no more.
    weight: float | None = None
    #: What the summary, the report and the list's header call it.
    name: str | None = None
    #: Read only those files in a folder or archive whose path ends in this glob.
    members: str | None = None
    encoding: str | None = None
    #: Keep only text in the list's language. The default for Twitter and Reddit.
    filter_language: bool | None = None
    #: Count a repeated line once. The default for Twitter, Reddit and Wikipedia.
    drop_repeats: bool | None = None
    #: The field or column of JSON, CSV or Parquet that holds the text. `a.b` is `b` inside `a`.
    field: str | None = None
    #: Skip Reddit posts that score less. The default is 1, the score of a new post.
    min_score: int | None = None
    word_column: int | str | None = None
    count_column: int | str | None = None
    #: The table's numbers are ranks, or it is a list of words with the commonest first.
    ranks: bool | None = None
    separator: str | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"{self.kind!r} is no kind of source; choose from {', '.join(KINDS)}")
        for option, kinds in OPTION_KINDS.items():
            if getattr(self, option) is not None and self.kind not in kinds:
                raise ValueError(f"{option} applies to {', '.join(kinds)}, not to {self.kind}")
        if self.weight is not None and not 0 < self.weight < math.inf:
            raise ValueError(f"a weight must be a number above 0, not {self.weight}")
        if not self.paths:
            raise ValueError(f"the {self.kind} source has no path")
        check_text_options(self.location, self.separator, self.encoding)

    @property
    def paths(self) -> list[str]:
        given = [self.path] if isinstance(self.path, str | os.PathLike) else self.path
        return list(dict.fromkeys(found for path in given for found in _matches(os.fspath(path))))

    @property
    def location(self) -> str:
        """The path, for messages."""
        first, *rest = ("standard input" if path == "-" else path for path in self.paths)
        return f"{first} and {len(rest)} more" if rest else first

    @property
    def is_social(self) -> bool:
        return self.kind in ("twitter", "reddit")

    @property
    def drops_repeats(self) -> bool:
        if self.drop_repeats is None:
            return self.is_social or self.kind == "wikipedia"
        return self.drop_repeats
