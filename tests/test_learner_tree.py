"""What spans chapters or versions of the course, shown on toy exercises."""

import contextlib
import json
import os
import pty
import re
import shutil
import subprocess

import pytest
from checkout import Checkout, run, succeeds
from graded import has_sandbox, read_csv, write_files
from learner import Workspace

COUNT = "chapters/01-count/gradus/count.cpp"
SUM = "chapters/02-sum/gradus/sum.cpp"
LANES = "chapters/01-count/gradus/simd/lanes.hpp"
LESSON = "chapters/02-sum/README.md"
DANGLING = """const auto record = [](const int& n) { return [&](int grad) { return grad * n; }; };
  const auto rule = record(4);
  return rule(1);"""
FOLDS = """<details>
<summary>Answer</summary>

Ten.

</details>

<details>
<summary>Solution: triangle</summary>

<!-- listing: gradus/sum.cpp triangle -->
Half of a rectangle.

</details>
"""


def set_exercise(course, path, name, suite, answer):
    file = course.root / path
    region = f"{{\n  // EXERCISE: Write it.\n  {answer}\n  // END EXERCISE\n}}"
    file.write_text(file.read_text().replace(f"{{ {answer} }}", region))
    (file.parent.parent / "exercises.yaml").write_text(
        f"- name: {name}\n  title: A toy\n  task: Write it.\n  minutes: 1\n  points: 1\n"
        f"  files: [gradus/{file.name}]\n  tests: [{suite}]\n  hints: [Look., Think.]\n"
    )


def append(file, text):
    file.write_text(file.read_text() + text)


@pytest.fixture(scope="module")
def toys(tmp_path_factory):
    course = Checkout.create(tmp_path_factory.mktemp("toys") / "course")
    set_exercise(course, COUNT, "last", "Count", "return n_;")
    set_exercise(course, SUM, "triangle", "Sum", "return n * (n + 1) / 2;")
    write_files(course.root, {LANES: "#pragma once\n", LESSON: FOLDS})
    append(course.root / LANES, "inline int lanes(double) = delete;  // lanes come whole\n")
    append(course.root / COUNT, "\n#include <simd/lanes.hpp>\n")
    append(
        course.root / "chapters/02-sum/tests/sum_test.cpp",
        "\nTEST(More, AnArenaNeverHasPyTorchsNaNInFloat32Or12BytesOfUtf8) {\n"
        "  EXPECT_EQ(gradus::Count(5).sum(), 15);\n}\n",
    )
    return course


@pytest.fixture(scope="module")
def work(toys, tmp_path_factory):
    """It is used as a zip would leave it: somewhere else, and without execute bits."""
    made = Workspace.start(toys, tmp_path_factory.mktemp("made") / "work")
    moved = Workspace(made.root.rename(made.root.with_name("moved")))
    for launcher in (moved.launcher, moved.root / ".gradus/course/gradus"):
        launcher.chmod(0o644)
    succeeds(run("sh", moved.launcher))
    moved.launcher.chmod(0o755)
    assert str(moved.root) in moved.read("compile_commands.json")
    return moved


def test_earlier_chapters_come_solved(toys, tmp_path):
    later = Workspace.start(toys, tmp_path / "later", "--from", "2")
    assert "return n_;" in later.read(COUNT)
    assert "todo(" in later.read(SUM)


def test_the_earlier_exercise_at_fault_is_named(work):
    work.fill(COUNT, "return 4;")
    work.fill(SUM, "return (n * n + n) / 2;")
    output = work.says(1, "check")
    assert "01-count is done" in output
    assert "done  triangle" in output
    assert "The fault is in last, of 01-count" in output
    assert "The fault is in last" in work.says(1, "check")
    assert "the sum is 10" in work.says(0, "run", "2")

    work.solve(COUNT)
    assert "Every exercise is done" in work.says(0, "check")
    assert "2 of 2 exercises done" in work.says(0)


def test_a_rule_keeps_the_spelling_of_names(work):
    work.fill(COUNT, "return 4;")
    work.solve(SUM)
    rule = "Rule: an arena never has PyTorch's NaN in float32 or 12 bytes of UTF-8\n"
    assert rule in work.says(1, "check", "2")


def test_a_verdict_does_not_depend_on_the_users_settings(work):
    threads = 'std::string(std::getenv("GRADUS_NUM_THREADS"))'
    work.fill(COUNT, f'return !kernels().empty() && {threads} == "2" ? n_ : 0;')
    settings = {"GRADUS_KERNELS": "absent", "GRADUS_NUM_THREADS": "64"}
    succeeds(work.gradus("check", "last", env=settings))


def test_a_test_that_waits_for_ever_would_end_without_the_tutor(work):
    work.fill(COUNT, "return alarm(9) > 0 ? n_ : 0;")
    work.write(COUNT, "#include <unistd.h>\n" + work.read(COUNT))
    work.says(0, "check", "last")


