"""./gradus grade on what Canvas and Moodle hand out: bulk downloads and gradebooks."""

import pytest
from checkout import succeeds
from graded import RIGHT, SHAPES, SOLUTIONS, Teacher, read_csv, write_files, zipped

CANVAS_FILES = {
    "leezoë_101_9001_broadcast_shapes-1.cpp": RIGHT,
    "leezoë_101_9002_broadcast_to.cpp": SOLUTIONS["gradus/broadcast_to.cpp"],
    "leezoë_LATE_102_9003_week_2_1.zip": zipped({SHAPES: RIGHT}),
    "11_103_text.html": "<p>Sorry</p>",
    "visitor_199_9004_notes.pdf": "%PDF-",
}
CANVAS_EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Arrays (501),Broadcasting (502),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,40.00,(read only)
"Lee, Zoë",101,007,zl1,A,9.50,,95.00
"Lee, Zoë",102,008,zl2,A,8.00,,80.00
=1+1,103,009,typ,B,,,
"Absent, Al",104,010,aa,B,7.00,EX,70.00
"""
MOODLE_WORKSHEET = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 31","Zoë Lee",Submitted,,100.00,-,"Two
lines"
"Participant 32","Zoë Lee",Submitted,,100.00,-,
"Participant 33","Al Absent","No submission",,100.00,-,
"""


@pytest.fixture(scope="module")
def canvas(real_course, tmp_path_factory):
    teacher = Teacher(real_course, tmp_path_factory.mktemp("canvas"))
    write_files(teacher.folder, {"submissions.zip": zipped(CANVAS_FILES)})
    succeeds(teacher.grade("submissions.zip"))
    return teacher


@pytest.fixture(scope="module")
def moodle(real_course, tmp_path_factory):
    return Teacher(real_course, tmp_path_factory.mktemp("moodle"))


def fill_in(teacher, export, *options, source="submissions.zip"):
    write_files(teacher.folder, {"export.csv": export})
    return teacher.grade(source, "--gradebook", "export.csv", *options)


def column(teacher, heading, table="marks-gradebook.csv", separator=","):
    return [row[heading] for row in read_csv(teacher.folder / table, separator)]


def test_canvas_files_are_grouped_by_id_and_not_by_name(canvas):
    assert column(canvas, "id", "marks.csv") == ["103", "101", "102", "199"]
    assert column(canvas, "total", "marks.csv") == ["0", "25", "10", "0"]
    assert column(canvas, "late", "marks.csv") == ["", "", "late", ""]
    assert "10 of 80" in canvas.feedback("leezoë_102")
    assert (
        "leezoë (101), leezoë (102)" in canvas.grade("submissions.zip", "--only", "leezoë").stdout
    )


