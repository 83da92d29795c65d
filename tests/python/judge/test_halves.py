"""16-bit floats: stored as PyTorch stores them, and read by every op as float32."""

import copy
import inspect
import pickle

import gradus
import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from ways import ways

NAMES = ["float16", "bfloat16"]


@pytest.mark.parametrize("name", NAMES)
def test_rounding_is_pytorchs(name):
    bits = np.random.default_rng(0).integers(0, 2**32, 200_000, dtype="u4")
    numbers = np.concatenate([bits, bits & 0xFFFFF000, bits & 0xFFFF8000]).view("f4")
    ours = gradus.tensor(numbers).to(getattr(gradus, name)).float().numpy()
    np.testing.assert_array_equal(ours, torch.tensor(numbers).to(getattr(torch, name)).float())


@pytest.mark.parametrize("name", NAMES)
def test_they_are_exchanged_as_they_are(name, tmp_path):
    theirs = torch.tensor([[0.1, -3.0], [7.5, 1e4]], dtype=getattr(torch, name))
    ours = gradus.from_dlpack(theirs)
    assert ours.dtype is getattr(gradus, name) and ours.dtype.itemsize == 2
    assert ours.tolist() == theirs.tolist() and ours[0, 0].item() == theirs[0, 0].item()
    gradus.save({"x": ours}, tmp_path / "x.safetensors")
    gradus.save({"x": ours.T}, tmp_path / "x.pt")
    twins = (pickle.loads(pickle.dumps(ours)), copy.deepcopy(ours))
    for back in (
        load_file(tmp_path / "x.safetensors")["x"],
        torch.load(tmp_path / "x.pt")["x"].T,
        *map(torch.from_dlpack, twins),
    ):
        assert back.dtype == theirs.dtype and torch.equal(back, theirs)


def outcomes(x):
    """The numbers from every method that takes the tensor alone, with an axis, or with itself."""
    for name, member in inspect.getmembers(gradus.Tensor, callable):
        if name.endswith("_") and name not in (
            "__add__",
            "__mul__",
            "__matmul__",
            "__lt__",
            "__pow__",
        ):
            continue
        for place, arguments in enumerate([(), (1,), (0.1,), (x,)]):
            gradus.manual_seed(0)
            try:
                result = member(x, *arguments)
                if isinstance(result, gradus.Tensor):
                    yield (name, place), result.double().numpy()
            except (TypeError, ValueError, IndexError, RuntimeError, AttributeError):
                pass


@pytest.mark.parametrize("way", ways(threads=[1])[-2:], ids=str)
def test_an_op_gives_what_it_does_for_float32_or_refuses(way):
    x = gradus.linspace(-200.3, 300.7, 81).reshape(9, 9).half()
    with way.in_force():
        narrow, wide = dict(outcomes(x)), dict(outcomes(x.float()))
    assert len(narrow) > 0.85 * len(wide) > 100
    for case, numbers in narrow.items():
        if case[0] not in ("type_as", "to"):  # which ask for 16 bits
            np.testing.assert_allclose(numbers, wide[case], 1e-6, err_msg=str(case))
