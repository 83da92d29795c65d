"""What is Python's own in Part IV: str and bytes, caches and callbacks."""

import gc
import signal
import threading

import gradus as g
import numpy as np
import pytest
import torch
from gradus import nn, text


@pytest.fixture
def model():
    g.manual_seed(0)
    return nn.GPT(11, context=16, layers=2, heads=2, width=16)


def test_any_bytes_come_back():
    tokenizer = text.BpeTokenizer.train(b"ab\xff\0" * 9, 260)
    data = bytes(range(256)) + b"ab\xff\0"
    ids = tokenizer.encode(data)
    assert len(ids) < len(data)
    for spelling in (ids, tuple(ids), iter(ids), np.array(ids), g.tensor(ids)):
        assert tokenizer.decode_bytes(spelling) == data
    assert tokenizer.encode("é\0") == tokenizer.encode(b"\xc3\xa9\0") == [195, 169, 0]
    assert tokenizer.decode([195, 169, 226]) == "é\ufffd"


def test_a_tokenizer_comes_back_as_its_own_kind(tmp_path):
    text.CharTokenizer("cébé").save(tmp_path)
    loaded = text.load_tokenizer(tmp_path)
    for tokenizer in (loaded, text.parse_tokenizer(loaded.serialise())):
        assert type(tokenizer) is text.CharTokenizer
        assert tokenizer.encode("ébc") == [2, 0, 1]


def test_a_stream_waits_for_whole_characters_and_keeps_its_tokenizer():
    stream = text.TextStream(text.BpeTokenizer.train("x", 256))
    gc.collect()
    pushed = [stream.push(byte) for byte in (195, 169, 226, 130, 172, 226)]
    assert (pushed, stream.finish()) == (["", "é", "", "", "€", ""], "\ufffd")


def test_a_gpt_learns_a_cycle_and_a_checkpoint_keeps_it(model, tmp_path):
    tokens = g.tensor(list(range(11)) * 10)
    optimizer = g.optim.AdamW(model.parameters(), lr=0.02)
    for _ in range(60):
        optimizer.zero_grad()
        model.loss(*text.random_windows(tokens, 8, 16)).backward()
        optimizer.step()
    g.save_checkpoint(tmp_path / "run", model, optimizer, 60)
    again = nn.GPT(**model.config)
    g.restore(g.load_checkpoint(tmp_path / "run"), again, g.optim.AdamW(again.parameters()))
    assert again.generate(tokens[:3], 30, temperature=0) == tokens[3:33].tolist()


def test_the_parts_are_the_models_own_and_outlive_it():
    block, x = nn.TransformerBlock(8, 2), g.randn(1, 3, 8)
    assert isinstance(block.attention, nn.SelfAttention)
    for layer in (block.attention.out, block.down):
        layer.weight.assign_(0)
        layer.bias.assign_(1)
    np.testing.assert_allclose(block(x).detach().numpy(), x.numpy() + 2, atol=1e-6)

    attention = nn.GPT(5, width=8, heads=2).blocks[-1].attention
    gc.collect()
    assert attention.weights(x)[0, :, 0].tolist() == [[1, 0, 0]] * 2


def test_a_module_of_ones_own_passes_on_its_mode():
    outer, x = nn.Sequential(nn.TransformerBlock(8, 2, dropout=1)), g.randn(1, 3, 8)
    assert outer(x).tolist() == x.tolist()
    assert outer.eval()(x).tolist() != x.tolist()
    assert not outer[0].drop.training


def test_a_cache_gives_the_same_answers_piece_by_piece(model):
    tokens, cache = g.arange(10).reshape(2, 5), nn.GPTCache()
    model.next_logits(tokens[:, :3], cache)
    last = model.next_logits(tokens[:, 3:], cache)
    assert len(cache) == 5
    np.testing.assert_allclose(last.numpy(), model(tokens)[:, -1].detach().numpy(), atol=1e-6)

    block, x, cache = nn.TransformerBlock(8, 2), g.randn(2, 5, 8), nn.KVCache()
    with pytest.raises(RuntimeError, match="no_grad"):
        block(x, cache)
    with g.no_grad():
        pieces = g.cat([block(piece, cache) for piece in x.split(2, 1)], 1)
        np.testing.assert_allclose(pieces.numpy(), block(x).numpy(), atol=1e-6)
    assert (len(cache), cache.keys().shape) == (5, (2, 2, 5, 4))


