"""The Python packages that pip does not fetch: our own, and conda-forge's build of PyTorch."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@cache
def our_package() -> Path:
    """Brings it up to date, and returns the folder from which it can be imported."""
    folder = ROOT / "build" / f"python-{sys.implementation.cache_tag}"
    options = ["-DGRADUS_PYTHON=ON", "-DGRADUS_COURSE=OFF", f"-DPython_EXECUTABLE={sys.executable}"]
    for command in (["-S", ROOT, "-B", folder, "-G", "Ninja", *options], ["--build", folder]):
        done = subprocess.run(["cmake", *map(str, command)], capture_output=True, text=True)
        if done.returncode != 0:
            raise RuntimeError(f"The package does not build:\n{done.stdout}{done.stderr}")
    return folder / "src" / "python"


@cache
def conda_python() -> Path | None:
    """A Python whose PyTorch is on OpenBLAS. The wheel's MKL is slow on some AMD processors."""
    folder = ROOT / "build" / "conda-torch"
    python = folder / "bin" / "python"
    tool = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if tool and not python.exists():
        print(f"Installing conda-forge's PyTorch (1 GB) in {folder}", file=sys.stderr)
        packages = ["python=3.11", "pytorch-cpu=*=cpu_generic*", "libblas=*=*openblas", "numpy"]
        command = [tool, "create", "-qy", "-p", str(folder), "--override-channels"]
        subprocess.run([*command, "-c", "conda-forge", *packages], stdout=sys.stderr)
    return python if python.exists() else None
