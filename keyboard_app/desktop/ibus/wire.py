"""IBus's objects as D-Bus carries them, and our component's description."""

from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

ENGINE_NAME = "keyboard-app"
BUS_NAME = "org.freedesktop.IBus.KeyboardApp"
ENGINE_INTERFACE = "org.freedesktop.IBus.Engine"
KEY_RELEASED = 1 << 30
MODIFIER_BITS = {"Meta": 1 << 6 | 1 << 26, "Ctrl": 1 << 2, "Alt": 1 << 3, "Shift": 1 << 0}

Variant = tuple[str, tuple[Any, ...]]

_SUMMARY = "Suggests words as you type"
# Both in the order in which they are serialised.
_ENGINE = {
    "name": ENGINE_NAME,
    "longname": "Keyboard (suggestions)",
    "description": _SUMMARY,
    "language": "en",
    "license": "MIT",
    "author": "",
    "icon": "input-keyboard",
    "layout": "default",  # the user's own stays in force
}
_COMPONENT = {
    "name": BUS_NAME,
    "description": _SUMMARY,
    "version": "1",
    "license": "MIT",
    "author": "",
    "homepage": "",
    "exec": "",
    "textdomain": "",
}
_VERTICAL, _TOGGLE = 1, 1


def _object(kind: str, signature: str, *fields: Any) -> Variant:
    return f"(sa{{sv}}{signature})", (f"IBus{kind}", {}, *fields)


def text(string: str) -> Variant:
    return _object("Text", "sv", string, _object("AttrList", "av", []))


def string_of(variant: Variant) -> str:
    """A text's characters, or an engine's name: each is its object's first field."""
    return str(variant[1][2])


def lookup_table(rows: Sequence[tuple[str, str]], highlighted: bool) -> Variant:
    words, keys = [text(word) for _, word in rows], [text(key) for key, _ in rows]
    size = max(len(rows), 1)
    return _object("LookupTable", "uubbiavav", size, 0, highlighted, False, _VERTICAL, words, keys)


def switch(key: str, label: str, on: bool, usable: bool) -> Variant:
    """An item in the input method's menu."""
    fields = key, _TOGGLE, text(label), "", text(""), usable, True, int(on), menu([]), text("")
    return _object("Property", "suvsvbbuvv", *fields)


def menu(items: Sequence[Variant]) -> Variant:
    return _object("PropList", "av", list(items))


def component() -> Variant:
    engine = _object("EngineDesc", "s" * 8 + "u" + "s" * 8, *_ENGINE.values(), 0, *[""] * 8)
    return _object("Component", "s" * 8 + "avav", *_COMPONENT.values(), [], [engine])


def component_xml(command: str, layout: str = "default", variant: str = "") -> str:
    """The file by which IBus knows the engine before it runs, and starts it with `command`."""
    root = ElementTree.Element("component")
    for name, value in (_COMPONENT | {"exec": command}).items():
        ElementTree.SubElement(root, name).text = value
    engine = ElementTree.SubElement(ElementTree.SubElement(root, "engines"), "engine")
    for name, value in (_ENGINE | {"layout": layout, "layout_variant": variant}).items():
        ElementTree.SubElement(engine, name).text = value
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", short_empty_elements=False) + "\n"
