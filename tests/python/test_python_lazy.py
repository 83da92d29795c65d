"""Work that is put off until it is read."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gradus as g
import numpy as np
import pytest
import torch


@pytest.fixture(autouse=True)
def lazily():
    with g.lazy():
        yield


def test_the_modes_nest_decorate_and_belong_to_one_thread():
    assert g.is_lazy()
    with g.eager():
        assert not g.is_lazy() and not g.is_pending(g.ones(2) + 1)
        assert g.lazy()(lambda: g.is_pending(g.ones(2) + 1))()
        assert not g.is_lazy()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(g.is_lazy).result() == (os.environ.get("GRADUS_LAZY") == "1")


METHODS = [g.Tensor.realize, g.Tensor.item, g.Tensor.tolist, g.Tensor.numpy]


@pytest.mark.parametrize("read", [*METHODS, float, repr, np.asarray, np.from_dlpack, pickle.dumps])
def test_reading_computes_and_asking_about_the_shape_does_not(read):
    x = g.ones(3).sum() * 2
    assert (x.shape, x.dtype, x.unsqueeze(0).strides) == ((), g.float32, (4,))
    assert g.is_pending(x)
    read(x)
    assert not g.is_pending(x) and x.item() == 6


def test_a_long_product_computes_neither_itself_nor_its_factors():
    x = g.ones(200, 200) * 2
    y = x @ x
    assert g.is_pending(x) and g.is_pending(y)
    assert (y.numpy() == 800).all()


def test_a_chain_is_one_pass_and_its_steps_are_never_stored():
    x = g.tensor([0.0, 1.0]).realize()
    doubled = x * 2
    unused, y = x.log(), (doubled + 1).exp()
    plan = g.plan_text(y)
    assert plan.count("pass") == 1 and all(op in plan for op in ("mul", "add", "exp")), plan
    assert "log" not in plan and g.is_pending(y)
    assert y.tolist() == pytest.approx([np.e, np.e**3])
    assert g.is_pending(doubled) and g.is_pending(unused)


def test_a_shape_error_comes_at_its_line_and_an_error_in_the_numbers_when_they_are_read():
    x = g.ones(2, 3) + 1
    with pytest.raises(ValueError, match="cannot broadcast"):
        x + g.ones(2)
    with pytest.raises(ValueError, match="inner extents"):
        x @ x
    quotient = g.arange(3) // g.arange(3)
    for _ in range(2):
        with pytest.raises(ValueError, match="division by zero"):
            quotient.tolist()


def test_views_gradients_and_assign_give_what_eager_does():
    w = g.tensor([[1.0, 2.0], [3.0, 4.0]], requires_grad=True)
    row = (w * w).T[1]
    row.sum().backward()
    w.assign_(0)
    assert (row.tolist(), w.grad.tolist()) == ([4, 16], [[0, 4], [0, 8]])


@pytest.mark.parametrize("read", [True, False], ids=["read", "dropped"])
def test_a_very_long_chain(read):
    x = g.zeros(2)
    for _ in range(200_000):
        x = x + 1
    assert x[0].item() == 200_000 if read else g.is_pending(x)


OPS = {
    "map": lambda x: x + x,
    "copy": g.copy,
    "fold": lambda x: x.sum(0),
    "matmul": lambda x: x @ x,
    "take": lambda x: x.index_select(0, g.tensor([2, 0])),
    "cat": lambda x: g.cat([x, x]),
}
EXPECTED = {"map": 2, "copy": 1, "fold": 3, "matmul": 3, "take": 1, "cat": 1}


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("peer", [np, torch], ids=["numpy", "torch"])
def test_a_later_write_by_another_library_does_not_reach_back(peer, op):
    theirs, ours = peer.ones((3, 3)), g.ones(3, 3)
    of_borrowed, before_the_loan = OPS[op](g.from_dlpack(theirs)), OPS[op](ours)
    lent = peer.from_dlpack(ours)
    during_the_loan = OPS[op](ours)
    theirs[:] = lent[:] = 7
    for result in (of_borrowed, before_the_loan, during_the_loan):
        assert (result.numpy() == EXPECTED[op]).all()
    del lent
    assert g.is_pending(OPS[op](ours))


def test_tensor_copies_an_array_at_once():
    source = np.ones(100)
    x = g.tensor(source)
    source[:] = 7
    assert x.sum().item() == 100


def test_a_loan_computes_nothing_else_and_is_not_taken_for_a_write():
    w = g.tensor([3.0], requires_grad=True)
    square, other = w * w, g.ones(3) + 1
    np.from_dlpack(w.detach())
    assert g.is_pending(other)
    square.backward()
    assert w.grad.item() == 6


def test_threads_may_read_one_pending_tensor():
    x = g.ones(600, 600)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(10):
            y = ((x + 1) @ x[:, :8]).sum() + x * 3
            totals = pool.map(lambda z: z.numpy().mean(dtype="float64"), [y] * 4)
            assert list(totals) == [2 * 600 * 600 * 8 + 3] * 4


@pytest.mark.parametrize(("setting", "said"), [("1", "True"), ("yes", "GRADUS_LAZY must be")])
def test_the_environment_can_make_a_program_lazy(with_package, monkeypatch, setting, said):
    monkeypatch.setenv("GRADUS_LAZY", setting)
    command = [sys.executable, "-c", "import gradus as g; print(g.is_pending(g.ones(2) + 1))"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert said in done.stdout + done.stderr
