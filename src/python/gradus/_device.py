"""Where numbers are, and the methods that move or convert them."""

import inspect
import re
from typing import Any

from gradus import _core
from gradus._core import Tensor
from gradus._naming import method

DEVICE = re.compile(r"(cpu|gpu|cuda|mps|xpu|meta)(:\d+)?")


class device(str):
    """The name of a device. Any of PyTorch's can be made, but only 'cpu' and 'gpu' can be used."""

    def __new__(cls, type: str, index: int | None = None) -> "device":
        name = type if index is None else f"{type}:{index}"
        if not DEVICE.fullmatch(name):
            raise ValueError(f"device: there is none called {name!r}; write 'cpu' or 'gpu'")
        return super().__new__(cls, name)

    @property
    def type(self) -> str:
        """The name without its number."""
        return self.partition(":")[0]

    @property
    def index(self) -> int | None:  # type: ignore[override]
        """Its number, if it has one."""
        return int(self.partition(":")[2]) if ":" in self else None


@method
def to(
    x: Tensor,
    *targets: Any,
    device: Any = None,
    dtype: Any = None,
    non_blocking: bool = False,
    copy: bool = False,
) -> Tensor:
    """With this device, this dtype, or those of another tensor. It copies only if it must."""
    for target in targets:
        if isinstance(target, Tensor):
            device, dtype = target.device, target.dtype
        elif isinstance(target, str) and DEVICE.fullmatch(target):
            device = target
        elif target is not None:
            dtype = target
    y = x if dtype is None or x.dtype == dtype else x.astype(dtype)
    if device is not None and device != y.device:
        y = _core._to_device(y, device)
    return y.copy() if copy else y


@method
def cpu(x: Tensor) -> Tensor:
    """Short for to('cpu')."""
    return to(x, "cpu")


@method
def type_as(x: Tensor, other: Tensor) -> Tensor:
    """With the dtype of `other`."""
    return to(x, other)


@method
def type(x: Tensor, dtype: Any) -> Tensor:
    """With this dtype, or with that which `LongTensor` or `FloatTensor` makes."""
    return to(x, dtype=dtype().dtype if inspect.isfunction(dtype) else dtype)
