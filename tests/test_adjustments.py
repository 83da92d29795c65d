"""adjustments.csv, late work, and the ledger that keeps a class from one run to the next."""

import shutil
import zipfile

import pytest
from checkout import ROOT, run, succeeds
from graded import RIGHT, SHAPES, SOLUTIONS, WRONG, Teacher, read_csv, write_files, zipped

HEADINGS = "assignment,student,exercise,mark,oral,late,extension,partner,release,comment\n"


@pytest.fixture(scope="module")
def graded(real_course, tmp_path_factory):
    teacher = Teacher(real_course, tmp_path_factory.mktemp("adjustments"))
    names = ["ana_2026_10_05", "bo_2026_10_07", "cy_2026_10_08", "<b>dee"]
    write_files(
        teacher.folder / "class", {f"{name}.zip": zipped({SHAPES: RIGHT}) for name in names}
    )
    succeeds(teacher.grade())
    return teacher


@pytest.fixture
def teacher(graded, tmp_path):
    shutil.copytree(graded.folder, tmp_path, dirs_exist_ok=True)
    return Teacher(graded.course, tmp_path)


def adjusted(teacher, rows, *options):
    write_files(teacher.folder, {"adjustments.csv": HEADINGS + rows})
    return teacher.grade("class", *options)


def totals(teacher):
    return {name: row["total"] for name, row in teacher.rows().items()}


def test_lateness_costs_nothing_until_there_is_a_policy(teacher):
    assert set(teacher.totals().values()) == {10}
    succeeds(
        adjusted(teacher, "2,cy,,,,,1\n2,<b>dee,,,,20\n", "--late", "25", "--due", "2026-10-05")
    )
    assert teacher.totals() == {"ana": 10, "bo": 5, "cy": 5, "<b>dee": 0}
    assert "Late by 2 days, which costs 50%" in teacher.feedback("bo")
    assert "as before  --late 25" in succeeds(teacher.grade())
    assert teacher.totals()["bo"] == 5
    succeeds(teacher.grade("class", "--late", "0"))
    assert set(teacher.totals().values()) == {10}


def test_oral_marks_hand_marks_and_excuses(teacher):
    rows = "2,ana,,,4.5\n2,bo,,EX\n2,cy,,84\n2,eve,,12\n2,fay,,,,,3\n"
    said = succeeds(adjusted(teacher, rows, "--oral", "5"))
    assert totals(teacher) == {"ana": "14.5", "bo": "EX", "cy": "84", "eve": "12", "<b>dee": ""}
    assert teacher.rows()["ana"]["out of"] == "85"
    assert "<b>dee: no oral mark yet" in said and "line 6: fay" in said
    assert "<b>" not in (teacher.folder / "marks-class.html").read_text()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("2,ana,tables,21\n", ":2: '21' under mark is not a number from 0 to 20"),
        ("2,ana,,8/10\n", "'8/10' under mark"),
        ("2,ana,tabels,2\n", "no exercise 'tabels'"),
        ("2,ana,,1\n2,ANA,,2\n", ":3: an earlier row"),
        (",ana,,1\n", "is not a chapter, a range or all"),
        ("all,ana,,1\n", "only an extension"),
        ("2,,,1\n", "no student"),
        ("2,ana,,,3\n", "--oral"),
        ("2,ana,,,,,,,,well, done\n", "more cells than headings"),
    ],
)
def test_a_faulty_row_is_named_and_changes_nothing(teacher, rows, cause):
    before = teacher.rows()
    result = adjusted(teacher, rows)
    assert (result.returncode, cause in result.stdout) == (2, True), result.stdout
    assert teacher.rows() == before


def test_one_late_zip_joins_the_class_and_the_latest_wins(teacher):
    write_files(
        teacher.folder, {"eve.zip": zipped({SHAPES: RIGHT}), "bo.zip": zipped({SHAPES: "?"})}
    )
    succeeds(teacher.grade("eve.zip"))
    succeeds(teacher.grade("bo.zip"))
    assert "more usable submission:\n  bo\n" in succeeds(teacher.grade())
    assert teacher.totals() == {"ana": 10, "bo": 0, "cy": 10, "eve": 10, "<b>dee": 10}
    succeeds(teacher.grade("class", "--only", "bo"))
    assert teacher.totals()["bo"] == 10


def test_a_ledger_of_5897b3a_resumes(real_course, tmp_path):
    """That release graded these two students."""
    shutil.copytree(ROOT / "tests/released/marks", tmp_path, dirs_exist_ok=True)
    write_files(tmp_path, {f"class/ana/{SHAPES}": RIGHT, f"class/ben/{SHAPES}": WRONG})
    write_files(tmp_path, {"cy.zip": zipped({SHAPES: RIGHT})})
    teacher = Teacher(real_course, tmp_path)
    before = read_csv(tmp_path / "marks.csv")
    assert "Grade the whole class once more" in teacher.grade("cy.zip").stdout
    assert read_csv(tmp_path / "marks.csv") == before

    assert f"with the seed {before[0]['seed']}" in succeeds(teacher.grade())
    assert "0 marked now, 3 unchanged" in succeeds(teacher.grade("cy.zip"))
    assert teacher.totals()["ana"] == 10 and 0 < teacher.totals()["ben"] < 10


def test_a_file_by_email_joins_its_students_work_on_canvas(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    upload = "diazcara_LATE_103_9001_02-broadcasting.zip"
    export = 'Student,ID,Week 3 (5)\nPoints Possible,,80\n"Diaz, Cara",103,\n"Hill, Gus",107,\n'
    files = {
        f"class/{upload}": zipped({SHAPES: RIGHT}),
        "export.csv": export,
        "later/103/tables.cpp": SOLUTIONS["practice/tables.cpp"],
        f"later/Gus Hill/{SHAPES}": RIGHT,
    }
    write_files(tmp_path, files)

    def entered(source, *options):
        said = succeeds(teacher.grade(source, "--gradebook", "export.csv", *options))
        return said, [row["Week 3 (5)"] for row in read_csv(tmp_path / "marks-gradebook.csv")[1:]]

    assert "afresh" in entered("class", "--late", "10")[0]
    said, marks = entered("later")
    assert marks == ["27.00", "10.00"], "10 and 20 points, a day late; and one with no date"
    assert "earlier submission:\n  diazcara (103)" in said and "no date" in said
    assert zipfile.ZipFile(tmp_path / "marks-feedback.zip").namelist() == [upload]
    assert entered("class", "--only", "103")[1] == ["9.00", "10.00"]

    write_files(tmp_path, {"adjustments.csv": HEADINGS + "2,Cara Diaz,,50\n"})
    assert entered("class")[1] == ["50.00", "10.00"]
    misspelt = adjusted(teacher, "2,Cara Dias,,50\n", "--gradebook", "export.csv")
    assert ":2: nobody in the gradebook is called 'Cara Dias'" in misspelt.stdout


def test_another_chapters_class_is_refused(teacher):
    command = teacher.command("class", "--out", "other.csv")
    command[2] = "1"
    result = run(*command, cwd=teacher.folder)
    assert result.returncode == 2 and "no submission has a file of 01-ndarray" in result.stdout
    assert not (teacher.folder / "other.csv").exists()
