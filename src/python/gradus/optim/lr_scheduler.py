"""Objects that change each group's 'lr', whenever their `step` is called."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gradus.optim.optimizers import Optimizer


class LRScheduler:
    """The base of these. `last_epoch` counts the steps, and `get_lr` gives the next rates."""

    def __init__(self, optimizer: Optimizer) -> None:
        self.optimizer, self.last_epoch = optimizer, -1
        self.base_lrs = optimizer._initial_lrs()
        self.step()

    def get_lr(self) -> list[float]:
        """Most multiply the rate that each group has, so that several can work together."""
        return [lr * self._factor() if self.last_epoch else lr for lr in self._rates()]

    def _factor(self) -> float:
        raise NotImplementedError(f"{type(self).__name__} has no get_lr")

    def _rates(self) -> list[float]:
        return [group["lr"] for group in self.optimizer.param_groups]

    def get_last_lr(self) -> list[float]:
        """The rate that it last gave each group."""
        return self._last_lr

    def step(self) -> None:
        """Moves on by one epoch."""
        self.last_epoch += 1
        self._last_lr: list[float] = self.get_lr()
        for group, lr in zip(self.optimizer.param_groups, self._last_lr, strict=True):
            group["lr"] = lr

    def state_dict(self) -> dict[str, Any]:
        """Its settings, and how far it has got. The rates are in the optimiser's state."""
        return {k: x for k, x in vars(self).items() if k not in ("optimizer", "lr_lambdas")}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Takes up such a state."""
        vars(self).update({name: state_dict[name] for name in self.state_dict()})


class ExponentialLR(LRScheduler):
    """Multiplies by `gamma` at each step."""

    def __init__(self, optimizer: Optimizer, gamma: float) -> None:
        self.gamma = gamma
        super().__init__(optimizer)

    def _factor(self) -> float:
        return self.gamma


class StepLR(ExponentialLR):
    """Multiplies by `gamma` once in every `step_size` steps."""

    def __init__(self, optimizer: Optimizer, step_size: int, gamma: float = 0.1) -> None:
        self.step_size = step_size
        super().__init__(optimizer, gamma)

    def _factor(self) -> float:
        return 1 if self.last_epoch % self.step_size else self.gamma


class MultiStepLR(ExponentialLR):
    """Multiplies by `gamma` at each of these steps."""

    def __init__(self, optimizer: Optimizer, milestones: Iterable[int], gamma: float = 0.1) -> None:
        self.milestones = Counter(milestones)
        super().__init__(optimizer, gamma)

    def get_lr(self) -> list[float]:
        return [lr * self.gamma ** self.milestones[self.last_epoch] for lr in self._rates()]


class LambdaLR(LRScheduler):
    """Each group's first rate, times a function of the step."""

    def __init__(self, optimizer: Optimizer, lr_lambda: Any) -> None:
        self.lr_lambdas: Sequence[Callable[[int], float]] = (
            [lr_lambda] * len(optimizer.param_groups) if callable(lr_lambda) else lr_lambda
        )
        super().__init__(optimizer)

    def get_lr(self) -> list[float]:
        return [
            lr * f(self.last_epoch) for lr, f in zip(self.base_lrs, self.lr_lambdas, strict=True)
        ]

    def state_dict(self) -> dict[str, Any]:
        """With the attributes of each function that is an object."""
        return super().state_dict() | {
            "lr_lambdas": [dict(getattr(f, "__dict__", {})) for f in self.lr_lambdas]
        }

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        for f, attributes in zip(self.lr_lambdas, state_dict["lr_lambdas"], strict=True):
            getattr(f, "__dict__", {}).update(attributes or {})
        super().load_state_dict(state_dict | {"lr_lambdas": self.lr_lambdas})


class CosineAnnealingLR(LRScheduler):
    """Falls along half a cosine to `eta_min` at step `T_max`, and then rises again."""

    def __init__(self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0) -> None:
        self.T_max, self.eta_min = T_max, eta_min
        super().__init__(optimizer)

    def get_lr(self) -> list[float]:
        now, floor, rates = self.last_epoch, self.eta_min, self._rates()
        before, after = ((1 + math.cos(math.pi * t / self.T_max)) / 2 for t in (now - 1, now))
        if now == 0:
            return rates
        if before == 0:  # at the bottom there is nothing left to multiply
            return [
                lr + (top - floor) * after for lr, top in zip(rates, self.base_lrs, strict=True)
            ]
        return [floor + (lr - floor) * after / before for lr in rates]
