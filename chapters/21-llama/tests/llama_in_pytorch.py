"""Writes llama_in_pytorch.hpp: what a tiny Llama computes in the library `transformers`."""

import textwrap
from importlib.metadata import version
from pathlib import Path

import torch
from torch import Tensor
from transformers import LlamaConfig, LlamaForCausalLM

TOKENS = torch.tensor([[3, 1, 4, 1, 5], [2, 6, 5, 3, 0]])
PARTS = {"embed_tokens": "table", "input_layernorm": "norm1", "post_attention_layernorm": "norm2"}
PARTS |= {"q_proj": "query", "k_proj": "key", "v_proj": "value", "o_proj": "out", "lm_head": "head"}


def wavy_llama(tied: bool) -> torch.nn.Module:
    """Its weights have no pattern. small_llamas.hpp makes them too, from the parts' names."""
    sizes = {"vocab_size": 7, "hidden_size": 8, "intermediate_size": 5, "head_dim": 4}
    sizes |= {"num_hidden_layers": 2, "num_attention_heads": 4, "num_key_value_heads": 2}
    others = {"rope_theta": 30.0, "rms_norm_eps": 0.01, "tie_word_embeddings": tied}
    model: torch.nn.Module = LlamaForCausalLM(LlamaConfig.from_dict({**sizes, **others}))
    for path, weight in model.double().named_parameters():
        words = path.split(".")
        name = PARTS.get(words[-2], words[-2].removesuffix("_proj"))
        name = f"blocks.{words[2]}.{name}" if "layers" in words else name
        steps = torch.arange(weight.numel(), dtype=torch.float64) + sum(name.encode())
        weight.data.copy_(torch.sin(steps * steps).reshape(weight.shape))
    return model


def results() -> dict[str, Tensor]:
    model = wavy_llama(tied=True)
    logits = model(TOKENS).logits
    loss = torch.nn.functional.cross_entropy(logits[:, :-1].flatten(0, 1), TOKENS[:, 1:].flatten())
    return {
        "logits": logits,
        "logits, untied": wavy_llama(tied=False)(TOKENS).logits,
        "table's gradient": torch.autograd.grad(loss, next(model.parameters()))[0],
    }


if __name__ == "__main__":
    lines = [
        f"// Written by llama_in_pytorch.py, with transformers {version('transformers')}.",
        "#pragma once\n\n#include <map>\n#include <string>\n#include <vector>\n",
        "// clang-format off",
        "inline const std::map<std::string, std::vector<double>> llama_in_pytorch = {",
    ]
    for case, numbers in results().items():
        listed = ", ".join(f"{number:.9g}" for number in numbers.flatten().tolist())
        lines += [
            f'    {{"{case}", {{',
            textwrap.indent(textwrap.fill(listed, 90), " " * 8) + "}},",
        ]
    Path(__file__).with_suffix(".hpp").write_text("\n".join([*lines, "};\n// clang-format on\n"]))
