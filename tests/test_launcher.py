"""The launcher, on machines that lack things. Every package manager here is a mock."""

import os
import pty
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from checkout import ROOT, Checkout, run, succeeds
from graded import write_files


class Machine:
    """A PATH with everything on ours, except CMake and the means to install it."""

    def __init__(self, folder):
        self.bin = folder / "bin"
        self.bin.mkdir()
        self.calls = folder / "calls"
        self.calls.touch()
        self.env = {"PATH": str(self.bin)}
        seen = {"cmake", "apt-get", "dnf", "brew", "sudo", "id"}
        for directory in map(Path, os.get_exec_path()):
            for program in directory.glob("*"):
                if program.name not in seen:
                    seen.add(program.name)
                    (self.bin / program.name).symlink_to(program)

    def mock(self, name, script):
        file = self.bin / name
        assert not file.is_symlink()
        file.write_text(f"#!/bin/sh\n{script}\n")
        file.chmod(0o755)

    def log_in(self, uid):
        self.mock("id", f"echo {uid}")

    def add_package_manager(self, name):
        install = f'ln -s "{shutil.which("cmake")}" "{self.bin}"'
        self.mock(name, f'echo {name} "$@" >>"{self.calls}"\ncase $* in *cmake) {install} ;; esac')

    def add_sudo(self):
        self.mock("sudo", f'[ "$1" = -n ] && exit\necho sudo >>"{self.calls}"\nexec "$@"')


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize(
    ("manager", "uid", "uses_sudo"),
    [("apt-get", 0, False), ("apt-get", 1000, True), ("dnf", 1000, True), ("brew", 501, False)],
)
def test_a_missing_tool_is_installed(course, machine, manager, uid, uses_sudo):
    machine.log_in(uid)
    machine.add_sudo()
    machine.add_package_manager(manager)
    output = succeeds(course.gradus(env=machine.env))
    assert "Missing: cmake" in output and "01-count" in output
    calls = machine.calls.read_text().splitlines()
    assert calls[-1].startswith(manager) and calls[-1].endswith(" cmake")
    assert ("sudo" in calls) == uses_sudo


def test_without_rights_it_says_what_to_ask_for(course, machine):
    machine.log_in(1000)
    machine.add_package_manager("apt-get")
    result = course.gradus(env=machine.env)
    assert result.returncode == 2
    assert "An administrator can run: sudo apt-get install cmake" in result.stdout
    # The libraries are named too, so that one visit to the administrator will do.
    packages = result.stdout.splitlines()[-1].split()
    assert {"cmake", "libfmt-dev", "libutf8proc-dev", "libgtest-dev"} <= set(packages)
    assert "libcsv-dev" in packages
    assert machine.calls.read_text() == ""


@pytest.mark.parametrize(("answer", "status"), [(b"n\n", 2), (b"\n", 0)])
def test_on_a_terminal_it_asks_first(course, machine, answer, status):
    machine.log_in(0)
    machine.add_package_manager("dnf")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    result = subprocess.run(
        [course.launcher],
        env={**os.environ, **machine.env},
        stdin=terminal,
        stderr=terminal,
        stdout=subprocess.DEVNULL,
        timeout=300,
    )
    screen = os.read(keyboard, 4096)
    os.close(terminal)
    os.close(keyboard)
    assert b"Run 'dnf install cmake'? [Y/n]" in screen
    assert result.returncode == status
    assert bool(machine.calls.read_text()) == (status == 0)


