"""Copies for NumPy, and memory that is shared through DLPack."""

import gc
import weakref

import gradus as g
import numpy as np
import pytest
import torch
from worked import A, leaf

DTYPES = ["bool", "uint8", "int32", "int64", "float32", "float64"]


def test_numpy_and_tensor_always_copy():
    x = leaf(A)
    for copy in (x.numpy(), np.asarray(x), np.array(x.T).T, np.asarray(x, "float32")):
        assert copy.tolist() == A
        copy[0, 0] = 9
    source = np.array(A)
    y = g.tensor(source)
    source[0, 0] = 9
    assert x.tolist() == y.tolist() == A


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("peer", [np, torch], ids=["numpy", "torch"])
def test_memory_is_shared_both_ways(peer, dtype):
    ours = g.zeros(3, 4, dtype=getattr(g, dtype))
    lent = peer.from_dlpack(ours[1:, ::2].T)
    assert lent.dtype == getattr(peer, dtype)
    lent[1, 0] = 1
    assert ours.nonzero().tolist() == [[1, 2]]

    theirs = peer.zeros((3, 4), dtype=getattr(peer, dtype))
    borrowed = g.from_dlpack(theirs[1:, ::2].T)
    assert borrowed.dtype == ours.dtype
    borrowed[1, 0].assign_(1)
    assert theirs.tolist() == ours.tolist()


@pytest.mark.parametrize("shape", [(), (1,), (0, 3)])
@pytest.mark.parametrize("peer", [np, torch], ids=["numpy", "torch"])
def test_the_smallest_shapes(peer, shape):
    there_and_back = g.from_dlpack(peer.from_dlpack(g.ones(shape)))
    assert (there_and_back.shape, there_and_back.tolist()) == (shape, np.ones(shape).tolist())


def test_negative_strides():
    source = np.arange(12.0).reshape(3, 4)
    view = source[::-1, 2::-2]
    x = g.from_dlpack(view)
    assert (x + 0).tolist() == np.from_dlpack(x).tolist() == view.tolist()
    x[2, 1].assign_(-1)
    assert source[0, 0] == -1


def test_a_view_that_a_peer_could_not_write_safely_is_lent_read_only():
    x = g.arange(3)
    assert torch.from_dlpack(x[::-1]).tolist() == [2, 1, 0]  # a negative stride would abort it
    for view in (x[::-1], x.broadcast_to(2, 3)):
        assert not np.from_dlpack(view).flags.writeable
    with pytest.raises(BufferError, match="contiguous"):
        np.from_dlpack(x[::-1], copy=False)


@pytest.mark.parametrize("take", [g.tensor, g.from_dlpack])
def test_any_byte_but_0_is_one_true(take):
    foreign = np.array([255, 0, 255], "uint8").view(bool)
    assert (take(foreign).sum().item(), (~take(foreign)).tolist()) == (2, [False, True, False])


def test_each_side_keeps_the_memory_alive_for_just_as_long_as_it_needs():
    source = np.arange(1000.0)
    alive = weakref.ref(source)
    lent_again = torch.from_dlpack(g.from_dlpack(source)[990:])
    del source
    gc.collect()
    assert alive() is not None and lent_again.tolist() == list(range(990, 1000))
    del lent_again
    assert alive() is None


def test_read_only_and_misaligned_memory_is_copied():
    fixed = np.frombuffer(np.arange(3.0).tobytes())
    crooked = np.frombuffer(bytearray(b"\0" + fixed.tobytes()), offset=1)
    for source in (fixed, crooked):
        x = g.from_dlpack(source)
        assert x.tolist() == g.tensor(source).tolist() == [0, 1, 2]
        x.assign_(7)
        assert source.tolist() == [0, 1, 2]


def test_two_loans_of_one_memory_may_overlap_in_assign():
    source = np.arange(5)
    g.from_dlpack(source[1:]).assign_(g.from_dlpack(source[:-1]))
    assert source.tolist() == [0, 0, 1, 2, 3]


def test_what_cannot_be_shared():
    with pytest.raises(BufferError, match="detach"):
        np.from_dlpack(leaf(A))
    with pytest.raises(BufferError, match="detach"):
        g.from_dlpack(torch.ones(1, requires_grad=True))
    with pytest.raises(TypeError, match="wider copy"):
        g.from_dlpack(np.ones(1, "int16"))
    with pytest.raises(TypeError, match="list has no __dlpack__"):
        g.from_dlpack([1])
    x = g.ones(1)
    np.from_dlpack(x, copy=True)[0] = 2
    assert x.item() == 1
