"""Which lists exist, and the way from a language tag and a `wordlist` argument to one of them."""

from __future__ import annotations

import os

from wordfreq_lite.caches import load_once, shelf
from wordfreq_lite.language.tags import language_code
from wordfreq_lite.lists.packed import PackedFile
from wordfreq_lite.lists.snapshot import Snapshot
from wordfreq_lite.lists.wordlist import WordList

TYPE_CHECKING = False
if TYPE_CHECKING:
    # A name in SIZES, or the path of a list or of a folder of lists.
    Choice = str | os.PathLike[str]

DATA_VARIABLE = "WORDFREQ_LITE_DATA"
REGISTERS = ("spoken", "written")
KINDS = ("small", "large", *REGISTERS)
# The kinds of list that each name stands for, in order of preference. 'combined' is wordfreq's.
SIZES = {"best": ("large", "small"), "combined": ("small",)} | {kind: (kind,) for kind in KINDS}
SUFFIXES = (".msgpack", ".msgpack.gz")
_GZIP_SIGNATURE = b"\x1f\x8b"
_SAME_IN_TWINS = ("edition", "flags", "token_rules")

_by_path = shelf("lists by path")
_by_choice = shelf("lists by choice")


def data_folder() -> str:
    """Give the folder behind 'best' and the other names of lists."""
    if chosen := os.environ.get(DATA_VARIABLE):
        if not os.path.isdir(chosen):
            raise LookupError(f"{DATA_VARIABLE} is {chosen!r}, which is not a folder")
        return os.path.abspath(chosen)
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "wordlists")
    # In a checkout, the lists are beside the package.
    return (
        installed
        if os.path.isdir(installed)
        else os.path.join(os.path.dirname(package), "wordlists")
    )


def list_name(size: str, language: str) -> str:
    return f"{size}_{language}{SUFFIXES[0]}"


def _parse_name(name: str) -> tuple[str, str] | None:
    """Give the size and language of a file named like `large_en.msgpack`."""
    stem, dot, suffix = name.partition(".")
    size, _, language = stem.partition("_")
    is_list = dot + suffix in SUFFIXES and size in KINDS and language.isalpha()
    return (size, language) if is_list else None


def _lists_in(folder: str, sizes: tuple[str, ...]) -> dict[str, str]:
    found = [(parsed, name) for name in sorted(os.listdir(folder)) if (parsed := _parse_name(name))]
    paths: dict[str, str] = {}
    for wanted in sizes:
        for (size, language), name in found:
            if size == wanted:
                paths.setdefault(language, os.path.join(folder, name))
    return dict(sorted(paths.items()))


def _settle(wordlist: Choice) -> str:
    """Give a size's name or an absolute path. The names win over folders of the same name."""
    if isinstance(wordlist, str) and wordlist in SIZES:
        return wordlist
    if not isinstance(wordlist, str | os.PathLike):
        raise TypeError(f"wordlist must be a name or a path, not {type(wordlist).__name__}")
    return os.path.abspath(wordlist) if os.fspath(wordlist) else ""


def _folder_and_sizes(choice: str) -> tuple[str, tuple[str, ...]]:
    if choice in SIZES:
        return data_folder(), SIZES[choice]
    if not os.path.isdir(choice):
        raise LookupError(
            f"wordlist must be 'best', 'small', 'large', 'spoken', 'written' or the path of a list "
            f"or of a folder of lists, and there is none at {choice!r}"
        )
    return choice, SIZES["best"]


def available_languages(wordlist: Choice = "best") -> dict[str, str]:
    """Give the path of each language's list, by language code.

    `wordlist` is 'best', 'small', 'large', 'spoken', 'written', or the path of a list or of a
    folder of lists. Raises LookupError if it is none of these.
    """
    choice = _settle(wordlist)
    if choice not in SIZES and os.path.isfile(choice):
        return {open_file(choice).language: choice}
    return _lists_in(*_folder_and_sizes(choice))


def open_list(lang: object, wordlist: Choice = "best") -> WordList:
    """Give the chosen list of this very language, or raise LookupError."""
    language, choice = language_code(lang), _settle(wordlist)
    opened: WordList = load_once(_by_choice, (language, choice), lambda: _find(language, choice))
    return opened


def _find(language: str, choice: str) -> WordList:
    is_file = choice not in SIZES and os.path.isfile(choice)
    path = choice if is_file else _path_in_folder(language, choice)
    # A user's list may be overwritten in place, so it is read at once.
    opened = open_file(path, language, whole=choice not in SIZES)
    if opened.language != language:
        raise LookupError(f"{path} is a list for {opened.language!r}, not for {language!r}")
    return opened


def list_path(folder: str, kind: str, language: str) -> str | None:
    """Give the path of one of `KINDS` of list, in either format, if the folder has it."""
    paths = (os.path.join(folder, f"{kind}_{language}{suffix}") for suffix in SUFFIXES)
    return next(filter(os.path.isfile, paths), None)


def _path_in_folder(language: str, choice: str) -> str:
    folder, sizes = _folder_and_sizes(choice)
    for size in sizes:
        if path := list_path(folder, size, language):
            return path
    place = "" if choice in SIZES and DATA_VARIABLE not in os.environ else f" in {folder}"
    known = _lists_in(folder, SIZES["best"])
    if choice in REGISTERS:
        others = " ".join(_lists_in(folder, sizes)) or "none"
        raise LookupError(
            f"{language!r} has no {choice} list{place}; the languages with one are: {others}"
        )
    if language in known:
        other = "small" if choice == "large" else "large"
        raise LookupError(f"{language!r} has no {sizes[0]} list, only a {other} one; use 'best'")
    others = " ".join(known) or "none"
    raise LookupError(f"there is no list for {language!r}{place}; the languages are: {others}")


def open_file(path: str, language: str = "und", *, whole: bool = True) -> WordList:
    """Open a list in either format. `language` is for a classic one whose name gives none."""
    named = _parse_name(os.path.basename(path))
    opened: WordList = load_once(
        _by_path,
        (path, named or language),
        lambda: read_list(Snapshot(path, whole=whole), named[1] if named else language),
    )
    return opened


def read_list(snapshot: Snapshot, language: str) -> WordList:
    """Read a list in either format. `language` is for a classic one, which names none."""
    if snapshot.read(0, 2) != _GZIP_SIGNATURE:
        return WordList(PackedFile(snapshot))
    from wordfreq_lite.lists.cbpack import ClassicFile

    return WordList(ClassicFile(snapshot, language_code(language)))


def small_list_of(wordlist: WordList) -> WordList | None:
    """Give the small list that was built together with this large one, if it is beside it."""
    folder, name = os.path.split(wordlist.path)
    path = os.path.join(folder, list_name("small", wordlist.language))
    if name != list_name("large", wordlist.language) or not os.path.isfile(path):
        return None
    small = open_file(path)
    is_twin = all(small.header[name] == wordlist.header[name] for name in _SAME_IN_TWINS)
    return small if wordlist.header["edition"] and is_twin else None
