"""The tensors that a module trains."""

import copy
from typing import Any

from gradus import _core
from gradus._core import Tensor


class Parameter(Tensor):
    """A weight: a new leaf that shares the numbers of `data`. It is trainable under `no_grad` too.

    For numbers of its own, give it `data.detach().clone()`.
    """

    def __init__(self, data: Tensor, requires_grad: bool = True) -> None:
        _core._share(self, data if isinstance(data, Tensor) else Tensor(data))
        self.requires_grad = requires_grad

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return rebuilt, (type(self), self.detach(), self.requires_grad, vars(self))

    def __deepcopy__(self, memo: Any) -> "Parameter":
        twin = memo[id(self)] = rebuilt(type(self), self.detach().clone(), self.requires_grad, {})
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin


def rebuilt(
    kind: type[Parameter], data: Tensor, requires_grad: bool, attributes: dict[str, Any]
) -> Parameter:
    """A copy does not go through a subclass's `__init__`, whose arguments may be others."""
    made = kind.__new__(kind)
    Parameter.__init__(made, data, requires_grad)
    vars(made).update(attributes)
    return made
