"""PyTorch's `.pt` files: a zip of one pickle, and of the bytes of each storage that it names.

A pickle is a program, which may call any function that it can name. So the reader here lets it
name only a few that make tensors and containers, and the classes that the user has vouched for.
"""

import io
import math
import pickle
import sys
import zipfile
from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from gradus import _core
from gradus._core import FileError, Tensor
from gradus._device import device, to
from gradus._size import Size
from gradus.nn.parameter import Parameter

STORAGES = {"Bool": "bool", "Byte": "uint8", "Int": "int32", "Long": "int64", "Float": "float32"}
STORAGES |= {"Double": "float64", "Char": "int8", "Short": "int16", "Half": "float16"}
STORAGES |= {"BFloat16": "uint16"}  # the upper half of a float32

_vouched: ContextVar[tuple[Any, ...]] = ContextVar("vouched", default=())


def add_safe_globals(safe_globals: Iterable[Any]) -> None:
    """Lets the files that this thread loads name these classes and functions too, and call them."""
    _vouched.set((*_vouched.get(), *safe_globals))


@contextmanager
def safe_globals(safe_globals: Iterable[Any]) -> Iterator[None]:
    """The same for one `with` block."""
    token = _vouched.set((*_vouched.get(), *safe_globals))
    try:
        yield
    finally:
        _vouched.reset(token)


class _Name(str):
    """'module name' of something in PyTorch, which need not be installed."""

    def __call__(self) -> None:
        """Only what can be called may head a pickled call."""


class _Storage(NamedTuple):
    kind: _Name
    key: str
    length: int


class _Writer(pickle._Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=2)
        self.file = file
        self.storages: dict[Any, tuple[str, Any]] = {}

    def save(self, obj: Any, save_persistent_id: bool = True) -> None:
        import numpy as np

        if isinstance(obj, np.number | np.bool_ | Size):  # or neither library would read it back
            obj = int(obj) if isinstance(obj, Size) else obj.item()
        if isinstance(obj, _core.dtype):
            obj = _Name(str(obj).replace("gradus.", "torch "))
        if isinstance(obj, _Name):
            self.file.write(pickle.GLOBAL + "\n".join([*obj.split(), ""]).encode())
        else:
            super().save(obj, save_persistent_id)  # type: ignore[misc]

    def persistent_id(self, obj: Any) -> Any:
        return ("storage", obj.kind, obj.key, "cpu", obj.length) if type(obj) is _Storage else None

    def reducer_override(self, x: Any) -> Any:
        import numpy as np

        hooks: dict[str, Any] = OrderedDict()
        if isinstance(x, device):
            return _Name("torch device"), (str(x),)
        if isinstance(x, Parameter):
            parts = x.detach(), x.requires_grad, hooks
            return _Name("torch._utils _rebuild_parameter"), parts
        if not isinstance(x, Tensor):
            return NotImplemented
        numbers: Any = to(x.detach(), "cpu")
        strides = tuple(math.prod(x.shape[axis + 1 :]) for axis in range(x.ndim))
        if x.dtype is _core.dtype.bfloat16:
            array = (numbers.float().numpy().view("uint32") >> 16).astype("uint16")
        else:
            array = np.from_dlpack(numbers)
        place = array.ctypes.data, array.shape, array.strides, array.dtype  # equal for tied weights
        key, _ = self.storages.setdefault(place, (str(len(self.storages)), array))
        kind = next(kind for kind, dtype in STORAGES.items() if array.dtype == dtype)
        storage = _Storage(_Name(f"torch {kind}Storage"), key, x.numel())
        layout = storage, 0, x.shape, strides, x.requires_grad, hooks
        return _Name("torch._utils _rebuild_tensor_v2"), layout


def _write(obj: Any, file: Any) -> None:
    program = io.BytesIO()
    writer = _Writer(program)
    writer.dump(obj)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("archive/data.pkl", program.getvalue())
        archive.writestr("archive/byteorder", sys.byteorder)
        archive.writestr("archive/version", "3\n")
        for key, array in writer.storages.values():
            archive.writestr(f"archive/data/{key}", array.tobytes())


