"""Which parts a module has, in what order, and what a copy of it holds. PyTorch says."""

import copy
import pickle
from collections import OrderedDict

import gradus as g
import numpy as np
import pytest
import torch
from gradus import nn
from gradus.nn import functional as F

COPIES = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
each_kind_of_copy = pytest.mark.parametrize("copied", COPIES, ids=["deepcopy", "pickle"])


def with_an_attribute(lib):
    class Net(lib.nn.Sequential):
        def __init__(self):
            super().__init__(lib.nn.Linear(2, 2))
            self.late = None
            self.act = lib.nn.Tanh()
            self.late = lib.nn.Linear(2, 2)
            self.append(self.act)

    return Net()


def named(lib):
    return lib.nn.Sequential(OrderedDict(z=lib.nn.Linear(2, 3), a=lib.nn.Linear(3, 2)))


def edited(lib):
    model = lib.nn.Sequential(*(lib.nn.Linear(2, 2) for _ in range(3)))
    model[-1] = lib.nn.Sigmoid()
    del model[0]
    model.insert(1, lib.nn.LayerNorm(2))
    return model.extend([lib.nn.Linear(2, 1)])


def sliced(lib):
    return edited(lib)[1:]


def with_containers(lib):
    class Net(lib.nn.Module):
        def __init__(self):
            super().__init__()
            self.heads = lib.nn.ModuleDict({"z": lib.nn.Linear(2, 2), "a": lib.nn.Linear(2, 2)})
            self.register_buffer("shift", lib.ones(2))
            self.register_buffer("frozen", lib.nn.Parameter(lib.ones(2)))
            self.gains = lib.nn.ParameterList([lib.nn.Parameter(lib.ones(2)), lib.ones(2)])
            self.scale = lib.nn.Parameter(lib.ones(1))
            self.rest = lib.nn.ModuleList([lib.nn.Tanh(), lib.nn.Linear(2, 2)])[1:]
            self.heads["m"] = self.heads["z"]
            self.aliases = [self.scale, {"head": self.heads["a"]}]

        def forward(self, x):
            for name in self.heads:
                x = self.heads[name](x) * self.gains[0] + self.gains[-1]
            return self.rest[0](x) * self.scale + self.shift

    return Net()


@pytest.mark.parametrize("build", [with_an_attribute, named, edited, sliced, with_containers])
def test_a_model_has_pytorchs_parts_in_its_order_and_runs_them_all(build):
    ours, theirs = build(g), build(torch)
    assert list(ours.state_dict()) == list(theirs.state_dict())
    assert list(dict(ours.named_parameters())) == list(dict(theirs.named_parameters()))
    ours.load_state_dict({name: g.tensor(x.numpy()) for name, x in theirs.state_dict().items()})
    x = np.array([[0.5, -2]], np.float32)
    expected = theirs(torch.tensor(x)).detach().numpy()
    np.testing.assert_allclose(ours(g.tensor(x)).detach().numpy(), expected, atol=1e-5)


def test_a_childs_own_train_is_called():
    class Frozen(nn.Dropout):
        def train(self, mode=True):
            return super().train(False)

    model = nn.Sequential(nn.Sequential(Frozen(), nn.Dropout())).train()
    assert [layer.training for layer in model[0]] == [False, True]
    with pytest.raises(TypeError, match="True or False"):
        model.train(g.ones(3))


@pytest.mark.parametrize(
    ("parts", "mend"),
    [
        (lambda: {"a": nn.Linear(1, 1)}, "ModuleDict"),
        (lambda: [[], [nn.Dropout()]], "ModuleList"),
        (lambda: {nn.ReLU()}, "ModuleList"),
        (lambda: [nn.Parameter(g.ones(1))], "ParameterList"),
        (lambda: {"a": (nn.Parameter(g.ones(1)),)}, "ParameterList"),
    ],
)
def test_parts_in_a_plain_container_are_refused_whenever_they_were_put_there(parts, mend):
    model = nn.Linear(1, 1)
    with pytest.raises(TypeError, match=mend):
        model.parts = parts()
    model.parts = []
    model.parts += [model.parts]
    model.parts.append(parts())
    outer = nn.Sequential(model)
    for ask in (outer.parameters, outer.state_dict, outer.eval):
        with pytest.raises(TypeError, match=f"Linear's 'parts'.*{mend}"):
            ask()


