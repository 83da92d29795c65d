"""gradus.distributed, over mpi4py."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

PROGRAM = """
import gradus, json
from mpi4py import MPI
w = gradus.tensor([0.5, -1.0], requires_grad=True)
x, y = gradus.arange(10.0).reshape(5, 2), gradus.arange(5.0)
loss = gradus.distributed.backward_together(
    MPI.COMM_WORLD, [w], x, y, lambda x, y: ((x @ w - y) ** 2).mean())
found = MPI.COMM_WORLD.gather([loss, *w.grad.tolist()])
if found:
    print(json.dumps(found))
"""


def test_three_ranks_with_uneven_shards_get_the_whole_batchs_gradient(
    with_package, tmp_path, monkeypatch
):
    if not shutil.which("mpiexec") or not shutil.which("bwrap"):
        pytest.skip("it needs MPI and bubblewrap")
    for library in Path("/usr/lib").glob("*/libmpich.so.12"):  # mpi4py's wheel wants another name
        (tmp_path / "libmpi.so.12").symlink_to(library)
        monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    alone = ["bwrap", "--unshare-net", "--dev-bind", "/", "/", "--die-with-parent"]
    command = [*alone, "mpiexec", "-n", "3", sys.executable, "-c", PROGRAM]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    w = torch.tensor([0.5, -1.0], requires_grad=True)
    loss = ((torch.arange(10.0).reshape(5, 2) @ w - torch.arange(5.0)) ** 2).mean()
    loss.backward()
    np.testing.assert_allclose(json.loads(done.stdout), [[loss.item(), *w.grad.tolist()]] * 3, 1e-6)