def test_a_library_that_cannot_be_installed_is_fetched_when_needed(fresh, machine, tmp_path):
    download = tmp_path / "googletest"
    download.mkdir()
    (download / "CMakeLists.txt").write_text(
        "add_library(gtest INTERFACE)\nadd_library(gtest_main INTERFACE)\n"
    )
    options = [
        "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON",
        "-DFETCHCONTENT_FULLY_DISCONNECTED=ON",
        f"-DFETCHCONTENT_SOURCE_DIR_GTEST={download}",
    ]
    options += ["-GNinja"] if shutil.which("ninja") else []  # as the launcher, for ccache
    succeeds(fresh.configure(*options))
    (machine.bin / "cmake").symlink_to(shutil.which("cmake"))
    machine.log_in(0)
    machine.mock("apt-get", 'echo "cannot $*"; exit 100')

    assert "Missing" not in succeeds(fresh.gradus(env=machine.env))
    output = succeeds(fresh.gradus("test", "04", env=machine.env))
    assert "'apt-get install libgtest-dev' failed" in output
    assert "Fetching GTest" in output
    assert "Missing" not in succeeds(fresh.gradus("test", "04", env=machine.env))


def test_a_python_that_is_too_old_is_refused_before_anything_is_installed(course, machine):
    for python in machine.bin.glob("python3*"):
        python.unlink()
    machine.log_in(0)
    machine.add_package_manager("apt-get")
    machine.mock("python3", '[ "$1" = --version ] && echo Python 3.10.12')
    result = course.gradus("book", env=machine.env)
    assert result.returncode == 2 and "you have Python 3.10.12" in result.stdout
    assert machine.calls.read_text() == ""

    machine.mock("python3.14", "true")
    script = '. "$0" && new_python'
    found = run("sh", "-euc", script, ROOT / "src/tutor/packages.sh", env=machine.env)
    assert succeeds(found) == "python3.14\n"


def test_it_works_through_a_link_and_through_sh(course, tmp_path):
    (tmp_path / "link").symlink_to(course.launcher)
    assert "01-count" in succeeds(run(tmp_path / "link"))
    assert "01-count" in succeeds(run("sh", "gradus", cwd=course.root))


def test_a_broken_tutor_gets_its_first_error_and_a_log(course, edit):
    edit("src/tutor/reader/tour.cpp", "int x = typo;\n")
    result = course.gradus()
    assert result.returncode == 1
    assert "tour.cpp:1:" in result.stdout
    assert len(result.stdout.splitlines()) < 16
    assert "typo" in (course.build / "setup.log").read_text()


def test_a_first_build_survives_a_kill_a_race_and_a_move(fresh, tmp_path):
    for stage in ("Configuring", "Building"):
        with subprocess.Popen(
            [fresh.launcher], stderr=subprocess.PIPE, text=True, start_new_session=True
        ) as process:
            assert any(line.startswith(stage) for line in process.stderr)
            os.killpg(process.pid, signal.SIGKILL)

    with ThreadPoolExecutor() as pool:
        for result in pool.map(lambda _: fresh.gradus("tour"), range(2)):
            assert "the sum is 6" in succeeds(result)

    moved = Checkout(fresh.root.rename(tmp_path / "elsewhere"))
    assert "the sum is 6" in succeeds(moved.gradus("tour"))


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/a/b", {"a/cpu.max": "250000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("4:cpu:/docker/1f", {"cpu/cpu.cfs_quota_us": "2000", "cpu/cpu.cfs_period_us": "1000"}, 2),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "1000"}, 64),
        ("0::/", {"cpu.max": "900000 1000"}, 64),
    ],
)
def test_the_first_build_keeps_to_a_containers_quota(machine, tmp_path, groups, files, cores):
    (machine.bin / "nproc").unlink(missing_ok=True)
    machine.mock("nproc", "echo 64")
    write_files(tmp_path, {"proc/self/cgroup": f"{groups}\n"})
    write_files(tmp_path / "sys/fs/cgroup", {name: f"{text}\n" for name, text in files.items()})
    script = '. "$0" && available_cores "$1"'
    result = run("sh", "-euc", script, ROOT / "src/tutor/cores.sh", tmp_path, env=machine.env)
    assert succeeds(result) == f"{cores}\n"


def test_it_runs_with_standard_error_closed(course, edit):
    edit("chapters/02-sum/demo.cpp", '#include <cstdio>\nint main() { std::puts("built"); }\n')
    assert succeeds(run("sh", "-c", '"$0" run 02 2>&-', course.launcher)) == "built\n"
