"""Modes that last for a `with` block, or for each call of a decorated function."""

import functools
import inspect
import itertools
from collections.abc import Callable, Generator
from typing import Any, ClassVar, ParamSpec, TypeVar, cast

from gradus import _core

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

tokens = itertools.count()


class Mode:
    """A switch of the calling thread. Blocks nest, and one object may be entered many times."""

    switch: ClassVar[_core._Switch]

    def __init__(self) -> None:
        self._token = next(tokens)

    def __enter__(self) -> None:
        _core._enter(self.switch, self._token)

    def __exit__(self, *error: object) -> None:
        _core._leave(self._token)

    def __call__(self, function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError("a mode belongs to a thread, so it cannot decorate an async function")

        def call(*args: Any, **kwargs: Any) -> Any:
            with self:
                return function(*args, **kwargs)

        def generate(*args: Any, **kwargs: Any) -> Any:
            return (yield from self._step_by_step(call(*args, **kwargs)))

        wrapper = generate if inspect.isgeneratorfunction(function) else call
        return cast(Callable[Arguments, Result], functools.wraps(function)(wrapper))

    def _step_by_step(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """The mode holds while the generator runs, and not while it waits."""
        resume: Callable[[Any], Any] = steps.send
        message = None
        while True:
            try:
                with self:
                    value = resume(message)
            except StopIteration as stop:
                return stop.value
            try:
                resume, message = steps.send, (yield value)
            except BaseException as error:
                resume, message = steps.throw, error


class no_grad(Mode):
    """This thread records nothing, so whatever it computes is a constant."""

    switch = _core._no_grad


class enable_grad(Mode):
    """Records again, inside `no_grad`."""

    switch = _core._enable_grad


class detect_nan(Mode):
    """The first op to give a NaN, forward or backward, raises an error with its name."""

    switch = _core._detect_nan


class allow_nan(Mode):
    """Suspends `detect_nan`."""

    switch = _core._allow_nan


class strict_broadcasting(Mode):
    """Refuses to add missing axes, which turns a forgotten `keepdims` into an error."""

    switch = _core._strict_broadcasting


class lenient_broadcasting(Mode):
    """Suspends `strict_broadcasting`."""

    switch = _core._lenient_broadcasting


class lazy(Mode):
    """This thread's ops only note what to do. The numbers are computed when they are first read."""

    switch = _core._lazy


class eager(Mode):
    """Computes at once again, inside `lazy`."""

    switch = _core._eager
