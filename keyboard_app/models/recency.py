"""The arithmetic of one context's typed counts, in which recent habits outweigh old ones.

A use adds 1 to a word's count and 1 + N / (MEMORY × distinct) to its weight, where N counts the
context's earlier uses. The weights are then scaled to sum to N + 1. So a context that has one usual
follower takes to a new one in a few uses, while "the", which has thousands, changes slowly.
"""

from collections.abc import Sequence

import numpy as np

ENTRY = np.dtype([("symbol", "<u4"), ("count", "<u4"), ("weight", "<f4")])
MEMORY = 8

_Entries = dict[int, list[float]]  # symbol: count, weight


def add_uses(packed: bytes, uses: Sequence[int]) -> bytes:
    entries, rest = _unpack(packed, uses)
    total = int(rest["count"].sum() + sum(count for count, _ in entries.values()))
    scale = 1.0  # of every weight, applied once at the end
    for symbol in uses:
        entry = entries.setdefault(symbol, [0, 0.0])
        step = _step(total, len(entries) + len(rest))
        entry[0] += 1
        entry[1] += step / scale
        scale *= (total + 1) / (total + step)
        total += 1
        if scale < 1e-30:
            scale = _rescale(entries, rest, scale)
    return _pack(entries, rest, scale)


def remove_uses(packed: bytes, uses: Sequence[int]) -> bytes:
    """The exact reverse of `add_uses` for the latest uses, and a fair share for older ones."""
    entries, rest = _unpack(packed, uses)
    total = int(rest["count"].sum() + sum(count for count, _ in entries.values()))
    mass = float(total)  # the sum of the weights
    for symbol in reversed(uses):
        if symbol not in entries:
            continue
        count, weight = entries[symbol]
        total -= 1
        step = _step(total, len(entries) + len(rest))
        latest = mass * step / (total + step)
        taken = latest if count > 1 and weight > latest * 1.0001 else weight / count
        entries[symbol] = [count - 1, weight - taken]
        mass -= taken
        if count == 1:
            del entries[symbol]
    mass = float(rest["weight"].sum()) + sum(weight for _, weight in entries.values())
    return _pack(entries, rest, total / mass if mass > 0 else 1)


def _step(total: int, distinct: int) -> float:
    return 1 + total / (MEMORY * distinct)


def _unpack(packed: bytes, wanted: Sequence[int]) -> tuple[_Entries, np.ndarray]:
    """The wanted symbols' entries, and the others, which only need scaling."""
    table = np.frombuffer(packed, ENTRY)
    chosen = table["symbol"] == wanted[0] if len(wanted) == 1 else np.isin(table["symbol"], wanted)
    entries = {symbol: [count, weight] for symbol, count, weight in table[chosen].tolist()}
    return entries, table[~chosen]


def _rescale(entries: _Entries, rest: np.ndarray, scale: float) -> float:
    rest["weight"] *= scale
    for entry in entries.values():
        entry[1] *= scale
    return 1.0


def _pack(entries: _Entries, rest: np.ndarray, scale: float) -> bytes:
    _rescale(entries, rest, scale)
    changed = np.array([(symbol, *entry) for symbol, entry in entries.items()], ENTRY)
    return rest.tobytes() + changed.tobytes()
