"""Part III changes no answer of the other chapters, and keeps each instruction set to itself."""

import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from checkout import ROOT, run, succeeds
from programs import built_program

SETS = ["baseline", "avx2", "avx512"]
WAYS = [(kernels, threads, 0) for kernels in SETS for threads in (1, 2)] + [("", 2, 1)]


@pytest.fixture(scope="module")
def programs():
    folder = built_program("fast-tests").parent
    return [
        folder / f"fast-test-{declaration.parent.name}"
        for declaration in sorted(ROOT.glob("chapters/*/CMakeLists.txt"))
        if "PART III" not in declaration.read_text() and "-gpu-" not in declaration.parent.name
    ]


@pytest.mark.parametrize(("kernels", "threads", "lazy"), WAYS)
def test_the_other_chapters_pass_their_tests(programs, kernels, threads, lazy):
    settings = [f"GRADUS_KERNELS={kernels}", f"GRADUS_NUM_THREADS={threads}", f"GRADUS_LAZY={lazy}"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda p: run("env", *settings, p, "--gtest_brief=1"), programs))
    if kernels != "baseline" and f"no kernels are called '{kernels}'" in results[0].stdout:
        pytest.skip(f"this processor lacks {kernels}")
    for result in results:
        succeeds(result)


def test_an_array_of_more_elements_than_an_int_can_count():
    succeeds(run(built_program("test-huge")))


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("nm"), reason="needs GNU nm")
def test_code_for_one_instruction_set_offers_the_linker_nothing_to_mix_up():
    for table in ROOT.glob("chapters/*/gradus/simd/table.cpp"):
        built_program(f"demo-{table.parents[2].name}")
    objects = list((ROOT / "build/chapters").rglob("*-avx*.cpp.o"))
    if not objects and os.uname().machine != "x86_64":
        pytest.skip("this processor has one instruction set")
    assert objects
    for file in objects:
        symbols = run("nm", "--demangle", "--defined-only", "--extern-only", file).stdout
        # What the compiler adds for exceptions is the same everywhere.
        shared = re.findall(r"^\S+ [TW] (?!__clang_call_terminate)(.*)", symbols, re.MULTILINE)
        assert shared, file
        assert [name for name in shared if "compiled_table<" not in name] == [], file
