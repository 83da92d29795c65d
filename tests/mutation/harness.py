"""Builds a chapter's tests around one changed file, and runs them."""

import contextlib
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mutants import Mutant, mutants_of

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
WORK = BUILD / "mutation"

SURVIVED = "survived"
INVALID = "does not compile"

PRECOMPILED = "exercise/standard.hpp atomic filesystem fstream mutex thread fmt/format.h"
# An index past the end of a list stops the program, where it might have gone unnoticed.
FLAGS = [
    *("-O0", "-w", "-DGRADUS_INSTRUCTION_SET=baseline"),
    *("-DGRADUS_CHECKED", "-D_GLIBCXX_ASSERTIONS"),
    *("-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"),
]
# 4 GB of memory, no huge file and no core dump. macOS refuses the first.
LIMITED = ["sh", "-c", 'ulimit -v 4000000; ulimit -f 500000; ulimit -c 0; exec "$@"', "sh"]
LINKER = ["-fuse-ld=lld"] if shutil.which("ld.lld") else []


class HarnessError(Exception):
    """Something went wrong that is not a mutant's doing."""


class BuildError(HarnessError):
    """The compiler or the linker refused."""


def build(command: Sequence[str | Path]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise BuildError(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")


def fingerprint(files: Iterable[Path]) -> str:
    contents = [" ".join(FLAGS).encode(), *(file.read_bytes() for file in files)]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


def including(files: Iterable[Path | str], unit: Path) -> Path:
    unit.write_text("".join(f'#include "{file}"\n' for file in files))
    return unit


INCLUDE_ROOTS = ("", "extras", "gradus")


class Chapter:
    """One chapter's code, and the manifest that src/cmake/workbench.cmake wrote for its tests."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = ROOT / "chapters" / name
        self.work = WORK / name
        self.manifest: dict[str, list[str]] = defaultdict(list)
        for line in (BUILD / "workbench" / f"{name}.txt").read_text().splitlines():
            key, _, value = line.partition(" ")
            self.manifest[key] += [value] if value else []

        self.library = self.files("gradus/*.cpp", "extras/gradus/*.cpp", "practice/*.cpp")
        self.table = self.files("gradus/simd/table.cpp")
        self.tests = self.files("tests/*.cpp")
        self.code = sorted(self.reached_from(self.library + self.table + self.tests))
        self.fingerprint = fingerprint(self.code)

        self.objects: dict[Path, Path] = {}  # of the unchanged sources
        self.rounds: list[str] = []  # filters for GoogleTest: the quick tests, then the slow
        self.time_limit = 300.0

    def files(self, *patterns: str) -> list[Path]:
        return [file for pattern in patterns for file in sorted(self.folder.glob(pattern))]

    def reached_from(self, sources: list[Path]) -> set[Path]:
        """The sources, and the headers of this chapter that they include, however indirectly."""
        reached, waiting = set(), list(sources)
        while waiting:
            file = waiting.pop()
            if file.is_file() and file not in reached:
                reached.add(file)
                names = re.findall(r"#include <(.*)>", file.read_text())
                waiting += [self.folder / root / name for root in INCLUDE_ROOTS for name in names]
        return reached

    def mutants(self) -> Iterator[Mutant]:
        for file in self.code:
            if file.parent.name in ("gradus", "practice", "simd"):
                yield from mutants_of(str(file.relative_to(ROOT)), file.read_text())

    def compiler(self, *first_includes: Path) -> list[str]:
        includes = [str(folder) for folder in first_includes] + self.manifest["include"]
        return [
            *self.manifest["compiler"],
            *self.manifest["flag"],
            *FLAGS,
            *(f"-D{define}" for define in self.manifest["define"]),
            *(f"-I{folder}" for folder in includes if folder not in self.manifest["implicit"]),
        ]

    def precompile(self) -> None:
        """Makes the header that all chapters share."""
        header = including(PRECOMPILED.split(), WORK / "common.hpp")
        build([*self.compiler(), "-x", "c++-header", header, "-o", f"{header}.gch"])

    def compile(self, source: Path, output: Path, *first_includes: Path) -> Path:
        common = ["-include", str(WORK / "common.hpp")]
        build([*self.compiler(*first_includes), *common, "-c", source, "-o", output])
        return output

    def link(self, objects: dict[Path, Path], scratch: Path) -> Path:
        """`objects` has one for each source. Shaders and other chapters are as CMake built them."""
        own = re.compile(rf"/parts-{self.name}\.dir/(?!.*(-table-avx|\.comp\.cpp))")
        prebuilt = [path for path in self.manifest["library"] if not own.search(path)]
        for path in self.manifest["tests"]:
            if self.tests[0] not in objects or "-kernels." in path or "exercise-main" in path:
                prebuilt.append(path)
        inputs = [*dict.fromkeys(map(str, objects.values())), *prebuilt]
        libraries = self.manifest["gtest"] + self.manifest["link"]
        build([*self.compiler(), *LINKER, *inputs, *libraries, "-o", scratch / "tests"])
        return scratch / "tests"

    def run(self, program: Path, *arguments: str) -> str | None:
        """Runs tests until one fails, and says which and how."""
        scratch = program.parent
        settings = {k: v for k, v in os.environ.items() if not k.startswith(("GRADUS_", "GTEST_"))}
        settings |= {"TMPDIR": str(scratch), "TEST_TMPDIR": str(scratch)}
        if self.table:
            settings["GRADUS_KERNELS"] = "baseline"  # the one set that is compiled afresh
        with (scratch / "log").open("w") as log:
            process = subprocess.Popen(
                [*LIMITED, str(program), "--gtest_fail_fast", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=scratch,
                env=settings,
                start_new_session=True,
            )
        try:
            status = process.wait(self.time_limit)
            how = "fails" if status == 1 else "crashes"
        except subprocess.TimeoutExpired:
            status, how = 1, "hangs"
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # with any children that it forked
            process.wait()
        if status == 0:
            return None
        output = (scratch / "log").read_text(errors="replace")
        failed = re.findall(r"\[  FAILED  \] (\S+\.\S+)", output)
        started = re.findall(r"\[ RUN      \] (\S+)", output)
        return f"{(failed[:1] or started[-1:] or ['the start'])[0]} {how}"

    def prepare(self) -> None:
        """Compiles each source by itself, and checks and times the tests on the unchanged code."""
        self.work.mkdir(exist_ok=True)
        headers = [
            header
            for folder in map(Path, self.manifest["include"])
            if folder.is_relative_to(ROOT)
            for header in sorted([*folder.glob("gradus/*.hpp"), *folder.glob("simd/*.hpp")])
        ]
        for source in self.library + self.table:
            output = self.work / f"{source.stem}-{fingerprint([source, *headers])}.o"
            if not output.exists():
                self.compile(source, self.work / "unfinished.o").rename(output)
            self.objects[source] = output

        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            program, times = self.link(self.objects, Path(folder)), Path(folder) / "times.json"
            start = time.monotonic()
            if failure := self.run(program, f"--gtest_output=json:{times}"):
                raise HarnessError(f"{self.name}: with nothing changed, {failure}")
            self.time_limit = 4 + 4 * (time.monotonic() - start)
            slow = ":".join(
                f"{suite['name']}.{test['name']}"
                for suite in json.loads(times.read_text())["testsuites"]
                for test in suite["testsuite"]
                if float(test["time"].removesuffix("s")) > 0.1
            )
        self.rounds = [f"-{slow}", slow] if slow else ["*"]

    def verdict_on(self, mutant: Mutant) -> str:
        """INVALID, SURVIVED, or the test that caught the mutant."""
        if not self.rounds:
            self.prepare()
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            try:
                for program in self.programs_with(mutant, Path(folder)):
                    for tests in self.rounds:
                        if failure := self.run(program, f"--gtest_filter={tests}"):
                            return failure
            except BuildError:
                return INVALID
        return SURVIVED

    def programs_with(self, mutant: Mutant, scratch: Path) -> Iterator[Path]:
        """The tests with ever more of them compiled afresh, so that most mutants cost one step."""
        original = ROOT / mutant.file
        changed = scratch / original.relative_to(self.folder)
        changed.parent.mkdir(parents=True)
        changed.write_text(mutant.applied_to(original.read_text()))
        if original in self.objects:
            output = self.compile(changed, scratch / "changed.o")
            yield self.link(self.objects | {original: output}, scratch)
            return
        objects = dict(self.objects)
        for step, sources in enumerate([self.table, self.library, self.tests]):
            if original in self.reached_from(sources):
                unit = including(sources, scratch / f"{step}.cpp")
                roots = [scratch / root for root in INCLUDE_ROOTS]  # to find `changed` first
                output = self.compile(unit, scratch / f"{step}.o", *roots)
                objects |= dict.fromkeys(sources, output)
                yield self.link(objects, scratch)
