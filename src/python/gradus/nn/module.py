"""A function with weights of its own."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from gradus import _core
from gradus._core import Tensor
from gradus._device import to
from gradus.nn._modes import eval_mode
from gradus.nn.parameter import Parameter
from gradus.optim.optimizers import Optimizer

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


class Unmatched(NamedTuple):
    """The names that only the model had, and those that only the state had."""

    missing_keys: list[str]
    unexpected_keys: list[str]


class Module:
    """The base of every layer and model: assign its parts in `__init__`, and define `forward`.

    Each attribute that is a `Parameter` or a `Module` is a part. Assigning one weight to another,
    as in `head.weight = table.weight`, ties the two.
    """

    _buffer_names: tuple[str, ...] = ()
    _unsaved_names: tuple[str, ...] = ()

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

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        """Adds an attribute that is not trained. A persistent one is saved with the weights."""
        if not isinstance(tensor, Tensor | None):
            raise TypeError(f"'{name}' is a buffer: give it a Tensor, not {tensor!r}")
        if name not in self._buffer_names:
            if hasattr(self, name):
                raise KeyError(f"{type(self).__name__} already has a '{name}'")
            self._buffer_names += (name,)
        others = tuple(other for other in self._unsaved_names if other != name)
        self._unsaved_names = others if persistent else (*others, name)
        vars(self)[name] = tensor

    def add_module(self, name: str, module: "Module | None") -> None:
        """Assigns it to the attribute of that name."""
        setattr(self, name, module)

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        """The same for a weight."""
        if not isinstance(param, Parameter | None):
            raise TypeError(f"'{name}' must be a Parameter, not {param!r}")
        setattr(self, name, param)

    def _own_parameters(self) -> dict[str, Parameter]:
        own = {name: x for name, x in vars(self).items() if isinstance(x, Parameter)}
        return {name: x for name, x in own.items() if name not in self._buffer_names}

    def _own_buffers(self) -> dict[str, Tensor]:
        names = (name for name in self._buffer_names if name not in self._unsaved_names)
        buffers = {name: vars(self).get(name) for name in names}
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

    def named_children(self) -> Iterator[tuple[str, "Module"]]:
        """The modules directly inside this one, each with its name."""
        return once_each(list(self._own_modules().items()))

    def children(self) -> Iterator["Module"]:
        """The same without the names."""
        return (module for _, module in self.named_children())

    def apply(self: SomeModule, fn: Callable[["Module"], object]) -> SomeModule:
        """Calls `fn` on every module inside this one, the innermost first, and then on itself."""
        for child in self.children():
            child.apply(fn)
        fn(self)
        return self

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

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Makes every weight's `grad` None, or else zeros."""
        for weight in self.parameters():
            weight.grad = None if set_to_none or weight.grad is None else weight.grad.zero_()

    def requires_grad_(self: SomeModule, requires_grad: bool = True) -> SomeModule:
        """Thaws or freezes every weight."""
        for weight in self.parameters():
            weight.requires_grad = requires_grad
        return self

    def to(self: SomeModule, *targets: Any, **named: Any) -> SomeModule:
        """`Tensor.to` for its floating weights, which stay the same objects, and buffers."""
        if not to(_core.empty(0), *targets, **named).dtype.is_floating_point:
            raise TypeError("to: a module's dtype is float32 or float64")

        def moved(x: Tensor) -> Tensor:
            return to(x, *targets, **named) if x.dtype.is_floating_point else x

        changed = {id(x): (x, y) for x in self.parameters() if (y := moved(x)) is not x}
        if changed and any(
            id(x) in changed for other in Optimizer._alive for x in other._weights()
        ):
            raise RuntimeError("to: an optimiser holds the old weights; make it after this call")
        for weight, numbers in changed.values():
            is_trained, grad = weight.requires_grad, weight.grad
            _core._replace(weight, numbers)
            weight.requires_grad_(is_trained).grad = grad if is_trained else None
        for module in self.modules():
            for name in module._buffer_names:
                if (buffer := vars(module).get(name)) is not None:
                    vars(module)[name] = moved(buffer)
        return self

    def cpu(self: SomeModule) -> SomeModule:
        """Short for to('cpu')."""
        return self.to("cpu")

    def float(self: SomeModule) -> SomeModule:
        """Short for to(gradus.float32)."""
        return self.to(_core.dtype.float32)

    def double(self: SomeModule) -> SomeModule:
        """Short for to(gradus.float64)."""
        return self.to(_core.dtype.float64)

    def _saved_tensors(self) -> dict[str, Tensor]:
        return {
            f"{path}.{name}".lstrip("."): x
            for path, module in self._checked_tree()
            for name, x in (module._own_parameters() | module._own_buffers()).items()
        }

    def state_dict(self) -> dict[str, Tensor]:
        """Each module's weights and then its buffers, as constants that share their numbers."""
        return {name: x.detach() for name, x in self._saved_tensors().items()}

    def load_state_dict(self, state_dict: Mapping[str, Tensor], strict: bool = True) -> Unmatched:
        """Copies those numbers back in, or says what does not fit and changes nothing.

        Unless it is strict, names that only one side has are passed over, and returned.
        """
        own = self._saved_tensors()
        unmatched = Unmatched(
            [name for name in own if name not in state_dict],
            [name for name in state_dict if name not in own],
        )
        if not strict:  # a tied weight may be given under any of its names
            given = {id(x): state_dict[name] for name, x in own.items() if name in state_dict}
            state_dict = {
                name: state_dict.get(name, given.get(id(x), x)) for name, x in own.items()
            }
        _core._load_state_dict(self, state_dict)
        return unmatched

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