def test_a_listener_hears_each_token_and_can_stop_the_text(model):
    heard = []
    written = model.generate([1], 20, seed=3, on_token=heard.append)
    assert heard == written != model.generate([1], 20, seed=4)
    assert model.generate([1], 20, seed=3, on_token=lambda _: False) == written[:1]
    assert model.generate([1], 20, seed=3, end_token=written[0]) == []
    with pytest.raises(ZeroDivisionError):
        model.generate([1], on_token=lambda token: token / 0)
    assert model.training and g.is_grad_enabled()


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda m: m.generate("hello"), TypeError, "integer, not str"),
        (lambda m: m.generate(g.tensor([[1]])), TypeError, "integer, not list"),
        (lambda m: m.generate([11]), IndexError, "0 to 10"),
        (lambda m: m(g.ones(1, 2)), TypeError, "integers"),
        (lambda m: nn.GPT(5, width=10, heads=3), ValueError, "heads"),
        (lambda m: nn.GPT(5, approximate="erf"), ValueError, "'none' or 'tanh'"),
        (lambda m: nn.KVCache().keys(), ValueError, "nothing has been appended"),
        (lambda m: text.load_gpt2("nowhere"), g.FileError, "nowhere"),
        (lambda m: text.CharTokenizer("a").decode([1]), IndexError, "no token 1"),
        (lambda m: text.CharTokenizer("a").encode("\ud800"), UnicodeError, "surrogate"),
        (lambda m: nn.MaxPool2d((1, 2, 3))(g.ones(1, 1, 4, 4)), ValueError, "one integer, or two"),
        (lambda m: nn.BatchNorm2d(3)(g.ones(2, 1, 4, 4)), ValueError, "need a running_mean"),
    ],
)
def test_mistakes_are_named(model, mistake, error, words):
    with pytest.raises(error, match=words):
        mistake(model)


class Negated(nn.Module):
    """It takes no cache, and no start."""

    def __init__(self, inner):
        self.inner = inner

    def forward(self, x):
        return -self.inner(x)


@pytest.mark.parametrize(
    "change",
    [
        lambda m: setattr(m, "norm", Negated(m.norm)),
        lambda m: setattr(m, "positions", Negated(m.positions)),
        lambda m: setattr(m, "table", nn.Embedding(13, 16)),
        lambda m: setattr(m, "forward", lambda tokens: -nn.GPT.forward(m, tokens)),
        lambda m: setattr(m.blocks[0], "attention", nn.SelfAttention(16, 4)),
        lambda m: setattr(m.blocks[0].attention, "qkv", nn.Linear(16, 48)),
        lambda m: m.blocks.append(nn.TransformerBlock(16, 2)),
        lambda m: m.blocks.append(nn.Linear(16, 16)),
    ],
)
def test_a_part_that_is_put_in_is_used_by_everything(model, change):
    tokens = g.tensor([[3, 1, 4, 1, 5, 9]])
    before = model(tokens).tolist()
    change(model)
    assert model(tokens).tolist() != before
    logits = torch.tensor(model(tokens[:, :-1])[0].tolist())
    loss = torch.nn.functional.cross_entropy(logits, torch.tensor(tokens[0, 1:].tolist())).item()
    assert model.loss(tokens[:, :-1], tokens[:, 1:]).item() == pytest.approx(loss, 1e-5)
    assert model.text_loss(tokens[0]) == pytest.approx(loss, 1e-5)
    likeliest = tokens[0].tolist()
    for _ in range(8):
        likeliest.append(model(g.tensor([likeliest]))[0, -1].argmax().item())
    assert model.generate(tokens[0], 8, temperature=0) == likeliest[6:]


def test_a_cache_that_would_give_other_answers_is_refused(model):
    tokens, cache = g.tensor([[1, 2]]), nn.GPTCache()
    up, model.blocks[0].up = model.blocks[0].up, nn.Linear(1, 1)
    with pytest.raises(ValueError, match="linear"):
        model.next_logits(tokens, cache)
    model.blocks[0].up = up
    with pytest.raises(ValueError, match="cut short"):
        model.next_logits(tokens, cache)
    model.blocks[0].attention.is_causal = False
    with pytest.raises(ValueError, match="causal blocks"):
        model.next_logits(tokens, nn.GPTCache())


def test_a_window_that_outgrows_the_context_is_cut_to_three_quarters():
    """This model's likeliest token is the position of the last that it has read."""
    model = nn.GPT(10, context=8, layers=1, heads=1, width=10)
    del model.blocks[0]
    model.table.weight.assign_(g.eye(10))
    model.positions.weight.assign_(10 * g.eye(10)[:8])
    for use_cache in (True, False):
        assert model.generate([0] * 6, 7, temperature=0, use_cache=use_cache) == [5, 6, 7] * 2 + [5]


def test_a_thread_that_finishes_its_text_does_not_bring_dropout_back():
    model = nn.GPT(50, layers=1, width=16, dropout=0.9)
    expected = model.eval().generate([1], 20, temperature=0)
    model.train().blocks.eval()
    inside, leave = threading.Event(), threading.Event()
    wait = {"on_token": lambda _: (inside.set(), leave.wait())}
    other = threading.Thread(target=model.generate, args=([1], 1), kwargs=wait)
    other.start()
    inside.wait()
    assert model.drop.training
    heard = {"on_token": lambda _: (leave.set(), other.join())}
    assert model.generate([1], 20, temperature=0, **heard) == expected
    assert model.drop.training and not model.blocks.training


def test_ctrl_c_stops_the_loss_of_a_long_text(model):
    class Interrupting(nn.Module):
        calls = 0

        def forward(self, x):
            self.calls += 1
            signal.raise_signal(signal.SIGINT)
            return x

    model.drop = Interrupting()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        model.text_loss(g.zeros(100_000, dtype=g.int64))
    signal.signal(signal.SIGINT, before)
    assert model.drop.calls == 1 and model.training and g.is_grad_enabled()
