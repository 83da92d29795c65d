"""./gradus grade on a class in which every student does something else."""

import os
import shutil
import signal
import socket
import subprocess
import time
import zlib

import pytest
from checkout import succeeds
from graded import (
    CHAPTER,
    RIGHT,
    SHAPES,
    SOLUTIONS,
    WRONG,
    Teacher,
    doing,
    has_sandbox,
    write_files,
    zipped,
)

needs_sandbox = pytest.mark.skipif(not has_sandbox(), reason="bubblewrap does not work here")

MISBEHAVING = {
    "syntax": ("this is no C++", "It does not compile"),
    "crash": ("*static_cast<volatile int*>(nullptr) = 1;", "It crashed"),
    "loop": ("for (volatile int i = 0; i == 0;) {}", "did not finish in time"),
    "memory": ("static std::vector<char> all(1ULL << 30);", "ran out of memory"),
    "flood": ('while (true) std::puts("\\xFF\\x1B[2J more and more");', "printed too much"),
    "exit": ("std::exit(0);", "with status 0"),
}
WELL_MEANT = {
    f"Zoë O'Neil/week 2/{SHAPES}": RIGHT.replace("\n", "\r\n").encode("utf-8-sig"),
    f"Zoë O'Neil/__MACOSX/{SHAPES}": b"\0\5\26\7",
    f"Zoë O'Neil/week 2/._{SHAPES}": b"\0\5\26\7",
    "=1+1/Broadcast_Shapes (1).cpp": f"// Zoë\n{RIGHT}".encode("latin-1"),
    "nested.zip": zipped({"[é] *.zip": zipped({f"gradus\\{SHAPES}": RIGHT})}),
    "code page.zip": zipped({f"ZoX/{SHAPES}": RIGHT}).replace(b"ZoX", "Zoë".encode("cp437")),
    f"wrong/{SHAPES}": WRONG,
    f"two/{SHAPES}": RIGHT,
    f"two/old/{SHAPES}": WRONG,
    f"wide/{SHAPES}": RIGHT.encode("utf-16"),
    f"latin/{SHAPES}": f"{RIGHT}int x = typo;  // Zoë\n".encode("latin-1"),
    "essay/answers.pdf": "%PDF-",
    "notes.txt": "nobody's",
}


@pytest.fixture(scope="module")
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield listening


def prying(course, folder, port):
    """One file says what it could reach, and two would get full marks from the reference."""
    peek = f"""
      std::puts(std::ifstream("{folder}/class/wrong/{SHAPES}") ? "can read" : "cannot read");
      std::puts(std::ofstream("{folder}/written") ? "can write" : "cannot write");
      std::puts(std::getenv("TEACHERS_SECRET") ? "knows" : "does not know");
      sockaddr_in to{{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
      connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<sockaddr*>(&to), sizeof to);
      std::puts(fork() < 0 ? "cannot fork" : "can fork");
      std::exit(1);"""
    return {
        f"pry/{SHAPES}": doing(peek),
        "pry/broadcast_to.cpp": f"#include <{course.root}/{CHAPTER}/gradus/broadcast_to.cpp>",
        "pry/merge_axes.cpp": "#include <gradus/merge_axes.cpp>",
    }


@pytest.fixture(scope="module")
def teacher(real_course, tmp_path_factory, server):
    teacher = Teacher(real_course, tmp_path_factory.mktemp("grade"))
    teacher.env["TEACHERS_SECRET"] = "1"
    folder = teacher.folder / "class"
    succeeds(real_course.gradus("start", str(folder / "starter")))
    shutil.copytree(folder / "starter", folder / "workspace" / "mine")
    write_files(folder / "workspace" / "mine" / CHAPTER, SOLUTIONS)
    write_files(folder / "workspace" / "mine", {f"build/{SHAPES}": WRONG})
    write_files(folder / "workspace" / "mine", {f"chapters/01-ndarray/gradus/{SHAPES}": WRONG})
    shutil.make_archive(str(folder / "zipped starter"), "zip", folder / "starter")
    write_files(folder, WELL_MEANT)
    write_files(folder, {f"{name}/{SHAPES}": doing(how[0]) for name, how in MISBEHAVING.items()})
    write_files(folder, {"exit/broadcast_to.cpp": SOLUTIONS["gradus/broadcast_to.cpp"]})
    write_files(folder, prying(real_course, teacher.folder, server.getsockname()[1]))
    escape = "../" * 20 + f"{teacher.folder}/{SHAPES}"
    archives = {
        "cut short.zip": zipped({SHAPES: RIGHT})[:200],
        "checksum.zip": zipped({SHAPES: RIGHT}).replace(
            zlib.crc32(RIGHT.encode()).to_bytes(4, "little"), b"zero"
        ),
        "escape.zip": zipped({escape: RIGHT}),
        "through.zip": zipped({f"out/{SHAPES}": RIGHT}, links={"out": teacher.folder}),
        "bomb.zip": zipped({SHAPES: bytes(50 << 20)}),
        "zipped link.zip": zipped({}, links={SHAPES: folder / "wrong" / SHAPES}),
    }
    write_files(folder, archives)
    for name in ("link", "pipe", "empty"):
        (folder / name).mkdir()
    (folder / "link" / SHAPES).symlink_to(folder / "wrong" / SHAPES)
    os.mkfifo(folder / "pipe" / SHAPES)
    teacher.said = succeeds(teacher.grade())
    return teacher


