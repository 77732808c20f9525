"""PyInstaller cannot see a module that is imported by name, so the hooks must list it."""

import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

from wordfreq_lite._pyinstaller import get_hook_dirs

# Only the builder asks for threads to unpack bz2, and numpy is imported plainly as well.
NOT_NEEDED = {"indexed_bzip2", "numpy"}


def test_the_hooks_name_every_module_that_is_imported_by_name(monkeypatch):
    hooks = SimpleNamespace(collect_data_files=lambda _: [], collect_submodules=lambda *a: [a[0]])
    monkeypatch.setitem(sys.modules, "PyInstaller.utils", SimpleNamespace(hooks=hooks))
    folder = Path(*get_hook_dirs())
    bundled = {
        module.partition(".")[0]
        for hook in folder.glob("hook-*.py")
        for module in runpy.run_path(str(hook))["hiddenimports"]
    }
    source = "".join(path.read_text("utf-8") for path in folder.parent.rglob("*.py"))
    named = set(re.findall(r'(?:require|import_module)\("(\w+)', source))
    assert "scipy" in named
    assert {"chardet", *named} - NOT_NEEDED <= bundled
