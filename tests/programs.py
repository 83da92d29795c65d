"""The programs of this checkout itself, as opposed to those of a copy with toy chapters."""

import fcntl
from pathlib import Path

from checkout import ROOT, run, succeeds


def built_program(target: str) -> Path:
    build = ROOT / "build"
    if not (build / "CMakeCache.txt").exists():
        succeeds(run(ROOT / "gradus"))
    with (build / "cmake.lock").open("w") as lock:  # the tutor's, which may be building too
        fcntl.lockf(lock, fcntl.LOCK_EX)
        succeeds(run("cmake", "--build", build, "--target", target))
    return build / "bin" / target
