"""Lists and dicts whose items are parts of the module that holds them."""

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any, ClassVar, Generic, TypeVar, overload

from gradus._core import Tensor
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter

Item = TypeVar("Item")
SomeList = TypeVar("SomeList", bound="PartList[Any]")
Named = Mapping[str, Module] | Iterable[tuple[str, Module]]


class Container(Module, Generic[Item]):
    """Its items are those of its attributes that are of one kind, in the order of assignment."""

    _kind: ClassVar[type[Any]]

    def _items(self) -> dict[str, Item]:
        return {name: x for name, x in vars(self).items() if isinstance(x, self._kind)}

    def _checked(self, item: Any) -> Any:
        if self._kind is Parameter and isinstance(item, Tensor) and not isinstance(item, Parameter):
            return Parameter(item)
        if not isinstance(item, self._kind):
            raise TypeError(f"{type(self).__name__} holds {self._kind.__name__}s, not {item!r}")
        return item

    def __setattr__(self, name: str, value: Any) -> None:
        # Anything else in an item's place would be passed over.
        is_item = isinstance(vars(self).get(name), self._kind)
        super().__setattr__(name, self._checked(value) if is_item else value)

    def __len__(self) -> int:
        return len(self._items())


class PartList(Container[Item]):
    """Items that are named '0', '1', and so on."""

    def append(self: SomeList, item: Any) -> SomeList:
        """Adds an item at the end."""
        return self.extend([item])

    def extend(self: SomeList, items: Iterable[Any]) -> SomeList:
        """Adds several."""
        number = len(self)
        for item in [self._checked(item) for item in items]:
            while str(number) in vars(self):
                number += 1
            setattr(self, str(number), item)
        return self

    def insert(self, index: int, item: Any) -> None:
        """Adds an item before the one at `index`, and numbers them all afresh."""
        items = list(self)
        items.insert(index, self._checked(item))
        self._renumber(items)

    def _renumber(self, items: list[Item]) -> None:
        for name in self._items():
            delattr(self, name)
        self.extend(items)

    def _holding(self: SomeList, items: dict[str, Any]) -> SomeList:
        """A slice. It is of a plain class, since a subclass's arguments may be any."""
        plain: SomeList = next(k for k in type(self).__mro__ if k.__module__ == __name__)()
        if isinstance(plain, Sequential):
            vars(plain).update(items)  # which keep their names, as in PyTorch
            return plain
        return plain.extend(items.values())

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items().values())

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self: SomeList, index: slice) -> SomeList: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return self._holding(dict(list(self._items().items())[index]))
        return list(self)[index]

    def __setitem__(self, index: int, item: Item) -> None:
        setattr(self, list(self._items())[index], item)

    def __delitem__(self, index: int | slice) -> None:
        items = list(self)
        del items[index]
        self._renumber(items)


class ModuleList(PartList[Module]):
    """A list of modules."""

    _kind = Module

    def __init__(self, modules: Iterable[Module] | None = None) -> None:
        self.extend(() if modules is None else modules)


class ParameterList(PartList[Parameter]):
    """A list of weights. A tensor that is put in becomes a `Parameter`."""

    _kind = Parameter

    def __init__(self, values: Iterable[Tensor] | None = None) -> None:
        self.extend(() if values is None else values)


class Sequential(ModuleList):
    """Modules that run one after another. One that is assigned as an attribute joins the end."""

    def __init__(self, *modules: Module | Mapping[str, Module]) -> None:
        if len(modules) == 1 and isinstance(modules[0], Mapping):
            vars(self).update(ModuleDict(modules[0]).items())
        else:
            self.extend(modules)

    def forward(self, x: Any) -> Any:
        for module in self:
            x = module(x)
        return x


class ModuleDict(Container[Module]):
    """Modules by name."""

    _kind = Module

    def __init__(self, modules: Named | None = None) -> None:
        self.update(() if modules is None else modules)

    def update(self, modules: Named) -> None:
        """Adds or replaces several."""
        for name, module in dict(modules).items():
            self[name] = module

    def keys(self) -> KeysView[str]:
        """The names, in the order in which they came."""
        return self._items().keys()

    def values(self) -> ValuesView[Module]:
        """The modules."""
        return self._items().values()

    def items(self) -> ItemsView[str, Module]:
        """Pairs of the two."""
        return self._items().items()

    def __iter__(self) -> Iterator[str]:
        return iter(self._items())

    def __getitem__(self, name: str) -> Module:
        return self._items()[name]

    def __setitem__(self, name: str, item: Module) -> None:
        if not name or "." in name or (hasattr(self, name) and name not in self):
            raise KeyError(f"{name!r} cannot name a part: it is empty, holds a dot or is taken")
        setattr(self, name, self._checked(item))

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        delattr(self, name)
