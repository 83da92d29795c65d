"""What the tests of chapter 20's demo share."""

import re

from safetensors import safe_open
from safetensors.numpy import save_file

TEXT = "the café is open\nthe shop is shut\n" * 80
SHAPE = "--layers 1 --heads 2 --width 16 --context 24 --batch 4"
TRAIN = f"train --data t.txt {SHAPE}"


def figure(name, output):
    return float(re.search(rf"^{name}: +([\d.]+)", output, re.MULTILINE)[1])


def refusal(result):
    assert result.returncode == 2, result.stdout
    return result.stdout


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rewrite(path, change):
    tensors, notes = contents(path)
    change(tensors, notes)
    save_file(tensors, path, notes)


def contents(path):
    """The tensors and the notes of a checkpoint."""
    with safe_open(path, "np") as file:
        names = file.keys()
        return {name: file.get_tensor(name) for name in names}, file.metadata()
