"""./gradus grade on what Canvas and Moodle hand out: bulk downloads and gradebooks."""

import pytest
from checkout import succeeds
from graded import RIGHT, SHAPES, SOLUTIONS, Teacher, read_csv, write_files, zipped

CANVAS_FILES = {
    "leezoë_101_9001_broadcast_shapes-1.cpp": RIGHT,
    "leezoë_101_9002_broadcast_to.cpp": SOLUTIONS["gradus/broadcast_to.cpp"],
    "leezoë_LATE_102_9003_week_2_1.zip": zipped({SHAPES: RIGHT}),
    "typist_103_text.html": "<p>Sorry</p>",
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
    assert column(canvas, "id", "marks.csv") == ["101", "102", "103", "199"]
    assert column(canvas, "total", "marks.csv") == ["25", "10", "0", "0"]
    assert column(canvas, "late", "marks.csv") == ["", "late", "", ""]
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
def test_a_canvas_gradebook_gets_scaled_marks_and_keeps_the_rest(canvas, encoding):
    options = ["--column", "broadcasting", "--encoding", encoding]
    said = succeeds(fill_in(canvas, CANVAS_EXPORT.encode(encoding), *options))
    assert column(canvas, "Broadcasting (502)") == ["", "40.00", "12.50", "5.00", "0.00", "EX"]
    assert column(canvas, "Arrays (501)") == ["Manual Posting", "10.00", "9.50", "8.00", "", "7.00"]
    assert column(canvas, "Student")[3:5] == ["Lee, Zoë", "'=1+1"]
    assert "no submission:\n  Absent, Al (104)\n" in said
    assert "theirs alone:\n  visitor (199)\n" in said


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
    ],
    ids=["two columns", "1,000", "no maximum", "shifted", "other", "workbook", "cp1252", "twice"],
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
    assert column(moodle, "Grade") == ["12.50", "0.00", ""]
    assert column(moodle, "Feedback comments")[0] == "Two\nlines"
    assert column(moodle, "Last modified (grade)") == ["-"] * 3

    german = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in31;Zoë Lee;;20,00\n"
    succeeds(fill_in(moodle, german, "--column", "Bewertung"))
    assert column(moodle, "Bewertung", separator=";") == ["2,50"]


def test_plain_folders_are_matched_by_login_or_name_if_that_is_unique(real_course, tmp_path):
    teacher = Teacher(real_course, tmp_path)
    write_files(tmp_path / "class", {f"all/ZL2/{SHAPES}": RIGHT, "all/Lee, Zoë/essay.pdf": "%PDF-"})
    said = succeeds(fill_in(teacher, CANVAS_EXPORT, "--column", "502", source="class"))
    assert column(teacher, "Broadcasting (502)")[2:4] == ["", "5.00"]
    assert "theirs alone:\n  Lee, Zoë\n" in said
