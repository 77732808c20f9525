"""A data folder, or a wheel, with only the languages that an application needs."""

import filecmp
import os
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from wordfreq_lite.caches import forget_lists
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.language.rules import rules_for
from wordfreq_lite.language_info import COVERAGE_FILE
from wordfreq_lite.lists.catalog import KINDS, SUFFIXES, data_folder, list_path, open_list
from wordfreq_lite.lists.phrases import phrases_path
from wordfreq_lite.lookups import stripped_words


def subset_lists(
    languages: Iterable[str],
    out: str | os.PathLike[str],
    *,
    small_only: bool = False,
    wheel: bool = False,
) -> list[str]:
    """Copy these languages' lists and the credits into the folder `out`, and give the new paths.

    The environment variable WORDFREQ_LITE_DATA points the library at such a folder. With `wheel`,
    `out` gets one wheel instead, which holds the library and only those lists. `small_only` leaves
    out large lists, registers and phrases.

    Raises LookupError for a language without a list. Raises ValueError if `languages` is empty, or
    if `out` is the data folder or has a large list of its own that would hide a new small one.
    """
    tags = stripped_words("languages", languages)
    codes = [open_list(tag, "small" if small_only else "best").language for tag in tags]
    if not codes:
        raise ValueError("name at least one language")
    source, paths = Path(data_folder()), data_files(codes, small_only=small_only)
    if wheel:
        from wordfreq_lite.analysis.wheel import write_wheel

        label = [*sorted(set(codes)), *(["small"] if small_only else [])]
        return [write_wheel(Path(out), paths, label, with_jieba=_needs_jieba(codes))]
    if os.path.isdir(out) and source.samefile(out):
        raise ValueError(f"{out} is the data folder itself; choose another")
    for path in _stale_large_lists(codes, paths, source, Path(out)):
        path.unlink()
    written = []
    for path in paths:
        target = Path(out, path.name)
        target.parent.mkdir(parents=True, exist_ok=True)
        with path.open("rb") as original, atomic_write(target) as copy:
            shutil.copyfileobj(original, copy)
        written.append(str(target))
    forget_lists()
    return written


def data_files(codes: Collection[str], *, small_only: bool = False) -> list[Path]:
    """Give the data folder's files for these languages, with the credits and coverage."""
    folder = data_folder()
    kinds = ("small",) if small_only else KINDS
    paths = [list_path(folder, kind, code) for kind in kinds for code in codes]
    if not small_only:
        paths += [phrases_path(folder, code) for code in codes]
    # Every Chinese language is cut into words with the small Mandarin list.
    if _needs_jieba(codes):
        paths.append(open_list("zh", "small").path)
    paths += [os.path.join(folder, name) for name in ("NOTICE.md", COVERAGE_FILE)]
    return [Path(path) for path in dict.fromkeys(paths) if path and os.path.isfile(path)]


def _needs_jieba(codes: Iterable[str]) -> bool:
    return any(rules_for(code).segmenter == "jieba" for code in codes)


def _stale_large_lists(codes: list[str], copied: list[Path], source: Path, out: Path) -> set[Path]:
    """Give the large lists in `out` that would be used in place of the new small ones."""
    renewed = {path.name.partition(".")[0] for path in copied}
    stems = {f"large_{code}" for code in codes} - renewed
    stale = {path for stem in stems for end in SUFFIXES if (path := out / (stem + end)).exists()}
    for path in sorted(stale):
        # It may be the only copy of a list that the user built.
        original = source / path.name
        if not (original.exists() and filecmp.cmp(original, path, shallow=False)):
            raise ValueError(f"{path} would be used in place of the small list; move or delete it")
    return stale
