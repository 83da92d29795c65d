"""Ops that are written in Python: their gradients, beside PyTorch's, and their memory."""

import gc
import signal
import weakref

import gradus as g
import pytest
import torch
from gradus import autograd
from worked import leaf


def function_of(lib, forward, backward):
    methods = {"forward": staticmethod(forward), "backward": staticmethod(backward)}
    return type("Op", (lib.autograd.Function,), methods).apply


@pytest.mark.parametrize("lib", [g, torch], ids=["gradus", "torch"])
class TestAsInPyTorch:
    @pytest.mark.parametrize("saved", [True, False], ids=["saved", "attribute"])
    def test_second_derivatives_flow_through_the_result(self, lib, saved):
        def forward(ctx, x):
            y = x.exp()
            ctx.save_for_backward(y) if saved else setattr(ctx, "y", y)
            return y

        exp = function_of(lib, forward, lambda ctx, d: d * (ctx.saved_tensors or [ctx.y])[0])
        x = lib.zeros((), requires_grad=True)
        (slope,) = lib.autograd.grad(exp(x) ** 2, x, create_graph=True)
        assert lib.autograd.grad(slope, x)[0].item() == 4  # of exp(2x)

    @pytest.mark.parametrize("path", [lambda w: w, lambda w: w * 2, lambda w: w.split(1)[0]])
    def test_none_is_no_gradient_and_so_no_decay(self, lib, path):
        first = function_of(lib, lambda ctx, a, b: a * 1, lambda ctx, grad: (grad, None))
        used, unused = (lib.ones(1, requires_grad=True) for _ in "ab")
        optimizer = lib.optim.AdamW([used, unused], weight_decay=0.5)
        (first(used, path(unused)) + first(used, path(used))).backward()
        optimizer.step()
        assert (used.grad.item(), unused.grad, unused.item()) == (2, None, 1)


class Scaled(autograd.Function):
    @staticmethod
    def forward(ctx, x, module):
        ctx.module = module
        ctx.save_for_backward(x)
        return x * module.factor

    @staticmethod
    def backward(ctx, grad):
        return grad * ctx.module.factor, None


class Remembering(g.nn.Module):
    factor = 3

    def forward(self, x):
        self.hidden = Scaled.apply(x, self).relu()
        self.loss = (Scaled.apply(self.hidden, self) ** 2).sum()
        return self.loss * 1


def own_exp(x):
    y = autograd.record("exp", x.detach().exp(), [x], lambda grad: grad * y)
    return y


def test_a_ring_through_a_graph_is_collected_but_not_while_it_is_in_use():
    module, x = Remembering(), leaf(1)
    alive = weakref.ref(module)
    y = module(x) + own_exp(x * 0) * 0
    del module
    gc.collect()
    y.backward()
    assert x.grad.item() == 162  # the slope of (9x)^2
    del y
    gc.collect()
    assert alive() is None


def test_dead_rings_do_not_pile_up():
    results = [weakref.ref(own_exp(leaf(0))) for _ in range(300)]
    assert sum(result() is not None for result in results) < 150


def test_a_collection_during_a_backward_pass_frees_no_rule():
    def f(x):
        y = own_exp(x)
        return autograd.record("tidy", y, [y], lambda grad: (gc.collect(), grad)[1])

    assert autograd.jacobian(f, g.zeros(2)).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("derivative", [autograd.jacobian, autograd.hessian])
def test_ctrl_c_stops_the_passes(derivative):
    def f(x):
        y = x * x
        for _ in range(200):
            y = y.tanh()
        y = y if derivative is autograd.jacobian else y.sum()
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        return y

    finished = []
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):  # no line of Python runs before the append
            finished.extend(map(derivative, [f], [g.zeros(3000)]))
    finally:
        signal.signal(signal.SIGALRM, before)
    assert not finished
