"""What the tests of chapter 20's demo share."""

import re
from collections.abc import Callable
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

from safetensors import safe_open
from safetensors.numpy import save_file

TEXT = "the café is open\nthe shop is shut\n" * 80
SHAPE = "--layers 1 --heads 2 --width 16 --context 24 --batch 4"
TRAIN = f"train --data t.txt {SHAPE}"


def figure(name: str, output: str) -> float:
    return float(re.findall(rf"^{name}: +([\d.]+)", output, re.MULTILINE)[0])


def refusal(result: CompletedProcess[str]) -> str:
    assert result.returncode == 2, result.stdout
    return result.stdout


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rewrite(path: Path, change: Callable[[dict[str, Any], dict[str, str]], object]) -> None:
    tensors, notes = contents(path)
    change(tensors, notes)
    save_file(tensors, path, notes)


def contents(path: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """The tensors and the notes of a checkpoint."""
    with safe_open(path, "np") as file:
        names = file.keys()
        return {name: file.get_tensor(name) for name in names}, file.metadata()
