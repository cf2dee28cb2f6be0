"""A Llama model's dimensions, and the names of its converted files."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from keyboard_app.assist.download import CONFIG, WEIGHTS

GRAPH, MATRICES, EMBEDDING = "graph.onnx", "matrices.bin", "embedding.bin"
MAX_FILE_BYTES = 800_000_000  # a larger model cannot keep up with typing

# What the graph assumes. A model that says otherwise would load and give nonsense.
_ASSUMED = {
    "hidden_act": "silu",
    "tie_word_embeddings": True,
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
}


@dataclass(frozen=True)
class Shape:
    tokens: int
    width: int
    layers: int
    heads: int
    key_heads: int
    rope_theta: float
    epsilon: float
    start_token: int

    @classmethod
    def of(cls, folder: Path) -> Self:
        config = json.loads((folder / CONFIG).read_bytes())
        differs = any(config.get(name, value) != value for name, value in _ASSUMED.items())
        if differs or config["model_type"] != "llama":
            raise ValueError("only Llama models built like SmolLM2 can be used")
        if (folder / WEIGHTS).stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"its weights exceed {MAX_FILE_BYTES // 10**6} MB")
        return cls(
            tokens=config["vocab_size"],
            width=config["hidden_size"],
            layers=config["num_hidden_layers"],
            heads=config["num_attention_heads"],
            key_heads=config["num_key_value_heads"],
            rope_theta=float(config["rope_theta"]),
            epsilon=float(config["rms_norm_eps"]),
            start_token=config["bos_token_id"],
        )

    @property
    def head_size(self) -> int:
        return self.width // self.heads

    @property
    def padded_head_size(self) -> int:
        """The runtime's attention takes only multiples of 16."""
        return self.head_size + -self.head_size % 16