@pytest.mark.parametrize(
    "files",
    [CANVAS_FILES, {"submissions.zip": zipped(CANVAS_FILES)}],
    ids=["unpacked", "in a folder"],
)
def test_the_download_may_be_unpacked_or_wrapped(canvas, tmp_path, files):
    write_files(tmp_path, files)
    assert "0 marked now, 4 unchanged" in succeeds(canvas.grade(str(tmp_path)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_canvas_gradebook_gets_scaled_marks_and_nothing_else(canvas, encoding):
    options = ["--column", "broadcasting", "--encoding", encoding]
    said = succeeds(fill_in(canvas, CANVAS_EXPORT.encode(encoding), *options))
    assert column(canvas, "Broadcasting (502)") == ["40.00", "12.50", "5.00", "0.00"]
    assert "Arrays (501)" not in read_csv(canvas.folder / "marks-gradebook.csv")[0]
    assert column(canvas, "Student")[2:] == ["Lee, Zoë", "'=1+1"]
    assert "no submission:\n  Absent, Al (104)\n" in said
    assert "their work by id:\n  visitor (199)\n" in said


@pytest.mark.parametrize(
    ("export", "options", "cause"),
    [
        (CANVAS_EXPORT, [], "with --column:\n  Arrays (501)\n  Broadcasting (502)"),
        (CANVAS_EXPORT.replace("40.00", '"1,000"'), ["--column", "502"], "export.csv:3:"),
        (CANVAS_EXPORT.replace("Points Possible", ""), ["--column", "502"], "Points Possible"),
        (CANVAS_EXPORT.replace('"Absent, Al"', "Absent, Al"), ["--column", "502"], "export.csv:7:"),
        ("First name,Last name,Email address\nZoë,Lee,z@example.org\n", [], "grading worksheet"),
        (zipped({"xl/workbook.xml": ""}), [], ".xlsx"),
        (CANVAS_EXPORT.encode("cp1252"), ["--column", "502"], "--encoding"),
        (CANVAS_EXPORT, ["--column", "501", "--column", "502"], "--column"),
        (CANVAS_EXPORT.replace("Arrays", "Week 10"), ["--column", "Week 1"], "Week 10 (501)"),
    ],
    ids=[
        "two columns",
        "1,000",
        "no maximum",
        "shifted",
        "other",
        "workbook",
        "cp1252",
        "twice",
        "10",
    ],
)
def test_a_gradebook_is_never_guessed_at(canvas, export, options, cause):
    result = fill_in(canvas, export, *options)
    assert (result.returncode, cause in result.stdout) == (2, True), result.stdout


@pytest.mark.parametrize("joint", ["_/", "/", "_"], ids=["folders", "newer folders", "flat"])
def test_a_moodle_download_fills_in_its_worksheet(moodle, joint):
    files = {
        f"Zoë Lee_31_assignsubmission_file{joint}{SHAPES}": RIGHT,
        f"Zoë Lee_31_assignsubmission_onlinetext{joint}onlinetext.html": "Hello",
        f"Zoë Lee_32_assignsubmission_file{joint}essay.pdf": "%PDF-",
    }
    write_files(moodle.folder, {"submissions.zip": zipped(files)})
    assert "no submission:\n  Al Absent (33)\n" in succeeds(fill_in(moodle, MOODLE_WORKSHEET))
    assert column(moodle, "Grade") == ["12.50", "0.00"]
    assert column(moodle, "Feedback comments")[0] == "Two\nlines"
    assert column(moodle, "Last modified (grade)") == ["-"] * 2

    german = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in31;Zoë Lee;;20,00\n"
    succeeds(fill_in(moodle, german, "--column", "Bewertung"))
    assert column(moodle, "Bewertung", separator=";") == ["2,50"]


def test_plain_folders_are_matched_by_login_or_name_if_that_is_unique(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    write_files(tmp_path / "class", {f"all/ZL2/{SHAPES}": RIGHT, "all/Lee, Zoë/essay.pdf": "%PDF-"})
    said = succeeds(fill_in(teacher, CANVAS_EXPORT, "--column", "502", source="class"))
    assert column(teacher, "ID") == ["", "102"]
    assert column(teacher, "Broadcasting (502)")[1] == "5.00"
    assert "their work by id:\n  Lee, Zoë\n" in said


def test_each_member_of_a_moodle_team_gets_its_mark(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    folders = {"Red_3": RIGHT, "Blue_2": "?", ". Cher_5": RIGHT}
    files = {f"{name}_assignsubmission_file_/{SHAPES}": text for name, text in folders.items()}
    write_files(tmp_path, {"submissions.zip": zipped(files)})
    rows = ["2,Ana,Red", "3,Bo,Blue", "4,Cy,Red", "5,. Cher,"]
    worksheet = "Identifier,Full name,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {row},,80\n" for row in rows
    )
    # With nothing to say who is in which team, the numbers must not be taken for participants'.
    said = succeeds(fill_in(teacher, worksheet.replace("Group", "Marker")))
    assert column(teacher, "Full name") == [". Cher"]
    assert "their work by id:\n  Blue (2)\n  Red (3)\n" in said
    succeeds(fill_in(teacher, worksheet))
    assert column(teacher, "Grade") == ["10.00", "0.00", "10.00", "10.00"]


def test_anonymous_grading_and_a_second_upload(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    files = {
        "anon_aB3xZ_9001_work.zip": zipped({SHAPES: "?"}),
        "anon_aB3xZ_9007_work-1.zip": zipped({SHAPES: RIGHT}),
        f"LATE_anon_12345_9002_{SHAPES}": "?",
    }
    write_files(tmp_path / "class", files)
    succeeds(teacher.grade())
    marks = [(row["id"], row["total"], row["late"]) for row in read_csv(tmp_path / "marks.csv")]
    assert marks == [("12345", "0", "late"), ("aB3xZ", "10", "")]


def test_gradescopes_export_is_named_by_its_list(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    listing = """\
submission_7:
  :submitters:
  - :name: Zoë Lee
    :sid: '008'
    :email: zl@example.org
  - :name: Al Absent
    :sid:
    :email: aa
  :created_at: 2026-10-06 03:59:00.861687000 Z
"""
    files = {"submission_metadata.yml": listing, f"submission_7/{SHAPES}": RIGHT}
    export = zipped({f"assignment_1_export/{name}": text for name, text in files.items()})
    write_files(tmp_path, {"submissions.zip": export})
    policy = ("--late", "50", "--due", "2026-10-05 20:00 -04:00", "--column", "502")
    succeeds(fill_in(teacher, CANVAS_EXPORT.replace("EX", ""), *policy))
    assert teacher.totals() == {"Al Absent": 5, "Zoë Lee": 5}
    assert column(teacher, "ID") == ["", "102", "104"]
