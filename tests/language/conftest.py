import json

import numpy as np
import pytest

import lecture_lib as ll

STORY = "The cat sat on the mat. The dog sat on the log, and a rare bird sang! " * 30
D, HEADS, BLOCKS, WINDOW = 12, 3, 2, 48
# Byte-level tokenizers spell each byte as a printable character.
PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
BYTES = [*map(chr, PRINTABLE), *map(chr, range(256, 256 + 256 - len(PRINTABLE)))]
MERGES = [["<", "b"], ["<b", ">"], ["$", "x"], ["$x", "$"]]
TOKENS = BYTES + ["".join(pair) for pair in MERGES] + ["<|endoftext|>"]


@pytest.fixture(scope="session")
def words():
    """A word model whose vocabulary is too small for the last words of the story."""
    return ll.WordModel(STORY, k=10).fit(STORY)


@pytest.fixture
def folder(tmp_path):
    """The three files of a tiny GPT-2 with random weights."""
    pytest.importorskip("tokenizers", reason="needs the gpt2 extra")
    from safetensors.numpy import save_file

    shapes = {"wte.weight": (len(TOKENS), D), "wpe.weight": (WINDOW, D)}
    layers = {"ln_1": (D,), "attn.c_attn": (D, 3 * D), "attn.c_proj": (D, D)}
    layers |= {"ln_2": (D,), "mlp.c_fc": (D, 4 * D), "mlp.c_proj": (4 * D, D)}
    layers = {f"h.{b}.{name}": shape for b in range(BLOCKS) for name, shape in layers.items()}
    for name, shape in (layers | {"ln_f": (D,)}).items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[-1:]}
    rng = np.random.default_rng(0)
    weights = {name: rng.normal(0, 0.5, shape).astype("f4") for name, shape in shapes.items()}
    save_file(weights, tmp_path / "model.safetensors")

    config = {"model_type": "gpt2", "n_layer": BLOCKS, "n_head": HEADS, "layer_norm_epsilon": 1e-5}
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    vocabulary = {token: c for c, token in enumerate(TOKENS)}
    end = {"id": len(TOKENS) - 1, "content": TOKENS[-1], "special": True}
    end |= dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    tokenizer = {
        "version": "1.0",
        "added_tokens": [end],
        "pre_tokenizer": byte_level | {"use_regex": False},
        "decoder": byte_level,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": MERGES},
    }
    for name, content in [("config.json", config), ("tokenizer.json", tokenizer)]:
        (tmp_path / name).write_text(json.dumps(content), encoding="utf-8")
    return tmp_path


@pytest.fixture
def tiny(folder):
    return ll.GPT2.load(folder)
