"""From the files and folders that a user names to the files to read."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path


def find_files(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Path]:
    """Each file once, resolved and sorted.

    A path that is missing, or a folder that cannot be listed, is given too: reading it then
    names the cause.
    """
    waiting = [_resolved(path) for path in paths]
    seen: set[Path] = set()
    files = []
    while waiting:
        path = waiting.pop()
        if path in seen:
            continue
        seen.add(path)
        try:
            with os.scandir(path) as entries:
                waiting += [_resolved(entry) for entry in entries if not _is_hidden(entry)]
        except OSError:
            files.append(path)
    return iter(sorted(files))


def _resolved(path: str | os.PathLike[str]) -> Path:
    # Path.resolve raises on a loop of links before Python 3.13.
    return Path(os.path.realpath(path))


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":
        attributes = entry.stat(follow_symlinks=False).st_file_attributes
        if attributes & stat.FILE_ATTRIBUTE_HIDDEN:
            return True
    return entry.name.startswith(".")