def test_run_says_whose_code_runs(work):
    work.solve(COUNT)
    work.fill(SUM, "return 0;")
    output = work.says(0, "run", "2")
    assert "Your code: last\n" in output
    assert "the reference stands in for: triangle\n" in output
    assert "the sum is 6" in output
    assert "kernels" not in output

    output = work.says(0, "run", "4")
    assert "kernels of 03-fast take over from the plain code, yours included, for: pace\n" in output
    assert "toy kernels are fast" in output
    output = succeeds(work.gradus("run", "4", env={"GRADUS_KERNELS": "reference"}))
    assert "take over" not in output


def test_run_names_the_slots_in_a_table_and_not_those_that_are_only_wrapped(work):
    chapter = work.root / ".gradus/course/chapters/03-fast"
    files = {
        "gradus/simd/table.cpp": "namespace builtin { using add = int; }\nbuiltin::add f();\n",
        "gradus/wrap.cpp": """#include <gradus/count.hpp>
            void wrap(decltype(gradus::pace)& wrapped) {
              gradus::wrap_kernels([&] { wrapped.fill(wrapped.plain()); });
            }""",
    }
    write_files(chapter, files)
    work.solve(COUNT)
    result = work.gradus("run", "4")
    for file in files:
        (chapter / file).unlink()
    assert "yours included, for: add, pace\n" in succeeds(result)


def test_a_verdict_holds_for_one_version_of_the_vector_code(work):
    def recorded_key():
        work.says(0, "check", "last")
        return json.loads(work.read(".gradus/progress/last.json"))["key"]

    work.solve(COUNT)
    before = recorded_key()
    assert work.read(LANES) == work.read(".gradus/course/" + LANES)
    append(work.root / ".gradus/course" / LANES, "// newer\n")
    after = recorded_key()
    (work.root / ".gradus/course" / LANES).write_text(work.read(LANES))
    assert after != before


@pytest.mark.skipif(not has_sandbox(), reason="bubblewrap does not work here")
def test_the_graders_sandbox_has_the_vector_headers(toys, tmp_path):
    write_files(tmp_path, {"class/ada/count.cpp": (toys.root / COUNT).read_text()})
    succeeds(toys.gradus("grade", "1", f"{tmp_path}/class", "--out", f"{tmp_path}/marks.csv"))
    assert float(read_csv(tmp_path / "marks.csv")[0]["total"]) == 1


def test_feedback_gives_near_values_plainly_and_keeps_the_seed_secret(toys, tmp_path):
    tests = toys.root / "chapters/02-sum/tests/sum_test.cpp"
    original = tests.read_text()
    tests.write_text("""#include <gtest/gtest.h>\n#include <tests/four.hpp>\nTEST(Sum, IsNear) {
        SCOPED_TRACE(std::string("GRADUS_SEED=") + std::getenv("GRADUS_SEED"));
        EXPECT_NEAR(gradus::Count(3).sum(), 6.1, 0.2) << "Is the last one in?";
        }""")
    wrong = (toys.root / SUM).read_text().replace("n + 1", "n - 1")
    write_files(tmp_path, {"class/ada/sum.cpp": wrong})
    options = ["--out", f"{tmp_path}/marks.csv", "--seed", "271828", "--no-sandbox"]
    result = toys.gradus("grade", "2", f"{tmp_path}/class", *options)
    tests.write_text(original)
    succeeds(result)
    feedback = (tmp_path / "marks-feedback/ada.txt").read_text()
    assert "expected 6.1, to within 0.2\n    actual 3\n  Is the last one in?" in feedback
    assert "with a secret seed" in feedback
    assert "271828" not in feedback


def test_bench_is_not_for_a_workspace(work):
    assert "for the course's own folder" in work.says(2, "bench")


def test_a_method_from_a_later_chapter_is_explained(work):
    work.fill(COUNT, "return sum();")
    assert "sum arrives in chapter 02" in work.says(1, "check")


@pytest.mark.parametrize(
    ("code", "report"),
    [
        ("return lanes(0.5);", r":\d+:\d+: error: lanes come whole\n.*lanes\(0.5\);\n\nYour code"),
        ("return *std::make_unique<int>(1, 2);", r":\d+:\d+: this line leads to an error"),
        (DANGLING, r":\d+ captures by reference"),
    ],
)
def test_a_report_points_at_the_learners_line(work, code, report):
    work.fill(COUNT, code)
    work.write(COUNT, "#include <simd/lanes.hpp>\n" + work.read(COUNT))
    output = work.says(1, "check", "last")
    assert re.search(COUNT + report, output)
    assert "an index" not in output


