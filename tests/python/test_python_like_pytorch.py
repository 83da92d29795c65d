"""A spelling that PyTorch has gives PyTorch's answer, or a refusal that shows what to write."""

import copy
import pickle
import textwrap

import gradus as g
import numpy as np
import pytest
import torch
from worked import A, assert_close, leaf

# Each runs with either library as `lib`, on a constant x and a leaf w, and leaves its answer in y.
PROGRAMS = [
    "y = lib.eye(2, 3)",
    "y = lib.max(lib.tensor([-3, 5]), lib.tensor(0))",
    "y = x.min(lib.tensor([1])), x.max(other=x * -1)",
    "y = x.max(1).values, x.max(dim=0).indices, lib.min(x, 1, True).indices",
    "w.max(1).values.sum().backward(); y = w.grad",
    "(w * w.clone()).sum().backward(); y = w.grad",
    "with lib.no_grad(): y = [f(2, requires_grad=True).requires_grad for f in (lib.ones, lib.eye)]",
    "y = lib.tensor(3.0).softmax(-1), lib.tensor(3.0).log_softmax(0), lib.tensor(3.0).sum(0)",
    "y = list(x.size()), x.size(-1), x[None].mT",
    "y = x; x += 1; x *= x; x /= 2; x -= x[0].clone(); x **= 2; x //= 4; x %= 7",
    "y = x > 0; y &= x > 2; y |= x == 1; y ^= x == 9",
    "y = x; x = x[:, :2]; x @= x",
    "x[0] = 7; x[1, 1:] = lib.tensor([[5.0, 6.0]]); y = x",
    "x[x < 0] = 0; x[x > 5] += 1; y = x",
    "x[[1, 0], [0, 2]] = x[0, :2].clone(); x[:, [1]] *= -1; y = x",
    "y = x; x.add_(x[0].clone(), alpha=-2).mul_(3).clamp_(min=-9).sub_(1, alpha=2)",
    "y = x; x[0].zero_(); x[1].fill_(2); x.T[0].copy_(lib.tensor([8, 9]))",
    "y = x.long().float().div_(2), x.clone().neg_(), x",
    "y = x[[1]]; y.contiguous().zero_(); y[0, 0] = 1; y = y, x",
    "y = x; x[lib.tensor(1)].zero_()",
    "(w * w).sum().backward(); w.grad *= 2; w.data -= 0.5 * w.grad; y = w, w.requires_grad",
    """
    with lib.no_grad():
        w -= 1
        w[0] *= 2
    y = w, w.is_leaf and w.requires_grad
    """,
    "sum(i * row.sum() for i, row in enumerate(reversed(w))).backward(); y = w.grad",
    "y = x.to('cpu') is x, x.to(lib.device('cpu'), lib.int), x.to(x.long()), x.device.type",
    "y = str(lib.device('cuda', 1)), lib.cuda.is_available(), lib.accelerator.is_available()",
    "y = x.to(dtype=lib.double, device=x.device, non_blocking=True), x.shape == lib.Size([2, 3])",
    "y = x.sort(1).indices, x.topk(2).values, x.var(1, unbiased=False).round()",
    "y = lib.LongTensor([1, 2]), lib.FloatTensor([[1, 2]]), list(lib.FloatTensor(2, 3).shape)",
    "y = x.roll(0, 0), x.repeat(1, 1), x.flip(0), x.to(x, copy=True), x.cumsum(0); x.zero_()",
    "y = lib.nn.functional.one_hot(lib.tensor([0, 2])), lib.inf, lib.pi",
    "with lib.inference_mode(): y = (w * 2).requires_grad",
    "z = (w * w).sum(); z.backward(retain_graph=True); z.backward(); y = w.grad",
    "y = lib.autograd.functional.vjp(lambda t: t * t, x, x)",
    "y = lib.autograd.functional.jvp(lambda t: t.sum(0), x, x)",
    "y = lib.autograd.functional.hvp(lambda t: (t**3).sum(), x, x)",
    "y = lib.autograd.functional.vjp(lambda t: (t**3).sum(), x)",
    "y = lib.autograd.functional.jacobian(lambda t: t * t, x[0])",
    "y = [lib.nn.init.constant_(w, 2).sum(), lib.nn.init.eye_(x), lib.nn.init.ones_(x.clone())]",
    "y = lib.autograd.functional.hessian(lambda t: t.norm() ** 2, x[0] - 1).round()",
    "y = lib.autograd.functional.hessian(lambda t: lib.nn.SmoothL1Loss()(t, x[0, :2]), x[0, :2])",
    "y = x.type(lib.LongTensor), lib.device('cuda:1').index, x.device.index",
    "lib.nn.init.constant_(w[1:], 1); y = w",
    """
    model = lib.nn.ParameterList([w])
    (weight,) = model.parameters()
    weight.sum().backward()
    model.double()
    lib.optim.SGD([weight], 0.5).step()
    y = model[0]
    """,
    """
    class Factor:
        def __call__(self, epoch):
            return self.value
    lr, factors = lib.optim.lr_scheduler, (Factor(), Factor())
    factors[0].value, factors[1].value = 0.5, 1
    first, second = lib.optim.SGD([w], 1), lib.optim.SGD([w], 4)
    saved, other = lr.LambdaLR(first, factors[0]), lr.ExponentialLR(first, 0.5)
    other.step()
    second.load_state_dict(first.state_dict())
    resumed = lr.LambdaLR(second, factors[1])
    y = [saved.get_last_lr(), resumed.get_last_lr()]
    resumed.load_state_dict(saved.state_dict())
    resumed.step()
    y.append(resumed.get_last_lr())
    """,
    "w.sum().backward(); y = copy.deepcopy(w).grad",
]


