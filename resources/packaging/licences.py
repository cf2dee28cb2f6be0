"""Gathers the licence of everything in a runtime, and refuses to go on without one."""

import json
import re
import sys
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from runtime import Runtime, files_under

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")
# Some wheels name a licence but do not hold its text.
_TEXTS = {"LGPL-3.0": ("LGPL-3", "GPL-3"), "Apache": ("Apache-2.0",)}
_PUBLIC_DOMAIN = ("blessing", "Unlicense")  # SQLite's
_INTRODUCTION = """\
Keyboard comes with the software below. Each has a folder here that holds its licence.

Qt and Qt for Python (PySide6, shiboken6) are used under the LGPL, version 3. They are unchanged
shared libraries, which you may replace. Their source is at https://download.qt.io/official_releases/
and the works within them are credited at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
The source of each other Python package is at https://pypi.org, under the name and version below.

"""


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    texts: dict[str, bytes]
    files: list[Path]


def components(runtime: Runtime) -> list[Component]:
    """Ask before trimming, which removes the records."""
    records = runtime.folder.glob("conda-meta/*.json")
    found = [_from_conda(runtime, json.loads(record.read_bytes())) for record in records]
    return found + [_from_wheel(wheel) for wheel in distributions(path=[str(runtime.packages)])]


def write(components: list[Component], folder: Path) -> None:
    """For those components of which a file remains."""
    lines = []
    for component in sorted(components, key=lambda each: each.name.lower()):
        if not any(file.exists() for file in component.files):
            continue
        if not component.texts and component.licence not in _PUBLIC_DOMAIN:
            sys.exit(f"The build stopped, because {component.name} has no licence text.")
        lines.append(f"{component.name} {component.version}: {component.licence}\n")
        for name, text in component.texts.items():
            (copy := folder / component.name / name).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(text)
    (folder / "README.txt").write_text(_INTRODUCTION + "".join(lines), encoding="utf-8")


def _from_conda(runtime: Runtime, record: dict) -> Component:
    folder = Path(record["extracted_package_dir"], "info/licenses")
    texts = {str(file.relative_to(folder)): file.read_bytes() for file in files_under(folder)}
    files = [runtime.folder / name.removeprefix("Library/bin/") for name in record["files"]]
    return Component(record["name"], record["version"], record["license"], texts, files)


def _from_wheel(wheel: Distribution) -> Component:
    about, files = wheel.metadata, wheel.files or []
    classes = [c.split(" :: ")[-1] for c in about.get_all("Classifier", []) if "License ::" in c]
    stated = about.get("License-Expression") or ", ".join(classes) or about.get("License")
    licence = (stated or "see its folder").splitlines()[0]
    texts = {
        "/".join(file.parts[1:]).removeprefix("licenses/"): file.read_binary()
        for file in files
        if _LICENCE_FILE.search(str(file)) and file.suffix != ".py"
    }
    for key, names in _TEXTS.items():
        if key in licence and (not texts or "GPL" in key):
            texts |= {f"{name}.txt": (_COMMON / name).read_bytes() for name in names}
    return Component(wheel.name, wheel.version, licence, texts, [Path(f.locate()) for f in files])
