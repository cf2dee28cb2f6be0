"""Deleting only what this program made: a profile's folder may hold the user's own files."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def own_folders(parent: Path, name: re.Pattern[str]) -> list[Path]:
    """The folders in `parent` that are named as ours are. A link is never ours."""
    try:
        named = sorted(path for path in parent.iterdir() if name.fullmatch(path.name))
        return [path for path in named if path.is_dir() and not path.is_symlink()]
    except OSError:
        return []


def remove_folder(folder: Path, is_ours: Callable[[str], object]) -> bool:
    """Remove our files, and the folder if that empties it. False if one of ours remains."""
    try:
        ours = [path for path in folder.iterdir() if is_ours(path.name) and not path.is_dir()]
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    for path in ours:
        with suppress(OSError):
            path.unlink()
    with suppress(OSError):
        folder.rmdir()
    return not any(path.exists() for path in ours)
