"""Bad input raises the right class of error, with a message that names the cause."""

import gradus as g
import numpy as np
import pytest
from worked import A, leaf


def nested(depth, width=1, core=0):
    for _ in range(depth):
        core = [core] * width
    return core


def circular():
    items = []
    items.append(items)
    return items


REFUSALS = {
    ValueError: {
        "x.reshape(4, 2)": "reshape",
        "x.item()": "item",
        "bool(x)": "item",
        "g.ones(3, 4) + g.ones(3)": r"add: cannot broadcast \[3, 4\] with \[3\]",
        "g.ones(3, 4) + g.ones(2, 4)": "cannot broadcast",
        "g.ones(2) + g.ones(0)": "cannot broadcast",
        "x / x.sum(1)": "keepdims",
        "g.ones(2) @ g.ones(1, 2)": "inner extents",
        "g.zeros(0, 3).max(0)": "nothing to choose",
        "g.zeros(0, 3).reshape(0, -1)": "reshape",
        "g.cat([])": "cat",
        "g.tensor(1) // 0": "zero",
        "g.ones([1] * 33)": "32",
        "g.ones(-1)": "negative",
        "g.ones(2**40, 2**40)": "elements",
        "g.ones(range(10**12))": "too many",
        "g.ones(10**30)": "int64",
        "x * 10**30": "int64",
        "g.tensor([2**63])": "int64",
        "g.tensor(np.array([2**63], 'uint64'))": "int64",
        "g.tensor([300], g.uint8)": "uint8",
        "g.tensor([[1, 2], [3]])": "ragged",
        "g.tensor([[1], 2])": "ragged",
        "g.tensor([1, [2]])": "ragged",
        "g.tensor([[], [1]])": "ragged",
        "g.tensor([[], 1])": "ragged",
        "g.tensor(nested(100000))": "nested",
        "g.tensor(circular())": "hold themselves",
        "x[circular()]": "hold themselves",
        "g.tensor(np.ma.array([1, 2], mask=[0, 1]))": "masked",
        "g.ones(1, device='cuda')": "no device 'cuda'",
        "x[::0]": "step",
        "g.ones(3).broadcast_to(2, 3).assign_(0)": "broadcast view",
        "x.gelu('fast')": "'none' or 'tanh'",
        "x.clip()": "min, max",
        "g.set_kernels('fastest')": "reference",
        "np.asarray(x, copy=False)": "from_dlpack",
    },
    IndexError: {
        "x[2]": "2",
        "x[0, 0, 0]": "too many",
        "x[10**30]": "fit",
        "x[[0, 7]]": "7",
        "x[0.5]": "float",
        "x['a']": "str",
        "x.sum(2)": "axis",
    },
    TypeError: {
        "len(g.tensor(1))": "rank 0",
        "list(g.tensor(1))": "rank 0",
        "g.tensor([1], requires_grad=True)": "only floats",
        "g.tensor('12')": "str",
        "g.tensor([None])": "NoneType",
        "g.tensor(1j)": "complex",
        "g.tensor(np.array([1j]))": "complex",
        "g.ones(2.5)": "integer",
        "x.sum(True)": "bool",
        "x + 'a'": "unsupported operand",
        "x + None": "unsupported operand",
        "g.arange(3) & 1": "bool",
        "x -= 1": r"x\.assign_\(x - y\)",
        "x[0] = 1": "assign_",
        "x.data = x * 2": "assign_",
        "g.cat([x, None])": "incompatible",
    },
    RuntimeError: {
        "x.backward()": r"sum\(\)",
        "x.detach().sum().backward()": "no history",
        "(x * 2).assign_(0)": "recorded",
        "(x * 2).requires_grad = False": "not a leaf",
    },
    MemoryError: {
        "g.ones(10**15)": "does not fit in memory",
        "g.tensor(nested(15, 10))": "does not fit in memory",
        "g.tensor(nested(15, 10, []))": "does not fit in memory",
        "g.tensor(range(10**15))": "does not fit in memory",
        "g.ones(1).broadcast_to(10**15).tolist()": "does not fit in memory",
        "g.ones(10**15, 0).tolist()": "does not fit in memory",
    },
}


@pytest.mark.parametrize(
    ("statement", "error"), [(line, error) for error in REFUSALS for line in REFUSALS[error]]
)
def test_refusal(statement, error):
    names = {"g": g, "np": np, "x": leaf(A), "nested": nested, "circular": circular}
    with pytest.raises(error, match=REFUSALS[error][statement]):
        exec(statement, names)
    assert names["x"].tolist() == A


def test_a_list_that_changes_while_it_is_read():
    class Vandal:
        def __array__(self, dtype=None, copy=None):
            items.clear()
            return np.array(1)

    items = [Vandal(), 2, 3]
    assert g.tensor(items).tolist() == [1, 2, 3]


@pytest.mark.filterwarnings("ignore:nanobind")
def test_a_tensor_that_was_never_initialised():
    with pytest.raises(TypeError):
        g.Tensor.__new__(g.Tensor).sum()
    with pytest.raises((TypeError, RuntimeError)):
        g.ones(1) + g.Tensor.__new__(g.Tensor)
