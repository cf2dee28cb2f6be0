"""Choosing the reader for a file."""

import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from keyboard_app.corpus.readers.refusals import (
    FILE_LIMIT,
    Unreadable,
    check_size,
    check_supported,
)
from keyboard_app.corpus.readers.wrapping import unwrap
from keyboard_app.errors import KeyboardError
from keyboard_app.text.decoding import decode


def read_documents(path: Path) -> Iterator[str]:
    """The prose of each document in the file, one paragraph a line."""
    try:
        check_supported(path)
        check_size(path.stat().st_size, FILE_LIMIT)
        yield unwrap(decode(path.read_bytes()).text)
    except (OSError, KeyboardError) as error:
        raise Unreadable(str(error)) from error