def plain(y):
    if isinstance(y, tuple | list):
        return [plain(item) for item in y]
    return (y.tolist(), str(y.dtype).split(".")[1]) if hasattr(y, "dtype") else y


def run(program, lib):
    rows = [[1.0, 9.0, -3.0], [8.0, -2.0, 4.0]]
    names = {"lib": lib, "copy": copy, "x": lib.tensor(rows)}
    names["w"] = lib.tensor(rows, requires_grad=True)
    exec(textwrap.dedent(program), names)
    return plain(names.get("y"))


@pytest.mark.parametrize("mode", [g.eager, g.lazy])
@pytest.mark.parametrize("program", PROGRAMS)
def test_the_same_program_gives_the_same_answer(program, mode):
    with mode():
        assert run(program, g) == run(program, torch)


REFUSED = {
    "x.max(1)[1]": r"\.indices.*\.values\[1\]",
    "lib.min(x, dim=0)[0]": r"\.values",
    "values, indices = x.max(1)": r"\.indices",
    "value, product = lib.autograd.vjp(lambda t: t, x, x)": r"func\(x\)",
    "x.sum(dim=())": "dim=None",
    "x.var([])": "dim=None",
    "lib.arange(-1.5, 2, 1, dtype=lib.int64)": "fractions",
    "lib.linspace(-1.5, 1.5, 4, dtype=lib.int64)": "fractions",
    "lib.Tensor(2, 3)": r"zeros\(2, 3\)",
    "lib.tensor([1.5], True)": "a dtype is",
    "lib.linspace(0, 1, 5, False)": "a dtype is",
    "x.squeeze(axis=0)": "extent 1",
    "lib.FloatTensor(x.size())": "a shape or data",
    "lib.nn.functional.cross_entropy(x, x)": "are classes",
    "lib.nn.BatchNorm1d(2, momentum=None)": "cumulative",
    "lib.nn.MultiheadAttention(3, 3)(*[x[:, None]] * 3, attn_mask=lib.ones(2, 3, 2))": "stretch",
    "lib.load('a.pt', {'cpu': 'cuda'})": "no device 'cuda",
    "x.to('cuda:0')": "no device 'cuda",
    "lib.nn.ReLU(inplace=True)": "leave inplace out",
    "lib.nn.CrossEntropyLoss(smoothing=0.1)": "no option smoothing",
    "lib.nn.LSTM(2, 2, proj_size=1)": "proj_size",
    "x.multinomial(1)": "negative",
    "lib.multinomial(x.relu(), 3)": "fewer than 3",
    "x.to(1)": "a dtype is",
    "lib.randint(3, 5)": r"randint\(low, high",
    "x[x < 0].assign_(0)": "temporary copy",
    "x[[0]].zero_()": "temporary copy",
    "x[x < 0][0] = 1": "temporary copy",
    "x.T.reshape(6)[0].assign_(1)": "temporary copy",
    "x.T.flatten()[:2] = 0": "temporary copy",
    "w += 1": "no_grad",
    "x += w": r"x = x \+ y",
    "x[0] = w[0]": "where",
    "w.zero_()": "no_grad",
    "x.copy_(w)": "no_grad",
    "y = w * 2\nwith lib.no_grad(): y.mul_(2)": "graph",
    "y = x.long(); y += 0.5": "cannot hold",
    "y = x[0]; y += x": "cannot stretch",
    "x * [w[0], w[1]]": "stack",
    "copy.deepcopy(w * 2)": "clone",
}


