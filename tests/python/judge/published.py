"""Published files, from Hugging Face's hub or its cache. Without them, a test is skipped."""

import functools
import os
import warnings
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

from judge.compare import ROOT


@functools.cache
def fetched(repository, commit, names):
    """Their folder, or why there is none."""
    try:
        paths = [hf_hub_download(repository, name, revision=commit) for name in names]
    except Exception as error:  # the hub's client has many ways to say that it is out of reach
        return f"{repository} cannot be downloaded: {type(error).__name__}: {error}"[:200]
    return Path(paths[0]).parent


def folder_of(repository, commit, *names):
    found = fetched(repository, commit, names)
    if isinstance(found, str):
        warnings.warn(f"skipped: {found}", stacklevel=1)  # which pytest shows without being asked
        pytest.skip(found)
    return found


def gpt2_folder():
    """The folder in GRADUS_GPT2, or else DistilGPT-2 at the commit that the GPT tool fetches."""
    if os.environ.get("GRADUS_GPT2"):
        return Path(os.environ["GRADUS_GPT2"])
    return published_folder("distilgpt2")


def published_folder(name):
    """A model of the tool's own list."""
    lines = (ROOT / "chapters/20-gpt/extras/gradus/published_list.cpp").read_text().splitlines()
    rows = [line.split() for line in lines if line.startswith(f"{name} ")]
    return folder_of(*rows[0][1:3], *(row[3] for row in rows))
