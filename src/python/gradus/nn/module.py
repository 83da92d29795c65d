"""A function with weights of its own."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

from gradus import _core
from gradus._core import Tensor
from gradus.nn._modes import eval_mode
from gradus.nn.parameter import Parameter

Part = TypeVar("Part")
SomeModule = TypeVar("SomeModule", bound="Module")

PLAIN_CONTAINERS = (list, tuple, set, frozenset, deque, dict)


def once_each(named: list[tuple[str, Part]]) -> Iterator[tuple[str, Part]]:
    """What is listed under several names keeps only its first."""
    first: dict[int, tuple[str, Part]] = {}
    for name, part in named:
        first.setdefault(id(part), (name, part))
    return iter(first.values())


def parts_inside(container: Any) -> list["Module | Parameter"]:
    """At any depth. The first thousand items will do: a long list is a log, or data."""
    found = [container]
    for item in found:
        if isinstance(item, PLAIN_CONTAINERS):
            found += islice(item.values() if isinstance(item, dict) else item, 1001 - len(found))
    return [item for item in found if isinstance(item, Module | Parameter)]


class Module:
    """The base of every layer and model: assign its parts in `__init__`, and define `forward`.

    Each attribute that is a `Parameter` or a `Module` is a part. Assigning one weight to another,
    as in `head.weight = table.weight`, ties the two.
    """

    _buffer_names: tuple[str, ...] = ()

    @property
    def training(self) -> bool:
        """Whether it was last told to train. Inside this thread's `generate`, it is not."""
        told: bool = vars(self).get("training", True)
        return told and not eval_mode.is_set

    @training.setter
    def training(self, mode: bool) -> None:
        vars(self)["training"] = mode

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """What the module computes."""
        raise NotImplementedError(f"{type(self).__name__} has no forward")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.forward(*args, **kwargs)

    def __setattr__(self, name: str, value: Any) -> None:
        # Each of these mistakes would leave something untrained or unsaved, without a word.
        old = vars(self).get(name)
        if name in self._buffer_names:
            if isinstance(value, Parameter | Module):
                self._buffer_names = tuple(other for other in self._buffer_names if other != name)
            elif not isinstance(value, Tensor | None):
                raise TypeError(f"'{name}' is a buffer: give it a Tensor, not {value!r}")
        elif isinstance(old, Parameter) and not isinstance(value, Parameter | None):
            raise TypeError(f"'{name}' is a Parameter: give it another, or use its assign_")
        self._refuse_hidden_parts(name, value)
        if isinstance(value, Module | Parameter) and not isinstance(old, Module | Parameter):
            vars(self).pop(name, None)  # its place in the order is where it became a part
        super().__setattr__(name, value)

    def _refuse_hidden_parts(self, name: str, value: Any) -> None:
        """A plain list or dict may hold only parts that the module has elsewhere too."""
        if not isinstance(value, PLAIN_CONTAINERS) or not (inside := parts_inside(value)):
            return
        modules = [module for _, module in self._tree()]
        weights = [x for module in modules for x in vars(module).values() if isinstance(x, Tensor)]
        known = {id(part) for part in (*modules, *weights)}
        for part in inside:
            if id(part) not in known:
                mend = "ModuleList or a ModuleDict" if isinstance(part, Module) else "ParameterList"
                raise TypeError(
                    f"what is in {type(self).__name__}'s '{name}' would be neither trained nor "
                    f"saved: use a {mend} in place of a {type(value).__name__}"
                )

    def register_buffer(self, name: str, tensor: Tensor | None) -> None:
        """Adds an attribute that is saved with the weights, but not trained."""
        if not isinstance(tensor, Tensor | None):
            raise TypeError(f"'{name}' is a buffer: give it a Tensor, not {tensor!r}")
        if name not in self._buffer_names:
            if hasattr(self, name):
                raise KeyError(f"{type(self).__name__} already has a '{name}'")
            self._buffer_names += (name,)
        vars(self)[name] = tensor

    def _own_parameters(self) -> dict[str, Parameter]:
        own = {name: x for name, x in vars(self).items() if isinstance(x, Parameter)}
        return {name: x for name, x in own.items() if name not in self._buffer_names}

    def _own_buffers(self) -> dict[str, Tensor]:
        buffers = {name: vars(self).get(name) for name in self._buffer_names}
        return {name: x for name, x in buffers.items() if isinstance(x, Tensor)}

    def _own_modules(self) -> dict[str, "Module"]:
        return {name: x for name, x in vars(self).items() if isinstance(x, Module)}

    def _tree(self, path: str = "", above: tuple["Module", ...] = ()) -> list[tuple[str, "Module"]]:
        if any(self is other for other in above):
            raise ValueError(f"the module '{path}' holds itself")
        found = [(path, self)]
        for name, child in self._own_modules().items():
            found += child._tree(f"{path}.{name}".lstrip("."), (*above, self))
        return found

    def _checked_tree(self) -> list[tuple[str, "Module"]]:
        tree = self._tree()
        for _, module in tree:
            for name, value in vars(module).items():  # a list may have grown since it was assigned
                module._refuse_hidden_parts(name, value)
        return tree

    def named_modules(self) -> Iterator[tuple[str, "Module"]]:
        """This module and all those inside it, each with its path."""
        return once_each(self._checked_tree())

    def modules(self) -> Iterator["Module"]:
        """The same without the paths."""
        return (module for _, module in self.named_modules())

    def children(self) -> Iterator["Module"]:
        """The modules directly inside this one."""
        return (module for _, module in once_each(list(self._own_modules().items())))

    def named_parameters(self) -> Iterator[tuple[str, Parameter]]:
        """Every weight, with a path such as 'hidden.bias'. A tied weight comes once."""
        return once_each(
            [
                (f"{path}.{name}".lstrip("."), weight)
                for path, module in self.named_modules()
                for name, weight in module._own_parameters().items()
            ]
        )

    def parameters(self) -> Iterator[Parameter]:
        """The same without the paths."""
        return (weight for _, weight in self.named_parameters())

    def parameter_count(self) -> int:
        """How many numbers those weights hold."""
        return sum(weight.size for weight in self.parameters())

    def zero_grad(self) -> None:
        """Makes every weight's `grad` None."""
        for weight in self.parameters():
            weight.zero_grad()

    def state_dict(self) -> dict[str, Tensor]:
        """Each module's weights and then its buffers, as constants that share their numbers."""
        return {
            f"{path}.{name}".lstrip("."): x.detach()
            for path, module in self._checked_tree()
            for name, x in (module._own_parameters() | module._own_buffers()).items()
        }

    def load_state_dict(self, state_dict: Mapping[str, Tensor]) -> None:
        """Copies those numbers back in, or says what does not fit and changes nothing."""
        _core._load_state_dict(self, state_dict)

    def train(self: SomeModule, mode: bool = True) -> SomeModule:
        """Tells this module and all inside it whether they are training, as they are at first."""
        if not isinstance(mode, bool):
            raise TypeError(f"train only sets the mode, to True or False, not {mode!r}")
        self._checked_tree()
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self: SomeModule) -> SomeModule:
        """Tells them that they are not. Only layers such as `Dropout` care: it is no `no_grad`."""
        return self.train(False)

    def describe(self) -> str:
        """One line for the summary. By default, the name of the class."""
        return type(self).__name__

    def summary(self) -> str:
        """A table of the modules inside this one, and of how many weights each has."""
        return _core._summary(self)

    def __repr__(self) -> str:
        return self.summary()
