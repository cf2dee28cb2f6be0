import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import keyboard_app

ROOT = Path(keyboard_app.__file__).parent
LAYERS = [
    {"__main__", "__init__"},
    {"cli"},
    {"ui"},
    {"desktop"},
    {"session", "documents"},
    {"engine"},
    {"api"},
    {"insight"},
    {"prediction"},
    {"spelling", "assist"},
    {"corpus"},
    {"models"},
    {"languages"},
    {"storage"},
    {"text"},
    {"worker"},
    {"errors"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def modules():
    for path in ROOT.rglob("*.py"):
        name = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)
        yield name.removesuffix(".__init__"), ast.parse(path.read_text(encoding="utf-8"))


def imports():
    """Those inside functions and under TYPE_CHECKING too."""
    trees = dict(modules())
    for module, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from ((module, name if name in trees else node.module) for name in names)
            elif isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)


def layer(module):
    return (module.split(".")[1:] or ["__init__"])[0]


OURS = [(module, name) for module, name in imports() if name.startswith("keyboard_app.")]


def test_imports_point_one_way():
    assert [(a, b) for a, b in OURS if DEPTH[layer(b)] < DEPTH[layer(a)]] == []


@pytest.mark.parametrize("depth", [3, None], ids=["folders", "files"])
def test_there_is_no_import_circle(depth):
    graph = TopologicalSorter()
    for pair in OURS:
        module, name = (".".join(each.split(".")[:depth]) for each in pair)
        if module != name:
            graph.add(module, name)
    assert len(list(graph.static_order())) > len(LAYERS)  # a circle raises CycleError


def test_only_the_window_imports_qt():
    assert {layer(module) for module, name in imports() if name.startswith("PySide6")} == {"ui"}


def test_one_name_means_one_class():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in ROOT.rglob("*.py"))
    names = [node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    assert {name for name in names if names.count(name) > 1} == set()
