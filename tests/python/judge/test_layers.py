"""PyTorch's layers, losses, optimisers and schedules, built by one program in both libraries."""

import gradus
import numpy as np
import pytest
import torch

from judge.test_networks import assert_near, shaken

LAYERS = {
    "nn.RNN(4, 3, 2, 'relu')": "m(x)",
    "nn.RNN(4, 3, bias=False, batch_first=True)": "m(x[0])",
    "nn.GRU(4, 4, 1, bidirectional=True)": "m(x, x[:2])",
    "nn.LSTM(4, 3, 2, batch_first=True, bidirectional=True)": "m(x)",
    "nn.LSTM(4, 4, 2, dropout=0.5).eval()": "m(x, (x[:2], x[2:4]))",
    "nn.MultiheadAttention(4, 2)": "m(x[:2], x, 2 * x, padding, attn_mask=future[:2])",
    "nn.MultiheadAttention(4, 2, bias=False, batch_first=True)": (
        "m(x, x, x, attn_mask=x[:, :, :3].repeat(2, 1, 1), average_attn_weights=False)"
    ),
    "nn.TransformerEncoderLayer(4, 2, 6, 0, F.gelu, norm_first=True)": "m(x, future, padding)",
    "nn.Transformer(4, 2, 2, 1, 6, 0)": (
        "m(x[:2], x, tgt_mask=m.generate_square_subsequent_mask(5).double())"
    ),
    "nn.Sequential(nn.Conv1d(3, 6, 2, groups=3), nn.BatchNorm1d(6), nn.LeakyReLU(0.2))": "m(x)",
    "nn.Sequential(nn.Flatten(0, 1), nn.BatchNorm1d(4), nn.Identity(7), nn.Softmax(0))": "m(x)",
    "nn.Sequential(nn.Conv2d(5, 5, 2, 1, 'same', 1, 5), nn.AdaptiveAvgPool2d(2))": "m(x[None])",
    "nn.Sequential(nn.AdaptiveMaxPool2d(2), nn.AdaptiveAvgPool1d(1), nn.LogSoftmax(1))": "m(x)",
    "nn.Embedding(3, 4, padding_idx=1)": "m(labels) + x[:, :1]",
    "nn.CrossEntropyLoss(lib.tensor([1.0, 2, 3]), label_smoothing=0.1)": "m(x, labels)",
    "nn.NLLLoss(ignore_index=2, reduction='sum')": "m(x, labels)",
    "nn.BCEWithLogitsLoss(pos_weight=lib.arange(4.0))": "m(x, x.detach().cos().abs())",
    "nn.BCELoss()": "m(x.sigmoid(), x.detach().cos().abs())",
    "nn.MSELoss(reduction='none')": "m(x, x * x)",
    "nn.L1Loss()": "m(x, x * x)",
    "nn.SmoothL1Loss(beta=0.5)": "m(x, x * x)",
}


def names_of(lib):
    random = np.random.default_rng(0)
    return {
        "lib": lib,
        "nn": lib.nn,
        "F": lib.nn.functional,
        "optim": lib.optim,
        "lr": lib.optim.lr_scheduler,
        "x": lib.tensor(random.normal(size=(5, 3, 4)), requires_grad=True),
        "labels": lib.tensor(random.integers(0, 3, (5, 4))),
        "future": lib.ones(5, 5).triu(1).bool(),
        "padding": lib.arange(5) > lib.tensor([[1], [4], [2]]),
    }


def tensors_in(nest):
    return [x for item in nest for x in tensors_in(item)] if type(nest) is tuple else [nest]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_has_the_same_state_answers_and_gradients(layer):
    state, found = None, []
    for lib in (torch, gradus):
        names = names_of(lib)
        model = names["m"] = eval(layer, names).double()
        if lib is torch:
            state = {k: gradus.tensor(x.numpy()) for k, x in shaken(model).state_dict().items()}
        else:
            assert list(model.state_dict()) == list(state)
            model.load_state_dict(state)
        results = tensors_in(eval(LAYERS[layer], names))
        sum((3 * y).sin().sum() for y in results).backward()
        gradients = [x.grad for x in (names["x"], *model.parameters())]
        found.append([*results, *gradients, *model.state_dict().values()])
    for theirs, ours in zip(*found, strict=True):
        assert_near(ours, theirs)


OPTIMISERS = [
    "optim.Adadelta([x], rho=0.8, weight_decay=0.1)",
    "optim.SGD([x], 0.1, 0.9)",
    "optim.AdamW([x], 0.1, (0.8, 0.9))",
]
SCHEDULES = [
    "[lr.StepLR(o, 2, 0.5)]",
    "[lr.MultiStepLR(o, [0, 3, 3]), lr.ExponentialLR(o, 0.9)]",
    "[lr.CosineAnnealingLR(o, 3, 0.01)]",
    "[lr.LambdaLR(o, lambda t: 1 / (t + 2))]",
]


def train(names, optimizer, schedulers, steps):
    for _ in range(steps):
        optimizer.zero_grad(set_to_none=False)
        names["x"].sin().sum().backward()
        norm = names["nn"].utils.clip_grad_norm_([names["x"]], 100).item()
        optimizer.step()
        for scheduler in schedulers:
            scheduler.step()
    return norm


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("kind", OPTIMISERS)
def test_a_run_that_pytorch_began_goes_on_here_as_it_does_there(kind, schedule, tmp_path):
    found = []
    for lib, is_resumed in ((torch, False), (gradus, False), (gradus, True)):
        names = names_of(lib)
        optimizer = names["o"] = eval(kind, names)
        schedulers = eval(schedule, names)
        if is_resumed:
            weight, *states = gradus.load(tmp_path / "torch.pt")
            names["x"].assign_(weight)
            for part, state in zip((optimizer, *schedulers), states, strict=True):
                part.load_state_dict(state)
        else:
            train(names, optimizer, schedulers, 2)
            states = [part.state_dict() for part in (optimizer, *schedulers)]
            lib.save([names["x"], *states], tmp_path / f"{lib.__name__}.pt")
        found.append((train(names, optimizer, schedulers, 8), names["x"]))
    for norm, weight in found[1:]:
        assert norm == pytest.approx(found[0][0], 1e-6)
        assert_near(weight, found[0][1])
