"""A folder of arrays that can be made again, with checksums so that damage is never used."""

import json
import sys
import zlib
from pathlib import Path

import numpy as np

from keyboard_app.storage.arrays import Array
from keyboard_app.storage.owned import remove_folder

_CHECKSUMS = "checksums.json"
_MAPPED_FROM = 4_000_000  # bytes
_PIECE, _BLOCK = 1 << 18, 512  # bytes; numbers of eight bytes


def save_cache(folder: Path, arrays: dict[str, Array]) -> None:
    remove_cache(folder)
    folder.mkdir(0o700, exist_ok=True)
    checksums = {}
    for name, array in arrays.items():
        path = folder / f"{name}.npy"
        path.touch(0o600)
        np.save(path, array)
        checksums[name] = _checksum(path)
    (folder / _CHECKSUMS).touch(0o600)
    (folder / _CHECKSUMS).write_text(json.dumps(checksums))


def load_cache(folder: Path) -> dict[str, Array] | None:
    """None if any of it is missing or damaged."""
    try:
        checksums = json.loads((folder / _CHECKSUMS).read_bytes())
        paths = {name: folder / f"{name}.npy" for name in checksums}
        if all(_checksum(path) == checksums[name] for name, path in paths.items()):
            return {name: _load(path) for name, path in paths.items()}
    except (OSError, ValueError, TypeError, EOFError):
        pass
    return None


def remove_cache(folder: Path) -> bool:
    return remove_folder(folder, lambda name: name.endswith(".npy") or name == _CHECKSUMS)


def _load(path: Path) -> Array:
    # Windows cannot delete a mapped file, which would keep forgotten words on the disk.
    mapped = sys.platform != "win32" and path.stat().st_size >= _MAPPED_FROM
    return np.asarray(np.load(path, mmap_mode="r" if mapped else None))


def _checksum(path: Path) -> int:
    """The CRC of each block's sum, which at every start is far quicker than that of each byte."""
    checksum, piece = 0, np.zeros(_PIECE, np.uint8)
    with path.open("rb") as stream:
        while size := stream.readinto(piece.data):
            piece[size:] = 0
            sums = np.einsum("ij->i", piece.view(np.uint64).reshape(-1, _BLOCK))
            checksum = zlib.crc32(sums.data, checksum ^ size)
    return checksum