def test_what_would_drop_out_of_a_container_or_the_state_is_refused():
    with pytest.raises(TypeError, match="holds Modules"):
        nn.Sequential(nn.ReLU())[0] = F.tanh
    with pytest.raises(TypeError, match="'running_mean' is a buffer"):
        nn.BatchNorm2d(1).running_mean = 0.0
    with pytest.raises(KeyError, match="'weight'"):
        nn.Linear(1, 1).register_buffer("weight", g.ones(1))
    for name in ("train", "a.b", ""):
        with pytest.raises(KeyError, match="cannot name a part"):
            nn.ModuleDict({name: nn.ReLU()})


@pytest.mark.parametrize("lib", [g, torch])
def test_a_parameter_shares_its_numbers_and_has_a_gradient_of_its_own(lib):
    layer = lib.nn.Linear(1, 1)
    twin = lib.nn.Parameter(layer.weight)
    lib.nn.init.uniform_(layer.weight, 3, 3)
    twin.sum().backward()
    assert (twin.item(), twin.grad.item(), layer.weight.grad) == (3, 1, None)
    assert lib.nn.Parameter(lib.tensor([1]), requires_grad=False).dtype == lib.int64


@pytest.mark.parametrize("name", ["softmax", "log_softmax"])
@pytest.mark.filterwarnings("ignore:Implicit dimension")
def test_a_softmax_with_no_axis_is_pytorchs_or_refused(name):
    x = torch.randn(2, 3)
    for rows in (x, x[0]):
        expected = getattr(torch.nn.functional, name)(rows)
        np.testing.assert_allclose(getattr(F, name)(g.tensor(rows.numpy())), expected, atol=1e-6)
    for shape, theirs in [((2, 2, 2), 0), ((2, 2, 2, 2), 1)]:
        with pytest.raises(TypeError, match=f"dim=-1.*dim={theirs}"):
            getattr(F, name)(g.ones(shape))


def test_the_alignment_of_a_cache_has_a_name_of_its_own():
    q, k, v = g.ones(1, 1), g.ones(3, 1), g.tensor([[1.0], [2.0], [3.0]])
    for attend in (F.scaled_dot_product_attention, F.plain_attention):
        assert attend(q, k, v, causal_lower_right=True).item() == pytest.approx(2)
        with pytest.raises(ValueError, match="causal_lower_right=True"):
            attend(q, k, v, is_causal=True)


def test_what_does_not_vary_is_normalised_to_zero():
    x = g.full((3, 2, 16, 48), 1234.567)
    assert F.layer_norm(x, (16, 48)).abs().max().item() < 1e-6
    assert nn.BatchNorm2d(2)(x).abs().max().item() < 1e-6


def test_the_slope_in_the_target_of_a_tiny_chance_is_minus_its_logit(float64):
    target = g.tensor(0.5, requires_grad=True)
    F.binary_cross_entropy(g.tensor(1e-50), target).backward()
    assert target.grad.item() == pytest.approx(50 * np.log(10))


X, PICTURES = g.ones(2, 3), g.ones(1, 2, 4, 4)


