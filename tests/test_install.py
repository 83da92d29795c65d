"""Each way of installing, from a copy of the working tree, with a model trained at the far end."""

import os
import platform
import re
import shutil
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from checkout import ROOT, Checkout, run, succeeds

OUTSIDE = ROOT / "tests" / "outside"
PARTS = ("chapters", "notes", "src", "tests")
FILES = ("CMakeLists.txt", "LICENSE", "README.md", "gradus", "pyproject.toml")
UNOPTIMISED = ("-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0")


@pytest.fixture(scope="module", autouse=True)
def shared_compiler_cache():
    """Builds as ./gradus does, so that ccache serves what the checkout has compiled already."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
        patch.delenv("PYTHONPATH", raising=False)
        if shutil.which("ninja"):
            patch.setenv("CMAKE_GENERATOR", "Ninja")
        if shutil.which("ccache"):  # which would otherwise follow XDG_CACHE_HOME
            patch.setenv("CCACHE_DIR", succeeds(run("ccache", "-k", "cache_dir")).strip())
        yield


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    root = tmp_path_factory.mktemp("repository")
    for part in PARTS:
        shutil.copytree(ROOT / part, root / part, ignore=shutil.ignore_patterns("__pycache__"))
    for file in FILES:
        shutil.copy(ROOT / file, root)
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init", "-b", "main"), ("add", "."), ("commit", "--no-gpg-sign", "-m", "All")):
        succeeds(run("git", *who, *command, cwd=root))
    return root


@pytest.fixture(scope="module")
def prefixes(repository, tmp_path_factory):
    """Installed and packed with only the library built, from a checkout that is then deleted."""
    folder = tmp_path_factory.mktemp("prefixes")
    checkout = Checkout(folder / "checkout")
    shutil.copytree(repository, checkout.root)
    install(checkout, folder / "first place")
    succeeds(run("cpack", cwd=checkout.build))
    (archive,) = checkout.build.glob("gradus-*.tar.gz")
    with tarfile.open(archive) as tar:
        tar.extractall(folder, **({"filter": "data"} if hasattr(tarfile, "data_filter") else {}))
    shutil.rmtree(checkout.root)
    found = {
        "installed": (folder / "first place").rename(folder / "moved café"),
        "archive": folder / archive.name.removesuffix(".tar.gz"),
    }
    succeeds(run("chmod", "-R", "a-w", *found.values()))
    yield found
    succeeds(run("chmod", "-R", "u+w", *found.values()))


def install(checkout, prefix, *options):
    succeeds(checkout.configure(*options))
    succeeds(run("cmake", "--build", checkout.build, "--target", "gradus"))
    succeeds(run("cmake", "--install", checkout.build, "--prefix", prefix))


def contents(prefix):
    files = (file for file in prefix.rglob("*") if file.is_file())
    return {file.relative_to(prefix): file.read_bytes() for file in files}


def configure_outside(folder, *options):
    shutil.copytree(OUTSIDE, folder, dirs_exist_ok=True)
    env = {"CMAKE_CXX_COMPILER_LAUNCHER": shutil.which("ccache") or ""}
    return run("cmake", "-S", folder, "-B", folder / "build", *options, env=env)


def build_outside(folder):
    env = {"CCACHE_BASEDIR": str(folder), "CCACHE_NOHASHDIR": "1"}
    return succeeds(run("cmake", "--build", folder / "build", env=env))


def best_kernels():
    """The widest set that this processor has, according to Linux."""
    if platform.machine() != "x86_64":
        return "baseline"
    flags = set(Path("/proc/cpuinfo").read_text().split())
    if not {"avx2", "fma"} <= flags:
        return "baseline"
    return "avx512" if {"avx512f", "avx512bw", "avx512dq", "avx512vl"} <= flags else "avx2"


def assert_trains(*command, cwd):
    """With the best kernels unless others are asked for, and it says which."""
    for asked, used in [("", best_kernels()), ("reference", "reference")]:
        env = {"GRADUS_KERNELS": asked, "GRADUS_NUM_THREADS": "2"}
        assert_trained(succeeds(run(*command, cwd=cwd, env=env)), used)


def assert_trained(output, kernels):
    assert f"kernels {kernels}, threads 2" in output
    assert re.search(r"^answers .*\[0, 1, 1, 0\]", output, re.M), output
    assert "tokens 2\n" in output, "each of two words that were seen twice is one token"
    assert f"weights {12 * 128**2 + (10 + 64 + 13 + 2) * 128}\n" in output
    assert float(output.split("loss")[1]) < 0.01, "a model that guesses has a loss of 0.69"


def test_the_archive_holds_what_is_installed(prefixes):
    assert contents(prefixes["archive"]) == contents(prefixes["installed"])
    assert (prefixes["archive"] / "bin/gradus").is_symlink()


@pytest.mark.parametrize("kind", ["installed", "archive"])
def test_find_package(prefixes, kind, tmp_path):
    succeeds(configure_outside(tmp_path, f"-DCMAKE_PREFIX_PATH={prefixes[kind]}"))
    build_outside(tmp_path)
    assert_trains(tmp_path / "build/train", cwd=tmp_path)


def test_the_installed_headers_include_only_each_other(prefixes):
    """The vector code in a chapter's simd/ is not installed."""
    include = prefixes["installed"] / "include"
    assert (include / "gradus/lazy.hpp").exists()
    for header in include.rglob("*.hpp"):
        for name in re.findall(r"#include [<\"](.+\.hpp)", header.read_text()):
            assert (include / name).exists(), f"{header.name} includes {name}"