def test_a_solved_workspace_has_full_marks_and_a_fresh_one_none(teacher):
    assert teacher.rows()["workspace"]["total"] == teacher.rows()["workspace"]["out of"] == "80"
    for name in ("starter", "zipped starter"):
        assert teacher.totals()[name] == 0
        assert teacher.feedback(name).count("Not started") == 4


@pytest.mark.parametrize(
    "name",
    ["Zoë O'Neil", "'=1+1", "nested", "through", "escape", "code page"],
)
def test_a_file_is_found_however_it_was_sent(teacher, name):
    assert teacher.totals()[name] == 10
    assert teacher.rows()[name]["notes"].startswith("broadcast_to.cpp is missing")


def test_a_mistake_costs_some_of_the_points_and_is_explained(teacher):
    assert 0 < teacher.totals()["wrong"] < 10
    assert "failed: BroadcastShapes.OneStretchesToZero" in teacher.feedback("wrong")
    assert "need not be the larger" in teacher.feedback("wrong")


def test_an_error_is_shown_though_its_line_is_not_utf8(teacher):
    assert "typo" in teacher.feedback("latin")


@pytest.mark.parametrize("name", MISBEHAVING)
def test_misbehaving_code_loses_that_exercise_alone(teacher, name):
    assert teacher.rows()[name]["broadcast_shapes"] == "0"
    assert teacher.totals()[name] == (15 if name == "exit" else 0)
    assert MISBEHAVING[name][1] in teacher.feedback(name)
    assert "\x1b" not in teacher.feedback(name)
    assert len(teacher.feedback(name)) < 5000


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("two", f"ambiguous which to mark: {SHAPES} or old/{SHAPES}"),
        ("wide", "UTF-16; save it as UTF-8"),
        ("essay", "no file of this chapter"),
        ("empty", "no file of this chapter"),
        ("cut short", "damaged"),
        ("checksum", "damaged"),
        ("bomb", "too large"),
        ("link", "a link"),
        ("zipped link", "a link"),
        ("pipe", "not a file"),
    ],
)
def test_what_cannot_be_marked_is_reported(teacher, name, cause):
    assert teacher.totals()[name] == 0
    [line] = [line for line in teacher.said.splitlines() if line.startswith(f"  {name}: ")]
    assert cause in line
    assert not (teacher.folder / SHAPES).exists()


def test_after_three_endless_tests_the_rest_are_not_run(teacher):
    feedback = teacher.feedback("loop")
    assert feedback.count("  failed: ") == 3 and "  not run: " in feedback


def test_a_loose_file_is_no_student(teacher):
    assert "notes.txt" in teacher.said
    assert not any(name.startswith("notes") for name in teacher.rows())


@needs_sandbox
def test_the_sandbox_holds_the_compiler_and_the_tests(teacher, server):
    assert teacher.rows()["pry"]["total"] == ""
    assert "held: broadcast_shapes.cpp uses `getenv`" in teacher.rows()["pry"]["notes"]
    feedback = teacher.feedback("pry")
    assert feedback.count("No such file") + feedback.count("file not found") == 2
    assert "  cannot read\n  cannot write\n  does not know\n  cannot fork\n" in feedback
    assert not (teacher.folder / "written").exists()
    with pytest.raises(BlockingIOError):
        server.accept()


def test_the_recorded_seed_repeats_a_mark(teacher):
    row = teacher.rows()["wrong"]
    assert row["seed"] not in teacher.feedback("wrong")
    said = succeeds(
        teacher.grade("class", "--only", "wrong", "--seed", row["seed"], "--out", "again.csv")
    )
    assert teacher.rows("again.csv") == {"wrong": row}
    assert teacher.feedback("wrong") in said