def test_a_renamed_function_is_named_with_its_file(work):
    work.solve(SUM)
    work.write(SUM, work.read(SUM).replace("int triangle(", "int pyramid("))
    output = work.says(1, "check", "triangle")
    assert "`gradus::triangle(int)` is declared, but not defined" in output
    assert f"{SUM} must define it" in output
    assert "undefined reference" not in output


def test_the_tutor_stays_where_the_learner_is(work):
    work.says(0, "reset", "last")
    work.fill(SUM, "return 7;")
    work.says(1, "check", "last")
    assert "for last" in work.says(0, "hint")
    work.says(1, "check", "sum.cpp")
    assert "for triangle" in work.says(0, "hint")
    assert "failing  triangle" in work.says(1, "check")

    work.write(COUNT, work.read(COUNT) + "// begun\n")
    assert "failing  last" in work.says(1, "check")


def test_a_print_in_passing_code_is_shown(work):
    work.fill(COUNT, 'std::printf("n is %d\\n", n_); return n_;')
    assert "last printed:\n  n is 4\n" in work.says(0, "check", "count.cpp")


def test_a_lesson_names_the_command_in_place_of_a_solution(work):
    lesson = work.read(LESSON)
    assert "Ten." in lesson
    assert "rectangle" not in lesson
    assert "<summary>Solution: triangle</summary>\n\n`./gradus solution triangle`" in lesson
    assert work.read(".gradus/course/" + LESSON) == FOLDS  # which the book is made from
    assert (work.root / ".gradus/course/src/book/website").is_dir()


def test_a_lesson_that_was_given_whole_is_not_taken_for_edited(toys, tmp_path):
    (toys.root / "notes/whole.md").write_text(FOLDS)  # for its fingerprint
    old = Workspace.start(toys, tmp_path / "old")
    (toys.root / "notes/whole.md").unlink()
    given = dict(line.split()[::-1] for line in old.read(".gradus/given.txt").splitlines())
    old.write(LESSON, FOLDS)
    given[LESSON] = given["notes/whole.md"]
    old.write(".gradus/given.txt", "".join(f"{mark} {path}\n" for path, mark in given.items()))
    succeeds(toys.gradus("update", "--workspace", str(old.root)))
    assert "rectangle" not in old.read(LESSON)
    assert not (old.root / "kept").exists()


def test_a_demo_runs_as_it_has_been_edited_or_copied(work):
    demo = "chapters/02-sum/demo.cpp"
    work.solve(COUNT)
    work.says(0, "copy", "2")
    assert "exists" in work.says(2, "copy", "2")
    work.write("my-sum.cpp", '#include "own.hpp"\n' + work.read(demo).replace("(3)", "(HEIGHT)"))
    work.write("own.hpp", "#include <gradus/sum.hpp>\n#define HEIGHT 100\n")
    output = work.says(0, "run", "my-sum.cpp")
    assert "Your code: last" in output
    assert "the sum is 5050" in output
    work.write("own.hpp", work.read("own.hpp").replace("100", "4"))
    assert "the sum is 10" in work.says(0, "run", "my-sum.cpp")

    original = work.read(demo)
    work.write(demo, original.replace("(3)", "(10)"))
    assert "the sum is 55" in work.says(0, "run", "2")
    work.write(demo, original)


def test_a_file_may_include_the_whole_library_and_be_run_with_checks(toys, tmp_path):
    file = tmp_path / "play.cpp"
    file.write_text("""#include <gradus/gradus.hpp>
        int main(int count, char**) {
          std::printf("%s %d\\n", gradus::pace(), gradus::triangle(4));
          return std::vector<int>(2)[count];
        }""")
    assert "fast 10" in succeeds(toys.gradus("run", str(file)))
    result = toys.gradus("run", str(file), "--debug", "--", "out of bounds")
    assert result.returncode != 0
    assert "For a debugger" in result.stdout


