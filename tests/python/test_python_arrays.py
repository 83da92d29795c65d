"""Shapes, views, dtypes and spellings."""

import copy
import pickle
from math import nan, sqrt

import gradus as g
import numpy as np
import pytest
from worked import A, assert_close, leaf


def test_nesting_gives_the_shape():
    cube = np.arange(1, 13).reshape(2, 2, 3).tolist()
    for data, shape in [(1, ()), ([1, 2, 3], (3,)), (A, (2, 3)), (cube, (2, 2, 3)), ([[]], (1, 0))]:
        assert (g.tensor(data).shape, g.tensor(data).tolist()) == (shape, data)
    assert g.tensor([[1, 2, sqrt(3)], [4, 5, 6]])[0, 2].item() == pytest.approx(1.7320508)
    assert g.tensor([g.tensor([1, 2]), np.array([3, 4]), range(2)]).tolist()[1:] == [[3, 4], [0, 1]]
    assert (g.ones([2] * 16).size, g.ones([1] * 32).ndim) == (65536, 32)


@pytest.mark.parametrize(
    ("data", "inferred", "constructed"),
    [
        ([1, 2], g.int64, g.float32),
        ([1, 2.0], g.float32, g.float32),
        ([True], g.bool, g.float32),
        ([], g.float32, g.float32),
        (np.ones(2), g.float64, g.float64),
        ([np.float64(1)], g.float64, g.float64),
        (np.ones(2, "uint8"), g.uint8, g.float32),
        (np.ones(2, ">i2"), g.int32, g.float32),
    ],
)
def test_tensor_infers_and_the_class_makes_floats(data, inferred, constructed):
    assert (g.tensor(data).dtype, g.Tensor(data).dtype) == (inferred, constructed)
    assert g.tensor(data).tolist() == g.Tensor(data).tolist() == np.array(data).tolist()


def test_the_default_dtype_can_change(float64):
    assert g.tensor(0.1).item() == g.Tensor(0.1).item() == (g.tensor(1) / 10).item() == 0.1


def test_properties():
    x = g.Tensor(A, device="cpu")
    assert (x.ndim, x.size, len(x), x.device, x.defined, x.grad) == (2, 6, 2, "cpu", True, None)
    assert (x.stride(), x.strides, x.T.strides) == ((3, 1), (12, 4), (4, 12))
    assert x.is_contiguous and not x.T.is_contiguous
    assert [row.tolist() for row in x] == A
    assert (float(x[1, 2]), int(x[0, 1]), bool(x[0, 0]), f"{x[0, 1]:.2f}") == (6, 2, True, "2.00")


def test_views_share_and_the_rest_copy():
    x = g.Tensor(A)
    assert x.T.contiguous().view(6).tolist() == x.T.reshape(6).tolist() == [1, 4, 2, 5, 3, 6]
    assert not g.shares_storage(x, x.T.reshape(6))
    for view in (x.reshape(3, 2), x.reshape([3, 2]), x.view(-1, 2), g.reshape(x, (3, 2))):
        assert view.tolist() == [[1, 2], [3, 4], [5, 6]] and g.shares_storage(x, view)
    for view, values in [(x[:, 1:], [[2, 3], [5, 6]]), (x[:, ::2], [[1, 3], [4, 6]]), (x[1, 2], 6)]:
        assert view.tolist() == values and g.shares_storage(x, view)
    stretched = x[0].broadcast_to(2, 3)
    assert stretched.strides == (0, 4) and g.shares_storage(x, stretched)
    assert x.reshape(3, 2)[2][1].item() == 6

    box = g.zeros(2, 3, 4)
    turned = [box.T, box.transpose(0, 2), box.permute(2, 0, 1), box.permute()]
    assert [y.shape for y in turned] == [(2, 4, 3), (4, 3, 2), (4, 2, 3), (4, 3, 2)]


@pytest.mark.parametrize(
    "index",
    [
        *np.s_[9:0:-2, ::-1, -(10**30) : 10**30, :: -(10**30), None, ..., True, [], np.int32(-1)],
        np.s_[..., None, 1],
        np.s_[[0, 4], :, [[1], [0]]],
        np.s_[:, np.array([True, False, True])],
        (),
    ],
    ids=str,
)
def test_indexing_is_numpys(index):
    x = np.arange(30).reshape(5, 3, 2)
    assert_close(g.tensor(x)[index], x[index])
    ours, values = g.tensor(x), -np.arange(x[index].size).reshape(x[index].shape)
    ours[index] = x[index] = values
    assert_close(ours, x)


