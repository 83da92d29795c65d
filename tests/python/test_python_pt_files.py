"""PyTorch's own files, both ways."""

import collections
import io
import os
import pickle
import zipfile

import gradus as g
import numpy as np
import pytest
import torch
from gradus import nn


def nest(lib):
    x = lib.arange(12.0).reshape(3, 4)
    dtypes = lib.bool, lib.uint8, lib.int32, lib.int64, lib.float64
    return {
        "views": [x, x.T, x[1:, ::2], x[1, 2], x[:0], x[:1].expand(2, 4)],
        "dtypes": collections.OrderedDict((i, x.to(dtype)) for i, dtype in enumerate(dtypes)),
        "weights": (lib.nn.Parameter(x), lib.ones(2, requires_grad=True)),
        "plain": [1, 2.5, None, "é", b"\xff", True, {3}, 2**70, x.shape],
        "names": [lib.float64, lib.bool, x.device],
    }


def plain(x):
    if isinstance(x, dict):
        return {key: plain(value) for key, value in x.items()}
    if isinstance(x, list | tuple):
        return [plain(item) for item in x]
    if hasattr(x, "requires_grad"):
        return type(x).__name__, plain(x.dtype), plain(x.shape), x.tolist(), x.requires_grad
    return str(x).replace("gradus.", "torch.")


@pytest.mark.parametrize(("writer", "reader"), [(g, torch), (torch, g), (g, g)])
@pytest.mark.parametrize("name", ["a.pt", "no extension", None])
def test_a_nest_goes_both_ways(writer, reader, name, tmp_path):
    file = tmp_path / name if name else io.BytesIO()
    writer.save(nest(writer), file)
    if not name:
        file.seek(0)
    assert plain(reader.load(file, map_location="cpu", weights_only=True)) == plain(nest(torch))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.int8, torch.int16])
def test_narrow_numbers_widen(dtype, tmp_path):
    x = torch.tensor([[-1.3, 2.7], [100, 0]]).to(dtype).T
    torch.save(x, tmp_path / "a.pt")
    assert g.load(tmp_path / "a.pt").tolist() == x.tolist()


def test_a_tied_weight_is_stored_once(tmp_path):
    x = g.ones(10, 100)
    g.save({"a": x.T, "b": x.T, "size": x.size, "score": np.float64(0.5)}, tmp_path / "a.pt")
    found = torch.load(tmp_path / "a.pt")
    assert found["a"].data_ptr() == found["b"].data_ptr()
    assert (found["size"], found["score"]) == (1000, 0.5)


def test_no_code_is_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"x": Trap()}, tmp_path / "a.pt")
    for weights_only in (True, False):
        with pytest.raises(g.FileError, match="mkdir.*state_dict"):
            g.load(tmp_path / "a.pt", weights_only=weights_only)
    assert not (tmp_path / "ran").exists()


def rewritten(path, name, change, compression=zipfile.ZIP_STORED):
    torch.save(torch.arange(4.0), path)
    with zipfile.ZipFile(path) as archive:
        records = {entry: archive.read(entry) for entry in archive.namelist()}
    with zipfile.ZipFile(path, "w", compression) as archive:
        for entry, data in records.items():
            archive.writestr(entry, change(data) if entry.endswith(name) else data)


def saved_twice(path):
    with path.open("wb") as file:
        g.save(1, file)
        g.save(2, file)


SET_ON_A_CLASS = b"\x80\x02ccollections\nCounter\nN}X\x01\x00\x00\x00xK\x01s\x86b."
DAMAGE = {
    "size of buffer": lambda path: rewritten(path, "data/0", lambda data: data[:8]),
    "EOFError": lambda path: rewritten(path, "data.pkl", lambda data: data[:-1]),
    "sets the attributes": lambda path: rewritten(path, "data.pkl", lambda _: SET_ON_A_CLASS),
    "byte order": lambda path: rewritten(path, "byteorder", lambda _: b"other"),
    "compressed": lambda path: rewritten(path, "", bytes, zipfile.ZIP_DEFLATED),
    "since version 1.6": lambda path: path.write_bytes(pickle.dumps([1])),
    "flags": lambda path: torch.save(torch.tensor([2j]).conj().imag, path),
    "more than one save": saved_twice,
    "No such file": lambda path: None,
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_file_is_refused_with_its_cause(cause, tmp_path):
    DAMAGE[cause](tmp_path / "a.pt")
    with pytest.raises(OSError, match=cause):
        g.load(tmp_path / "a.pt")


def test_a_failure_leaves_the_older_file(tmp_path):
    g.save([1, b""], tmp_path / "a.pt")
    with pytest.raises(TypeError, match="generator"):
        g.save([(x for x in "")], tmp_path / "a.pt")
    assert g.load(tmp_path / "a.pt") == [1, b""] and len(list(tmp_path.iterdir())) == 1


def test_a_whole_module_loads_only_while_its_classes_are_vouched_for(tmp_path):
    model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
    model[1].weight = model[0].weight
    g.save(model, tmp_path / "a.pt")
    with g.serialization.safe_globals([nn.Sequential, nn.modules.linear.Linear]):
        twin = g.load(tmp_path / "a.pt")
    assert twin[0].weight is twin[1].weight and twin(g.eye(2)).equal(model(g.eye(2)))
    with pytest.raises(g.FileError, match="Sequential"):
        g.load(tmp_path / "a.pt")
