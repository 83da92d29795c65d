"""Our stream is not PyTorch's, so its samples are compared as distributions."""

import gradus
import numpy as np
import pytest
import torch

COUNT = 20_000
WEIGHTS = [[1.0, 0.0, 3.0, 6.0]] * COUNT

SAMPLES = {
    "rand": lambda lib: lib.rand(COUNT // 2, 2),
    "randn": lambda lib: lib.randn((COUNT,), dtype=lib.float64),
    "rand_like": lambda lib: lib.rand_like(lib.ones(COUNT, dtype=lib.float64)),
    "randn_like": lambda lib: lib.randn_like(lib.ones(2, COUNT // 2)),
    "randint": lambda lib: lib.randint(-3, 4, (COUNT,)),
    "randperm": lambda lib: lib.randperm(2 * COUNT)[:COUNT],
    "dropout": lambda lib: lib.nn.functional.dropout(lib.ones(COUNT), 0.75),
    "categorical": lambda lib: (
        gradus.categorical(gradus.tensor(WEIGHTS))
        if lib is gradus
        else torch.multinomial(torch.tensor(WEIGHTS), 1)[:, 0]
    ),
    "multinomial": lambda lib: lib.multinomial(lib.tensor(WEIGHTS), 2) @ lib.tensor([4, 1]),
    "multinomial, with replacement": lambda lib: lib.multinomial(
        lib.tensor([[0.0, 1, 0, 3, 6, 0], [2, 0, 0, 0, 0, 1]]), COUNT // 2, True
    ),
    "bernoulli": lambda lib: lib.bernoulli(lib.full((COUNT,), 0.3)),
    "normal_": lambda lib: lib.zeros(COUNT).normal_(1, 2),
    "uniform_": lambda lib: lib.zeros(COUNT).uniform_(-1, 3),
    "trunc_normal_": lambda lib: lib.nn.init.trunc_normal_(lib.zeros(COUNT), 1, 2, 0, 5),
    "orthogonal_": lambda lib: lib.nn.init.orthogonal_(lib.zeros(100, 50, 4), 2),
    "kaiming_normal_": lambda lib: lib.nn.init.kaiming_normal_(
        lib.zeros(500, 10, 4), mode="fan_out", nonlinearity="tanh"
    ),
    "kaiming_uniform_": lambda lib: lib.nn.init.kaiming_uniform_(lib.zeros(500, 40), 5**0.5),
    "a generator": lambda lib: lib.randn(COUNT, generator=lib.Generator().manual_seed(1)),
    "empty": lambda lib: lib.zeros_like(lib.empty(2, 0, 3, dtype=lib.int32)),
    "empty_like": lambda lib: lib.zeros_like(lib.empty_like(lib.arange(3))),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    gradus.manual_seed(0)
    torch.manual_seed(0)
    ours, theirs = (SAMPLES[name](lib).numpy() for lib in (gradus, torch))
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)

    # Kolmogorov and Smirnov's test. Equal distributions fail it once in a million times.
    points = np.union1d(ours, theirs)
    below = [np.searchsorted(np.sort(x, axis=None), points, "right") for x in (ours, theirs)]
    assert np.abs(below[0] - below[1]).max(initial=0) / COUNT < 0.027
