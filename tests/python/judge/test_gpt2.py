"""GPT-2 beside transformers: a tiny random one, and a published one where it can be had."""

import gradus
import numpy as np
import pytest
import torch
from gradus import text
from transformers import GPT2Config, GPT2LMHeadModel, TopKLogitsWarper, TopPLogitsWarper
from ways import ways

from judge.compare import ROOT
from judge.published import gpt2_folder

PARTS = {
    "transformer.": "",
    "wte": "table",
    "wpe": "positions",
    "h.": "blocks.",
    "ln_1": "norm1",
    "ln_2": "norm2",
    "ln_f": "norm",
    "attn.c_attn": "attention.qkv",
    "attn.c_proj": "attention.out",
    "mlp.c_fc": "up",
    "mlp.c_proj": "down",
}


def our_name(name):
    for theirs, ours in PARTS.items():
        name = name.replace(theirs, ours)
    return name


def greedy(theirs, prompt, count):
    ids = torch.tensor([prompt])
    options = {"max_new_tokens": count, "do_sample": False, "eos_token_id": None}
    written = theirs.generate(ids, attention_mask=torch.ones_like(ids), **options)
    return written[0, len(prompt) :].tolist()


@pytest.fixture(scope="module", params=["gelu_new", "gelu"])
def tiny(request, tmp_path_factory):
    """Its folder, and the model after one backward pass. Large weights make a varied text."""
    torch.manual_seed(0)
    sizes = {"vocab_size": 101, "n_positions": 80, "n_embd": 24, "n_layer": 2, "n_head": 3}
    ends = {"bos_token_id": None, "eos_token_id": None}
    config = GPT2Config(**sizes, **ends, activation_function=request.param, layer_norm_epsilon=0.01)
    theirs = GPT2LMHeadModel(config).eval()
    for name, weight in theirs.named_parameters():
        is_gain = weight.ndim == 1 and name.endswith("weight")
        torch.nn.init.normal_(weight, float(is_gain), 0.4 if weight.ndim == 2 else 0.1)
    folder = tmp_path_factory.mktemp("tiny")
    theirs.save_pretrained(folder)
    tokens = torch.randint(101, (2, 70))
    output = theirs(tokens, labels=tokens)
    output.loss.backward()
    return folder, theirs, tokens, output, greedy(theirs, [5, 17, 3], 40)


@pytest.mark.parametrize("way", ways(threads=[2]), ids=str)
def test_a_tiny_model(tiny, way):
    folder, theirs, tokens, output, written = tiny
    with way.in_force():
        ours, tokens = text.load_gpt2(folder), gradus.tensor(tokens.numpy())
        np.testing.assert_allclose(ours(tokens).detach().numpy(), output.logits.detach(), 0, 2e-5)
        loss = ours.loss(tokens[:, :-1], tokens[:, 1:])
        assert loss.item() == pytest.approx(output.loss.item(), rel=1e-5)
        assert np.mean([ours.text_loss(row) for row in tokens]) == pytest.approx(loss.item(), 1e-5)
        loss.backward()
        weights = dict(ours.named_parameters())
        for name, weight in theirs.named_parameters():
            expected = weight.grad.t() if ".c_" in name else weight.grad
            got = weights.pop(our_name(name)).grad.numpy()
            np.testing.assert_allclose(got, expected, 0, 1e-4 * expected.abs().max().item(), name)
        assert not weights

        assert len(set(written)) > 5, "a text that only repeats itself would prove little"
        for use_cache in (True, False):
            assert ours.generate([5, 17, 3], 40, temperature=0, use_cache=use_cache) == written


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_a_model_in_shards(tiny, dtype, tmp_path):
    folder, _, tokens, _, _ = tiny
    theirs = GPT2LMHeadModel.from_pretrained(folder, dtype=dtype)
    theirs.generation_config.eos_token_id = [7, 9]
    theirs.save_pretrained(tmp_path, max_shard_size="10KB")
    assert len(list(tmp_path.glob("*.safetensors"))) > 2
    got = logits(text.load_gpt2(tmp_path), tokens.numpy())
    np.testing.assert_allclose(got, logits(theirs.float(), tokens.numpy()), 0, 2e-5)
    assert text.load_end_tokens(tmp_path) == [7, 9]


@pytest.mark.parametrize(("top_k", "top_p"), [(0, 1.0), (7, 1.0), (0, 0.8), (20, 0.6)])
def test_the_chances_of_the_next_token(top_k, top_p):
    logits = np.random.default_rng(top_k).normal(size=50)
    scores = TopKLogitsWarper(top_k or 50)(None, torch.tensor(logits)[None] / 0.7)
    expected = TopPLogitsWarper(top_p)(None, scores).softmax(1)[0]
    got = text.next_token_chances(gradus.tensor(logits), temperature=0.7, top_k=top_k, top_p=top_p)
    np.testing.assert_allclose(got, expected, 1e-9)


def logits(model, tokens):
    with gradus.no_grad(), torch.no_grad():
        if isinstance(model, GPT2LMHeadModel):
            return model(torch.tensor(tokens)).logits.numpy()
        return model(gradus.tensor(tokens)).numpy()


@pytest.fixture(scope="module")
def real():
    folder = gpt2_folder()
    theirs = GPT2LMHeadModel.from_pretrained(folder).eval()
    return text.load_gpt2(folder), theirs, text.load_tokenizer(folder)


@pytest.fixture(scope="module")
def exact(real):
    """A whole context of the course's prose, and its logits in float64."""
    prose = (ROOT / "chapters/20-gpt/demo/prose.txt").read_text("utf-8")
    tokens = [real[2].encode(prose)[: real[0].config["context"]]]
    return tokens, logits(GPT2LMHeadModel.from_pretrained(gpt2_folder()).double().eval(), tokens)


def test_the_published_logits_err_at_most_twice_as_much_as_in_transformers(real, exact):
    tokens, expected = exact
    ours, theirs = (np.abs(logits(model, tokens) - expected).max() for model in real[:2])
    print(f"\nthe largest error: ours {ours:.2g}, and in transformers {theirs:.2g}")
    assert ours <= 2 * theirs


def test_the_published_logits_differ_by_rounding_alone(real, exact, float64):
    tokens, expected = exact
    ours = gradus.nn.GPT(**real[0].config).eval()
    ours.load_state_dict({name: w.to(gradus.float64) for name, w in real[0].state_dict().items()})
    difference = np.abs(logits(ours, tokens) - expected).max()
    print(f"\nthe largest difference in float64: {difference:.2g}")
    assert difference < 1e-9


def test_the_published_models_greedy_text(real):
    ours, theirs, tokenizer = real
    prompt = tokenizer.encode("The lighthouse keeper opened the door, and saw")
    expected = greedy(theirs, prompt, 50)
    assert len(expected) == 50
    for use_cache in (True, False):
        assert ours.generate(prompt, 50, temperature=0, use_cache=use_cache) == expected
