import json
import os
import subprocess

import numpy as np
import pytest
from checkout import run
from gpt_tool import TEXT
from programs import built_program
from safetensors.numpy import save_file


@pytest.fixture(scope="session")
def program():
    return built_program("demo-20-gpt")


@pytest.fixture
def environment(tmp_path):
    """Until a test starts a server, there is no site to download from."""
    return {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HF_ENDPOINT": "none://", "no_proxy": "*"}


@pytest.fixture
def tool(program, tmp_path, environment):
    (tmp_path / "t.txt").write_text(TEXT, encoding="utf-8")
    return lambda line, *more: run(program, *line.split(), *more, cwd=tmp_path, env=environment)


@pytest.fixture
def start(program, tool, tmp_path, environment):
    """Like `tool`, but does not wait."""
    return lambda line, **streams: subprocess.Popen(
        [program, *line.split()],
        cwd=tmp_path,
        env={**os.environ, **environment},
        encoding="utf-8",
        **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **streams},
    )


@pytest.fixture
def gpt2(tmp_path):
    """A GPT-2 in tiny/ whose tokens are bytes and whose block adds nothing. Returns its weights."""
    folder = tmp_path / "tiny"
    folder.mkdir()
    config = {"vocab_size": 257, "n_positions": 10, "n_embd": 8, "n_layer": 1, "n_head": 2}
    config |= {"model_type": "gpt2", "activation_function": "gelu_new", "layer_norm_epsilon": 1e-5}
    (folder / "config.json").write_text(json.dumps(config))
    hidden = [*range(33), *range(127, 161), 173]
    vocabulary = {chr(256 + hidden.index(b) if b in hidden else b): b for b in range(256)}
    (folder / "vocab.json").write_text(json.dumps({**vocabulary, "<|endoftext|>": 256}))
    (folder / "merges.txt").write_text("#version: 0.2\n")
    random = np.random.default_rng(0)
    weights = {
        "wte.weight": random.normal(size=(257, 8)),
        "wpe.weight": random.normal(size=(10, 8)),
    }
    for name in ("h.0.ln_1", "h.0.ln_2", "ln_f"):
        weights |= {f"{name}.weight": np.ones(8), f"{name}.bias": np.zeros(8)}
    layers = {"attn.c_attn": (8, 24), "attn.c_proj": (8, 8)}
    for name, shape in {**layers, "mlp.c_fc": (8, 32), "mlp.c_proj": (32, 8)}.items():
        weights |= {f"h.0.{name}.weight": np.zeros(shape), f"h.0.{name}.bias": np.zeros(shape[1])}
    save_file({k: w.astype("f4") for k, w in weights.items()}, folder / "model.safetensors")
    return weights
