"""Derivatives as values, checks of gradients, and ops of your own."""

from typing import Any

from gradus._core import Tensor
from gradus._core._autograd import *  # noqa: F403
from gradus._core._autograd import _SavedResult, record, saved
from gradus._modes import no_grad
from gradus.autograd import functional as functional


class Context:
    """What a `Function`'s `forward` leaves for its `backward`. It takes any attribute."""

    needs_input_grad: tuple[bool, ...] = ()
    _to_save: tuple[Tensor | None, ...] = ()
    _saved: tuple[saved | _SavedResult | None, ...] = ()

    def save_for_backward(self, *tensors: Tensor | None) -> None:
        """Keeps tensors that `backward` will read."""
        self._to_save = tensors

    @property
    def saved_tensors(self) -> tuple[Any, ...]:
        """Those tensors, or an error if one has been overwritten since."""
        return tuple(None if tensor is None else tensor.get() for tensor in self._saved)

    def _finish(self, computed: Tensor | None, recorded: Tensor) -> None:
        """Wherever `forward` left what it `computed`, `backward` finds that with its history."""
        self._saved = tuple(
            None if x is None else _SavedResult(recorded) if x is computed else saved(x)
            for x in self._to_save
        )
        self._to_save = ()
        for name, value in vars(self).items():
            if value is not None and value is computed:
                setattr(self, name, recorded)


class Function:
    """An op with one result, in PyTorch's style: define `forward` and `backward`, call `apply`.

    As in PyTorch, second derivatives flow through the saved inputs and the saved result.
    """

    @staticmethod
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        """The result. Nothing in here is recorded."""
        raise NotImplementedError("a Function must define forward")

    @staticmethod
    def backward(ctx: Any, grad: Tensor, /) -> Any:
        """A gradient, or None, for each argument of `forward`."""
        raise NotImplementedError("a Function must define backward")

    @classmethod
    def apply(cls, *args: Any) -> Tensor:
        """Runs `forward`, and records `backward` as its rule."""
        context = Context()
        context.needs_input_grad = tuple(isinstance(x, Tensor) and x.requires_grad for x in args)
        with no_grad():
            computed = cls.forward(context, *args)
        count = len(args)
        places = [i for i, arg in enumerate(args) if isinstance(arg, Tensor)]

        def rule(grad: Tensor) -> list[Tensor | None]:
            answer = cls.backward(context, grad)
            parts = answer if isinstance(answer, tuple | list) else (answer,)
            if len(parts) != count:
                raise RuntimeError(f"{cls.__name__}: {len(parts)} gradients for {count} arguments")
            return [parts[i] for i in places]

        recorded = record(cls.__name__, computed, [args[i] for i in places], rule)
        context._finish(None if any(computed is arg for arg in args) else computed, recorded)
        return recorded
