"""Takes out of a runtime what the product never loads."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from runtime import WINDOWS, Runtime, files_under, remove

_KEPT = {
    "win-64": "Lib DLLs python.exe pythonw.exe *.dll",
    "linux-64": "bin/python3.?? lib/python3.?? lib/*.so*",
}
_UNUSED_MODULES = """
    __pycache__ config-* curses distutils ensurepip idlelib lib2to3 msilib pydoc_data test tkinter
    turtle.py turtledemo venv
"""
_UNUSED_EXTENSIONS = "_crypt* _curses* _msi* _test* _tkinter* _xx* *_test* nis* readline* xx* *.ico"
_UNUSED_IN_PACKAGES = """
    bin .lock **/tests **/include **/*.pyi **/*.h **/*.cc **/*.pxd **/*.pyx **/*.pxi **/*.lib **/*.a
    */direct_url.json */RECORD comtypes/test numpy/f2py onnx/backend onnx/reference
    onnxruntime/datasets onnxruntime/quantization onnxruntime/tools onnxruntime/transformers
    onnxruntime/capi/libonnxruntime.so* onnxruntime/capi/onnxruntime.dll
"""
_QT_MODULES = "QtCore QtGui QtPrintSupport QtWidgets"
_QT_PLUGINS = """
    iconengines/* imageformats/*qsvg.* platforms/*qoffscreen.* platforms/qwindows.* styles/*
    platforms/libqxcb.* platforms/libqwayland* platformthemes/* wayland-decoration-client/*
    wayland-shell-integration/libxdg-shell.* platforminputcontexts/libcompose*
    platforminputcontexts/libibus* printsupport/*
"""
# Python's own copies would hide the system's newer ones from the system's graphics drivers.
_FROM_THE_SYSTEM = "lib/libgcc_s.so* lib/libstdc++.so*"
_BINARY = re.compile(r"\.(so(\.\d+)*|dll|pyd|exe)$")
_NEEDED = re.compile(r"^\s*(?:NEEDED|DLL Name:)\s+(\S+)", re.MULTILINE)


def trim(runtime: Runtime) -> None:
    folder, packages = runtime.folder, runtime.packages
    _keep_only(folder, _matches(folder, _KEPT[runtime.system.conda_platform]))
    remove(*_matches(folder, _FROM_THE_SYSTEM))
    remove(*_matches(runtime.standard_library, _UNUSED_MODULES))
    remove(*_matches(extension_folder(runtime), _UNUSED_EXTENSIONS))
    remove(*_matches(packages, _UNUSED_IN_PACKAGES))
    _trim_qt(packages / "PySide6")
    # Windows loads its C runtime, which comes in many small files, by rules of its own.
    libraries = set(_matches(folder, "*.dll lib/*.so*")) - set(_matches(folder, "ucrt* api-ms-*"))
    users = [file for file in files_under(folder) if _BINARY.search(file.name)]
    used = _needed_by([*set(users) - libraries, *folder.glob("bin/*")], libraries)
    remove(*libraries - used)


def extension_folder(runtime: Runtime) -> Path:
    windows = runtime.system is WINDOWS
    return runtime.folder / "DLLs" if windows else runtime.standard_library / "lib-dynload"


def _trim_qt(pyside: Path) -> None:
    qt = pyside / "Qt" if (pyside / "Qt").is_dir() else pyside
    modules = [file for name in _QT_MODULES.split() for file in pyside.glob(f"{name}.*")]
    loaded = [*modules, *_matches(qt / "plugins", _QT_PLUGINS)]
    libraries = _needed_by(loaded, _matches(pyside, "*.dll lib*.so* Qt/lib/*.so*"))
    _keep_only(pyside, [*loaded, *libraries, *_matches(pyside, "*.py support")])


def _needed_by(binaries: Iterable[Path], libraries: Iterable[Path]) -> set[Path]:
    """Those of the libraries that the binaries link to, at any remove."""
    unreached = {library.name.lower(): library for library in libraries}
    waiting, needed = list(binaries), set()
    while waiting:
        headers = subprocess.check_output(["objdump", "-p", waiting.pop()], text=True)
        for name in _NEEDED.findall(headers):
            if library := unreached.pop(name.lower(), None):
                needed |= {library, library.resolve()}
                waiting.append(library)
    return needed


def _keep_only(folder: Path, kept: list[Path]) -> None:
    for path in list(folder.iterdir()):
        if path in kept:
            continue
        if any(path in each.parents for each in kept):
            _keep_only(path, kept)
        else:
            remove(path)


def _matches(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]