@contextlib.contextmanager
def watching(work):
    """Gives a function that types some keys, and then reads up to a line that has `until`."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([work.launcher, "watch"], encoding="utf-8", **pipes) as watch:

        def answer(keys="", until="Watching"):
            print(keys, end="", file=watch.stdin, flush=True)
            text = ""
            while until not in text and watch.poll() is None:
                text += watch.stdout.readline()
            return text

        try:
            yield answer
            answer("q")
            assert watch.wait() == 0
        finally:
            watch.terminate()


def test_watch_checks_the_file_that_was_saved_and_takes_keys(work):
    work.says(0, "reset", "1..2")
    with watching(work) as answer:
        assert "not started  last" in answer()
        assert "Next: triangle" in answer("n")
        assert "for triangle" in answer("xh")
        work.write(SUM, re.sub(r"todo\(.*\);", "return 7;", work.read(SUM)))
        assert "actual 7" in answer()
        work.solve(SUM)
        assert "done  triangle" in answer()
        assert "the sum is 6" in answer("r")


def test_a_save_does_not_wait_for_the_whole_chapters_tests(work):
    work.says(0, "reset", "1..2")
    starter = "#include <unistd.h>\n" + work.read(SUM)
    with watching(work) as answer:
        answer()
        stall = "if (n == 5) pause(); return n * (n + 1) / 2;"
        work.write(SUM, re.sub(r"todo\(.*\);", stall, starter))
        assert "done  triangle" in answer(until="Now all")
        work.write(SUM, re.sub(r"todo\(.*\);", "return 7;", starter))
        assert "Another save has come first" in answer()
        assert "actual 7" in answer()


def test_building_ahead_gives_way_to_any_command(work, tmp_path):
    work.says(0, "reset", "1..2")
    tests = work.root / ".gradus/course/chapters/01-count/tests/count_test.cpp"
    original = tests.read_text()
    endless = tmp_path / "endless.hpp"
    os.mkfifo(endless)
    tests.write_text(f'#include "{endless}"\n')
    ours, terminal = pty.openpty()
    try:
        subprocess.run([work.launcher, "check"], stdout=terminal, check=False)
        wait_for_compiler = 'exec 3>"$1" && sh "$2" hint'
        output = succeeds(run("sh", "-c", wait_for_compiler, "sh", endless, work.launcher))
    finally:
        tests.write_text(original)
        os.close(ours)
        os.close(terminal)
    assert "for last" in output


def test_update_keeps_the_learners_work(toys, work):
    work.says(0, "reset", "1..2")
    assert "nothing new" in work.says(0, "update")
    work.fill(COUNT, "return +n_;")
    work.says(0, "check", "last")
    work.write("scratch.cpp", "// mine")
    work.write("chapters/02-sum/demo.cpp", "// my demo")
    for path in (COUNT, SUM, "chapters/02-sum/demo.cpp"):
        append(toys.root / path, "// newer\n")
    shutil.rmtree(toys.root / "chapters/04-app")

    work.says(2, "update", "--from", str(work.root))
    output = work.says(0, "update", "--from", str(toys.root))
    assert f"Kept your {COUNT}" in output
    assert "return +n_;" in work.read(COUNT)
    assert work.read("scratch.cpp") == "// mine"
    assert "// newer" in work.read(SUM)
    assert "// newer" in work.read("chapters/02-sum/demo.cpp")
    assert work.read("kept/demo.1.cpp") == "// my demo"
    assert not (work.root / "chapters/04-app/demo.cpp").exists()
    assert "1 of 2 exercises done" in work.says(0)
    work.says(0, "check", "last")


def test_update_gives_a_solved_file_the_new_names(toys, work):
    work.fill(COUNT, "return old_name;")
    theirs = work.read(COUNT)
    listing = toys.root / "chapters/01-count/exercises.yaml"
    append(listing, "  renamed: [{replace: old_name, with: n_}]\n")
    append(toys.root / COUNT, "// renamed\n")
    kept = re.search(r"new names now.* (kept/\S+)", work.says(0, "update", "--from", toys.root))
    assert work.read(kept[1]) == theirs
    assert work.read(COUNT) == theirs.replace("old_name", "n_")
    work.says(0, "check", "last")


def test_an_interrupted_update_is_finished_by_the_next_command(work):
    work.says(0, "reset", "triangle")
    own = work.root / ".gradus"
    append(own / "course" / SUM, "// newest\n")
    (own / "updating").touch()
    (own / "course").rename(own / "next")
    assert "not started  triangle" in work.says(1, "check", "2")
    assert "// newest" in work.read(SUM)
    assert not (own / "updating").exists()


def test_a_newer_format_is_refused(work):
    original = work.read(".gradus/workspace.json")
    work.write(".gradus/workspace.json", json.dumps({**json.loads(original), "format": 2}))
    assert "newer course" in work.says(2, "check")
    work.write(".gradus/workspace.json", original)


@pytest.mark.parametrize("command", [("start",), ("handout", "2", "--out")])
def test_a_program_to_mend_shows_its_symptom_before_it_is_touched(fresh, tmp_path, command):
    (fresh.root / "chapters/02-sum/exercises.yaml").write_text(
        "- name: triangle\n  title: A toy\n  task: Mend it.\n  minutes: 1\n  points: 1\n"
        "  files: [gradus/sum.cpp]\n  tests: [Sum]\n  bugs: [{replace: n + 1, with: n - 1}]\n"
    )
    succeeds(fresh.gradus(*command, tmp_path / "work"))
    work = Workspace(tmp_path / "work")
    said = work.says(1, "check", "triangle")
    assert "to mend  triangle" in said
    assert "triangle is a program with bugs to mend" in said
    assert "The first failure" in said
    work.write(SUM, work.read(SUM).replace("n - 1", "n + 1"))
    work.says(0, "check", "triangle")
