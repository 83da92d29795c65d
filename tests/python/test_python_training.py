"""Modules, optimisers and files, against PyTorch and NumPy."""

import copy

import gradus as g
import numpy as np
import pytest
import torch
from gradus import nn
from worked import A, assert_close, leaf


def network(library):
    layers = library.nn
    return layers.Sequential(
        layers.Embedding(5, 3),
        layers.LayerNorm(3),
        layers.Flatten(),
        layers.Linear(6, 8),
        layers.Sequential(layers.GELU("tanh"), layers.Tanh(), layers.SiLU(), layers.Sigmoid()),
        layers.ReLU(),
        layers.Linear(8, 4, bias=False),
    )


def train(library, model, optimizer, steps):
    inputs, targets = library.tensor([[0, 1], [4, 4], [2, 3]]), library.tensor([3, 0, 1])
    for _ in range(steps):
        optimizer.zero_grad()
        library.nn.functional.cross_entropy(model(inputs), targets).backward()
        optimizer.step()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("SGD", {"momentum": 0.9, "nesterov": True, "weight_decay": 0.1}),
        ("Adam", {"betas": (0.8, 0.9), "eps": 1e-4}),
        ("AdamW", {}),
    ],
)
def test_the_same_program_trains_the_same_weights_as_in_pytorch(name, options, float64):
    ours, theirs = network(g), network(torch).double()
    assert list(dict(ours.named_parameters())) == list(dict(theirs.named_parameters()))
    ours.load_state_dict({key: g.from_dlpack(x) for key, x in theirs.state_dict().items()})
    for library, model in [(g, ours), (torch, theirs)]:
        first, *rest = model.parameters()
        groups = [{"params": [first], "lr": 0.2}, {"params": rest}]
        optimizer = getattr(library.optim, name)(groups, lr=0.05, **options)
        train(library, model, optimizer, 5)
        optimizer.param_groups[1]["lr"] /= 2
        train(library, model, optimizer, 5)
    for key, weight in theirs.state_dict().items():
        assert_close(ours.state_dict()[key], weight.numpy())


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(5, 3)
        self.gain = nn.Parameter(g.ones(3))
        self.register_buffer("shift", g.zeros(3))
        self.drop = nn.Dropout(1)
        self.head = nn.Linear(3, 5, bias=False)
        self.head.weight = self.table.weight

    def forward(self, x):
        return self.head(self.drop(self.table(x) * self.gain + self.shift))


def test_a_module_of_ones_own():
    model = Tied()
    assert list(dict(model.named_parameters())) == ["gain", "table.weight"]
    assert list(model.state_dict()) == ["gain", "shift", "table.weight", "head.weight"]
    assert model.parameter_count() == 18 and "Embedding(5, 3)" in repr(model)
    x = g.tensor([1])
    assert not model(x).any() and model.eval()(x).all()

    twin = copy.deepcopy(model)
    assert twin.head.weight is twin.table.weight and twin(x).tolist() == model(x).tolist()
    assert not g.shares_storage(twin.gain, model.gain) and twin.parameter_count() == 18


def test_a_module_refuses_what_would_silently_not_train():
    model = Tied()
    with pytest.raises(TypeError, match="assign_"):
        model.gain = model.gain * 2
    with pytest.raises(TypeError, match="ModuleList"):
        model.layers = [nn.Linear(1, 1)]
    with pytest.raises(ValueError, match="'gain' is missing"):
        model.load_state_dict({})
    with pytest.raises(ValueError, match="'momentum'"):
        g.optim.SGD([{"params": model.parameters(), "momentum": 0.9}])
    model.head.owner = model
    with pytest.raises(ValueError, match="holds itself"):
        model.state_dict()


def test_worked_steps():
    w = leaf(1)
    (w * 1e-8).backward()
    g.optim.Adam([w], lr=0.1).step()
    assert_close(w, 0.95)
    w = leaf(1)
    w.backward()
    g.optim.SGD([w, w], lr=0.25).step()
    assert w.item() == 0.75
    w = leaf([0, 0])
    w.grad = g.tensor([3.0, 4.0])
    assert g.optim.clip_grad_norm_([w], 1) == 5
    assert_close(w.grad, [0.6, 0.8], atol=1e-6)
    schedule = g.optim.Schedule(warmup=2, total=12)
    assert [schedule(step) for step in (0, 1, 7, 12)] == pytest.approx([0.5, 1, 0.5, 0])


def test_starting_weights():
    weight = nn.init.kaiming_normal_(g.empty(300, 200))
    assert weight.std().item() == pytest.approx(0.1, rel=0.03)
    assert 0.099 < nn.Linear(100, 200).weight.abs().max().item() <= 0.1001


def test_an_epoch_deals_each_example_once():
    examples = g.data.Dataset(g.arange(10), 2 * g.arange(10))
    training, held_out = g.data.random_split(examples, 0.2)
    batches = g.data.Batches(training, 3, seed=1)
    dealt = [batches[step] for step in range(batches.per_epoch)] + [held_out]
    assert [len(batch) for batch in dealt] == [3, 3, 2, 2]
    assert sorted(g.cat([batch.inputs for batch in dealt]).tolist()) == list(range(10))


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    runs = [(model, g.optim.Adam(model.parameters())) for model in (network(g), network(g))]
    train(g, *runs[0], 3)
    g.save_checkpoint(tmp_path / "run", *runs[0], 3, {"by": "me"})
    checkpoint = g.load_checkpoint(tmp_path / "run")
    assert (checkpoint.step, checkpoint.notes) == (3, {"by": "me"})
    g.restore(checkpoint, *runs[1])
    for run in runs:
        train(g, *run, 3)
    first, second = ([w.tolist() for w in model.parameters()] for model, _ in runs)
    assert first == second


def test_files_by_extension(tmp_path):
    turned = [[1, 4], [2, 5], [3, 6]]
    g.save(leaf(A).T, tmp_path / "a.npy")
    assert np.load(tmp_path / "a.npy").tolist() == g.load(tmp_path / "a.npy").tolist() == turned
    for name in ("a.npz", "é.SafeTensors"):
        g.save({"x": g.tensor(A).T}, str(tmp_path / name))
        assert {key: x.tolist() for key, x in g.load(tmp_path / name).items()} == {"x": turned}
    assert np.load(tmp_path / "a.npz")["x"].tolist() == turned

    with pytest.raises(TypeError, match="dict does not go in .npy"):
        g.save({}, tmp_path / "a.npy")
    with pytest.raises(OSError, match="missing") as caught:
        g.load(tmp_path / "missing\udcff.npy")
    assert isinstance(caught.value, RuntimeError)


def test_a_table(tmp_path):
    (tmp_path / "t.csv").write_text("size;kind\n1,5;cat\n2,5;dog\n")
    table = g.data.load_csv(tmp_path / "t.csv")
    assert (table.columns, table.numbers("size").tolist()) == (["size", "kind"], [1.5, 2.5])
    examples = table.to_dataset("kind")
    assert (examples.classes, examples.data.targets.tolist()) == (["cat", "dog"], [0, 1])
