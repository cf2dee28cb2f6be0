"""Folders of named NumPy arrays, memory-mapped so that opening one costs nothing."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def shipped(name: str) -> Path:
    return Path(str(files("keyboard_app_data") / name))


def save_arrays(folder: Path, **arrays: Array) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)


def load_arrays(folder: Path) -> dict[str, Array]:
    """From a folder, or from the compressed file of that name. Empty if there is neither."""
    if (packed := folder.with_suffix(".npz")).is_file():
        with np.load(packed) as arrays:
            loaded = dict(arrays)
        for array in loaded.values():
            array.flags.writeable = False
        return loaded
    # A plain view: slicing the memmap subclass is several times slower.
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}
