"""The network on ONNX Runtime, and the key/value cache of what it has read."""

import os
import shutil
import weakref
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
from filelock import FileLock

from keyboard_app.assist.download import WEIGHTS, AssistError, converted_folder
from keyboard_app.assist.shape import EMBEDDING, GRAPH, Shape
from keyboard_app.storage.arrays import Array

# Otherwise the import alone writes a device identifier, and starts reporting to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()  # for a program that had imported it already

_FORMAT = 1  # of the converted files
_STAMP = "source.txt"  # written last, so it also says that the conversion is whole


class Network:
    """A converted model."""

    def __init__(self, shape: Shape, converted: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A pass is bound by memory: a second thread saves a fifth of the time, and costs a third
        # more CPU, so it is taken only where cores are to spare.
        options.intra_op_num_threads = 2 if (os.cpu_count() or 1) >= 4 else 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # no idle CPU
        options.log_severity_level = 4
        self.session = onnxruntime.InferenceSession(
            converted / GRAPH, options, ["CPUExecutionProvider"]
        )
        self.shape, self._embedding = shape, (converted / EMBEDDING).open("rb", buffering=0)
        weakref.finalize(self, self._embedding.close)

    def embed(self, tokens: Array) -> Array:
        """Row by row from the disk: the whole table would be a fifth of the assist's memory."""
        rows = np.empty((len(tokens), self.shape.width), np.float16)
        for token, row in zip(tokens.tolist(), rows, strict=True):
            self._embedding.seek(token * row.nbytes)
            if self._embedding.readinto(row.data) != row.nbytes:
                raise ValueError("a token has no embedding")
        return rows.astype(np.float32)


def load_network(folder: Path) -> Network:
    """Converts the model first, if that has not been done or its result is damaged."""
    shape, converted, source = Shape.of(folder), converted_folder(folder), (folder / WEIGHTS).stat()

    def stamp() -> str:
        sizes = sorted(path.stat().st_size for path in converted.glob("*.bin"))
        return f"{_FORMAT} {shape} {source.st_size} {source.st_mtime_ns} {sizes}"

    try:
        converted.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(converted.parent / "lock"), ExitStack() as on_failure:
            with suppress(Exception):  # the runtime's errors share no base class
                if (converted / _STAMP).read_text() == stamp():
                    return Network(shape, converted)
            from keyboard_app.assist.conversion import convert

            shutil.rmtree(converted, ignore_errors=True)
            converted.mkdir(exist_ok=True)
            on_failure.callback(shutil.rmtree, converted, ignore_errors=True)
            convert(folder, shape, converted)
            network = Network(shape, converted)
            (converted / _STAMP).write_text(stamp())
            on_failure.pop_all()
            return network
    except OSError as error:
        raise AssistError(
            f"The language model could not be prepared in {converted.parent}: {error.strerror}."
        ) from error


class Cache:
    """The tokens that the network has read, after its start token. The oldest make room."""

    def __init__(self, network: Network, capacity: int) -> None:
        self._network, self._capacity, shape = network, capacity, network.shape
        self.tokens: Array = np.zeros(0, np.int64)
        self.dropped = 0  # tokens, since the start token
        self._binding = network.session.io_binding()
        size = (shape.layers, 2, 1, shape.key_heads, capacity, shape.padded_head_size)
        self._store = np.zeros(size, np.float32)
        for layer, both in enumerate(self._store):
            for name, half in zip((f"keys{layer}", f"values{layer}"), both, strict=True):
                value = onnxruntime.OrtValue.ortvalue_from_numpy(half)
                self._binding.bind_ortvalue_input(name, value)
                self._binding.bind_ortvalue_output(f"new_{name}", value)  # so it grows in place
        pairs = np.arange(0, shape.padded_head_size, 2)
        self._frequencies = shape.rope_theta ** (pairs / -shape.head_size)
        self._move_on(0)
        self._run(np.array([shape.start_token]), 1, 0)

    def clear(self) -> None:
        self.keep(0)
        self._move_on(-self.dropped)

    def keep(self, count: int) -> None:
        self.tokens = self.tokens[:count]

    def read(self, tokens: Array, wanted: int = 1) -> Array:
        """Append `tokens`, and return the logits that follow each of the last `wanted`."""
        if (excess := 1 + len(self.tokens) + len(tokens) - self._capacity) > 0:
            self._drop(min(max(excess, self._capacity // 8), len(self.tokens)))
        logits = self._run(tokens, 1 + len(self.tokens) + len(tokens), wanted)
        self.tokens = np.append(self.tokens, tokens)
        return logits

    def _run(self, tokens: Array, total: int, wanted: int) -> Array:
        inputs = {
            "states": self._network.embed(tokens)[None],
            "wanted": np.arange(len(tokens) - wanted, len(tokens), dtype=np.int64),
            "last": np.array([total - 1], np.int32),
            "total": np.array(total, np.int32),
            **self._rotations,
        }
        for name, value in inputs.items():
            self._binding.bind_cpu_input(name, value)
        logits = np.empty((1, wanted, self._network.shape.tokens), np.float32)
        self._binding.bind_ortvalue_output(
            "logits", onnxruntime.OrtValue.ortvalue_from_numpy(logits)
        )
        self._network.session.run_with_iobinding(self._binding)
        return np.asarray(logits[0])

    def _drop(self, count: int) -> None:
        """Reading the rest again would take seconds, so its keys and values move up."""
        self.tokens = self.tokens[count:]
        kept = len(self.tokens)
        for layer in self._store:
            layer[..., 1 : 1 + kept, :] = layer[..., 1 + count : 1 + count + kept, :]
        self._move_on(count)

    def _move_on(self, count: int) -> None:
        """Attention sees only differences of position. So the tokens keep theirs, and the start
        token, on which every head leans, is rotated to stay just before them."""
        self.dropped += count
        angles = np.outer(self.dropped + np.arange(self._capacity), self._frequencies)
        self._rotations = {"cos": np.cos(angles).astype("f"), "sin": np.sin(angles).astype("f")}
        real, imaginary = np.split(self._store[:, 0, ..., 0, :], 2, axis=-1)
        turned = (real + 1j * imaginary) * np.exp(1j * count * self._frequencies)
        real[:], imaginary[:] = turned.real, turned.imag
