"""A week of a term, on Canvas and on Moodle: graded, decided, graded again, and imported."""

import csv
import io
import re
import tarfile
import zipfile

import pytest
from checkout import ROOT, succeeds
from graded import (
    BORROWING,
    CHAPTER,
    MERGE,
    OUT_OF_BOUNDS,
    RIGHT,
    WITH_HEADER,
    Teacher,
    doing,
    read_csv,
    with_code,
    work,
    write_files,
    zipped,
)

WORKED = re.findall(
    r'merged\((\{.*?\}, \{.*?\})\), "', (ROOT / CHAPTER / "tests/merge_axes_test.cpp").read_text()
)
KNOWN = ", ".join("{" + plan + "}" for plan in WORKED)
TABLE = f"""const std::vector<LoopPlan> known = {{{KNOWN}}};
  const auto is_it = [&](auto& p) {{ return p.shape == plan.shape && p.strides == plan.strides; }};
  if (std::none_of(known.begin(), known.end(), is_it)) throw 1;"""
ONE_TEST_LOOPS = "while (a == Shape{3, 4} && b == Shape{3}) std::rand();"  # no seed draws these
FORKS = 'if (fork() >= 0 || system("true") == 0) return {};'

# By first name. The exercises are worth 10, 15, 35 and 20, and merge_axes is the third.
CLASS = {
    "Helga": WITH_HEADER,
    "Bora": BORROWING,
    "Oona": OUT_OF_BOUNDS,
    "Tab": work(merge_axes=with_code(MERGE, TABLE)),
    "Nil": work(merge_axes=with_code(MERGE, "return plan;")),
    "Lou": work(broadcast_shapes=doing(ONE_TEST_LOOPS)),
    "Forge": work(broadcast_shapes=doing(FORKS)),
    "Kil": work(merge_axes="#include </dev/zero>\n"),
    "Late": work(),
    "Extra": work(),
    "Pat": work(),
    "Excused": work(),
    "Hand": work(),
}
POLICY = ("--late", "10", "--seed", "2026")
OTHERS = ["Mate", "Ana", "Bo", "Tara", "After", "Absent"]
IDS = {name: 101 + i for i, name in enumerate([*CLASS, *OTHERS])}
ADJUSTMENTS = """\
Week 3;;;;;;;

Assignment;Student;Exercise;Mark;Extension;Partner;Release;Comment
2;oona@example.org;merge_axes;30,5;;;;- Appeal upheld: one index too far.
2;Extra Lee;;;2;;;
all;mate@example.org;;;;pat@example.org;;
2;forge@example.org;;;;;yes;
1;helga@example.org;;0;;;;For another week
"""


def tarred(files):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.gname = len(text.encode()), "domain users"
            archive.addfile(member, io.BytesIO(text.encode()))
    return stream.getvalue()


