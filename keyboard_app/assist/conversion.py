"""Turns a Llama model's safetensors into an ONNX graph with 8-bit weights.

Each matrix goes to disk as soon as it is quantised, so converting takes less memory than running.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 type)
import numpy as np
from onnx import NodeProto, TensorProto, helper
from safetensors import safe_open

from keyboard_app.assist.download import WEIGHTS
from keyboard_app.assist.shape import EMBEDDING, GRAPH, MATRICES, Shape
from keyboard_app.storage.arrays import Array

_BLOCK = 64  # weights that share a scale
_INTEGER_PRODUCTS = 4  # MatMulNBits's accuracy level at which the inputs take 8 bits too
_ROWS_AT_ONCE = 1024
_ALIGNMENT = 64
_EXTENSIONS = "com.microsoft"


def convert(folder: Path, shape: Shape, target: Path) -> None:
    # Reading, not mapping, keeps the file's own pages out of the process's memory.
    with safe_open(folder / WEIGHTS, "numpy", backend="pread") as source:
        write_network(shape, lambda name: source.get_tensor(f"model.{name}.weight"), target)


def write_network(shape: Shape, tensor: Callable[[str], Array], target: Path) -> None:
    with (
        (target / MATRICES).open("wb") as matrices,
        (target / EMBEDDING).open("wb") as embedding,
        (target / GRAPH).open("wb") as graph,
    ):
        graph.write(_Builder(shape, tensor, matrices).build())
        for rows in _in_pieces(tensor("embed_tokens")):
            embedding.write(rows.astype(np.float16).tobytes())
        for file in matrices, embedding, graph:
            file.flush()
            os.fsync(file.fileno())


def quantise(matrix: Array) -> tuple[Array, Array]:
    """Bytes and scales by row and block, such that a weight is (byte - 128) × scale."""
    padded = np.pad(matrix.astype(np.float32), [(0, 0), (0, -matrix.shape[1] % _BLOCK)])
    blocks = padded.reshape(len(matrix), -1, _BLOCK)
    scales = np.abs(blocks).max(axis=2) / np.float32(127) + np.float32(1e-30)
    return (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8), scales


def _in_pieces(matrix: Array) -> list[Array]:
    return [matrix[row : row + _ROWS_AT_ONCE] for row in range(0, len(matrix), _ROWS_AT_ONCE)]


class _Builder:
    def __init__(self, shape: Shape, tensor: Callable[[str], Array], matrices: BinaryIO) -> None:
        self._shape, self._tensor, self._matrices = shape, tensor, matrices
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def build(self) -> bytes:
        """Logits follow the `wanted` rows of `states`, which bring the caches to `total`."""
        shape, states = self._shape, "states"
        for layer in range(shape.layers):
            states = self._node("Add", states, self._attend(layer, states))
            states = self._node("Add", states, self._feed_forward(layer, states))
        states = self._normalise(self._node("Gather", states, "wanted", axis=1), "norm")
        logits = self._project(states, self._tensor("embed_tokens"))
        self._nodes.append(helper.make_node("Identity", [logits], ["logits"]))

        value, real = helper.make_tensor_value_info, TensorProto.FLOAT
        caches = [f"{kind}{layer}" for layer in range(shape.layers) for kind in ("keys", "values")]
        cache: list[Any] = [1, shape.key_heads, "capacity", shape.padded_head_size]
        inputs = [
            value("states", real, [1, "new", shape.width]),
            value("wanted", TensorProto.INT64, ["rows"]),
            value("last", TensorProto.INT32, [1]),
            value("total", TensorProto.INT32, []),
            *(value(name, real, ["capacity", "angles"]) for name in ("cos", "sin")),
            *(value(name, real, cache) for name in caches),
        ]
        outputs = [
            value("logits", real, [1, "rows", shape.tokens]),
            *(value(f"new_{name}", real, cache) for name in caches),
        ]
        graph = helper.make_graph(self._nodes, "llama", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 21), helper.make_opsetid(_EXTENSIONS, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=10)
        return bytes(model.SerializeToString())

    def _attend(self, layer: int, states: str) -> str:
        name, caches = f"layers.{layer}", (f"keys{layer}", f"values{layer}")
        normal = self._normalise(states, f"{name}.input_layernorm")
        *qkv, out = (self._tensor(f"{name}.self_attn.{part}_proj") for part in "qkvo")
        packed = self._project(normal, np.concatenate([self._pad_heads(each) for each in qkv]))
        mixed = self._node(
            "GroupQueryAttention",
            *(packed, "", "", *caches, "last", "total", "cos", "sin"),
            domain=_EXTENSIONS,
            num_heads=self._shape.heads,
            kv_num_heads=self._shape.key_heads,
            do_rotary=1,
            scale=self._shape.head_size**-0.5,
        )
        self._nodes[-1].output.extend(f"new_{cache}" for cache in caches)
        return self._project(mixed, self._pad_heads(out.T).T)

    def _pad_heads(self, matrix: Array) -> Array:
        """Rows of zeros after each half of each head, since rotation pairs the halves."""
        shape, width = self._shape, matrix.shape[1]
        halves = matrix.reshape(-1, shape.head_size // 2, width)
        zeros = (shape.padded_head_size - shape.head_size) // 2
        return np.pad(halves, [(0, 0), (0, zeros), (0, 0)]).reshape(-1, width)

    def _feed_forward(self, layer: int, states: str) -> str:
        name = f"layers.{layer}"
        normal = self._normalise(states, f"{name}.post_attention_layernorm")
        gate, up, down = (
            self._tensor(f"{name}.mlp.{part}_proj") for part in ("gate", "up", "down")
        )
        gated = self._project(normal, gate)
        silu = self._node("Mul", gated, self._node("Sigmoid", gated))
        return self._project(self._node("Mul", silu, self._project(normal, up)), down)

    def _normalise(self, states: str, name: str) -> str:
        gain = self._constant([self._tensor(name).astype(np.float32)])
        return self._node("SimplifiedLayerNormalization", states, gain, epsilon=self._shape.epsilon)

    def _project(self, states: str, matrix: Array) -> str:
        """states @ matrix.T"""
        weights, scales = zip(*map(quantise, _in_pieces(matrix)), strict=True)
        return self._node(
            "MatMulNBits",
            *(states, self._constant(list(weights)), self._constant(list(scales))),
            domain=_EXTENSIONS,
            N=len(matrix),
            K=matrix.shape[1],
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_INTEGER_PRODUCTS,
        )

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _constant(self, pieces: list[Array]) -> str:
        file = self._matrices
        file.write(bytes(-file.tell() % _ALIGNMENT))
        start = file.tell()
        file.writelines(piece.tobytes() for piece in pieces)
        constant = TensorProto(
            name=f"constant{len(self._constants)}",
            dims=[sum(map(len, pieces)), *pieces[0].shape[1:]],
            data_type=helper.np_dtype_to_tensor_dtype(pieces[0].dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": MATRICES, "offset": start, "length": file.tell() - start}
        for key, value in place.items():
            constant.external_data.add(key=key, value=str(value))
        self._constants.append(constant)
        return constant.name
