"""Tokenizers, and what else a language model needs. A GPT to take apart is `gradus.nn.GPT`."""

import hashlib
import os
from pathlib import Path

from gradus._core import _compiled, _text
from gradus._core._text import *  # noqa: F403
from gradus.nn.transformer import GPT


def load_gpt2(folder: str | os.PathLike[str], dropout: float = 0.0) -> GPT:
    """The model in a folder's `config.json` and `model.safetensors`, in `eval` mode."""
    return GPT._around(_compiled.load_gpt2(folder, dropout))


def _sha256_of(path: str) -> str:
    digest = hashlib.sha256()
    with Path(path).open("rb") as file:
        while piece := file.read(1 << 20):
            digest.update(piece)
    return digest.hexdigest()


def open_model(
    name: str | os.PathLike[str], *, download: bool = False, trainable: bool = False
) -> _text.LanguageModel:
    """Any model that `./gradus lm` opens: a checkpoint, a folder, a GGUF file or a known name.

    A Llama's weights stay in its file as they are, unless they are to be `trainable`.
    """
    return _text._open_model(os.fspath(name), download, trainable, _sha256_of)
