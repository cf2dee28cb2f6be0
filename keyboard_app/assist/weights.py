"""A Llama model's shape and weights, read from a folder in Hugging Face's layout."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 type)
import numpy as np
from safetensors import safe_open

from keyboard_app.assist.download import CONFIG, WEIGHTS
from keyboard_app.storage.arrays import Array

MAX_FILE_BYTES = 800_000_000  # a larger model cannot keep up with typing

# What the forward pass assumes. A model that says otherwise would load and give nonsense.
_ASSUMED = {
    "hidden_act": "silu",
    "tie_word_embeddings": True,
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
}


@dataclass(frozen=True)
class Layer:
    """Matrices that share an input are stacked, with the gain of its RMS norm multiplied in."""

    query_key_value: Array
    attention_out: Array
    gate_up: Array
    down: Array


@dataclass(frozen=True)
class Weights:
    embedding: Array  # also the output matrix
    layers: tuple[Layer, ...]
    final_gain: Array
    heads: int
    key_heads: int
    rope_theta: float
    epsilon: float
    start_token: int

    @property
    def head_size(self) -> int:
        return int(self.embedding.shape[1]) // self.heads


def load_weights(folder: Path) -> Weights:
    config = json.loads((folder / CONFIG).read_bytes())
    if config["model_type"] != "llama" or any(config.get(k, v) != v for k, v in _ASSUMED.items()):
        raise ValueError("only Llama models built like SmolLM2 can be used")
    if (folder / WEIGHTS).stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"its weights exceed {MAX_FILE_BYTES // 10**6} MB")
    # Reading, not mapping, keeps the file's own pages out of the process's memory.
    with safe_open(folder / WEIGHTS, "numpy", backend="pread") as file:

        def tensor(name: str) -> Array:
            return np.array(file.get_tensor(f"model.{name}.weight"), np.float32)

        return Weights(
            embedding=tensor("embed_tokens"),
            layers=tuple(_layer(tensor, n) for n in range(config["num_hidden_layers"])),
            final_gain=tensor("norm"),
            heads=config["num_attention_heads"],
            key_heads=config["num_key_value_heads"],
            rope_theta=config["rope_theta"],
            epsilon=config["rms_norm_eps"],
            start_token=config["bos_token_id"],
        )


def _layer(tensor: Callable[[str], Array], number: int) -> Layer:
    def stacked(*names: str) -> Array:
        return np.concatenate([tensor(f"layers.{number}.{name}") for name in names])

    query_key_value = stacked("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
    query_key_value *= stacked("input_layernorm")
    gate_up = stacked("mlp.gate_proj", "mlp.up_proj")
    gate_up *= stacked("post_attention_layernorm")
    return Layer(query_key_value, stacked("self_attn.o_proj"), gate_up, stacked("mlp.down_proj"))
