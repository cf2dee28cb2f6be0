import ast
from pathlib import Path

import keyboard_app

ROOT = Path(keyboard_app.__file__).parent
LAYERS = [
    {"__main__", "__init__"},
    {"cli"},
    {"ui"},
    {"desktop"},
    {"editing", "documents"},
    {"engine"},
    {"api"},
    {"insight"},
    {"prediction"},
    {"spelling", "assist"},
    {"corpus"},
    {"models"},
    {"storage"},
    {"text"},
    {"worker"},
    {"errors"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def imports():
    for path in ROOT.rglob("*.py"):
        owner = Path(path.relative_to(ROOT).parts[0]).stem
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield path, owner, node.module.split(".")
            elif isinstance(node, ast.Import):
                yield from ((path, owner, alias.name.split(".")) for alias in node.names)


def test_imports_point_one_way():
    ours = [(path, owner, name) for path, owner, name in imports() if name[0] == "keyboard_app"]
    assert [(p, n) for p, owner, n in ours if n[1:] and DEPTH[n[1]] < DEPTH[owner]] == []


def test_only_the_window_imports_qt():
    assert {owner for _, owner, name in imports() if name[0] == "PySide6"} == {"ui"}
