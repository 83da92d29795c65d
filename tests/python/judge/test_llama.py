"""Llamas beside transformers: tiny random ones, and SmolLM2 where it can be had."""

import json
import math

import gradus
import numpy as np
import pytest
import torch
from gradus import text
from gradus.utils.checkpoint import checkpoint
from llamas import judge_of, save_tiny_llama
from tokenizers import Tokenizer
from transformers import AutoTokenizer
from transformers.models.llama.modeling_llama import rotate_half
from ways import ways

from judge.compare import ROOT
from judge.published import published_folder

TOKENS = np.random.default_rng(0).integers(0, 270, (2, 70))


def logits_of(model, tokens=TOKENS):
    if isinstance(model, torch.nn.Module):
        return model(torch.tensor(tokens)).logits.detach().numpy()
    return model(tokens).detach().numpy()


def greedy_chat(folder, judge, questions, count):
    """What transformers answers to the last question, as tokens, with all that comes before."""
    tokenizer = AutoTokenizer.from_pretrained(folder)
    ids = tokenizer.apply_chat_template(questions, add_generation_prompt=True, return_tensors="pt")
    return judge.generate(**ids, max_new_tokens=count, do_sample=False)[0].tolist()


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    return folder, save_tiny_llama(folder)


@pytest.mark.parametrize(
    "settings",
    [
        {"dtype": torch.bfloat16},
        {"dtype": torch.float16, "tie_word_embeddings": False},
        {"head_dim": 6, "intermediate_size": 50, "num_key_value_heads": 1, "rms_norm_eps": 0.1},
    ],
    ids=str,
)
def test_a_tiny_model(tmp_path, settings):
    expected = logits_of(save_tiny_llama(tmp_path, **settings))
    for way in ways(threads=[2]):
        for trainable in (False, True):
            with way.in_force():
                ours = text.open_model(tmp_path, trainable=trainable)
                np.testing.assert_allclose(logits_of(ours), expected, 0, 2e-4, err_msg=str(way))
                assert bool(ours.parameters()) == trainable


def test_a_chat_and_the_loss_on_its_answers(tiny):
    folder, judge = tiny
    ours, said = text.open_model(folder), [{"role": "user", "content": "is the shop open at 12?"}]
    expected, chat, pieces = greedy_chat(folder, judge, said, 20), text.Chat(ours), []
    answer = chat.reply(said[0]["content"], 20, temperature=0, on_text=pieces.append)
    assert chat.tokens[: len(expected)] == expected and "".join(pieces) == answer

    said.append({"role": "assistant", "content": "the shop is"})
    tokenizer = AutoTokenizer.from_pretrained(folder)
    ids = tokenizer.apply_chat_template(said, return_tensors="pt")["input_ids"][:, :-1]
    labels = ids.clone()
    labels[:, : -len(tokenizer.encode("the shop is")) - 1] = -100
    assert ours.answer_loss(said).item() == pytest.approx(
        judge(ids, labels=labels).loss.item(), 1e-5
    )


@pytest.mark.parametrize("recompute", [False, True])
def test_a_tuned_model_gives_our_logits_in_transformers(tiny, tmp_path, recompute):
    said = [{"role": "user", "content": "open?"}, {"role": "assistant", "content": "shut"}]
    model = text.open_model(tiny[0]).quantised(4).with_adapters(rank=2)
    optimizer, losses = gradus.optim.Adam(model.parameters(), lr=0.01), []
    for _ in range(10):
        optimizer.zero_grad()
        losses.append(model.answer_loss(said, recompute=recompute))
        losses[-1].backward()
        optimizer.step()
    assert losses[-1].item() < losses[0].item() / 2
    model.export(tmp_path / "tuned")
    np.testing.assert_allclose(logits_of(judge_of(tmp_path / "tuned")), logits_of(model), 0, 2e-4)
    theirs, before = (AutoTokenizer.from_pretrained(f) for f in (tmp_path / "tuned", tiny[0]))
    assert theirs.apply_chat_template(said) == before.apply_chat_template(said)


