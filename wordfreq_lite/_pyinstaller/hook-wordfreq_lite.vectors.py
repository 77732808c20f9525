"""Bundle what the vectors import by name. PyInstaller runs this only if the program uses them."""

from importlib.util import find_spec

from PyInstaller.utils import hooks  # type: ignore[import-untyped, unused-ignore]

hiddenimports = hooks.collect_submodules("wordfreq_lite.vectors") + [
    module for module in ("ot", "scipy.sparse", "scipy.stats") if find_spec(module.split(".")[0])
]
