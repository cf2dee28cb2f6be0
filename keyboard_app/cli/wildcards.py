"""Windows leaves it to each program to expand * and ? in its arguments."""

import glob
import sys
from collections.abc import Iterable

SHELL_EXPANDS = sys.platform != "win32"


def expand(names: Iterable[object]) -> list[str]:
    """A pattern that matches nothing is kept, so that the error names it."""
    return [found for name in map(str, names) for found in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if SHELL_EXPANDS or not {"*", "?"} & set(name):
        return []
    # Brackets are ordinary in a Windows name. Path.glob takes no absolute pattern.
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True))  # noqa: PTH207
