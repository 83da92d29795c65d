"""Tensors in files, in the format that the extension names."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from gradus import _core, serialization
from gradus._core import Tensor
from gradus._device import to

File = str | os.PathLike[str] | IO[bytes]
FORMATS = ".npy (one tensor), .npz or .safetensors (a dict of them), or .pt (any nest of them)"
READERS = {".npy": _core.load_npy, ".npz": _core.load_npz, ".safetensors": _core.load_safetensors}


def load(path: File, map_location: Any = None, *, weights_only: bool = True) -> Any:
    """A tensor from `.npy`, or a dict of them from `.npz` or `.safetensors`.

    Any other name, or an open file, is what `torch.save` wrote. Only tensors and plain containers
    are read from it, whatever `weights_only` says, and none of its code is run.
    """
    place = map_location.get("cpu") if isinstance(map_location, Mapping) else map_location
    device = _core.empty(0, device=None if callable(place) else place).device
    if isinstance(path, str | os.PathLike) and (read := READERS.get(Path(path).suffix.lower())):
        found: Any = read(path)
    else:
        found = serialization._read(path)
    if device != "cpu":
        _move(found, device, set())
    return found


def _move(x: Any, device: str, seen: set[int]) -> None:
    """Puts every tensor within what was read on the device."""
    if id(x) in seen:
        return
    seen.add(id(x))
    if isinstance(x, _core.Tensor):
        is_trained = x.requires_grad
        _core._replace(x, to(x.detach(), device))
        x.requires_grad_(is_trained)
    elif isinstance(x, dict | list | tuple | set):
        for item in x.values() if isinstance(x, dict) else x:
            _move(item, device, seen)


def save(obj: Any, path: File) -> None:
    """Writes what `load` reads. A failure leaves the older file of that name as it was."""
    if not isinstance(path, str | os.PathLike):
        return serialization._write(obj, path)
    suffix = Path(path).suffix.lower()
    if suffix not in READERS:

        def fill(write: Any) -> None:
            serialization._write(obj, SimpleNamespace(write=write, flush=lambda: None))

        return _core._save_whole(path, fill)
    if suffix == ".npy" and isinstance(obj, Tensor):
        return _core.save_npy(path, obj)
    if suffix == ".npy" or not isinstance(obj, Mapping):
        raise TypeError(f"save: a {type(obj).__name__} does not go in {suffix}; use {FORMATS}")
    for name, value in obj.items():
        if not isinstance(name, str) or not isinstance(value, Tensor):
            raise TypeError(f"save: takes tensors named by str, not {name!r}: {type(value)}")
    return (_core.save_npz if suffix == ".npz" else _core.save_safetensors)(path, obj)
