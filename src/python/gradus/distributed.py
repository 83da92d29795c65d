"""Data-parallel training. `comm` is a communicator of mpi4py's, such as `MPI.COMM_WORLD`."""

from collections.abc import Callable, Iterable
from typing import Any

from gradus import _core
from gradus._core import Tensor


def backward_together(
    comm: Any,
    parameters: Iterable[Tensor],
    inputs: Tensor,
    targets: Tensor,
    loss_of: Callable[[Tensor, Tensor], Tensor],
) -> float:
    """Gives every rank the gradients of a whole batch's mean loss, and returns that loss.

    All call it with the same batch, after `zero_grad()`. Each passes only its own stretch of the
    batch to `loss_of`, which returns the mean over that.
    """
    weights = list({id(w): w for w in parameters if w.requires_grad}.values())
    examples, rank, count = len(inputs), comm.Get_rank(), comm.Get_size()
    if examples < count:
        raise ValueError(f"a batch of {examples} is too small for {count} ranks")
    if any(w.grad is not None for w in weights):
        raise RuntimeError("call zero_grad() first, or old gradients are summed too")
    start, end = examples * rank // count, examples * (rank + 1) // count
    part = loss_of(inputs[start:end], targets[start:end]) * ((end - start) / examples)
    part.backward()

    grads = [w.grad for w in weights if w.grad is not None]
    if len(grads) < len(weights):
        raise RuntimeError(f"on rank {rank}, a weight got no gradient. Use it, or freeze it")
    own = _core.cat([x.detach().flatten() for x in (*grads, part)]).numpy()
    summed = own.copy()
    comm.Allreduce(own, summed)
    sums = _core.from_dlpack(summed).split([x.numel() for x in (*grads, part)])
    for grad, total in zip(grads, sums, strict=False):
        grad.assign_(total.reshape(grad.shape))
    return float(summed[-1])
