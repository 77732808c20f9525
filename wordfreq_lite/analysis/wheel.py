"""A wheel of the library with only some lists, written without a build backend.

The layout is that of https://packaging.python.org/specifications/binary-distribution-format/.
"""

import base64
import configparser
import csv
import hashlib
import importlib.metadata
import io
import re
import zipfile
from pathlib import Path
from typing import NamedTuple

from wordfreq_lite import __version__
from wordfreq_lite.files.atomic import atomic_write

_PACKAGE = Path(__file__).parent.parent
_SOURCE_PATTERNS = ("**/*.py", "py.typed", "data/*.*")
# The builder is left out, with the extras that serve it.
_BUILDER_EXTRAS = ("build", "filter", "dask", "all", "dev")
_LONGEST_LABEL = 60
_WHEEL = "Wheel-Version: 1.0\nGenerator: wordfreq-lite\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_ENTRY_POINTS = """\
[console_scripts]
wordfreq-lite = wordfreq_lite.cli:main

[pyinstaller40]
hook-dirs = wordfreq_lite._pyinstaller:get_hook_dirs
"""


class _Project(NamedTuple):
    python: str
    licence: str
    licence_text: str
    # Each as the value of a `Requires-Dist` field.
    requirements: list[str]


def write_wheel(folder: Path, data_files: list[Path], label: list[str], *, with_jieba: bool) -> str:
    """Write the wheel into `folder`, and give its path. `label` ends its version: 1.0+en.small."""
    local = ".".join(label)
    if len(local) > _LONGEST_LABEL:
        local = "subset" + hashlib.sha256(local.encode()).hexdigest()[:8]
    version = f"{__version__}+{local}"
    info = f"wordfreq_lite-{version}.dist-info"
    in_checkout = all((_PACKAGE.parent / name).exists() for name in ("setup.cfg", "wordlists"))
    project = _checkout() if in_checkout else _installed()
    sources = {path for pattern in _SOURCE_PATTERNS for path in _PACKAGE.glob(pattern)}
    files = {
        **{p.relative_to(_PACKAGE.parent).as_posix(): p.read_bytes() for p in sorted(sources)},
        **{f"wordfreq_lite/wordlists/{path.name}": path.read_bytes() for path in data_files},
        f"{info}/METADATA": _metadata(project, version, with_jieba).encode(),
        f"{info}/LICENSE": project.licence_text.encode(),
        f"{info}/WHEEL": _WHEEL.encode(),
        f"{info}/entry_points.txt": _ENTRY_POINTS.encode(),
    }
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD").encode()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"wordfreq_lite-{version}-py3-none-any.whl"
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as wheel:
        for name, data in files.items():
            # A ZipInfo has a fixed date, so the same files give the same wheel.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            wheel.writestr(member, data, zipfile.ZIP_DEFLATED, 9)
    return str(path)


def _checkout() -> _Project:
    setup = configparser.ConfigParser()
    setup.read(_PACKAGE.parent / "setup.cfg", "utf-8")
    requirements = setup["options"]["install_requires"].strip().splitlines()
    for extra, lines in setup["options.extras_require"].items():
        requirements += [f'{line}; extra == "{extra}"' for line in lines.splitlines() if line]
    licence_text = (_PACKAGE.parent / "LICENSE").read_text("utf-8")
    python, licence = setup["options"]["python_requires"], setup["metadata"]["license"]
    return _Project(python, licence, licence_text, requirements)


def _installed() -> _Project:
    installed = importlib.metadata.distribution("wordfreq-lite")
    # setuptools puts it in a folder, and `write_wheel` does not.
    licence_text = installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE")
    if not licence_text:
        raise FileNotFoundError("the installed wordfreq-lite lacks its LICENSE; install it again")
    python, licence = installed.metadata["Requires-Python"], installed.metadata["License"]
    return _Project(python, licence, licence_text, installed.requires or [])


def _metadata(project: _Project, version: str, with_jieba: bool) -> str:
    by_extra: dict[str, list[str]] = {}
    for requirement in project.requirements:
        if with_jieba or not re.match(r"jieba\b", requirement):
            extra = "".join(re.findall(r"extra *== *['\"](.+?)['\"]", requirement))
            by_extra.setdefault(extra, []).append(requirement)
    fields = [
        "Metadata-Version: 2.1",
        "Name: wordfreq-lite",
        f"Version: {version}",
        "Summary: How common is this word? This wheel has only some of the word lists.",
        f"License: {project.licence}",
        f"Requires-Python: {project.python}",
    ]
    for extra, requirements in by_extra.items():
        if extra not in _BUILDER_EXTRAS:
            fields += [f"Provides-Extra: {extra}"] if extra else []
            fields += [f"Requires-Dist: {requirement}" for requirement in requirements]
    return "\n".join([*fields, ""])


def _record(files: dict[str, bytes], own_name: str) -> str:
    rows = csv.writer(text := io.StringIO(), lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
        rows.writerow([name, f"sha256={digest.decode()}", len(data)])
    rows.writerow([own_name, "", ""])
    return text.getvalue()
