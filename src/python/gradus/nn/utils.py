"""What is done to all the weights of a model at once."""

from collections.abc import Iterable

from gradus import optim
from gradus._core import Tensor, tensor


def clip_grad_norm_(parameters: Tensor | Iterable[Tensor], max_norm: float) -> Tensor:
    """`optim.clip_grad_norm_`, with the norm as a tensor."""
    return tensor(optim.clip_grad_norm_(parameters, max_norm))