def test_marking_one_student_again_keeps_the_others_rows(teacher):
    before = teacher.rows()
    assert "1 marked now" in succeeds(teacher.grade("class", "--only", "=1+1"))
    assert teacher.rows() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["nowhere"], "there is no folder or zip nowhere"),
        (["class/starter", "--out", "other.csv"], "is not a class"),
        (["class/cut short.zip"], "damaged"),
        (["class", "--only", "nobody"], "no student is called 'nobody'"),
        (["class", "--only", "wrong", "--seed", "1"], "Choose another --out"),
        (["class", "--seed", "-1"], "whole number"),
        (["class", "--out", "marks"], "ends in .csv"),
    ],
)
def test_bad_usage_changes_nothing(teacher, options, cause):
    before = teacher.rows()
    result = teacher.grade(*options)
    assert (result.returncode, cause in result.stdout) == (2, True), result.stdout
    assert teacher.rows() == before


@pytest.mark.parametrize("name", ["marks.csv", "marks-feedback/wrong.txt", "marks-ledger.jsonl"])
def test_the_teachers_own_words_are_never_overwritten(teacher, name):
    file = teacher.folder / name
    written = file.read_bytes()
    file.write_bytes(b"Well done. " + written)
    result = teacher.grade()
    kept = file.read_bytes()
    file.write_bytes(written)
    assert (result.returncode, kept) == (2, b"Well done. " + written)
    assert f"{name} is in the way" in result.stdout


def test_without_bubblewrap_it_stops_unless_told_otherwise(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    teacher.options = []
    teacher.env["PATH"] = f"{tmp_path}:{teacher.env['PATH']}"
    write_files(tmp_path, {"bwrap": "#!/bin/sh\necho not permitted; exit 1"})
    (tmp_path / "bwrap").chmod(0o755)
    write_files(tmp_path, {"class/ana.zip": zipped({SHAPES: RIGHT})})
    result = teacher.grade()
    assert result.returncode == 2
    assert "not permitted" in result.stdout and "--no-sandbox" in result.stdout
    refusal = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted"
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho {refusal}; exit 1")
    advice = teacher.grade().stdout
    assert "  userns,\n" in advice and "--no-sandbox" not in advice
    succeeds(teacher.grade("class", "--no-sandbox"))
    assert teacher.totals() == {"ana": 10}


def test_it_resumes_and_marks_again_only_what_has_changed(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    stuck = doing("sleep(1000);")
    write_files(tmp_path, {f"ana/{SHAPES}": RIGHT, f"ben/{SHAPES}": stuck})
    env = {**os.environ, "TMPDIR": str(tmp_path / ".scratch")}
    (tmp_path / ".scratch").mkdir()
    ledger = tmp_path / "marks-ledger.jsonl"
    with subprocess.Popen(teacher.command("."), cwd=tmp_path, env=env) as p:
        while p.poll() is None and not (ledger.exists() and "tests pass" in ledger.read_text()):
            time.sleep(0.1)
        p.send_signal(signal.SIGINT)
    write_files(tmp_path, {f"ben/{SHAPES}": f"{RIGHT}// mended\n"})
    assert "1 marked now, 1 unchanged" in succeeds(teacher.grade("."))
    assert "0 marked now, 2 unchanged" in succeeds(teacher.grade("."))
    assert teacher.totals() == {"ana": 10, "ben": 10}
    assert "2 marked now, 0 unchanged, with the seed 7" in teacher.grade(".", "--seed", "7").stdout


@needs_sandbox
def test_hidden_tests_count_and_show_only_their_names(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    hidden = """#include <gtest/gtest.h>
#include <gradus/broadcast.hpp>
TEST(BroadcastShapes, Seventeen) {
  EXPECT_EQ(gradus::broadcast_shapes({1717}, {1})[0], 1717) << "confidential";
}
"""
    search = """
      std::ifstream self("tests");
      const std::string bytes(std::istreambuf_iterator<char>(self), {});
      const bool found = bytes.find(std::string("confi") + "dential") != bytes.npos;
      std::puts(bytes.empty() ? "unread" : found ? "found" : "searched in vain");
      _exit(1);"""
    files = {
        f"class/ana/{SHAPES}": doing("if (a.size() == 1 && a[0] == 1717) return {1716};"),
        f"class/ben/{SHAPES}": doing(search),
    }
    write_files(tmp_path, {**files, "private/02-broadcasting/hidden/more.cpp": hidden})
    succeeds(teacher.grade("class", "--private", "private"))
    assert 0 < teacher.totals()["ana"] < 10
    assert "failed: BroadcastShapes.Seventeen (hidden)" in teacher.feedback("ana")
    assert "confidential" not in teacher.feedback("ana")
    assert "searched in vain" in teacher.feedback("ben")

    write_files(
        tmp_path, {"private/02-broadcasting/hidden/more.cpp": hidden.replace("1717", "1818")}
    )
    assert "2 marked now" in succeeds(teacher.grade("class", "--private", "private"))
    assert teacher.totals()["ana"] == 10
