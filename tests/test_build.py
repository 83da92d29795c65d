"""What gradus_chapter(...) promises."""

import pytest
from checkout import ROOT, run, succeeds

BY_INCLUDE = "#include <gradus/sum.hpp>\nint main() { return 0; }\n"
BY_LINK = "namespace gradus { int triangle(int); }\nint main() { return gradus::triangle(0); }\n"


@pytest.mark.parametrize(
    ("source", "culprit"),
    [(BY_INCLUDE, "gradus/sum.hpp"), (BY_LINK, "gradus::triangle")],
    ids=["include", "link"],
)
def test_using_a_chapter_that_is_not_required_fails_to_build(course, edit, source, culprit):
    edit("chapters/04-app/demo.cpp", source)
    succeeds(course.gradus("run", "04"))

    edit("chapters/04-app/CMakeLists.txt", 'gradus_chapter(PART II ADDS "x" REQUIRES 01-count)')
    result = course.gradus("run", "04")
    assert result.returncode == 1
    assert "the build failed" in result.stdout
    assert culprit in result.stdout


def test_a_library_cannot_include_what_its_demo_is_faster_with(course, edit):
    source = course.root / "chapters/03-fast/gradus/fast.cpp"
    edit(source, "#include <gradus/sum.hpp>\n" + source.read_text())
    declaration = "chapters/03-fast/CMakeLists.txt"
    edit(declaration, 'gradus_chapter(PART II ADDS "x" REQUIRES 02-sum)')
    succeeds(course.gradus("run", "04"))

    edit(declaration, 'gradus_chapter(PART II ADDS "x" REQUIRES 01-count FASTER_WITH 02-sum)')
    result = course.gradus("run", "04")
    assert result.returncode == 1
    assert "gradus/sum.hpp" in result.stdout


@pytest.mark.parametrize(
    ("chapter", "env", "expected"),
    [
        ("01", {}, "counting is slow"),
        ("04", {}, "toy kernels are fast"),
        ("04", {"GRADUS_KERNELS": "toy"}, "toy kernels are fast"),
        ("04", {"GRADUS_KERNELS": "reference"}, "reference kernels are slow"),
    ],
)
def test_linked_kernels_fill_the_slots_unless_told_otherwise(course, chapter, env, expected):
    assert expected in succeeds(course.gradus("run", chapter, env=env))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ('PART I ADDS "x" REQUIRES 03-fast', "03-fast, which is not an earlier chapter"),
        ('PART I ADDS "x" FASTER_WITH 01-typo', "01-typo, which is not an earlier chapter"),
        ('PART I ADDS "x" REQUIRE 01-count', "does not understand 'REQUIRE"),
        ("REQUIRES 01-count", "needs PART and ADDS"),
    ],
)
def test_a_bad_declaration_is_named(course, edit, arguments, message):
    edit("chapters/02-sum/CMakeLists.txt", f"gradus_chapter({arguments})")
    result = course.gradus()
    assert result.returncode == 1
    assert message in " ".join(result.stdout.split())


def test_two_chapters_cannot_have_a_header_of_one_name(fresh):
    (fresh.root / "chapters/03-fast/gradus/sum.hpp").touch()
    result = fresh.configure()
    assert result.returncode != 0
    assert "02-sum and 03-fast both have gradus/sum.hpp" in result.stdout


def test_the_tutor_is_told_of_the_sdk_that_cmake_uses_on_macos(fresh):
    succeeds(fresh.configure("-DCMAKE_OSX_SYSROOT=/an sdk"))
    assert "flag -isysroot\nflag /an sdk\n" in (fresh.build / "workbench/01-count.txt").read_text()


def test_plain_cmake_needs_only_fmt_and_googletest(fresh):
    absent = ("CLI11", "nlohmann_json", "libcsv", "utf8proc", "ZLIB")
    output = succeeds(fresh.configure(*(f"-DCMAKE_DISABLE_FIND_PACKAGE_{p}=ON" for p in absent)))
    assert "Skipping the tutor" in output
    succeeds(run("cmake", "--build", fresh.build, "--parallel", "2"))
    assert "0 tests failed out of 5" in succeeds(run("ctest", cwd=fresh.build))
    assert "0 tests failed out of 2" in succeeds(run("ctest", "-L", "02-sum", cwd=fresh.build))


def test_another_project_gets_every_chapter_from_one_target_and_one_header(fresh, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.22)
        project(user CXX)
        add_subdirectory(course gradus)
        add_executable(user user.cpp)
        target_link_libraries(user PRIVATE gradus::gradus)""")
    (tmp_path / "user.cpp").write_text("""
        #include <cstdio>
        #include <gradus/gradus.hpp>
        int main() { std::printf("%d %s", gradus::triangle(4), gradus::pace()); }""")
    build = tmp_path / "build"
    succeeds(run("cmake", "-S", tmp_path, "-B", build))
    output = succeeds(run("cmake", "--build", build, "--parallel", "2"))
    assert "tutor" not in output and "demo" not in output
    assert succeeds(run(build / "user")) == "10 fast"


def test_every_chapter_has_the_same_entries():
    always = {"CMakeLists.txt", "README.md", "exercises.yaml", "demo.cpp", "quiz.cpp"}
    always |= {"gradus", "tests", "lesson", "figures"}
    for chapter in ROOT.glob("chapters/*"):
        entries = {entry.name for entry in chapter.iterdir()}
        assert entries - {"extras", "practice", "demo", "stage"} == always, chapter.name
