"""Adds a group of arrays to a pack."""

import shutil

import numpy as np

from keyboard_app.languages.lexicon import pack as packed
from keyboard_app.languages.pack import Pack
from keyboard_app.storage.arrays import Array, save_arrays


def save_group(pack: Pack, group: str, arrays: dict[str, Array]) -> None:
    """Mapped or compressed, as its lexicon is, and marked as being in that lexicon's numbers."""
    arrays = arrays | {"fingerprint": packed([pack.lexicon.fingerprint])}
    if (pack.folder / "lexicon").is_dir():
        shutil.rmtree(pack.folder / group, ignore_errors=True)
        save_arrays(pack.folder / group, **arrays)
    else:
        np.savez_compressed(pack.folder / group, **arrays)
    print(f"{pack.code} {group}: {sum(each.nbytes for each in arrays.values()) / 1e6:.2f} MB")