@pytest.mark.parametrize(
    "call",
    [
        lambda: nn.LayerNorm(3, 1e-5, False),  # elementwise_affine
        lambda: nn.MaxPool2d(2, 2, 0, 2),  # dilation
        lambda: nn.AvgPool2d(2, 2, 0, True),  # ceil_mode
        lambda: nn.BatchNorm2d(2, 1e-5, 0.1, False),  # affine
        lambda: F.softmax(X, 0, 3),  # _stacklevel
        lambda: F.softplus(X, 2),  # beta
        lambda: F.mse_loss(X, X, False),  # size_average
        lambda: F.binary_cross_entropy(X, X, X),  # weight
        lambda: F.max_pool2d(PICTURES, 2, 2, 0, 2),  # dilation
        lambda: g.optim.SGD([X], 0.1, 0.9, 0.5),  # dampening
        lambda: g.optim.clip_grad_norm_([X], 1, 1),  # norm_type
        lambda: g.data.random_split(g.data.Dataset(X, X), [1, 1]),  # lengths
        lambda: g.data.Batches(g.data.Dataset(X, X), 1, False),  # DataLoader's shuffle
    ],
)
def test_an_argument_that_only_pytorch_has_is_not_taken_for_another(call):
    with pytest.raises(TypeError):
        call()


@each_kind_of_copy
@pytest.mark.parametrize(
    ("build", "shape"),
    [
        (lambda: nn.SelfAttention(4, 2, is_causal=True), (1, 3, 4)),
        (lambda: nn.TransformerBlock(4, 2, dropout=0.5).eval(), (1, 3, 4)),
        (lambda: nn.Sequential(nn.Conv2d(1, 2, 2), nn.BatchNorm2d(2)), (2, 1, 3, 3)),
        (lambda: edited(g), (1, 2)),
    ],
)
def test_a_copy_computes_the_same_with_weights_of_its_own(copied, build, shape):
    model, x = build(), g.randn(shape)
    next(model.parameters()).requires_grad = False
    twin = copied(model)
    assert twin(x).tolist() == model(x).tolist()
    for old, new in zip(model.parameters(), twin.parameters(), strict=True):
        assert type(new) is nn.Parameter and new.is_leaf and not g.shares_storage(old, new)
        assert new.requires_grad == old.requires_grad


@each_kind_of_copy
def test_a_copied_gpt_keeps_its_ties_and_a_copied_cache_goes_its_own_way(copied):
    model, tokens = nn.GPT(5, context=8, layers=2, heads=2, width=4), g.tensor([[1, 2, 3]])
    model.blocks[1].up.weight = model.blocks[0].up.weight
    twin = copied(model)
    assert twin.blocks[1].up.weight is twin.blocks[0].up.weight and twin.config == model.config

    cache = nn.GPTCache()
    model.next_logits(tokens[:, :2], cache)
    forks = copied(cache), copy.copy(cache)
    model.next_logits(g.tensor([[4]]), cache)
    for fork in forks:
        np.testing.assert_allclose(
            twin.next_logits(tokens[:, 2:], fork), model.next_logits(tokens), atol=1e-6
        )
    assert len(copied(nn.KVCache())) == 0


@each_kind_of_copy
def test_a_copied_optimiser_trains_the_copied_model(copied):
    def step(model, optimizer):
        optimizer.zero_grad()
        (model(X) ** 2).sum().backward()
        optimizer.step()
        return [weight.tolist() for weight in model.parameters()]

    model = nn.Linear(3, 2)
    groups = [{"params": model.weight, "weight_decay": 0.5}, {"params": [model.bias]}]
    run = model, g.optim.AdamW(groups, 0.1, (0.5, 0.6))
    step(*run)
    run[1].param_groups[1]["lr"] = 0.01
    twin = copied(run)
    assert twin[1].param_groups[0]["params"][0] is twin[0].weight
    assert step(*twin) == step(*run)


@each_kind_of_copy
def test_examples_batches_and_schedules_can_be_copied(copied):
    data = g.data.Dataset(g.arange(20), -g.arange(20))
    assert copied(data).targets.tolist() == data.targets.tolist()
    batches = g.data.Batches(data, 8)
    assert copied(batches)[4].inputs.tolist() == batches[4].inputs.tolist()
    assert copied(g.optim.Schedule(2, 12, 0.5))(7) == pytest.approx(0.75)
