"""What a run must keep in order to go on: settings, names, and its draws."""

from pathlib import Path

import gradus as g
import numpy as np
import pytest
import torch
from gradus import nn

RELEASED = Path(__file__).parents[1] / "released" / "checkpoint.safetensors"
INPUTS = g.arange(69.0).sin().reshape(23, 3)
EXAMPLES = g.data.Dataset(INPUTS, (INPUTS[:, 0] > 0).long())


def new_run():
    model = nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Dropout(0.3), nn.Linear(4, 2))
    return model, g.optim.AdamW(model.parameters(), lr=0.05)


def train(model, optimizer, batches, start, stop):
    for step in range(start, stop):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(batches[step].inputs), batches[step].targets).backward()
        optimizer.set_lr_factor(g.optim.Schedule(3, 30)(step))
        optimizer.step()
    return g.cat([weight.flatten() for weight in model.parameters()]).tolist()


def test_a_run_that_the_first_release_saved_ends_where_an_unbroken_one_does():
    """It was saved after 7 of these steps."""
    g.manual_seed(7)
    batches = g.data.Batches(EXAMPLES, 5, seed=0)
    expected = train(*new_run(), batches, 0, 12)
    run, checkpoint = new_run(), g.load_checkpoint(RELEASED)
    assert (checkpoint.step, checkpoint.notes) == (7, {"data": "sines"})
    g.restore(checkpoint, *run)
    np.testing.assert_allclose(train(*run, batches, 7, 12), expected, atol=1e-4)


@pytest.mark.parametrize("lib", [g, torch])
def test_an_optimisers_state_has_its_settings(lib):
    w = lib.nn.Parameter(lib.zeros(1))
    lowered, fresh = lib.optim.SGD([w], 8, 0.5, nesterov=True), lib.optim.SGD([w], 100)
    lowered.param_groups[0]["lr"] = 1
    fresh.load_state_dict(lowered.state_dict())
    (8 * w).sum().backward()
    fresh.step()
    assert (fresh.param_groups[0]["lr"], w.item()) == (1, -12)


def test_momenta_go_to_the_weights_of_the_same_names(tmp_path):
    def run_of(names):
        model = nn.ModuleDict({name: nn.Linear(1, 1, bias=False) for name in names})
        return model, g.optim.SGD(model.parameters(), 1, 0.5)

    def step(model, optimizer, a, b):
        optimizer.zero_grad()
        (a * model["a"].weight + b * model["b"].weight).backward()
        optimizer.step()
        return [model[name].weight.item() for name in "ab"]

    first, second = run_of("ab"), run_of("ba")
    a, b = step(*first, 4, -8)
    g.save_checkpoint(tmp_path / "run", *first, 1)
    g.restore(g.load_checkpoint(tmp_path / "run"), *second)
    assert step(*second, 0, 0) == pytest.approx([a - 2, b + 4])


def test_weights_that_are_used_up_or_in_no_order_are_refused():
    model = nn.Linear(1, 1)
    for weights in (model.parameters(), filter(lambda w: True, model.parameters())):
        g.optim.SGD(weights)
        with pytest.raises(ValueError, match=r"call model.parameters\(\) again"):
            g.optim.clip_grad_norm_(weights, 1)
        with pytest.raises(ValueError, match="used up"):
            g.optim.SGD([{"params": [model.bias]}, {"params": weights}])
    assert g.optim.clip_grad_norm_((w for w in model.parameters() if w.ndim > 2), 1) == 0
    with pytest.raises(TypeError, match="give it a list"):
        g.optim.SGD(set(model.parameters()))


@pytest.mark.parametrize(
    "draw",
    [
        lambda model: g.data.Batches(EXAMPLES, 23)[0].inputs.tolist(),
        lambda model: g.data.random_split(EXAMPLES, 0.5)[0].inputs.tolist(),
        lambda model: g.text.random_windows(g.arange(1000), 9, 2)[0].tolist(),
        lambda model: model.generate([0], 30),
    ],
)
def test_what_has_no_seed_draws_from_the_global_stream(draw):
    model = nn.GPT(9, layers=1, width=4)
    g.manual_seed(1)
    first = draw(model)
    assert draw(model) != first
    g.manual_seed(1)
    assert draw(model) == first


def test_batches_without_a_seed_resume_bit_for_bit_or_say_why_not(tmp_path):
    def begin():
        g.manual_seed(3)
        return *new_run(), g.data.Batches(EXAMPLES, 5)

    expected = train(*begin(), 0, 12)
    run = begin()
    train(*run, 0, 7)
    g.save_checkpoint(tmp_path / "run", *run[:2], 7)
    run = begin()
    g.restore(g.load_checkpoint(tmp_path / "run"), *run[:2])
    assert train(*run, 7, 12) == expected

    g.restore(g.load_checkpoint(tmp_path / "run"), *run[:2])
    late = g.data.Batches(EXAMPLES, 5)
    with pytest.raises(ValueError, match=r"before restore\(\), or give them a seed"):
        late[7]
    assert len(late[0]) == len(late[7]) == 5  # a loop that makes new ones for each epoch
