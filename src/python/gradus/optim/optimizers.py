"""The library's optimisers under PyTorch's names, and one that is written here."""

import inspect
import weakref
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gradus._core import Tensor, _optim, dtype, tensor

_Params = Tensor | Iterable[Tensor] | Iterable[dict[str, Any]]


def _listed(op: str, params: Any) -> list[Any]:
    """An iterator that has been gone through would pass for a model with no weights."""
    is_fresh = inspect.isgenerator(params) and inspect.getgeneratorstate(params) == "GEN_CREATED"
    items = [params] if isinstance(params, Tensor) else list(params)
    if not items and isinstance(params, Iterator) and not is_fresh:
        raise ValueError(f"{op}: these parameters are used up; call model.parameters() again")
    return items


def _in_order(params: Any) -> list[Any]:
    if isinstance(params, set | frozenset):
        raise TypeError("optimiser: its state goes by the weights' order, so give it a list")
    return _listed("optimiser", params)


def _groups(params: _Params) -> list[dict[str, Any]]:
    items = _in_order(params)
    if not items or not all(isinstance(item, dict) for item in items):
        return [{"params": items}]
    if not all("params" in group for group in items):
        raise ValueError("optimiser: a group needs 'params'")
    return [group | {"params": _in_order(group["params"])} for group in items]


def _from_pytorch(
    saved: Mapping[str, Any], own: Iterable[str], decays_apart: bool
) -> dict[str, Tensor]:
    """PyTorch's nested state under our flat names. Its groups may differ only as ours can."""
    state = {
        f"{i}.{k}": x
        for i, memory in saved["state"].items()
        for k, x in memory.items()
        if x is not None
    }
    numbers: dict[str, float] = {}
    fixed = {"amsgrad": 0, "dampening": 0, "maximize": 0, "decoupled_weight_decay": decays_apart}
    for i, group in enumerate(saved["param_groups"]):
        settings = dict(zip(("beta1", "beta2"), group.get("betas", ()), strict=False)) | group
        for name, value in settings.items():
            is_lacking = name in fixed and value != fixed[name]
            if is_lacking or (name in own and numbers.setdefault(name, value) != value):
                raise ValueError(f"load_state_dict: group {i} cannot have {name}={value}")
        for name in group.keys() & {"lr", "initial_lr", "weight_decay"}:
            numbers[f"group.{i}.{name}"] = group[name]
        numbers[f"group.{i}.size"] = len(group["params"])
    return state | {name: tensor(value, dtype.float64) for name, value in numbers.items()}


class ParamGroup:
    """Weights that share 'lr' and 'weight_decay', which can be changed. They are its 'params'."""

    def __init__(self, optimizer: _optim.Optimizer, number: int, params: list[Tensor]) -> None:
        self._optimizer, self._number = optimizer, number
        self._params = tuple({id(weight): weight for weight in params}.values())

    def __getitem__(self, name: str) -> Any:
        return self._params if name == "params" else self._optimizer.get(self._number, name)

    def __setitem__(self, name: str, value: float) -> None:
        self._optimizer.set(self._number, name, value)


