import ast
from graphlib import TopologicalSorter
from pathlib import Path

import wordfreq_lite

ROOT = Path(wordfreq_lite.__file__).parent
MODULES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}


def imported(node):
    """Our modules that a node imports, inside functions too, but not only for annotations."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names if alias.name in MODULES)
    elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
        names = (f"{node.module}.{alias.name}" for alias in node.names)
        yield from (name if name in MODULES else node.module for name in names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


IMPORTS = {name: set(imported(ast.parse(path.read_bytes()))) for name, path in MODULES.items()}


def test_no_modules_import_each_other_in_a_circle():
    # This raises CycleError, with the circle.
    order = list(TopologicalSorter(IMPORTS).static_order())
    assert order.index("wordfreq_lite.tokens.tokenizer") < order.index("wordfreq_lite.frequency")


def test_tokens_import_no_list():
    reached = {name for name in MODULES if name.startswith("wordfreq_lite.tokens")}
    while new := set().union(*map(IMPORTS.get, reached)) - reached:
        reached |= new
    assert "wordfreq_lite.preprocess" in reached
    assert not [name for name in reached if name.startswith("wordfreq_lite.lists")]
