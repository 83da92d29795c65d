"""Values and gradients that can be worked by hand."""

from math import e, inf, nan, pi

import gradus as g
import numpy as np
import pytest
from worked import A, assert_worked

T, F = True, False
CUBE = np.arange(8).reshape(2, 2, 2)
SQUARE = [[1, 2], [3, 4]]
SOFTMAX = [0.090030573, 0.244728471, 0.665240956]


def twice(u):
    return u + u


def shared(h):
    return h * h + (h + 1) * h


def times_unrecorded_exp(x):
    with g.no_grad():
        y = x.exp()
    return y * x


def weighted(x, weights):
    return x * g.tensor(weights, x.dtype)


# fmt: off
# The function, its inputs, its value, and the gradients of its sum.
CASES = {
    "square": (lambda x: (x**2).sum(), [[1, 2, 3]], 14, [[2, 4, 6]]),
    "used twice": (lambda x: twice(x * x), [3], 18, [12]),
    "detach": (lambda x: x * x.detach(), [3], 9, [3]),
    "no_grad": (times_unrecorded_exp, [[0, 1]], [0, e], [[1, e]]),
    "number minus": (lambda x: 2 - x, [[1, 2]], [1, 0], [[-1, -1]]),
    "number over": (lambda x: 2 / x, [[1, 2]], [2, 1], [[-2, -0.5]]),
    "divide": (g.div, [[1, 2], [3, 4]], [1/3, 1/2], [[1/3, 1/4], [-1/9, -1/8]]),
    "broadcast": (g.add, [[[0]] * 3, [[0] * 4]], None, [[[4]] * 3, [[3] * 4]]),
    "matrices": (g.matmul, [SQUARE, [[5, 6], [7, 8]]], [[19, 22], [43, 50]],
                 [[[11, 15], [11, 15]], [[4, 4], [6, 6]]]),
    "matrix, vector": (g.matmul, [A, [1, 0, -1]], [-2, -2], [[[1, 0, -1]] * 2, [5, 7, 9]]),
    "vector, matrix": (g.matmul, [[1, 2], A], [9, 12, 15], [[6, 15], [[1] * 3, [2] * 3]]),
    "vectors": (lambda a, b: a @ b, A, 32, A[::-1]),
    "batches": (lambda x: x @ x.detach(), [CUBE], CUBE @ CUBE, [[[[1, 5]] * 2, [[9, 13]] * 2]]),
    "log": (g.log, [[1, e]], [0, 1], [[1, 0.367879441]]),
    "sqrt": (g.sqrt, [[4, 9]], [2, 3], [[0.25, 0.166666667]]),
    "safe_log": (g.safe_log, [[0, -1, 1]], [-27.631021116, -27.631021116, 0], [[1e12, 1e12, 1]]),
    "safe_sqrt": (g.safe_sqrt, [0], 0, [5e11]),
    "sin": (g.sin, [[0, pi / 2]], [0, 1], [[1, 0]]),
    "cos": (g.cos, [[0, pi]], [1, -1], [[0, 0]]),
    "tanh": (g.tanh, [[0, 1]], [0, 0.761594156], [[1, 0.419974342]]),
    "abs": (abs, [[-3, 0, 5]], [3, 0, 5], [[-1, 0, 1]]),
    "maximum": (lambda x: g.maximum(x, 0), [[-1, 0, 2]], [0, 0, 2], [[0, 0, 1]]),
    "clip": (lambda x: x.clip(0, 1), [[-1, 0, 0.5, 1, 2]], [0, 0, 0.5, 1, 1], [[0, 1, 1, 1, 0]]),
    "clip above": (lambda x: x.clamp(max=1), [[-inf, 1, 2]], [-inf, 1, 1], [[1, 1, 0]]),
    "norm_cdf": (g.norm_cdf, [[0, 1, -1.96]], [0.5, 0.841344746, 0.024997895],
                 [[0.398942280, 0.241970725, 0.058440944]]),
    "where": (lambda a, b: g.where([T, F, T], a, b), [[1, 2, 3], [10, 20, 30]], [1, 20, 3],
              [[1, 0, 1], [0, 1, 0]]),
    "sigmoid": (g.sigmoid, [[-1, 0, 1]], [0.268941421, 0.5, 0.731058579], []),
    "silu": (g.silu, [[-1, 0, 1]], [-0.268941421, 0, 0.731058579], []),
    "gelu": (g.gelu, [[-1, 1]], [-0.158655254, 0.841344746], []),
    "gelu by tanh": (lambda x: x.gelu("tanh"), [[-1, 1]], [-0.158808009, 0.841191991], []),
    "sum": (g.sum, [A], 21, [np.ones((2, 3))]),
    "sum down": (lambda x: x.sum(0), [A], [5, 7, 9], [np.ones((2, 3))]),
    "sum kept": (lambda x: x.sum(1, True), [A], [[6], [15]], [np.ones((2, 3))]),
    "mean": (lambda x: x.mean((0, 2), keepdims=True), [np.arange(24).reshape(2, 3, 4)],
             [[[7.5], [11.5], [15.5]]], [np.full((2, 3, 4), 1/8)]),
    "negative axes": (lambda x: weighted(x.sum((-1, -2)), [1, 2]), [CUBE], None,
                      [[[[1, 1]] * 2, [[2, 2]] * 2]]),
    "max": (g.max, [A], 6, []),
    "max down": (lambda x: x.max(0), [A], [4, 5, 6], []),
    "min across": (lambda x: x.min(1), [A], [1, 4], []),
    "ties": (g.max, [[2, 1, 2]], 2, [[0.5, 0, 0.5]]),
    "tied pair": (g.maximum, [1, 1], 1, [0.5, 0.5]),
    "row shares": (lambda x: x / x.sum(1, keepdims=True), [A],
                   [[1/6, 1/3, 1/2], [4/15, 1/3, 2/5]], []),
    "keepdims trap": (lambda x: x / x.sum(1), [SQUARE], [[1/3, 2/7], [1, 4/7]], []),
    "softmax": (g.softmax, [[[1, 2, 3], [1001, 1002, 1003]]], [SOFTMAX] * 2, []),
    "first softmax": (lambda x: x.softmax()[0], [[1, 2, 3]], SOFTMAX[0],
                      [[0.081925069, -0.022033045, -0.059892025]]),
    "log_softmax": (g.log_softmax, [[1, 2, 3]], [-2.407605964, -1.407605964, -0.407605964], []),
    "cat": (lambda *xs: weighted(g.cat(xs), [1, 2, 3]), [[1, 2], [3]], [1, 4, 9], [[1, 2], [3]]),
    "stack": (lambda *xs: weighted(g.stack(xs, 1), SQUARE), SQUARE, [[1, 6], [6, 16]],
              [[1, 3], [2, 4]]),
    "position": (lambda x: x[1] ** 2, [[1, 2, 3]], 4, [[0, 4, 0]]),
    "positions": (lambda x: x[[0, 0, 2]], [[1, 2, 3]], [1, 1, 3], [[2, 0, 1]]),
    "mask": (lambda x: x[[T, F, T]], [[1, 2, 3]], [1, 3], [[1, 0, 1]]),
    "shared inner node": (lambda x: shared(3 * x), [2], 78, [75]),
    "empty broadcast": (g.add, [[[1], [2]], []], np.zeros((2, 0)), [[[0], [0]], []]),
    "negative permute": (lambda x: weighted(x.permute(-1, 0, -2), CUBE), [CUBE], None,
                         [CUBE.transpose(1, 2, 0)]),
    "repeated indices": (lambda x: weighted(x[[2, 0, 2, -1]], [1, 10, 100, 1000]), [[1, 2, 3]],
                         None, [[10, 0, 1101]]),
    "empty pieces": (lambda *xs: g.cat(xs, 1), [[[], []], [[1], [2]], [[], []]], [[1], [2]], []),
    "max starts low": (lambda x: x.max(1), [[[-7, -2], [-inf, -inf]]], [-2, -inf], []),
    "max keeps NaN": (g.max, [[1, nan, 2]], nan, []),
    "pow at 0": (g.pow, [[0, 0, 0], [0, 1, 3]], [1, 0, 0], [[0, 1, 0], [0, 0, 0]]),
    "prod with 0": (g.prod, [[5, 0, 7]], 0, [[0, 35, 0]]),
    "where, no product": (lambda a, b: g.where([F, T], a, b), [[nan, 2], [3, inf]], [3, 2], []),
    "masked softmax": (g.softmax, [[-inf, 2, 2]], [0, 0.5, 0.5], [[0, 0, 0]]),
    "far sigmoid": (g.sigmoid, [[-800, 800]], [0, 1], [[0, 0]]),
    "far tanh": (g.tanh, [[-800, 800]], [-1, 1], [[0, 0]]),
    "variance": (g.var, [[10000, 10001, 10002]], 1, [[-1, 0, 1]]),
    "ignored target": (lambda x: g.nn.functional.cross_entropy(x, g.tensor([2, -100])),
                       [[[0, 0, 0, 0], [9, 1, 2, 3]]], 1.386294361, []),
}
# fmt: on


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("name", CASES)
def test_worked_case(name, dtype):
    assert_worked(*CASES[name], dtype)
