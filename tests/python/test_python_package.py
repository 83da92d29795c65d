"""Docstrings, stubs and the notebook."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import gradus
import nbclient
import nbformat

ROOT = Path(__file__).resolve().parents[2]


def public_things(owner, path):
    for name, thing in vars(owner).items():
        if name.startswith("_"):
            continue
        if inspect.ismodule(thing):
            if thing.__name__ == f"{path}.{name}":
                yield from public_things(thing, thing.__name__)
        elif isinstance(thing, property):
            yield f"{path}.{name}", thing
        elif callable(thing) and (thing.__module__ or "").startswith("gradus"):
            yield f"{path}.{name}", getattr(owner, name)
            if inspect.isclass(thing):
                yield from public_things(thing, f"{path}.{name}")


def test_every_public_name_has_a_docstring():
    things = dict(public_things(gradus, "gradus"))
    assert {"gradus.Tensor.sum", "gradus.Tensor.T", "gradus.nn.functional.linear"} <= set(things)
    for name, thing in things.items():
        # nanobind begins every docstring with the signatures.
        lines = (inspect.getdoc(thing) or "").splitlines()
        assert any(
            line and not re.match(r"\w*\(.*\) ->|Overloaded|\d+\. ``", line) for line in lines
        ), name


def test_the_stubs_type_the_package_and_a_users_program(with_package, tmp_path):
    (tmp_path / "user.py").write_text(
        "import gradus\n"
        "x = gradus.ones(2, 3, dtype=gradus.float64, requires_grad=True)\n"
        "shape: tuple[int, ...] = (2 * x.T + 1).sum(axis=0, keepdim=True)[0].shape\n"
        "gradus.optim.Adam(gradus.nn.Linear(2, 3).parameters(), lr=0.1).step()\n"
        "x.softmax(dim='last')\n"
        "count: int = x.repeat_interleave(2).to(x.dtype).int().narrow(0, 1, 2).numel()\n"
    )
    (tmp_path / "mypy.ini").write_text("[mypy]\nstrict = True\n")
    command = [sys.executable, "-m", "mypy", "--no-error-summary", "user.py"]
    command += map(str, (with_package / "gradus").rglob("*.py"))
    report = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stdout
    # nanobind's stubs overload more freely than mypy would like a person's to.
    errors = [line for line in report.splitlines() if ": error:" in line and ".pyi:" not in line]
    assert [line.split(": ")[0] for line in errors] == ["user.py:5"], errors


def test_the_version_is_the_projects():
    assert f'version = "{gradus.__version__}"' in (ROOT / "pyproject.toml").read_text()


def test_the_notebook_runs(with_package):
    """Its cells assert what its text claims."""
    notebook = nbformat.read(ROOT / "notes" / "tour.ipynb", as_version=4)
    resources = {"metadata": {"path": ROOT / "notes"}}
    nbclient.NotebookClient(notebook, timeout=300, resources=resources).execute()
    assert "by descent" in str(notebook.cells[-2].outputs)


def test_the_manuals_examples_train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    pages = "".join((ROOT / "notes" / page).read_text() for page in ("pytorch.md", "python.md"))
    for example in re.findall(r"```python\n(.*?)```", pages, re.S):
        gradus.manual_seed(0)
        exec(example, names)
    assert names["ending"] == " sat on the mat."
    assert names["loss"].item() < 0.01  # the best constant scores 0.096
