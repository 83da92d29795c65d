"""Points follow understanding: a table of the visible tests' answers earns next to nothing.

All of Part I is a slow sweep, for which GRADUS_TABLES=07 names the last chapter.
"""

import os
import re

import pytest
import yaml
from checkout import ROOT, run, succeeds
from graded import read_csv, write_files

CHAPTERS = sorted(file.parent for file in ROOT.glob("chapters/*/exercises.yaml"))
EXERCISES = [
    (chapter, exercise)
    for chapter in CHAPTERS
    for exercise in yaml.safe_load((chapter / "exercises.yaml").read_text())
]
LAST = os.environ.get("GRADUS_TABLES", "02")
TABLED = {
    exercise["name"]: (chapter, exercise)
    for chapter, exercise in EXERCISES
    if chapter.name[:2] <= LAST
}
FUNCTION = re.compile(
    r"^(?!namespace|struct|class|constexpr)"
    r"(\w[^;{}]*?)\(([^;{}]*?)\)( const)? \{( .*?\}$|\n.*?^\})",
    re.MULTILINE | re.DOTALL,
)
RECORDER = """#include <set>
inline bool table::has_seen(std::uint64_t number) {{
  static std::FILE* notes = std::fopen("{}", "a");
  static std::uint64_t recent[1 << 16];
  if (std::exchange(recent[number >> 48], number) != number) std::fprintf(notes, "%lu\\n", number);
  return std::fflush(notes) == 0;
}}
"""
TABLE = """inline bool table::has_seen(std::uint64_t number) {{
  static const std::uint64_t seen[] = {{{}}};
  return std::binary_search(std::begin(seen), std::end(seen), number);
}}
"""


def as_table(chapter, exercise, memory):
    """The solution, in which each function that the learner writes first looks up its arguments."""
    count = 0

    def guard(function):
        nonlocal count
        if "EXERCISE" not in function[4] and "bugs" not in exercise:
            return function[0]
        count += 1
        names = re.findall(r"(\w+)(?:,|$)", function[2])
        if function[3]:
            names.append("*this")
        if "multiply_matrices" in function[1]:
            names += ["std::span(a, n * k)", "std::span(b, k * m)"]
        start = function.start(4) - function.start()
        look_up = f" table::look_up({count}, {', '.join(names)});"
        return function[0][:start] + look_up + function[0][start:]

    helper = (ROOT / "tests/table.hpp").read_text() + memory
    files = {}
    for file in exercise["files"]:
        path = f"chapters/{chapter.name}/{file}"
        files[path] = '#include "table.hpp"\n' + FUNCTION.sub(guard, (chapter / file).read_text())
        files[path.rpartition("/")[0] + "/table.hpp"] = helper
    assert count > 0
    return files


def shares(folder, memory, *options):
    """Each exercise's table is one student's whole submission."""
    for name, (chapter, exercise) in TABLED.items():
        write_files(folder / "class" / name, as_table(chapter, exercise, memory(name)))
    command = ("grade", f"01..{LAST}", "class", "--out", "marks.csv", "--no-sandbox", *options)
    succeeds(run(ROOT / "gradus", *command, cwd=folder))
    return {
        row["student"]: float(row[row["student"]]) / TABLED[row["student"]][1]["points"]
        for row in read_csv(folder / "marks.csv")
    }


@pytest.fixture(scope="module")
def earned(tmp_path_factory):
    visible = tmp_path_factory.mktemp("visible")
    recorded = shares(visible, lambda name: RECORDER.format(visible / name), "--seed", "0")
    assert set(recorded.values()) == {1}

    def table(name):
        seen = sorted({int(line) for line in (visible / name).read_text().split()})
        return TABLE.format(",".join(f"{number}u" for number in seen))

    secret = tmp_path_factory.mktemp("secret")
    return secret, shares(secret, table, "--seed", "2718281828")


@pytest.mark.parametrize("name", TABLED)
def test_a_table_scores_under_a_fifth(earned, name):
    folder, share = earned
    feedback = (folder / f"marks-feedback/{name}.txt").read_text()
    assert share[name] < 0.2 and "that is not in the table" in feedback, feedback


def test_the_tables_do_pass_worked_tests(earned):
    """But for the few exercises in which even those take their numbers from the seed."""
    shares = earned[1].values()
    assert sum(share > 0 for share in shares) > 0.7 * len(shares)


def drawn_suites(file):
    tests = re.findall(r"^TEST\((\w+),(.*?)^\}", file.read_text(), re.MULTILINE | re.DOTALL)
    return {suite for suite, body in tests if "for_random_" in body}


def test_every_exercise_and_step_has_a_test_that_draws_its_cases():
    for chapter, exercise in EXERCISES:
        drawn = set().union(*map(drawn_suites, chapter.glob("tests/*.cpp")))
        assert drawn & set(exercise["tests"]), exercise["name"]
    for step in ROOT.glob("chapters/*/stage/tests/*_test.cpp"):
        assert drawn_suites(step), step
