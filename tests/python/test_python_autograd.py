"""The graph's life, modes, Value, and derivatives of higher order."""

import weakref
from concurrent.futures import ThreadPoolExecutor

import gradus as g
import numpy as np
import pytest
from gradus import autograd
from worked import assert_close, leaf


def test_gradients_add_up_until_the_graph_is_freed():
    x = leaf([1, 2, 3])
    y = (x * x).sum()
    y.backward()
    y.backward()
    assert np.allclose(x.grad, [4, 8, 12]) and not x.grad.requires_grad
    y.free_graph()
    with pytest.raises(RuntimeError, match="free_graph"):
        y.backward()
    x.grad = None
    inner = x * 2
    inner.retain_grad()
    inner.backward(g.tensor([1.0, 0.0, -1.0]))
    assert (x.grad.tolist(), inner.grad.tolist()) == ([2, 0, -2], [1, 0, -1])


def test_detach_clone_and_copy():
    x = leaf([1, 2])
    kinds = [x.detach(), x.data, x.clone(), x.copy()]
    assert [g.shares_storage(x, y) for y in kinds] == [True, True, False, False]
    assert [y.requires_grad for y in kinds] == [False, False, True, True]
    assert [y.is_leaf for y in kinds] == [True, True, False, False]


@pytest.mark.parametrize("make", [leaf, g.Value])
def test_a_million_ops_need_no_recursion(make):
    x = y = make(1.0)
    for _ in range(1_000_000):
        y = -y
    y.backward()
    del y
    assert float(x.grad) == 1


def test_an_op_that_saves_its_result_is_freed_at_once():
    numbers = np.ones(3)
    alive = weakref.ref(numbers)
    y = (leaf([1, 2, 3]) * g.from_dlpack(numbers)).exp()
    del numbers
    assert alive() is not None
    del y
    assert alive() is None


def test_an_overwritten_operand_is_noticed():
    c = g.ones(3)
    y = (leaf([1, 2, 3]).float() * c).sum()
    c.detach()[1:].assign_(5)
    with pytest.raises(RuntimeError, match="mul"):
        y.backward()


def test_modes_nest_and_survive_exceptions():
    mode = g.no_grad()
    with mode:
        with pytest.raises(KeyError), mode, g.enable_grad():
            assert g.is_grad_enabled()
            raise KeyError
        assert g.ones(1, requires_grad=True).requires_grad
        assert g.nn.Linear(1, 1).weight.requires_grad
        with ThreadPoolExecutor() as pool:
            assert pool.submit(g.is_grad_enabled).result()
    assert g.is_grad_enabled()


def test_a_decorated_generator_has_the_mode_only_while_it_runs():
    @g.no_grad()
    def states():
        try:
            sent = yield g.is_grad_enabled()
            yield sent, g.is_grad_enabled()
        finally:
            at_close.append(g.is_grad_enabled())

    at_close = []
    steps = states()
    assert next(steps) is False and g.is_grad_enabled()
    assert steps.send(7) == (7, False)
    steps.close()
    assert at_close == [False] and g.is_grad_enabled()
    assert g.no_grad()(lambda: g.is_grad_enabled())() is False


def test_blocks_may_end_out_of_order():
    def suspended():
        with g.no_grad():
            yield

    steps = suspended()
    next(steps)
    with g.no_grad():
        steps.close()
        assert not g.is_grad_enabled()
    assert g.is_grad_enabled()


def test_leaving_a_block_that_this_thread_is_not_in():
    mode = g.no_grad()
    with ThreadPoolExecutor() as pool:
        pool.submit(mode.__enter__).result()
    with pytest.raises(RuntimeError, match="has not entered"):
        mode.__exit__(None, None, None)
    assert g.is_grad_enabled()


def test_the_modes_for_finding_mistakes():
    with g.detect_nan(), pytest.raises(ValueError, match="sqrt"):
        g.tensor(-1.0).sqrt()
    with g.strict_broadcasting(), pytest.raises(ValueError, match="keepdims"):
        g.ones(2, 2) / g.ones(2)


def test_value():
    x = g.Value(2, "x")
    h = 3 * x
    y = h * h + (h + 1) * h
    y.backward()
    assert (y.data, x.grad, "digraph" in y.graph_dot()) == (78, 75, True)
    slopes = autograd.finite_differences(lambda v: g.tanh(v[0]) + 1 / v[1] ** 2, [0, 2])
    assert slopes == pytest.approx([1, -0.25])


def test_black_scholes():
    spot, time, rate, sigma = inputs = [leaf(value) for value in (100, 1, 0.05, 0.2)]
    d1 = ((spot / 100).log() + (rate + sigma**2 / 2) * time) / (sigma * time.sqrt())
    d2 = d1 - sigma * time.sqrt()
    strike = 100 * (-rate * time).exp()
    call = spot * d1.norm_cdf() - strike * d2.norm_cdf()
    put = strike * (-d2).norm_cdf() - spot * (-d1).norm_cdf()
    delta, slope, rho, vega = autograd.grad(call, inputs, create_graph=True)
    (gamma,) = autograd.grad(delta, spot)
    assert_close(g.stack([call, put, delta]), [10.450583572, 5.573526022, 0.636830651])
    assert_close(g.stack([gamma, vega]), [0.018762017, 37.524034692])
    assert_close(g.stack([-slope, rho]), [-6.414027546, 53.232481545])
    assert spot.grad is None


def test_jacobians_and_their_products(float64):
    x, v = g.tensor([2.0, 3.0]), g.tensor([1.0, 10.0])

    def f(x):
        return g.stack([x[0] * x[1], x[1] ** 2])

    assert autograd.jacobian(f, x).tolist() == [[3, 2], [0, 6]]
    assert (autograd.vjp(f, x, v).tolist(), autograd.jvp(f, x, v).tolist()) == ([3, 62], [23, 60])
    assert autograd.hessian(lambda x: f(x).sum(), x).tolist() == [[0, 1], [1, 2]]
    assert autograd.hvp(lambda x: f(x).sum(), x, v).tolist() == [10, 21]
    with pytest.raises(TypeError, match="must return a Tensor"):
        autograd.jacobian(lambda x: 1.0, x)


class Power(autograd.Function):
    @staticmethod
    def forward(ctx, x, n):
        ctx.save_for_backward(x)
        ctx.n = n
        return x**n

    @staticmethod
    def backward(ctx, grad):
        (x,) = ctx.saved_tensors
        return grad * ctx.n * x ** (ctx.n - 1), None


def test_an_op_written_in_python():
    x = leaf([1, 2])
    y = Power.apply(x, 3).sum()
    y.backward()
    assert x.grad.tolist() == [3, 12]
    assert autograd.gradgradcheck(lambda x: Power.apply(x, 3), [x])
    x.assign_(0)
    with pytest.raises(RuntimeError, match="overwritten"):
        y.backward()
    with pytest.raises(RuntimeError, match="gradcheck"):
        autograd.gradcheck(lambda x: autograd.record("twice", 2 * x, [x], lambda grad: grad), [x])


def test_a_rule_that_fails_or_frees_its_graph_changes_nothing():
    x = leaf(1)
    y = autograd.record("bad", x, [x * 2], lambda grad: 1 / 0) + x
    with pytest.raises(ZeroDivisionError):
        y.backward()
    y = autograd.record("vandal", x, [x * 2], lambda grad: y.free_graph()) + x
    with pytest.raises(RuntimeError, match="still going"):
        y.backward()
    assert x.grad is None and g.is_grad_enabled()
