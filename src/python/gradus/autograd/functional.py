"""Derivatives of a function of one tensor. As in PyTorch, each product comes after the value."""

from collections.abc import Callable
from typing import Any

from gradus._core import Tensor, _autograd, ones_like
from gradus._core._autograd import hessian as hessian
from gradus._core._autograd import jacobian as jacobian

Function = Callable[[Tensor], Tensor]


def _with_value(product: Any, doc: str) -> Callable[..., tuple[Tensor, Tensor]]:
    def both(
        func: Function, inputs: Tensor, v: Tensor | None = None, create_graph: bool = False
    ) -> tuple[Tensor, Tensor]:
        if not isinstance(inputs, Tensor):
            raise TypeError(f"{product.__name__}: inputs is one tensor; cat several into one")
        values = []

        def watched(x: Tensor) -> Tensor:
            values.append(func(x))
            return values[0]

        if v is None:
            v = ones_like(func(inputs) if product is _autograd.vjp else inputs)
            if v.numel() != 1:
                raise ValueError(f"{product.__name__}: needs a v of shape {v.shape}")
        found = product(watched, inputs, v, create_graph)[...]
        return values[0] if create_graph else values[0].detach(), found

    both.__doc__ = doc
    return both


vjp = _with_value(_autograd.vjp, "The value, and v times the Jacobian.")
jvp = _with_value(_autograd.jvp, "The value, and the Jacobian times v.")
hvp = vhp = _with_value(_autograd.hvp, "The value, and the Hessian times v.")
