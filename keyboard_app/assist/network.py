"""The transformer's forward pass, with a key/value cache that outlives each call."""

import numpy as np

from keyboard_app.assist.weights import Layer, Weights
from keyboard_app.storage.arrays import Array

CAPACITY = 2048  # tokens; the cache takes 46 kB for each, and attention reads all of it
_FEW_TOKENS = 4


class Network:
    """Reads tokens one after another, and can go back to any earlier point."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._tokens = np.zeros(CAPACITY, np.int64)
        self._length = 0
        size = weights.head_size
        shape = (len(weights.layers), weights.key_heads, CAPACITY, size)
        self._keys = np.zeros(shape, np.float32)
        self._values = np.zeros(shape, np.float32)
        angles = np.outer(
            np.arange(CAPACITY), weights.rope_theta ** (np.arange(0, size, 2) / -size)
        )
        cos, sin = np.cos(angles, dtype=np.float32), np.sin(angles, dtype=np.float32)
        self._cos = np.stack([cos, cos], axis=1)[:, None]
        self._sin = np.stack([-sin, sin], axis=1)[:, None]

    def rewind(self, tokens: Array) -> int:
        """Forget what was read beyond the part shared with `tokens`; return that part's length."""
        length = min(self._length, len(tokens))
        differences = np.flatnonzero(self._tokens[:length] != tokens[:length])
        self._length = int(differences[0]) if len(differences) else length
        return self._length

    def read(self, tokens: Array) -> Array:
        """Append `tokens` to what was read, and return the final state at each."""
        span = slice(self._length, self._length + len(tokens))
        future = np.triu(np.full((len(tokens), len(tokens)), -np.inf, np.float32), 1)
        states: Array = self.weights.embedding[tokens]
        for number, layer in enumerate(self.weights.layers):
            states += self._attend(number, self._normalise(states), span, future)
            states += _feed_forward(layer, self._normalise(states))
        self._tokens[span] = tokens
        self._length = span.stop
        return np.asarray(self._normalise(states) * self.weights.final_gain)

    def logits(self, states: Array) -> Array:
        return _project(states, self.weights.embedding)

    def _normalise(self, states: Array) -> Array:
        mean_square = np.vecdot(states, states)[:, None] / states.shape[1]
        return np.asarray(states / np.sqrt(mean_square + self.weights.epsilon))

    def _attend(self, number: int, states: Array, span: slice, future: Array) -> Array:
        """Grouped-query attention with rotary positions."""
        layer, keys, values = self.weights.layers[number], self._keys[number], self._values[number]
        heads, groups, size = self.weights.heads, self.weights.key_heads, self.weights.head_size
        count = len(states)
        projected = _project(states, layer.query_key_value).reshape(count, -1, size)
        halves = projected[:, :-groups].reshape(count, -1, 2, size // 2)
        rotated = halves * self._cos[span] + halves[:, :, ::-1] * self._sin[span]
        rotated = rotated.reshape(count, -1, size).swapaxes(0, 1)
        keys[:, span] = rotated[heads:]
        values[:, span] = projected[:, -groups:].swapaxes(0, 1)

        queries = rotated[:heads].reshape(groups, -1, size) * size**-0.5
        scores = queries @ keys[:, : span.stop].swapaxes(1, 2)
        scores.reshape(heads, count, -1)[:, :, span] += future
        mixed = (softmax(scores) @ values[:, : span.stop]).reshape(heads, count, size)
        return _project(mixed.swapaxes(0, 1).reshape(count, -1), layer.attention_out)


def softmax(scores: Array) -> Array:
    """Over the last axis, in place."""
    scores -= scores.max(axis=-1, keepdims=True)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=-1, keepdims=True)
    return scores


def _feed_forward(layer: Layer, states: Array) -> Array:
    both = _project(states, layer.gate_up)
    half_gate, up = both[:, : len(layer.gate_up) // 2] / 2, both[:, len(layer.gate_up) // 2 :]
    # SiLU(x) = x/2 * (1 + tanh(x/2)), which cannot overflow.
    return _project(half_gate * (1 + np.tanh(half_gate)) * up, layer.down)


def _project(states: Array, matrix: Array) -> Array:
    """states @ matrix.T"""
    if len(states) > _FEW_TOKENS:
        return np.asarray(states @ matrix.T)
    # A matrix product first repacks the weights, which costs two passes over them. One vector
    # product for each token finds the weights still in the processor's cache.
    return np.asarray(matrix @ states[:, :, None])[:, :, 0]
