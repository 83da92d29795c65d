"""GPT-2 beside transformers: a tiny random one, and the published one if GRADUS_GPT2 names it."""

import os

import gradus
import numpy as np
import pytest
import torch
from gradus import text
from transformers import GPT2Config, GPT2LMHeadModel, TopKLogitsWarper, TopPLogitsWarper
from ways import ways

from judge.compare import ROOT

FOLDER = os.environ.get("GRADUS_GPT2")
published = pytest.mark.skipif(not FOLDER, reason="GRADUS_GPT2 is not set")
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


@pytest.mark.parametrize(("top_k", "top_p"), [(0, 1.0), (7, 1.0), (0, 0.8), (20, 0.6)])
def test_the_chances_of_the_next_token(top_k, top_p):
    logits = np.random.default_rng(top_k).normal(size=50)
    scores = TopKLogitsWarper(top_k or 50)(None, torch.tensor(logits)[None] / 0.7)
    expected = TopPLogitsWarper(top_p)(None, scores).softmax(1)[0]
    got = text.next_token_chances(gradus.tensor(logits), temperature=0.7, top_k=top_k, top_p=top_p)
    np.testing.assert_allclose(got, expected, 1e-9)


@pytest.fixture(scope="module")
def real():
    prompt = text.load_tokenizer(FOLDER).encode("The lighthouse keeper opened the door, and saw")
    return text.load_gpt2(FOLDER), GPT2LMHeadModel.from_pretrained(FOLDER).eval(), prompt


def contexts_of_prose(model, count):
    """The first `count` whole contexts of the course's prose, each as a batch of one."""
    prose = (ROOT / "chapters/20-gpt/demo/prose.txt").read_text("utf-8")
    ids = np.array(text.load_tokenizer(FOLDER).encode(prose))
    context = model.config["context"]
    return ids[: count * context].reshape(count, 1, context)


def logits(model, tokens):
    with gradus.no_grad(), torch.no_grad():
        if isinstance(model, GPT2LMHeadModel):
            return model(torch.tensor(tokens)).logits.numpy()
        return model(gradus.tensor(tokens)).numpy()


def gaps(a, b):
    """The largest difference at each position."""
    return np.abs(a - b)[0].max(1)


def report(name, found):
    print(f"\n{name}: median {np.median(found):.2g}, largest {found.max():.2g},", end=" ")
    print(f"{(found >= 1e-3).sum()} of {len(found)} positions over 1e-3")
    return found


def largest_difference(ours, theirs, tokens):
    return report(theirs.dtype, gaps(logits(ours, tokens), logits(theirs, tokens))).max()


@published
def test_the_published_logits(real):
    ours, theirs, _ = real
    assert largest_difference(ours, theirs, contexts_of_prose(ours, 1)[0]) < 1e-3


@published
def test_the_published_logits_differ_by_rounding_alone(real, float64):
    ours = gradus.nn.GPT(**real[0].config).eval()
    ours.load_state_dict({name: w.to(gradus.float64) for name, w in real[0].state_dict().items()})
    theirs = GPT2LMHeadModel.from_pretrained(FOLDER).double().eval()
    assert largest_difference(ours, theirs, contexts_of_prose(ours, 1)[0]) < 1e-9


@published
def test_the_published_model_rounds_about_as_much_as_in_transformers(real):
    models = {
        "ours": real[0],
        "theirs": real[1],
        "eager": GPT2LMHeadModel.from_pretrained(FOLDER, attn_implementation="eager").eval(),
        "float64": GPT2LMHeadModel.from_pretrained(FOLDER).double().eval(),
    }
    pairs = [("ours", "theirs"), ("eager", "theirs"), ("ours", "float64"), ("theirs", "float64")]
    found = {pair: [] for pair in pairs}
    for tokens in contexts_of_prose(real[0], 8):
        answers = {name: logits(model, tokens) for name, model in models.items()}
        for a, b in pairs:
            found[a, b].extend(gaps(answers[a], answers[b]))
    found = {pair: report(" and ".join(pair), np.array(found[pair])) for pair in pairs}
    ours, theirs = (np.quantile(found[side, "float64"], [0.5, 0.99]) for side in ("ours", "theirs"))
    np.testing.assert_array_less(ours, 1.5 * theirs)


@published
def test_the_published_models_greedy_text(real):
    ours, theirs, prompt = real
    expected = greedy(theirs, prompt, 50)
    assert len(expected) == 50
    for use_cache in (True, False):
        assert ours.generate(prompt, 50, temperature=0, use_cache=use_cache) == expected
    assert largest_difference(ours, theirs, [prompt + expected]) < 1e-3