def test_a_new_llama_learns_and_writes():
    gradus.manual_seed(0)
    tokenizer = text.CharTokenizer("abc")
    model = text.new_llama(tokenizer, context=8, layers=1, heads=2, key_heads=1, width=16)
    tokens, optimizer = gradus.arange(99) % 3, gradus.optim.AdamW(model.parameters(), lr=0.02)
    assert model.text_loss(tokens) == pytest.approx(math.log(3), abs=0.2)
    for _ in range(160):
        inputs, targets = text.random_windows(tokens, 4, 8)
        optimizer.zero_grad()
        gradus.nn.functional.cross_entropy(
            model(inputs).flatten(0, 1), targets.flatten()
        ).backward()
        optimizer.step()
    assert model.tokenizer.decode(model.generate([0], 11, temperature=0)) == "bcabcabcabc"
    assert model.generate([0], temperature=0, on_token=lambda token: token != 2) == [1, 2]


@pytest.mark.parametrize("way", ways(threads=[1]), ids=str)
def test_the_new_ops_are_pytorchs(way):
    numbers = np.random.default_rng(1).normal(size=(3, 1, 4, 5, 6)).astype("f4")
    angles = torch.outer(torch.arange(3, 8), 50.0 ** -(torch.arange(6) % 3 / 3))

    def computed(library, turn, again):
        x, gain, upstream = (library.tensor(part, requires_grad=True) for part in numbers)
        f, norm = library.nn.functional, library.nn.RMSNorm(6)
        y = turn(f.rms_norm(again(norm, x), (5, 6), gain[0, 0], 0.1))
        y = f.scaled_dot_product_attention(y, y[:, :2], x[:, 2:], is_causal=True, enable_gqa=True)
        (y * upstream).sum().backward()
        return [part.detach().numpy() for part in (y, x.grad, gain.grad, norm.weight.grad)]

    theirs = computed(
        torch, lambda x: x * angles.cos() + rotate_half(x) * angles.sin(), lambda f, x: f(x)
    )
    with way.in_force():
        ours = computed(gradus, lambda x: gradus.nn.functional.rotary(x, 3, 50), checkpoint)
    for got, expected in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(got, expected, 1e-4, 1e-4)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("model_type", "qwen2"),
        ("hidden_act", "gelu"),
        ("attention_bias", True),
        ("rope_scaling", {"rope_type": "llama3", "factor": 8}),
        ("rope_parameters", {"rope_type": "yarn"}),
        ("quantization_config", {"bits": 4}),
        ("num_hidden_layers", "2"),
    ],
)
def test_a_setting_that_we_lack_is_refused_by_name(tiny, tmp_path, setting, value):
    config = json.loads((tiny[0] / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps({**config, setting: value}))
    with pytest.raises(OSError, match=setting):
        text.open_model(tmp_path)


def test_a_published_model_is_not_downloaded_unasked(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(OSError, match="download=True"):
        text.open_model("smollm2")


@pytest.fixture(scope="module")
def smollm2():
    folder = published_folder("smollm2")
    return folder, text.open_model(folder)


def test_smollm2s_tokens(smollm2):
    theirs = Tokenizer.from_file(str(smollm2[0] / "tokenizer.json"))
    for sample in (
        (ROOT / "chapters/20-gpt/demo/prose.txt").read_text("utf-8"),
        (ROOT / "chapters/21-llama/gradus/llama.hpp").read_text("utf-8") + "\tif x:\r\n\t\ty  \n",
        "In 2024, 3.14159 of 1,000,000  42 a1b22 ٣٤ ²½ Ⅻ 0x7F\n\n 7",
        "Grüße, привет, γειά, שלום, مرحبا, नमस्ते, 你好世界, こんにちは, 안녕, 🙂👩‍👩‍👧 it's I'LL",
    ):
        assert smollm2[1].tokenizer.encode(sample) == theirs.encode(sample).ids


def test_smollm2_says_what_it_does_in_transformers(smollm2):
    folder, ours = smollm2
    question = "Explain why the sky is blue, in some detail."
    expected = greedy_chat(folder, judge_of(folder), [{"role": "user", "content": question}], 64)
    chat = text.Chat(ours)
    chat.reply(question, 64, temperature=0)
    assert chat.tokens[:-2] == expected and expected[-1] not in ours.end_tokens
