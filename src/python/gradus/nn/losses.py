"""The losses as modules. Each takes the options of its function."""

from typing import Any, ClassVar

from gradus._core import Tensor
from gradus.nn import functional
from gradus.nn.module import Module

__all__ = ["BCELoss", "BCEWithLogitsLoss", "CrossEntropyLoss", "L1Loss", "MSELoss", "NLLLoss"]
__all__ += ["SmoothL1Loss"]


class Loss(Module):
    """Its options are attributes, and those that are tensors are buffers."""

    _function: ClassVar[str]
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init__(
        self, weight: Tensor | None = None, *, reduction: str = "mean", **options: Any
    ) -> None:
        options |= {} if weight is None else {"weight": weight}
        if unknown := options.keys() - self._defaults:
            raise TypeError(f"{type(self).__name__} has no option {', '.join(sorted(unknown))}")
        self.reduction = reduction
        for name, value in (self._defaults | options).items():
            (self.register_buffer if name.endswith("weight") else self.__setattr__)(name, value)

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        options = {name: getattr(self, name) for name in ("reduction", *self._defaults)}
        loss: Tensor = getattr(functional, self._function)(input, target, **options)
        return loss


class MSELoss(Loss):
    """`mse_loss`."""

    _function = "mse_loss"


class L1Loss(Loss):
    """`l1_loss`."""

    _function = "l1_loss"


class SmoothL1Loss(Loss):
    """`smooth_l1_loss`."""

    _function, _defaults = "smooth_l1_loss", {"beta": 1.0}


class BCELoss(Loss):
    """`binary_cross_entropy`."""

    _function = "binary_cross_entropy"


class BCEWithLogitsLoss(Loss):
    """`binary_cross_entropy_with_logits`."""

    _function, _defaults = "binary_cross_entropy_with_logits", {"pos_weight": None}


class NLLLoss(Loss):
    """`nll_loss`."""

    _function, _defaults = "nll_loss", {"weight": None, "ignore_index": -100}


class CrossEntropyLoss(Loss):
    """`cross_entropy`."""

    _function, _defaults = "cross_entropy", NLLLoss._defaults | {"label_smoothing": 0.0}