def test_the_static_package_brings_the_thread_library(prefixes, tmp_path):
    """Only an older C library needs it, so a link that succeeds here would prove nothing."""
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.22)
        project(asking LANGUAGES CXX)
        find_package(gradus REQUIRED)
        get_property(links TARGET gradus::gradus PROPERTY INTERFACE_LINK_LIBRARIES)
        if(TARGET Threads::Threads)
          message(STATUS "links ${links}")
        endif()""")
    prefix = f"-DCMAKE_PREFIX_PATH={prefixes['installed']}"
    output = succeeds(run("cmake", "-S", tmp_path, "-B", tmp_path / "build", prefix))
    assert re.search("links .*Threads::Threads", output), output


def test_find_package_names_an_fmt_that_would_not_link(prefixes, tmp_path):
    other = tmp_path / "fmt"
    other.mkdir()
    (other / "fmt-config.cmake").touch()
    (other / "fmt-config-version.cmake").write_text(
        "set(PACKAGE_VERSION 99.0.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n"
    )
    prefix = f"-DCMAKE_PREFIX_PATH={prefixes['installed']}"
    result = configure_outside(tmp_path, prefix, f"-Dfmt_DIR={other}")
    assert result.returncode != 0
    assert "has 99.0.0. Set fmt_DIR" in " ".join(result.stdout.split())


def test_the_static_package_names_a_missing_utf8proc(prefixes, tmp_path):
    prefix = f"-DCMAKE_PREFIX_PATH={prefixes['installed']}"
    result = configure_outside(tmp_path, prefix, "-DCMAKE_DISABLE_FIND_PACKAGE_utf8proc=ON")
    assert result.returncode != 0
    assert "A static Gradus needs utf8proc" in " ".join(result.stdout.split())


def test_the_python_package_is_never_built_without_part_iv(repository, tmp_path):
    options = ("-DGRADUS_PYTHON=ON", "-DGRADUS_COURSE=OFF")
    missing = "-DCMAKE_DISABLE_FIND_PACKAGE_utf8proc=ON"
    result = run("cmake", "-S", repository, "-B", tmp_path, *options, missing)
    assert result.returncode != 0
    assert "Install utf8proc" in " ".join(result.stdout.split())


def test_fetch_content_builds_only_the_library(repository, tmp_path):
    succeeds(configure_outside(tmp_path, f"-DGRADUS_URL={repository.as_uri()}", *UNOPTIMISED))
    targets = set(re.findall(r"CMakeFiles/([^/]+)\.dir", build_outside(tmp_path)))
    assert {name for name in targets if not name.startswith("objects-")} == {"gradus", "train"}
    assert_trains(tmp_path / "build/train", cwd=tmp_path)

    succeeds(run("cmake", "--install", tmp_path / "build", "--prefix", tmp_path / "theirs"))
    assert not (tmp_path / "theirs").exists()


def test_a_shared_library(repository, tmp_path):
    checkout = Checkout(shutil.copytree(repository, tmp_path / "checkout"))
    options = ("-DBUILD_SHARED_LIBS=ON", "-DGRADUS_COURSE=OFF")
    install(checkout, tmp_path / "prefix", *options, *UNOPTIMISED)
    shutil.rmtree(checkout.root)
    suffixes = {file.suffix for file in tmp_path.glob("prefix/lib*/libgradus.*")}
    assert suffixes & {".so", ".dylib"} and ".a" not in suffixes

    user = tmp_path / "user"
    unseen = "-DCMAKE_DISABLE_FIND_PACKAGE_utf8proc=ON"  # the library has linked it already
    succeeds(configure_outside(user, f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}", unseen))
    build_outside(user)
    assert_trains(user / "build/train", cwd=user)


def test_the_installed_command_needs_no_checkout_and_leaves_its_prefix_alone(prefixes, tmp_path):
    prefix = prefixes["installed"]
    before = contents(prefix)
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    tour = succeeds(run(prefix / "bin/gradus", "tour", cwd=tmp_path, env=env))
    assert f"That was Part I. To see how it is made, open {prefix}/share/gradus/chapters/" in tour

    succeeds(run(prefix / "bin/gradus", "start", "mine", cwd=tmp_path, env=env))
    assert contents(prefix) == before
    workspace = tmp_path / "mine"
    assert "todo(" in "".join(f.read_text() for f in workspace.glob("chapters/01-*/gradus/*.cpp"))
    assert all(file.stat().st_mode & 0o200 for file in workspace.rglob("*"))
    assert "01-ndarray" in succeeds(run(workspace / "gradus", env=env))


def test_a_workspace_is_updated_from_a_newer_install(fresh, tmp_path):
    prefix, workspace = tmp_path / "prefix", tmp_path / "mine"
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    (fresh.root / "notes/old.md").write_text("old")
    install(fresh, prefix, "-DGRADUS_COURSE=OFF")
    with ThreadPoolExecutor() as pool:
        firsts = [pool.submit(run, prefix / "bin/gradus", env=env) for _ in range(3)]
    assert all("  gradus tour" in succeeds(first.result()) for first in firsts)
    assert len(list(tmp_path.glob("cache/gradus/*"))) == 1
    succeeds(run(prefix / "bin/gradus", "start", workspace, env=env))

    (fresh.root / "notes/old.md").rename(fresh.root / "notes/new.md")
    install(fresh, prefix)
    assert "Updated" in succeeds(run(workspace / "gradus", "update", env=env))
    notes = workspace / ".gradus/course/notes"
    assert (notes / "new.md").exists() and not (notes / "old.md").exists()


def test_a_cache_that_cannot_be_written_is_named(prefixes, tmp_path):
    (tmp_path / "file").touch()
    env = {"XDG_CACHE_HOME": str(tmp_path / "file")}
    result = run(prefixes["installed"] / "bin/gradus", env=env)
    assert result.returncode == 2
    assert f"Cannot write to {tmp_path}/file/gradus. Set XDG_CACHE_HOME" in result.stdout


def test_pip_installs_from_a_git_url_and_from_the_wheel_that_it_built(repository, tmp_path):
    def install_and_train(name, *arguments):
        venv = tmp_path / name
        succeeds(run(sys.executable, "-m", "venv", venv))
        succeeds(run(venv / "bin/python", "-m", "pip", "install", *arguments, cwd=tmp_path))
        assert_trains(venv / "bin/python", shutil.copy(OUTSIDE / "train.py", venv), cwd=venv)
        assert not list(venv.rglob("gradusConfig.cmake"))

    # pip keeps the wheel of a URL that names a commit, which saves building it a second time.
    commit = succeeds(run("git", "rev-parse", "HEAD", cwd=repository)).strip()
    url = f"git+{repository.as_uri()}@{commit}"
    install_and_train("from-git", "--cache-dir", tmp_path / "cache", url)
    (wheel,) = (tmp_path / "cache").rglob("gradus-*.whl")
    install_and_train("from-wheel", wheel)
    if folder := os.environ.get("GRADUS_UNPACK_WHEEL"):  # for tests/python, which then builds none
        shutil.unpack_archive(wheel, folder, "zip")
