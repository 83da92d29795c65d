"""How a function that is written here becomes a method too, and what a wrong name is told."""

import difflib
import functools
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar, cast

from gradus._core import Tensor

Function = TypeVar("Function", bound=Callable[..., Any])


def with_numpys_names(function: Function) -> Function:
    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        for theirs, ours in (("axis", "dim"), ("keepdims", "keepdim")):
            if theirs in kwargs and ours not in kwargs:
                kwargs[ours] = kwargs.pop(theirs)
        return function(*args, **kwargs)

    return cast(Function, call)


def method(function: Function) -> Function:
    """Makes `f(x, ...)` the method `x.f(...)` as well."""
    twin = with_numpys_names(function)
    twin.__module__ = Tensor.__module__  # or the stubs would leave it out
    setattr(Tensor, function.__name__, twin)
    return with_numpys_names(function)


def no_such_name(owner: str, known: Iterable[str], name: str) -> NoReturn:
    public = () if name.startswith("_") else [other for other in known if other[0] != "_"]
    nearest = ", ".join(difflib.get_close_matches(name, public))
    raise AttributeError(f"{owner} has no '{name}'" + (nearest and f". The nearest: {nearest}"))


def offer_nearest(*modules: Any) -> None:
    kind: Any = Tensor
    kind.__getattr__ = lambda _, name: no_such_name("a Tensor", vars(Tensor), name)
    for module in modules:
        module.__getattr__ = functools.partial(no_such_name, module.__name__, vars(module))
