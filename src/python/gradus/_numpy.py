"""NumPy's arrays, dtypes and functions, as they meet tensors."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

from gradus._core import Tensor

# A dtype that Gradus lacks becomes one that holds every value, as it does in a file.
WIDER = {"int8": "int32", "int16": "int32", "uint16": "int32", "uint32": "int64"}
WIDER |= {"uint64": "int64", "float16": "float32"}
OURS = {"bool", "uint8", "int32", "int64", "float32", "float64"}

# NumPy's functions that overwrite an argument, and those that a method of the same name records.
WRITING = {np.copyto, np.fill_diagonal, np.place, np.put, np.put_along_axis, np.putmask}
RECORDED = {np.sum, np.mean, np.prod, np.var, np.std, np.max, np.min, np.amax, np.amin, np.squeeze}


def readable(data: npt.ArrayLike) -> npt.NDArray[Any]:
    """The data with one of our dtypes, aligned, writable and in this machine's byte order."""
    if np.ma.is_masked(data):
        raise ValueError("a masked array has gaps, which a tensor cannot have; use filled()")
    array = np.asarray(data)
    dtype = WIDER.get(array.dtype.name, array.dtype.name)
    if dtype not in OURS:
        raise TypeError(f"a tensor holds bools, integers or floats, not {array.dtype}")
    if array.dtype.name == "uint64" and (array >= 2**63).any():
        raise ValueError(f"{array.max()} does not fit in int64; convert to a float first")
    return np.require(array, dtype, ["ALIGNED", "WRITEABLE"])


def dtype_name(value: Any) -> str | None:
    """NumPy's name for a dtype in any of its spellings. A number or an array is none of them."""
    try:
        return str(np.dtype(value).name) if isinstance(value, type | str | np.dtype) else None
    except TypeError:
        return None


def as_arrays(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(as_arrays, value))
    return value.numpy() if isinstance(value, Tensor) else value


def apply(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """NumPy's answer. Left alone, it would call our methods, whose defaults are PyTorch's."""
    first = args[0] if args else None
    if isinstance(first if function in WRITING else kwargs.get("out"), Tensor):
        raise TypeError(f"np.{function.__name__} would overwrite a copy; write x[...] = y")
    if function in RECORDED and isinstance(first, Tensor) and first.requires_grad:
        _, *options = inspect.signature(function).bind(*args, **kwargs).arguments.items()
        kwargs = dict(options)
        if function in (np.var, np.std):
            kwargs.setdefault("correction", kwargs.pop("ddof", 0))
        return getattr(first, function.__name__)(**kwargs)
    kwargs = {name: as_arrays(value) for name, value in kwargs.items()}
    return np.empty(0).__array_function__(function, (np.ndarray,), as_arrays(args), kwargs)
