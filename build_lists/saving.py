"""Saving a build: all of its files or none, and never over an input."""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from build_lists.corpus import StrPath
from wordfreq_lite.caches import forget_lists
from wordfreq_lite.files.atomic import atomic_write
from wordfreq_lite.files.opening import STDIN, list_files
from wordfreq_lite.lists.catalog import list_name

LIST_KINDS = ("small", "large", "spoken", "written", "phrases")
REPORT = "report.html"


class Saved(NamedTuple):
    #: The lists' paths, by language and then kind.
    lists: dict[str, dict[str, Path]]
    #: An earlier build's lists of a kind that this one did not make.
    removed: list[Path]


def list_paths(languages: Iterable[str], out: StrPath) -> list[Path]:
    """Every list that a build of these languages may write or remove."""
    return [Path(out, list_name(kind, code)) for code in languages for kind in LIST_KINDS]


def save_lists(
    packed: Mapping[str, Mapping[str, bytes]],
    out: StrPath,
    *,
    report: bytes | None = None,
    inputs: Iterable[StrPath] = (),
) -> Saved:
    """Put the lists in `packed`, by language and kind, and a `report` into the folder `out`.

    These languages' other lists are removed, since they would be taken for part of this build.
    Raises ValueError if a list would replace one of `inputs`, and OSError if a file cannot be
    written. Whatever is raised, the folder's files are then as they were.
    """
    files: dict[Path, bytes | None] = dict.fromkeys(list_paths(packed, out))
    lists = {
        code: {kind: Path(out, list_name(kind, code)) for kind in kinds}
        for code, kinds in packed.items()
    }
    files.update({path: packed[code][kind] for code in lists for kind, path in lists[code].items()})
    check_outputs(files, inputs, is_ours=lambda path: True)
    if report is not None:
        files[Path(out, REPORT)] = report
    removed = [path for path, data in files.items() if data is None and path.is_file()]
    os.makedirs(out, exist_ok=True)
    try:
        _replace_together({path: data for path, data in files.items() if data is not None}, removed)
    finally:
        forget_lists()
    return Saved(lists, removed)


def _replace_together(files: Mapping[Path, bytes], removed: Iterable[Path]) -> None:
    tag = os.urandom(6).hex()
    # A link's target is what gets replaced, and the link itself is what gets removed.
    targets = [Path(os.path.realpath(path)) for path in files]
    new = [path for path in targets if not path.exists()]
    spares = {
        path: path.with_name(f".{path.name}.{tag}.old")
        for path in (*filter(Path.is_file, targets), *removed)
    }
    restorable = []
    try:
        with ExitStack() as renames:
            for path, data in files.items():
                with renames.enter_context(atomic_write(path)) as file:
                    file.write(data)
            for path, spare in spares.items():
                try:
                    os.link(path, spare, follow_symlinks=False)
                except OSError, NotImplementedError:
                    shutil.copy2(path, spare, follow_symlinks=False)
                restorable.append(path)
        for path in removed:
            path.unlink()
    except BaseException:
        for path in restorable:
            # What cannot be put back is what could not be replaced.
            with suppress(OSError):
                os.replace(spares[path], path)
        for path in new:
            path.unlink(missing_ok=True)
        raise
    finally:
        for spare in spares.values():
            spare.unlink(missing_ok=True)


def check_outputs(
    outputs: Iterable[StrPath], inputs: Iterable[StrPath], is_ours: Callable[[str], bool]
) -> None:
    """Raise ValueError if an output is an input, and OSError if it has nowhere to go.

    A file inside an input folder is an input too, unless `is_ours` says that a build wrote it.
    """
    paths = [os.fspath(path) for path in outputs if path != STDIN]
    for path in paths:
        _check_writable(path)
    existing = {_identity(path): path for path in paths if os.path.isfile(path)}
    for given in (os.fspath(path) for path in inputs if existing):
        for name in [given] if given == STDIN else list_files(given):
            output = existing.get(_identity(0 if name == STDIN else name))
            if output and (name == given or not is_ours(output)):
                raise ValueError(f"{output} is both an input and the output; write elsewhere")


def _identity(file: str | int) -> tuple[int, int] | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _check_writable(output: str) -> None:
    """Hours of counting must not end in finding that the result has nowhere to go."""
    if os.path.isdir(output):
        raise IsADirectoryError(f"{output} is a folder, where a file is to be written")
    if os.path.exists(output):
        return
    folder = os.path.dirname(os.path.abspath(output))
    while not os.path.exists(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    if not os.path.isdir(folder):
        raise NotADirectoryError(f"cannot write {output}: {folder} is not a folder")
    if not os.access(folder, os.W_OK):
        raise PermissionError(f"cannot write {output}: {folder} is read-only")
