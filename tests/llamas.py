"""Tiny random Llamas, saved by `transformers`, for the tests of the tool and of the package."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

MARKERS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
TEMPLATE = (
    "{% for message in messages %}{% if loop.first and messages[0]['role'] != 'system' %}"
    "{{ '<|im_start|>system\nBe brief<|im_end|>\n' }}{% endif %}"
    "{{'<|im_start|>' + message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n'}}"
    "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
)


def tiny_tokenizer() -> Any:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Digits(individual_digits=True),
            pre_tokenizers.ByteLevel(add_prefix_space=False),
        ]
    )
    tokenizer.decoder = decoders.ByteLevel()
    trainer: Any = trainers.BpeTrainer
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(
        ["system user assistant the shop is open 12 12"] * 9,
        trainer(vocab_size=280, special_tokens=MARKERS, initial_alphabet=alphabet),
    )
    kind: Any = PreTrainedTokenizerFast
    return kind(tokenizer_object=tokenizer, eos_token=MARKERS[2], chat_template=TEMPLATE)


def save_tiny_llama(folder: Path, dtype: torch.dtype = torch.float32, **settings: Any) -> Any:
    """Returns it in float32. Its weights are large, so that its text is varied."""
    torch.manual_seed(0)
    tokenizer = tiny_tokenizer()
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2}
    sizes |= {"num_attention_heads": 4, "num_key_value_heads": 2, "max_position_embeddings": 128}
    others = {"vocab_size": len(tokenizer), "rope_theta": 500.0, "tie_word_embeddings": True}
    model: Any = LlamaForCausalLM(LlamaConfig.from_dict({**sizes, **others, **settings}))
    for weight in model.parameters():
        torch.nn.init.normal_(weight, float(weight.ndim == 1), 0.2)
    model.to(dtype).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return judge_of(folder)


def judge_of(folder: Path) -> Any:
    return LlamaForCausalLM.from_pretrained(folder, dtype=torch.float32)