@pytest.mark.parametrize("program", REFUSED)
def test_what_could_go_wrong_in_silence_is_refused(program):
    with pytest.raises((TypeError, ValueError, RuntimeError), match=REFUSED[program]):
        run(program, g)


def test_the_extremes_along_a_dim_are_also_a_tensor_of_the_values():
    x = g.tensor([[1, 9], [8, 2], [0, 3]])
    best = x.max(np.int64(1))
    x.zero_()
    assert (best.tolist(), best.indices.tolist(), (best + 1)[1].item()) == ([9, 8, 3], [1, 0, 1], 9)
    assert (best[2].item(), best[:1].tolist()) == (3, [9])
    assert pickle.loads(pickle.dumps(best))[0].item() == 9
    assert type(x.max(axis=1)) is type(x.max()) is type(x.max((0, 1))) is g.Tensor


def test_the_class_takes_requires_grad_second_and_is_a_constant_under_no_grad():
    x = g.Tensor([1.5, 2.5], True)
    assert (x.tolist(), x.requires_grad) == ([1.5, 2.5], True)
    with g.no_grad():
        assert not g.Tensor([1.5], requires_grad=True).requires_grad


def test_a_write_after_the_forward_pass_is_noticed():
    x = g.ones(2)
    y = (leaf([1, 2]) * x).sum()
    x[[0]] = 5
    with pytest.raises(RuntimeError, match="overwritten"):
        y.backward()


def test_backward_through_the_rows_is_one_pass_over_the_whole():
    x = g.ones(200_000, 4, requires_grad=True)  # row by row, 200,000 times 3 MB would be written
    g.stack(list(x)).sum().backward()
    assert (x.grad.numpy() == 1).all()


def test_a_precision_is_that_of_each_number():
    assert f"{g.tensor([1.23456, 2.34567]):.4}" == "[1.235, 2.346]"


def test_numpys_dtypes_and_names():
    x = g.tensor(A, dtype=np.float32)
    assert x.dtype == np.float32 == x.dtype and np.dtype("float32") == x.dtype
    assert x.dtype != np.float64 and x.dtype not in (None, 4, "nonsense") and x.dtype in {g.float32}
    assert (x.astype("int32").dtype, x.astype(float).dtype) == (g.int32, g.float64)
    assert g.clip(x, a_min=2, a_max=5).tolist() == np.clip(A, 2, 5).tolist()
    with pytest.raises(TypeError, match="int16"):
        x.astype(np.int16)


@pytest.mark.parametrize(
    "function", [np.sum, np.var, np.max, np.any, np.nonzero, np.transpose, np.argmin, np.size]
)
def test_numpys_functions_give_numpys_answers(function):
    cube = np.arange(24.0).reshape(2, 3, 4) % 5
    np.testing.assert_array_equal(function(g.tensor(cube)), function(cube), strict=True)


def test_numpys_functions_lose_no_gradient_and_no_write():
    w = leaf([1, 2, 6])
    (np.sum(w) + np.var(w, axis=0)).backward()
    assert_close(w.grad, [1 - 4 / 3, 1 - 2 / 3, 1 + 2])
    with pytest.raises(TypeError, match="overwrite a copy"):
        np.fill_diagonal(g.ones(2, 2), 0)
