"""Imports run one way, each outside trainer is known in one place, and a name has one meaning."""

import ast
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILES = sorted(path for top in ("pyforth", "forth_env") for path in (ROOT / top).rglob("*.py"))

LAYERS = [
    "pyforth",
    "forth_env.tasks",
    "forth_env.grading",
    "forth_env.docs",
    "forth_env.episode",
    "forth_env.checking",
    "forth_env.report",
    "forth_env.adapters",
    "forth_env.cli",
]
"""Each may import itself and those before it."""

HOMES = {"verifiers": "forth_env.adapters.verifiers.", "inspect_ai": "forth_env.adapters.inspect"}


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def imports():
    for path in FILES:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((name_of(path), each.name) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((name_of(path), f"{node.module}.{each.name}") for each in node.names)


IMPORTS = [pair for pair in imports() if pair[0] != "forth_env.__init__"]


def height(module):
    # The package's own names, such as `forth_env.Environment`, are for users: above every layer.
    return next((i for i, layer in enumerate(LAYERS) if module.startswith(layer)), len(LAYERS))


def test_imports_run_one_way():
    assert {height(module) for module, _ in IMPORTS} == set(range(len(LAYERS)))
    ours = [pair for pair in IMPORTS if pair[1].startswith(("pyforth", "forth_env"))]
    assert [(module, used) for module, used in ours if height(used) > height(module)] == []


def test_pyforth_needs_only_the_standard_library():
    used = {used.split(".")[0] for module, used in IMPORTS if module.startswith("pyforth")}
    assert used - sys.stdlib_module_names == {"pyforth"}


def test_only_its_adapter_imports_a_trainer():
    for trainer, home in HOMES.items():
        users = {module for module, used in IMPORTS if used.split(".")[0] == trainer}
        assert users and all(module.startswith(home) for module in users)


def test_one_file_imports_from_below_verifiers_v1():
    below = {module for module, used in IMPORTS if used.startswith("verifiers.v1.")}
    assert below == {"forth_env.adapters.verifiers.internals"}


def test_no_two_public_classes_of_a_package_share_a_name():
    homes = defaultdict(list)
    for path in FILES:
        if not {"catalogue", "generators"} & set(path.parts):
            for node in ast.parse(path.read_text()).body:
                if isinstance(node, ast.ClassDef) and node.name[0] != "_":
                    homes[name_of(path).split(".")[0], node.name].append(name_of(path))
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
