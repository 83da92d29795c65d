"""Several threads at once."""

import os
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import gradus as g
import numpy as np
import pytest
from ways import Way


@contextmanager
def no_forced_switches():
    """Another thread then runs only when this one lets go of the GIL."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def meanwhile(work, interruption, repeats=2000):
    """Runs `interruption` inside `work` if that ever lets go of the GIL, and says if it did."""
    state = {"working": False, "seen": False}

    def repeat():
        state["working"] = True
        for _ in range(repeats):
            if not state["seen"]:
                work()
        state["working"] = False

    with no_forced_switches():
        thread = threading.Thread(target=repeat)
        thread.start()
        try:
            if state["working"]:
                state["seen"] = True
                interruption()
        finally:
            thread.join()
    return state["seen"]


@pytest.mark.parametrize("kernels", g.available_kernels())
@pytest.mark.parametrize(
    "op",
    [g.exp, lambda x: x.sum(1), lambda x: x @ x, lambda x: g.nn.functional.linear(x, x)],
    ids=["exp", "sum", "matmul", "linear"],
)
def test_long_kernels_release_the_gil_and_short_ones_do_not(kernels, op):
    with Way(kernels, lazy=False, threads=2).in_force():
        large, small = g.ones(600, 600), g.ones(4, 4)
        assert meanwhile(lambda: op(large), lambda: None)
        assert not meanwhile(lambda: op(small), lambda: None)


@pytest.mark.parametrize("op", [g.exp, lambda x: x @ x], ids=["exp", "matmul"])
def test_deferred_work_keeps_the_gil(op):
    """Or else a second thread could begin to compute the same tensor."""
    large = g.ones(600, 600)
    assert not meanwhile(g.lazy()(lambda: op(large).realize()), lambda: None, repeats=20)


def test_kernels_cannot_change_under_a_running_one():
    x = g.ones(300, 300)
    with pytest.raises(RuntimeError, match="another thread"):
        meanwhile(lambda: x @ x, lambda: g.set_kernels("reference"))


def test_a_graph_cannot_be_freed_under_a_backward_pass_but_another_can():
    w = g.ones(200, 200, requires_grad=True)
    loss, other = (w @ w).sum(), (w * 2).sum()
    with pytest.raises(RuntimeError, match="still going"):
        meanwhile(loss.backward, loss.free_graph)
    assert meanwhile(loss.backward, other.free_graph)


def test_no_gradient_is_lost_when_threads_share_a_weight():
    w = g.ones(600, 600, requires_grad=True)
    x = g.ones(4, 600)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (x @ w).sum().backward(), range(100)))
    assert (w.grad == 400).all()


def test_no_step_is_lost_when_threads_share_an_optimiser():
    w = g.zeros(600, 600, requires_grad=True)
    w.grad = g.ones(600, 600)
    optimizer = g.optim.SGD([w], lr=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: optimizer.step(), range(100)))
    assert (w == -100).all()


def test_the_interpreter_ends_cleanly_while_daemons_compute(with_package):
    program = """
import threading, time, gradus
def spin(work):
    while True: work()
x = gradus.ones(150, 150, requires_grad=True)
slow = gradus.autograd.record("slow", x, [x], lambda grad: time.sleep(0.001) or grad).sum()
numbers = x.numpy()
stack = gradus.ones(16, 128, 128)
threading.Thread(target=spin, args=[lambda: stack @ stack], daemon=True).start()
for work in (lambda: x @ x, (x @ x).sum().backward, slow.backward, lambda: gradus.tensor(numbers)):
    threading.Thread(target=spin, args=[work], daemon=True).start()
gradus.no_grad().__enter__()
time.sleep(0.05)
"""
    for _ in range(5):
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, b"")


@pytest.fixture
def two_threads():
    with Way(g.available_kernels()[-1], lazy=False, threads=2).in_force():
        yield


def output_of(program, **environment):
    command, env = [sys.executable, "-c", program], os.environ | environment
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=env)
    return done.stdout + done.stderr


def test_the_number_of_threads_is_checked(two_threads):
    for count in (0, -1, 1025):
        with pytest.raises(ValueError, match="from 1 to 1024"):
            g.set_num_threads(count)
    assert g.num_threads() == 2


@pytest.mark.skipif(sys.platform != "linux", reason="affinity is Linux's")
def test_the_default_number_follows_the_affinity_and_the_environment(with_package):
    program = """
import os, gradus
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
print(gradus.available_cores(), gradus.num_threads())
"""
    assert g.available_cores() == len(os.sched_getaffinity(0))
    assert output_of(program, GRADUS_NUM_THREADS="") == "1 1\n"
    assert output_of(program, GRADUS_NUM_THREADS="3") == "1 3\n"
    assert "GRADUS_NUM_THREADS must be" in output_of(program, GRADUS_NUM_THREADS="many")


def test_python_threads_share_the_pool_while_it_is_resized(two_threads):
    def work(i):
        g.set_num_threads(1 + i % 3)
        x = g.full((600, 600), float(i))
        return ((x + 1) @ g.ones(600, 32)).amin().item()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(60))) == [600 * (i + 1) for i in range(60)]


def test_an_error_in_any_chunk_reaches_python(two_threads):
    for position in (0, 200_000, -1):
        divisors = g.ones(400_000, dtype=g.int32)
        divisors[position].assign_(0)
        with pytest.raises(ValueError, match="division by zero"):
            divisors // divisors


def test_borrowed_memory_is_handed_back_by_the_caller_and_never_by_a_worker(two_threads):
    freed_by = []
    for mode in (g.eager, g.lazy) * 10:
        source = np.ones((600, 600))
        weakref.finalize(source, lambda: freed_by.append(threading.get_ident()))
        x = g.from_dlpack(source)
        with mode():
            y = (x + 1) @ x[:, :16]
        del source, x
        assert y.amax().item() == 1200
    assert freed_by == [threading.get_ident()] * 20


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_the_pool_has_started(with_package, method):
    program = f"""
import multiprocessing, operator, gradus
x = gradus.ones(300, 300)
with gradus.lazy():
    y = x @ x
z = x @ x
with multiprocessing.get_context("{method}").Pool(2) as pool:
    print([product.amin().item() for product in pool.starmap(operator.matmul, [(x, y), (x, z)])])
"""
    settings = {"GRADUS_NUM_THREADS": "2", "PYTHONWARNINGS": "ignore"}
    assert output_of(program, **settings) == "[90000.0, 90000.0]\n"


def test_a_fork_leaves_the_other_threads_work_behind(with_package):
    program = """
import os, signal, sys, threading, gradus
w = gradus.ones(300, 300, requires_grad=True)
loss = (w @ w).sum()
with gradus.lazy():
    pending = w @ w
def spin():
    while True: loss.backward()
threading.Thread(target=spin, daemon=True).start()
for _ in range(10):
    if os.fork() == 0:
        signal.alarm(60)
        gradus.set_kernels(gradus.kernels())
        loss.free_graph()
        os._exit(int((pending @ w).amin().item() != 90000))
    print(os.wait()[1], end="", flush=True)
"""
    assert output_of(program, GRADUS_NUM_THREADS="2", PYTHONWARNINGS="ignore") == "0" * 10
