"""Recommends a size before any is downloaded, by timing a stand-in for the large model."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from keyboard_app.assist.download import LARGE, STANDARD, Size
from keyboard_app.assist.shape import Shape

# A quarter of the large model's layers, and of its tokens: too much for a processor's cache.
_STAND_IN = Shape(12_288, 960, 8, 15, 5, rope_theta=1e5, epsilon=1e-5, start_token=0)
_SHARE, _INNER_WIDTH = 1 / 4, 2560
# Half the time in which a list may still be shown, since some words take two or three tokens.
_QUICK_ENOUGH_SECONDS = 0.03


def recommend(_parent: object) -> Size:
    """A worker's job."""
    return LARGE if large_pass_seconds() < _QUICK_ENOUGH_SECONDS else STANDARD


def large_pass_seconds() -> float:
    import numpy as np

    from keyboard_app.assist.conversion import write_network
    from keyboard_app.assist.network import Cache, Network

    def zeros(name: str) -> "np.ndarray":
        return np.zeros(_dimensions(name), np.float32)

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_network(_STAND_IN, zeros, Path(folder))
        cache, seconds = Cache(Network(_STAND_IN, Path(folder)), 1024), []
        for _ in range(8):  # the middle of a page, since attention reads all that came before
            cache.read(np.zeros(64, np.int64), wanted=0)
        for _ in range(15):
            start = time.perf_counter()
            cache.read(np.zeros(1, np.int64))
            seconds.append(time.perf_counter() - start)
    return float(np.median(seconds)) / _SHARE


def _dimensions(name: str) -> tuple[int, ...]:
    width, key_width = _STAND_IN.width, _STAND_IN.key_heads * _STAND_IN.head_size
    rows = {"embed_tokens": _STAND_IN.tokens, "k_proj": key_width, "v_proj": key_width}
    rows |= {"gate_proj": _INNER_WIDTH, "up_proj": _INNER_WIDTH}
    kind = name.rpartition(".")[2]
    if kind.endswith("norm"):
        return (width,)
    return rows.get(kind, width), _INNER_WIDTH if kind == "down_proj" else width
