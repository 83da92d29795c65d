"""What tutorials do around their models: loaders, generators, devices and the parts of a module."""

import collections
import pickle
import subprocess
import sys

import gradus as g
import numpy as np
import pytest
import torch
from gradus import nn
from gradus.utils.data import DataLoader, RandomSampler, TensorDataset, random_split
from test_python_like_pytorch import plain

Pair = collections.namedtuple("Pair", "first second")


def examples(lib):
    class Mixed(lib.utils.data.Dataset):
        def __len__(self):
            return 5

        def __getitem__(self, i):
            return lib.full((2,), i), i, i / 2, Pair(np.float32(i), np.arange(2) + i), torch.ones(1)

    return Mixed(), lib.utils.data.TensorDataset(lib.eye(5), lib.arange(5))


@pytest.mark.parametrize("options", [{}, {"drop_last": True}, {"sampler": [4, 0, 4]}])
@pytest.mark.parametrize("kind", [0, 1])
def test_a_loader_gives_pytorchs_batches(kind, options):
    loaders = [lib.utils.data.DataLoader(examples(lib)[kind], 2, **options) for lib in (g, torch)]
    ours, theirs = ((len(loader), plain(list(loader))) for loader in loaders)
    assert ours == theirs


def test_a_loader_keeps_the_form_of_an_example():
    (batch,) = DataLoader([{"word": word, "pair": Pair(1, 2)} for word in "ab"], 2)
    assert batch["word"] == ["a", "b"] and batch["pair"].second.tolist() == [2, 2]
    assert list(DataLoader("abc", 2, collate_fn="".join)) == ["ab", "c"]
    with pytest.raises(ValueError, match="differ in length"):
        list(DataLoader([[1], [1, 2]], 2))


def test_each_epoch_has_every_example_in_a_new_order():
    loader = DataLoader(TensorDataset(g.arange(50)), 8, shuffle=True)
    first, second = ([i for (batch,) in loader for i in batch.tolist()] for _ in "ab")
    assert first != second and sorted(first) == sorted(second) == list(range(50))


def test_a_sampler_without_end_draws_as_it_goes():
    sampler = RandomSampler(range(3), replacement=True, num_samples=10**10)
    assert set(next(iter(DataLoader(range(3), 100, sampler=sampler))).tolist()) == {0, 1, 2}


@pytest.mark.parametrize("lengths", [[7, 4], [0.3, 0.3, 0.4]])
def test_a_random_split(lengths):
    parts = random_split(range(11), lengths)
    assert list(map(len, parts)) == list(
        map(len, torch.utils.data.random_split(range(11), lengths))
    )
    assert sorted(i for part in parts for i in part) == list(range(11))


def test_a_generator_is_a_stream_of_its_own():
    def draws(source):
        options = {"generator": source}
        made = g.rand(2, **options), g.randint(9, (9,), **options), g.randperm(9, **options)
        return plain([*made, g.ones(9).multinomial(9, True, **options)])

    before, source = g.random_state(), g.Generator().manual_seed(7)
    first = draws(source)
    assert draws(source) != first == draws(g.Generator().manual_seed(7))
    assert g.random_state() == before


def test_a_value_is_trained_in_place():
    w = g.Value(1)
    for _ in range(2):
        w.grad = 0
        (w * w).backward()
        w.data -= 0.25 * w.grad
    assert (w.data, w.grad) == (0.25, 1)


def tied(lib):
    model = lib.nn.Sequential(lib.nn.Linear(2, 2), lib.nn.Sequential(lib.nn.Linear(2, 2)))
    model[1][0].weight = model[0].weight
    model.register_buffer("count", lib.tensor(0))
    model.register_buffer("scratch", lib.ones(1), persistent=False)
    return model


def test_the_parts_of_a_module_are_visited_and_loaded_as_in_pytorch():
    def story(lib):
        model, seen = tied(lib).to("cpu").double(), []
        model.apply(lambda module: seen.append(type(module).__name__))
        result = model.load_state_dict({"0.weight": lib.eye(2), "other": lib.eye(2)}, strict=False)
        weights = [(x.requires_grad, str(x.dtype)[-2:]) for x in model.parameters()]
        return seen, tuple(result), weights, plain([model[1][0].weight, model.count, model.scratch])

    assert story(g) == story(torch)


def test_a_new_dtype_would_leave_an_optimiser_with_the_old_weights():
    model = tied(g)
    optimizer = g.optim.SGD(model.parameters())
    assert model.float().to("cpu")[0].weight is optimizer.param_groups[0]["params"][0]
    with pytest.raises(RuntimeError, match="make it after"):
        model.double()


def test_an_optimiser_that_is_written_in_python_can_be_pickled_in_mid_run():
    w = g.ones(2, requires_grad=True)
    runs = [(w, g.optim.Adadelta([w]))]
    for _ in range(2):
        runs.append(pickle.loads(pickle.dumps(runs[0])))
        for weight, optimizer in runs:
            weight.grad = g.tensor([1.0, -2.0])
            optimizer.step()
    assert runs[0][0].tolist() == runs[1][0].tolist() == runs[2][0].tolist() != [1, 1]


def test_pytorchs_state_of_another_kind_of_optimiser_is_refused():
    state = torch.optim.AdamW([torch.ones(1)]).state_dict()
    with pytest.raises(ValueError, match="decoupled_weight_decay"):
        g.optim.Adam([g.ones(1)]).load_state_dict(state)


def test_dropout_in_attention_drops_weights():
    q, v = g.zeros(1, 400, 1), g.eye(400)[None]
    weights = nn.functional.scaled_dot_product_attention(q, q, v, dropout_p=0.75).numpy()
    assert np.unique(weights).tolist() == pytest.approx([0, 0.01])
    assert (weights == 0).mean() == pytest.approx(0.75, abs=0.01)


def test_the_row_for_padding_starts_at_zero():
    assert nn.Embedding(3, 2, padding_idx=-1).weight.any(1).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("g.multinominal", "multinomial"),
        ("nn.Conv3d", "Conv2d"),
        ("nn.functional.crossentropy", "cross_entropy"),
        ("g.optim.Adamw", "AdamW"),
        ("g.ones(1).unsqeeze", "unsqueeze"),
        ("nn.Linear(1, 1).weight.sofmax", "softmax"),
    ],
)
def test_a_name_that_is_lacking_offers_the_nearest(wrong, right):
    with pytest.raises(AttributeError, match=f"nearest: .*{right}"):
        eval(wrong)


def test_print_options_and_pytorchs_import_paths(with_package):
    program = """
import gradus.backends.cudnn
from gradus.optim.lr_scheduler import StepLR
from gradus.utils.data.dataloader import DataLoader
gradus.set_printoptions(precision=2, sci_mode=False)
print(gradus.tensor([1e-9, 2]), gradus.tensor([1]))
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed.stdout == "tensor([0.00, 2.00]) tensor([1])\n", printed.stderr