class Optimizer:
    """The base of every optimiser. Copy or pickle it in one go with its model, to keep them one."""

    _alive: "weakref.WeakSet[Optimizer]" = weakref.WeakSet()
    _initial: dict[str, Tensor] = {}

    def _start(self, kind: type[Any], params: _Params, *settings: Any) -> None:
        groups = _groups(params)
        self._compiled: _optim.Optimizer = kind(groups, *settings)
        self._kind, self._settings = kind, settings
        self._alive.add(self)
        self._groups = tuple(
            ParamGroup(self._compiled, i, group["params"]) for i, group in enumerate(groups)
        )

    @property
    def param_groups(self) -> tuple[ParamGroup, ...]:
        """The groups, whose settings may be changed between steps."""
        return self._groups

    def step(self) -> None:
        """Updates each weight that has a gradient."""
        self._compiled.step()

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Makes each weight's grad None, or else zeros."""
        if set_to_none:
            return self._compiled.zero_grad()
        for weight in self._weights():
            weight.grad = None if weight.grad is None else weight.grad.zero_()

    def _weights(self) -> list[Tensor]:
        return [weight for group in self._groups for weight in group["params"]]

    def set_lr_factor(self, factor: float) -> None:
        """From now on, each group's rate is its lr times this. It is how a Schedule is applied."""
        self._compiled.set_lr_factor(factor)

    def state_dict(self) -> dict[str, Tensor]:
        """A copy of what it remembers, and of its settings."""
        return self._compiled.state_dict() | self._initial

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Takes up such a state or PyTorch's, or says why it does not fit and changes nothing."""
        if "param_groups" in state_dict:
            state_dict = _from_pytorch(state_dict, self.state_dict(), isinstance(self, AdamW))
        initial = {name: x for name, x in state_dict.items() if name.endswith(".initial_lr")}
        self._compiled.load_state_dict({k: x for k, x in state_dict.items() if k not in initial})
        self._initial = initial or self._initial

    def _initial_lrs(self) -> list[float]:
        """The rates as they were when the first scheduler asked. They are part of the state."""
        names = {f"group.{i}.initial_lr": group["lr"] for i, group in enumerate(self._groups)}
        self._initial = {k: tensor(lr, dtype.float64) for k, lr in names.items()} | self._initial
        return [self._initial[name].item() for name in names]

    def __getstate__(self) -> dict[str, Any]:
        groups = [{"params": group["params"]} for group in self._groups]
        return vars(self) | {"_groups": groups, "_compiled": self.state_dict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start(state["_kind"], state["_groups"], *state["_settings"])
        self.load_state_dict(state["_compiled"])


class SGD(Optimizer):
    """Gradient descent, with or without momentum."""

    def __init__(
        self,
        params: _Params,
        lr: float = 1e-3,
        momentum: float = 0.0,
        *,
        weight_decay: float = 0.0,
        nesterov: bool = False,
    ) -> None:
        self._start(_optim.SGD, params, lr, momentum, weight_decay, nesterov)


class Adam(Optimizer):
    """Adam. Weight decay is added to the gradient."""

    def __init__(
        self,
        params: _Params,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
    ) -> None:
        self._start(_optim.Adam, params, lr, betas, eps, weight_decay)


class AdamW(Adam):
    """Adam, with a decay of the weights themselves."""

    def __init__(
        self,
        params: _Params,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.01,
    ) -> None:
        self._start(_optim.AdamW, params, lr, betas, eps, weight_decay)


def _adadelta(weight: Any, memory: Any, lr: float, decay: float, rho: float, eps: float) -> Any:
    grad = weight.grad + decay * weight
    square_avg = rho * memory.get("square_avg", 0) + (1 - rho) * grad * grad
    delta = grad * ((memory.get("acc_delta", 0) + eps) / (square_avg + eps)).sqrt()
    weight.assign_(weight - lr * delta)
    acc_delta = rho * memory.get("acc_delta", 0) + (1 - rho) * delta * delta
    return {
        "step": memory.get("step", tensor(0)) + 1,
        "square_avg": square_avg,
        "acc_delta": acc_delta,
    }


class Adadelta(Optimizer):
    """Scales each gradient by the size of its recent steps, over the size of its recent values."""

    def __init__(
        self,
        params: _Params,
        lr: float = 1.0,
        rho: float = 0.9,
        eps: float = 1e-6,
        weight_decay: float = 0.0,
    ) -> None:
        if not (0 <= rho <= 1 and eps >= 0):
            raise ValueError(
                f"Adadelta: rho lies from 0 to 1 and eps from 0 up, not {rho} and {eps}"
            )
        names, settings = ["step", "square_avg", "acc_delta"], {"rho": rho, "eps": eps}
        self._start(_optim.Scripted, params, lr, weight_decay, names, settings, _adadelta)


def clip_grad_norm_(parameters: Tensor | Iterable[Tensor], max_norm: float) -> float:
    """Scales the gradients, as one vector, down to max_norm. Returns the norm that they had.

    If that is NaN or infinite, they are left alone.
    """
    return _optim.clip_grad_norm_(_listed("clip_grad_norm_", parameters), max_norm)