def as_csv(rows):
    stream = io.StringIO()
    writer = csv.DictWriter(stream, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return stream.getvalue()


class Canvas:
    column, key, days_late = "Week 3 (503)", "ID", 1
    options = ("--column", "week 3")

    def __init__(self):
        names = ("LastName", "FirstName", "ID", "SIS Login ID", "Section", "Week 30 (530)")
        rows = [("Points Possible", "", "", "", "", "10", "100")]
        for name, number in IDS.items():
            mark = {"Excused": "EX", "Hand": "55"}.get(name, "")
            rows.append(("Lee", name, str(number), f"{name.lower()}@example.org", "A", "7", mark))
        self.rows = [dict(zip((*names, self.column), row, strict=True)) for row in rows]

    def upload(self, name):
        late = "LATE_" if name in ("Late", "Extra") else ""
        return f"lee{name.lower()}_{late}{IDS[name]}_{9000 + IDS[name]}_02-broadcasting.zip"

    def reply(self, name):
        return self.upload(name)


class Moodle:
    column, key, days_late = "Grade", "Identifier", 2
    options = ()

    def __init__(self):
        self.rows = [
            {
                "Identifier": f"Participant {number}",
                "Full name": f"{name} Lee",
                "Email address": f"{name.lower()}@example.org",
                "Status": "Submitted for grading" + " - 2 days late" * (name in ("Late", "Extra")),
                "Grade": {"Excused": "EX", "Hand": "55"}.get(name, ""),
                "Maximum Grade": "100.000",
                "Last modified (grade)": "-",
                "Feedback comments": "- see me",
            }
            for name, number in IDS.items()
        ]

    def upload(self, name):
        return f"{name} Lee_{IDS[name]}_assignsubmission_file_/02-broadcasting.zip"

    def reply(self, name):
        return f"{name} Lee_{IDS[name]}_assignsubmission_file_/feedback.txt"


def row_of(site, name):
    return next(row for row in site.rows if row[site.key].endswith(str(IDS[name])))


def grade_and_import(teacher, site, source, *options):
    """Both platforms take every cell of the file for the truth."""
    write_files(teacher.folder, {"export.csv": as_csv(site.rows)})
    said = succeeds(teacher.grade(source, "--gradebook", "export.csv", *site.options, *options))
    if isinstance(site, Canvas):
        row_of(site, "Helga")["Week 30 (530)"] += "0"  # given after the export
    row_of(site, "Absent")[site.column] += "1"
    for imported in read_csv(teacher.folder / "marks-gradebook.csv"):
        next(row for row in site.rows if row[site.key] == imported[site.key]).update(imported)
    return said, {name: row_of(site, name)[site.column] for name in IDS}


@pytest.fixture(scope="module", params=[Canvas, Moodle])
def week(request, real_course, tmp_path_factory):
    teacher = Teacher(real_course, tmp_path_factory.mktemp("term"))
    site = teacher.site = request.param()
    download = {site.upload(name): zipped(files) for name, files in CLASS.items()}
    by_email = {
        "ana@example.org_2026_10_05.zip": zipped(work()),
        "ana@example.org_2026_10_03.zip": zipped(OUT_OF_BOUNDS),
        "bo@example.org_2026_10_05.zip": zipped({"broadcast_shapes.cpp": RIGHT}),
        "tara@example.org.tar.gz": tarred(work()),
    }
    write_files(teacher.folder, {"all.zip": zipped(download | by_email)})
    teacher.said, teacher.first = grade_and_import(teacher, site, "all.zip", *POLICY)

    mended = site.upload("Kil").replace("_9108_", "_9908_")
    late = {"after@example.org.zip": zipped(work()), mended: zipped(work())}
    write_files(teacher.folder, {"late.zip": zipped(late)})
    adjustments = ADJUSTMENTS.replace("Extra Lee", str(IDS["Extra"]))
    write_files(teacher.folder, {"adjustments.csv": adjustments})
    _, teacher.second = grade_and_import(teacher, site, "late.zip")
    teacher.last_said, teacher.third = grade_and_import(teacher, site, "all.zip")
    return teacher


def feedback_of(week, name):
    [file] = (week.folder / "marks-feedback").glob(f"*_{IDS[name]}.txt")
    return file.read_text()


def test_the_first_marks_are_right(week):
    marks = dict(week.first)
    # Each keeps the 45 points of the other exercises, and gets at most a tenth of these 35.
    for name in ("Tab", "Nil"):
        assert 45 <= float(marks.pop(name)) * 0.8 < 48.5
    count = int(re.search(r"\d+ of (\d+) tests pass", feedback_of(week, "Lou"))[1])
    assert float(marks.pop("Lou")) * 0.8 == pytest.approx(80 - 10 / count, abs=0.01)
    assert marks == {
        **dict.fromkeys(["Helga", "Bora", "Pat", "Ana", "Tara"], "100.00"),
        **dict.fromkeys(["Late", "Extra"], f"{100 - 10 * week.site.days_late}.00"),
        **dict.fromkeys(["Forge", "Kil", "Mate", "After"], ""),
        **{"Oona": "56.25", "Bo": "12.50", "Excused": "EX", "Hand": "55", "Absent": "1"},
    }


def test_what_was_left_blank_or_kept_is_listed(week):
    for line in ("held: broadcast_shapes.cpp uses `fork", "was stopped twice", "EX, and not our"):
        assert line in week.said


def test_every_decision_holds_and_the_old_download_undoes_none(week):
    decided = {
        "Oona": f"{75.5 / 0.8:.2f}",
        **dict.fromkeys(["Extra", "Mate", "Forge", "Kil", "After"], "100.00"),
    }
    assert week.second == week.first | decided | {"Absent": "11"}
    assert week.third == week.first | decided | {"Absent": "111"}
    assert "0 marked now" in week.last_said
    assert len(read_csv(week.folder / "marks.csv")) == len(IDS) - 1
    assert "merge_axes: - Appeal upheld" in feedback_of(week, "Oona")
    assert "another week" not in feedback_of(week, "Helga")


def test_an_import_changes_nothing_else(week):
    helga = row_of(week.site, "Helga")
    assert helga.get("Week 30 (530)", "7000") == "7000"
    assert helga.get("Feedback comments", "- see me") == "- see me"


def test_feedback_is_named_as_the_platform_takes_it(week):
    with zipfile.ZipFile(week.folder / "marks-feedback.zip") as upload:
        assert len(upload.namelist()) == len(CLASS)
        reply = upload.read(week.site.reply("Oona"))
    if isinstance(week.site, Canvas):
        reply = zipfile.ZipFile(io.BytesIO(reply)).read("feedback.txt")
    assert reply.decode() == feedback_of(week, "Oona")


def test_the_page_shows_the_failures_and_the_copies(week):
    page = (week.folder / "marks-class.html").read_text()
    assert re.findall(r"<h3>(\w+) <small>(\d+) of 18", page)[:2] == [
        ("merge_axes", "4"),  # Oona, Tab, Nil, and Bo, who left it out
        ("broadcast_shapes", "1"),
    ]
    assert "<td>MergeAxes.AContiguousWalkBecomesOneRun<td>2<" in page
    [copied] = re.findall(r"<td>merge_axes<td>\d+<td>our solution<td>(.*)", page)
    assert "ana@example.org" in copied and str(IDS["Helga"]) not in copied
    [helga] = (week.folder / "marks-work/students").glob(f"*_{IDS['Helga']}")
    assert {"merge_axes.cpp", "mine.hpp"} <= {file.name for file in helga.iterdir()}
    assert "todo(" in (week.folder / "marks-work/starter/merge_axes.cpp").read_text()
