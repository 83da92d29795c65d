"""The tutor's commands, on the toy chapters."""

import pytest
from checkout import run, succeeds


def test_the_bare_command_shows_the_declarations_and_the_next_step(course):
    output = succeeds(course.gradus())
    assert 'counting, "1; 2" and a \\ too' in output
    assert "requires 02; faster with 03" in output
    assert "./gradus tour" in output


def test_the_tour_runs_part_one_in_order(course):
    output = succeeds(course.gradus("tour"))
    assert output.index("counting is slow") < output.index("the sum is 6")
    assert "kernels" not in output


@pytest.mark.parametrize("spelling", ["2", "02", "sum", "02-sum", "chapters/02-sum/", "2..sum"])
def test_a_chapter_has_several_spellings(course, spelling):
    output = succeeds(course.gradus("run", spelling))
    assert output.endswith("the sum is 6\n")
    assert "counting" not in output


def test_arguments_reach_the_demo_as_they_were_typed(course):
    arguments = ["two words", "", "--help", "--", "$HOME;*'\""]
    output = succeeds(course.gradus("run", "01", "--", *arguments))
    assert output.endswith("".join(f"<{argument}>\n" for argument in arguments))


def test_a_relative_path_is_in_the_users_directory(course, tmp_path):
    (tmp_path / "my names.txt").write_text("found")
    result = run("sh", course.launcher, "run", "01", "--", "my names.txt", cwd=tmp_path)
    assert "<my names.txt>found" in succeeds(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dance"], "dance"),
        (["run"], "CH is required"),
        (["run", "9"], "there is no chapter '9'"),
        (["run", "03"], "03-fast has no demo"),
        (["run", "01", "--data", "x"], "Arguments after -- go to the demo"),
        (["test", ""], "there is no chapter ''"),
        (["test", "02..01"], "runs backwards"),
        (["test", "01.."], "needs both ends"),
        (["test", "03"], "there are no tests in 03-fast"),
        (["test", "01", "--all"], "excludes"),
        (["tour", "--", "x"], "only run takes arguments"),
    ],
)
def test_bad_usage_is_explained(course, arguments, message):
    result = course.gradus(*arguments)
    assert result.returncode == 2
    assert message in result.stdout


@pytest.mark.parametrize(
    ("body", "status"), [("return 2;", 2), ("return 130;", 130), ("return 7;", 1), ("abort();", 1)]
)
def test_a_failing_demo_stops_the_tour(course, edit, body, status):
    edit("chapters/01-count/demo.cpp", f"#include <stdlib.h>\nint main() {{ {body} }}\n")
    result = course.gradus("tour")
    assert result.returncode == status
    assert "the sum is" not in result.stdout
    assert ("01-count crashed" in result.stdout) == (body == "abort();")


@pytest.mark.parametrize(("arguments", "count"), [([], 5), (["02"], 2), (["02..04"], 3)])
def test_each_test_and_each_demo_counts_once(course, arguments, count):
    assert succeeds(course.gradus("test", *arguments)).endswith(f"\n{count} passed, 0 failed\n")


def test_a_failing_test_shows_its_message(course, edit):
    source = course.root / "chapters/02-sum/gradus/sum.cpp"
    edit(source, source.read_text().replace("n + 1", "n - 1"))
    result = course.gradus("test")
    assert result.returncode == 1
    assert "Sum.AddsEveryNumber: Failed" in result.stdout
    assert "Is the last one in?" in result.stdout
    assert result.stdout.endswith("\n4 passed, 1 failed\n")


def test_a_crash_is_one_failure_and_a_skip_is_neither(course, edit):
    edit(
        "chapters/02-sum/tests/sum_test.cpp",
        """#include <gtest/gtest.h>
        TEST(Sum, Crashes) { std::abort(); }
        TEST(Sum, Skips) { GTEST_SKIP(); }
        TEST(Sum, Passes) { EXPECT_EQ(1 + 1, 2); }""",
    )
    result = course.gradus("test", "02")
    assert result.returncode == 1
    assert "1 skipped" in result.stdout
    assert result.stdout.endswith("\n2 passed, 1 failed\n")


def test_a_build_shows_the_time_spent_and_does_not_guess_the_rest(course, edit):
    edit("chapters/02-sum/demo.cpp", "int main() {}\n")
    output = succeeds(course.gradus("run", "02"))
    *earlier, last = [line for line in output.splitlines() if line.startswith("Building")]
    assert earlier and all("%  in " in line for line in earlier)
    assert last.startswith("Building 100%  in ")


def test_a_failed_build_shows_one_error_and_logs_the_rest(course, edit):
    edit("chapters/02-sum/demo.cpp", "".join(f"int x{i} = typo{i}_;\n" for i in range(15)))
    result = course.gradus("run", "02")
    assert result.returncode == 1
    assert "demo.cpp:1:" in result.stdout
    assert "demo.cpp:2:" not in result.stdout
    assert "typo14_" in (course.build / "build.log").read_text()


def test_a_method_called_too_early_names_its_chapter(course, edit):
    edit("chapters/01-count/demo.cpp", (course.root / "chapters/02-sum/demo.cpp").read_text())
    result = course.gradus("run", "01")
    assert result.returncode == 1
    assert "sum arrives in chapter 02" in result.stdout


def test_a_method_missing_from_its_own_chapter_is_a_plain_link_error(course, edit):
    edit("chapters/02-sum/gradus/sum.cpp", "")
    result = course.gradus("run", "02")
    assert "gradus::Count::sum" in result.stdout
    assert "arrives" not in result.stdout
