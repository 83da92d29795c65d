"""Computing activations again in the backward pass, in place of keeping them."""

from collections.abc import Callable
from typing import Any

from gradus._core import Tensor
from gradus._core._autograd import recomputed
from gradus.nn.module import Module


def checkpoint(
    function: Callable[..., Tensor], x: Tensor, *args: Any, use_reentrant: bool | None = None
) -> Tensor:
    """`function(x, *args)`. If it has weights, it must be their module, or a method of that.

    Either value of `use_reentrant` gives the same gradients.
    """
    owner = getattr(function, "__self__", function)
    weights: list[Tensor] = list(owner.parameters()) if isinstance(owner, Module) else []
    weights += [arg for arg in args if isinstance(arg, Tensor) and arg.requires_grad]
    return recomputed(lambda first: function(first, *args), x, weights)