def test_broadcasting():
    for a, b in [((3, 4), (4,)), ((3, 4), (3, 1)), ((3, 1), (1, 4)), ((2, 3, 4), (4,))]:
        assert (g.ones(a) + g.ones(b)).shape == g.broadcast_shapes(a, b)
        assert g.broadcast_shapes(a, b) == np.broadcast_shapes(a, b)
    total = g.tensor(A) + [10, 20, 30]
    assert (total.tolist(), total.dtype) == ([[11, 22, 33], [14, 25, 36]], g.int64)


def test_one_hot_times_a_matrix_is_a_lookup():
    w = g.randn(27, 27, requires_grad=True)
    rows = g.one_hot(g.tensor([5, 13, 1]), 27).float() @ w
    assert rows.tolist() == w[[5, 13, 1]].tolist()
    rows.sum().backward()
    assert w.grad.tolist() == [[float(i in (5, 13, 1))] * 27 for i in range(27)]


def test_plain_numbers():
    assert (g.tensor(1, g.float64) * 0.7).item() == 0.7
    assert (g.tensor([3, 5]) * 0.5).tolist() == [1.5, 2.5]
    assert ((g.tensor(-9) // 4).item(), (g.tensor(-9) % 4).item()) == (-3, 3)
    assert (g.tensor(-(2**63)) // -1).item() == -(2**63)
    assert (g.tensor([2**53]) + 1).tolist() == [2**53 + 1]


@pytest.mark.parametrize(
    "symbol", ["+", "-", "*", "/", "//", "%", "**", "@", "==", "!=", "<", "<=", ">", ">="]
)
def test_a_numpy_value_on_either_side_gives_a_tensor(symbol):
    apply = eval(f"lambda a, b: a {symbol} b")
    x = np.array([1.0, 2.0, 5.0])
    for other in [x[::-1]] + ([] if symbol == "@" else [np.float64(2), np.float32(2), np.int8(2)]):
        assert isinstance(apply(other, leaf(x)), g.Tensor)
        assert_close(apply(other, leaf(x)), apply(other, x))
        assert_close(apply(leaf(x), other), apply(x, other))


def test_both_spellings():
    x = g.Tensor(A)
    for axis in ("dim", "axis"):
        for keep in ("keepdim", "keepdims"):
            assert g.sum(x, **{axis: 1, keep: True}).tolist() == [[6], [15]]
            assert x.var(**{axis: 0, keep: True}, correction=0).tolist() == [[2.25] * 3]
        assert g.cat([x, x], **{axis: 1}).shape == (2, 6)
    assert x.to(g.int64).dtype == x.astype(g.int64).dtype == x.long().dtype == g.int64
    assert ((x > 1) & ~(x > 2) | (x == 6)).tolist() == [[False, True, False], [False, False, True]]


def test_empty_axes_and_long_sums():
    x = g.zeros(0, 3)
    assert (x.sum(0).tolist(), x.max(1).shape) == ([0, 0, 0], (0,))
    assert_close(x.mean(0), [nan] * 3)
    assert_close(g.full((200000, 2), 0.1).sum(0), [20000, 20000], rtol=1e-5)


def test_assign_handles_overlap():
    b = g.arange(5)
    b[1:].assign_(b[:-1])
    assert b.tolist() == [0, 0, 1, 2, 3]


def test_printing():
    x = g.tensor([1.0, 2.0], requires_grad=True)
    assert repr(x * 2) == "tensor([2., 4.], requires_grad=True, op=mul)"
    assert "..." in str(g.arange(10000)) and "9999" in str(g.arange(10000))


def test_a_seed_repeats_the_stream():
    g.manual_seed(7)
    first, second = g.randn(3), g.randn(3)
    g.manual_seed(7)
    assert g.randn(3).tolist() == first.tolist() != second.tolist()


def test_pickle_and_deepcopy_make_new_leaves():
    x = leaf(A)
    for twin in (pickle.loads(pickle.dumps(x)), copy.deepcopy(x)):
        assert (twin.tolist(), twin.dtype, twin.requires_grad) == (A, g.float64, True)
        assert not g.shares_storage(x, twin) and twin not in {x}
