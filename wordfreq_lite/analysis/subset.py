"""A data folder with only the languages that an application needs."""

import filecmp
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from wordfreq_lite.caches import forget_lists
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.language.rules import rules_for
from wordfreq_lite.lists.catalog import SUFFIXES, available_languages, data_folder, open_list
from wordfreq_lite.lookups import stripped_words


def subset_lists(
    languages: Iterable[str], out: str | os.PathLike[str], *, small_only: bool = False
) -> list[str]:
    """Copy these languages' lists and the credits into the folder `out`, and give the new paths.

    The environment variable WORDFREQ_LITE_DATA points the library at such a folder.
    """
    sizes = ("small",) if small_only else ("small", "large")
    tags = stripped_words("languages", languages)
    codes = [open_list(tag, "small" if small_only else "best").language for tag in tags]
    if not codes:
        raise ValueError("name at least one language")
    source = Path(data_folder())
    if os.path.isdir(out) and source.samefile(out):
        raise ValueError(f"{out} is the data folder itself; choose another")
    paths = [
        Path(path) for size in sizes for path in map(available_languages(size).get, codes) if path
    ]
    # Every Chinese language is cut into words with the small Mandarin list.
    if any(rules_for(code).segmenter == "jieba" for code in codes):
        paths.append(Path(open_list("zh", "small").path))
    for path in _stale_large_lists(codes, paths, source, Path(out)):
        path.unlink()
    written = []
    for path in dict.fromkeys((*paths, *credit_files(source))):
        target = Path(out, path.relative_to(source))
        target.parent.mkdir(parents=True, exist_ok=True)
        with path.open("rb") as original, atomic_write(target) as copy:
            shutil.copyfileobj(original, copy)
        written.append(str(target))
    forget_lists()
    return written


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


def credit_files(folder: Path) -> list[Path]:
    """Give the files that must go wherever the lists in `folder` go."""
    return list(folder.glob("NOTICE.md"))
