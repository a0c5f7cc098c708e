"""How pyforth's modules depend on each other."""

import ast
import graphlib
import sys
from pathlib import Path

import pyforth

ROOT = Path(pyforth.__file__).parent
MODULES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}


def imported(node):
    """All that is imported when the code runs, inside functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            name = f"{node.module}.{alias.name}"
            yield name if name in MODULES else node.module
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


IMPORTS = {name: set(imported(ast.parse(path.read_bytes()))) for name, path in MODULES.items()}


def test_there_is_no_import_cycle():
    order = list(graphlib.TopologicalSorter(IMPORTS).static_order())
    assert order.index("pyforth.vm.machine") < order.index("pyforth.jit") < order.index("pyforth")


def test_the_machine_imports_nothing_that_is_built_on_it():
    used = set().union(*(IMPORTS[name] for name in MODULES if name.startswith("pyforth.vm")))
    assert {name.split(".")[1] for name in used & MODULES.keys()} == {"vm"}


def test_only_the_standard_library_is_used():
    packages = {name.partition(".")[0] for names in IMPORTS.values() for name in names}
    assert packages - sys.stdlib_module_names == {"pyforth"}


def test_the_command_stays_outside_the_machine():
    tree = ast.parse(MODULES["pyforth.cli"].read_bytes())
    names = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert not {name for name in names if name.startswith("_") and not name.endswith("__")}