def _tensor(
    storage: Any,
    offset: int,
    shape: Any,
    strides: Any,
    tracked: bool,
    hooks: Any,
    flags: Any = None,
) -> Tensor:
    import numpy as np

    if flags:
        raise ValueError(f"a tensor has the flags {flags}; save its clone()")
    size = storage.itemsize  # NumPy refuses a view that reaches outside its buffer
    layout = (storage, offset * size, [step * size for step in strides]) if all(shape) else ()
    return _core.from_dlpack(np.ndarray(shape, storage.dtype, *layout)).requires_grad_(tracked)


_ALLOWED: dict[str, Any] = {
    "torch._utils._rebuild_tensor_v2": _tensor,
    "torch._utils._rebuild_parameter": lambda data, tracked, _: Parameter(data, tracked),
    "collections.OrderedDict": OrderedDict,
    "collections.Counter": Counter,
    "builtins.set": set,
    "__builtin__.set": set,
    "__builtin__.bytes": lambda: b"",
    "_codecs.encode": lambda text, _: text.encode("latin1"),  # how a pickle spells bytes
    "torch.Size": tuple,
    "torch.device": device,
}
_ALLOWED |= {f"torch.{kind}Storage": kind for kind in STORAGES}
_ALLOWED |= {str(dtype).replace("gradus", "torch"): dtype for dtype in _core.dtype}


class _Reader(pickle._Unpickler):
    stack: list[Any]

    def __init__(self, archive: zipfile.ZipFile, start: int) -> None:
        self.archive, self.storages = archive, dict[Any, Any]()
        if min(entry.header_offset for entry in archive.infolist()) > start:
            raise ValueError("it holds more than one save; save a list of the objects instead")
        self.folder = archive.namelist()[0].partition("/")[0]
        names_order = f"{self.folder}/byteorder" in archive.namelist()
        if names_order and self.record("byteorder") != sys.byteorder.encode():
            raise ValueError("it was saved on a machine of another byte order")
        super().__init__(io.BytesIO(self.record("data.pkl")))

    def record(self, name: str) -> bytes:
        entry = self.archive.getinfo(f"{self.folder}/{name}")
        if entry.compress_type != zipfile.ZIP_STORED:
            raise ValueError("it is compressed, which PyTorch's own files are not")
        return self.archive.read(entry)

    def find_class(self, module: str, name: str) -> Any:
        known = _ALLOWED | {f"{x.__module__}.{x.__qualname__}": x for x in _vouched.get()}
        if f"{module}.{name}" not in known:
            raise ValueError(
                f"it names {module}.{name}, and only tensors and plain containers are read. Save a "
                "state_dict(), or if you trust that name, list it in serialization.safe_globals"
            )
        return known[f"{module}.{name}"]

    def persistent_load(self, identity: Any) -> Any:
        import numpy as np

        from gradus._numpy import readable

        _, kind, key, _, _ = identity
        if (kind, key) not in self.storages:
            numbers = np.frombuffer(self.record(f"data/{key}"), STORAGES[kind])
            if kind == "BFloat16":
                numbers = (numbers.astype("uint32") << 16).view("float32")
            self.storages[kind, key] = readable(numbers)
        return self.storages[kind, key]

    def set_attributes(self) -> None:
        """Left alone, a pickle could set those of a class or function that it has named."""
        if type(self.stack[-2]) not in (OrderedDict, *_vouched.get()):
            raise ValueError(f"it sets the attributes of a {type(self.stack[-2]).__name__}")
        super().load_build()  # type: ignore[misc]

    dispatch: Any = pickle._Unpickler.dispatch | {pickle.BUILD[0]: set_attributes}  # type: ignore[misc]


def _read(file: Any) -> Any:
    name = getattr(file, "name", "the file") if hasattr(file, "read") else file
    start = file.tell() if hasattr(file, "read") else 0
    try:
        with zipfile.ZipFile(file) as archive:
            return _Reader(archive, start).load()
    except zipfile.BadZipFile as error:
        cause = f"it is damaged, or is not what PyTorch saves since version 1.6 ({error})"
        raise FileError(f"load: cannot read {name}: {cause}") from error
    except (FileNotFoundError, MemoryError):
        raise
    except Exception as error:  # a damaged pickle can fail in any way
        raise FileError(f"load: cannot read {name}: {str(error) or repr(error)}") from error
