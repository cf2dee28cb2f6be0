"""A Llama model of random weights, small enough to build for each test run."""

import json
import string

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

WIDTH, INNER, HEADS, KEY_HEADS, LAYERS = 32, 48, 4, 2, 2

# Byte-level BPE writes each byte as a printable character; a space becomes "Ġ".
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTES = [chr(byte) for byte in _PRINTABLE] + [chr(256 + n) for n in range(256 - len(_PRINTABLE))]
_MERGES = [["Ġ", letter] for letter in string.ascii_letters] + [["Ġt", "h"], ["Ġth", "e"]]
TOKENS = ["<start>", *_BYTES, *map("".join, _MERGES)]


def build(folder, **changed_config):
    folder.mkdir(parents=True, exist_ok=True)
    config = {
        "model_type": "llama",
        "vocab_size": len(TOKENS),
        "hidden_size": WIDTH,
        "intermediate_size": INNER,
        "num_attention_heads": HEADS,
        "num_key_value_heads": KEY_HEADS,
        "num_hidden_layers": LAYERS,
        "rope_theta": 10_000,
        "rms_norm_eps": 1e-5,
        "tie_word_embeddings": True,
        "bos_token_id": 0,
    }
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    vocabulary = {token: number for number, token in enumerate(TOKENS)}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": byte_level,
        "decoder": byte_level,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": _MERGES},
    }
    (folder / "config.json").write_text(json.dumps(config | changed_config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    save_file(_random_weights(), folder / "model.safetensors")
    return folder


def _random_weights():
    key_width = WIDTH // HEADS * KEY_HEADS
    layer = {
        "input_layernorm": (WIDTH,),
        "post_attention_layernorm": (WIDTH,),
        "self_attn.q_proj": (WIDTH, WIDTH),
        "self_attn.k_proj": (key_width, WIDTH),
        "self_attn.v_proj": (key_width, WIDTH),
        "self_attn.o_proj": (WIDTH, WIDTH),
        "mlp.gate_proj": (INNER, WIDTH),
        "mlp.up_proj": (INNER, WIDTH),
        "mlp.down_proj": (WIDTH, INNER),
    }
    shapes = {"embed_tokens": (len(TOKENS), WIDTH), "norm": (WIDTH,)}
    shapes |= {f"layers.{n}.{name}": shape for n in range(LAYERS) for name, shape in layer.items()}
    random = np.random.RandomState(0)  # whose stream is the same in every NumPy version
    return {
        f"model.{name}.weight": random.normal(len(shape) == 1, 0.3, shape).astype(
            ml_dtypes.bfloat16
        )
        for name, shape in shapes.items()
    }
