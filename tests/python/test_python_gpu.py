"""device="gpu", as a PyTorch user would try it."""

import copy
import io
import subprocess
import sys

import gradus as g
import numpy as np
import pytest
import torch


def test_tensors_are_made_there_and_move_both_ways(gpu):
    x = g.arange(3.0, device="gpu")
    like = [x * 2, g.zeros_like(x), g.rand_like(x), g.full_like(x, 2), x.new_ones(1), x.long()]
    assert {y.device for y in [*like, g.ones(1).to(x), x.to("gpu:0"), copy.deepcopy(x)]} == {"gpu"}
    assert x.to("gpu") is x
    assert (x.cpu().device, g.zeros_like(x, device="cpu").device) == ("cpu", "cpu")
    assert (x + 1).numpy().tolist() == np.asarray(x + 1).tolist() == (x + 1).tolist() == [1, 2, 3]
    assert repr(x).endswith(", device='gpu')")
    with pytest.raises(BufferError, match="only the cpu's memory"):
        np.from_dlpack(x)


def test_laziness_leaves_the_card_alone(gpu):
    before = gpu.traffic().downloads
    with g.lazy():
        y = g.cat([g.ones(1) * 3, g.ones(2, device="gpu") + g.ones(2) * 3]).softmax(0).log()
    assert (y.device, gpu.traffic().downloads) == ("gpu", before)
    np.testing.assert_allclose(y.numpy(), torch.tensor([3.0, 4, 4]).log_softmax(0), 1e-5)


def network(lib):
    nn = lib.nn
    layers = nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten()
    return nn.Sequential(*layers, nn.Linear(8, 3))


def test_a_network_with_ops_that_the_card_lacks_learns_as_pytorchs_does(gpu):
    torch.manual_seed(0)
    theirs, ours = network(torch), network(g)
    ours.load_state_dict({name: g.tensor(x.numpy()) for name, x in theirs.state_dict().items()})
    assert {w.device for w in ours.to("gpu").parameters()} == {"gpu"}
    x, y = torch.randn(5, 1, 6, 6).numpy(), np.array([0, 1, 2, 0, 1])
    losses = []
    for lib, model, device in ((torch, theirs, "cpu"), (g, ours, "gpu")):
        optimizer = lib.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
        for _ in range(5):
            logits = model(lib.tensor(x, device=device))
            loss = lib.nn.functional.cross_entropy(logits, lib.tensor(y, device=device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            losses.append(loss.item())
    np.testing.assert_allclose(losses[5:], losses[:5], 1e-4)


def test_what_is_saved_from_the_card_opens_anywhere(gpu):
    file = io.BytesIO()
    g.save({"w": [g.nn.Parameter(g.ones(2, device="gpu") * 3)]}, file)
    assert torch.load(io.BytesIO(file.getvalue()))["w"][0].tolist() == [3, 3]
    for device in ("cpu", "gpu"):
        (w,) = g.load(io.BytesIO(file.getvalue()), map_location=device)["w"]
        assert (w.device, w.requires_grad, w.tolist()) == (device, True, [3, 3])


def test_vulkan_is_not_loaded_unasked_and_its_absence_is_explained(with_package, monkeypatch):
    monkeypatch.setenv("VK_ICD_FILENAMES", "none.json")
    program = """
import gradus, os
(gradus.ones(9, 9) @ gradus.ones(9, 9)).sum().item()
maps = "/proc/self/maps"
print(os.path.exists(maps) and any(name in open(maps).read() for name in ("libvulkan", "libmpi")))
print(gradus.gpu.is_available())
gradus.ones(1, device="gpu")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "False"]
    assert "RuntimeError: there is no GPU to use" in done.stderr
