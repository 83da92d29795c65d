"""Handouts: what they hold, what they must not, and one solved away from the checkout."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest
from checkout import ROOT, run, succeeds
from learner import Workspace
from teacher import CHAPTER, COLUMNS, REGION, solutions, write_private_example

LESSON = """# Broadcasting

[Back](../01-ndarray/gradus/array.hpp#L1), [on
to `ops`](../03-ops/README.md), [errors](../../src/support/gradus/error.hpp), [up](#broadcasting),
[a site](https://example.org/a.html), `f[0](a.b)` and ![a plot](figures/absent.svg).

```cpp
auto twice = [&](a.b) {};
```

<details>
<summary>Answer</summary>

Stride 0. ![open](figures/open.svg)

</details>

<details>
<summary><b>Solution</b>: the rule</summary>

<details><summary>More</summary>![folded](figures/folded.svg)</details>

```cpp
SOLUTION
```

</details>

The end.
"""


def texts(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder): file.read_text(errors="replace") for file in files}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    return write_private_example(tmp_path_factory.mktemp("my private"))


@pytest.fixture(scope="module")
def handout(real_course, private, tmp_path_factory):
    out = tmp_path_factory.mktemp("class") / "week 3"
    succeeds(real_course.gradus("handout", "2", "--out", out, "--private", private))
    return out


@pytest.fixture(scope="module")
def student(handout, tmp_path_factory):
    return Workspace(shutil.copytree(handout, tmp_path_factory.mktemp("student") / "week 3"))


@pytest.fixture
def add(real_course):
    """add(path, text) puts a file in the chapter for the length of a test."""
    originals = {}

    def write(path, text):
        file = real_course.root / "chapters" / CHAPTER / path
        originals.setdefault(file, file.read_text() if file.exists() else None)
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)

    yield write
    for file, text in originals.items():
        file.unlink() if text is None else file.write_text(text)


@pytest.fixture
def rule():
    return (ROOT / "chapters" / CHAPTER / "gradus" / "broadcast_shapes.cpp").read_text()


@pytest.mark.parametrize("name", sorted(f.parent.name for f in ROOT.glob("chapters/*/*.yaml")))
def test_no_handout_has_a_solution_of_its_chapter_or_a_later_one(name, tmp_path):
    said = succeeds(run(ROOT / "gradus", "handout", name, "--out", tmp_path))
    assert len({line.index(" points") for line in said.splitlines() if " points" in line}) == 1
    given = texts(tmp_path)
    everything = re.sub(r"\s", "", "".join(given.values()))
    later = [f.parent for f in ROOT.glob("chapters/*/exercises.yaml") if f.parent.name >= name]
    for path, solution in solutions(*later).items():
        assert solution not in given.values()
        for region in REGION.findall(solution):
            code = re.sub(r"//.*|\s", "", region)
            assert len(code) < 40 or code not in everything, path

    for folder in ("chapters", ".gradus/course/chapters"):
        assert max(chapter.name for chapter in (tmp_path / folder).iterdir()) == name
    listing = given[Path(".gradus/course/chapters", name, "exercises.yaml")]
    assert not re.search(r"^ *(hints|mistakes|bugs):", listing, re.MULTILINE)
    assert not any({"build", ".git"} & set(path.parts) for path in given)
    assert not list(tmp_path.glob("**/chapters/*/lesson"))
    assert not any(str(ROOT) in text for text in given.values())

    for lesson in tmp_path.glob("chapters/*/README.md"):
        text = lesson.read_text()
        assert "./gradus start" not in text
        assert ("These are your assignment" in text) == (lesson.parent.name == name)
        assert ("They come solved" in text) == (lesson.parent.name != name)


def test_a_lesson_keeps_its_link_to_a_page_that_students_need(tmp_path):
    succeeds(run(ROOT / "gradus", "handout", "20", "--out", tmp_path))
    assert "(../../notes/gpt.md)" in (tmp_path / "chapters/20-gpt/README.md").read_text()
    assert (tmp_path / "notes/gpt.md").exists()


def test_the_distinctive_lines_of_the_solutions_are_nowhere(real_course, handout, private):
    everything = "".join(texts(handout).values())
    for path, solution in solutions(
        real_course.root / "chapters" / CHAPTER, private / CHAPTER
    ).items():
        code = re.sub(r"//.*", "", "".join(REGION.findall(solution)))
        longest = max((line.strip() for line in code.splitlines()), key=len)
        assert longest not in everything, path
        assert "todo(" in (handout / path).read_text()
        assert (handout / path).read_bytes() == (handout / ".gradus/course" / path).read_bytes()
    assert "EveryColumnIsTheVector" in everything
    for secret in ("TheResultIsAView", "unsqueeze(1), {vector"):
        assert secret not in everything


def test_a_handout_is_solved_and_submitted_away_from_the_checkout(
    real_course, handout, private, tmp_path
):
    # Python's unzip drops the execute bits, as many do.
    home = tmp_path / "élève"
    shutil.unpack_archive(shutil.make_archive(tmp_path / "given", "zip", handout), home)

    def gradus(*arguments):
        return run("sh", "gradus", *arguments, cwd=home)

    assert re.search("columns +0 of 10: not started", succeeds(gradus("submit")))
    for page in ("README.md", f"chapters/{CHAPTER}/README.md"):
        assert re.search(r"\| 02/columns \|.* 10 \|", (home / page).read_text())
    for command in ("solution columns", "handout 2 --out again", "verify", "book"):
        assert gradus(*command.split()).returncode == 2

    answers = solutions(real_course.root / "chapters" / CHAPTER, private / CHAPTER)
    (home / COLUMNS).write_text(answers[COLUMNS])
    early = gradus("check")
    assert early.returncode == 1, early.stdout
    assert "waiting for broadcast_to" in early.stdout
    # A need that is not declared shows when a test reaches the hole.
    declared = home / ".gradus/course/chapters" / CHAPTER / "exercises.yaml"
    declared.write_text(declared.read_text().replace("needs: [broadcast_to]", "needs: []"))
    assert "columns is waiting for broadcast_to" in gradus("check", "columns").stdout
    # The report is of the sibling that is at fault.
    sibling = Path("chapters", CHAPTER, "gradus", "broadcast_shapes.cpp")
    (home / sibling).write_text("misspelt")
    broken = gradus("check", "columns").stdout
    assert "broadcast_shapes does not build" in broken
    assert f"Your code is in {sibling}" in broken
    for path, text in answers.items():
        (home / path).write_text(text)
    succeeds(gradus("check"))
    assert re.search("total +90 of 90", succeeds(gradus("submit")))
    with zipfile.ZipFile(home / f"{CHAPTER}.zip") as packed:
        assert {Path(name): packed.read(name).decode() for name in packed.namelist()} == answers

    assert gradus("submit", "--out", "scratch.cpp").returncode == 2
    assert gradus("submit", "1").returncode == 2
    (home / COLUMNS).unlink()
    assert f"{COLUMNS} is missing" in gradus("submit").stdout


def test_only_a_sibling_that_the_test_runs_is_suspected(real_course, private, student):
    answers = solutions(real_course.root / "chapters" / CHAPTER, private / CHAPTER)
    rule, stretch = (f"chapters/{CHAPTER}/gradus/broadcast_{x}.cpp" for x in ("shapes", "to"))
    student.write(rule, answers[Path(rule)].replace("x == 1 ? y : x", "std::max(x, y) + 1"))
    student.write(stretch, answers[Path(stretch)].replace("array.offset()", "0"))
    assert "The cause may be" not in student.says(1, "check", "broadcast_to")
    student.write(str(COLUMNS), answers[COLUMNS])
    waiting = student.says(1, "check", "columns")
    assert "broadcast_to passes" in waiting
    assert "broadcast_shapes" not in waiting

    calling = answers[Path(stretch)].replace(
        "dtype(), shape,", "dtype(), broadcast_shapes(shape, shape),"
    )
    student.write(stretch, calling)
    assert "The cause may be broadcast_shapes" in student.says(1, "check", "broadcast_to")


def test_submit_replaces_a_zip_only_if_it_is_as_it_was_left(student):
    student.says(0, "submit", "--out", "work.zip")
    student.says(0, "submit", "--out", "work.zip")
    with zipfile.ZipFile(student.root / "work.zip", "a") as packed:
        packed.writestr("essay.txt", "mine")
    before = (student.root / "work.zip").read_bytes()
    assert "Move it away" in student.says(2, "submit", "--out", "work.zip")
    assert (student.root / "work.zip").read_bytes() == before


def test_gradescope_replaces_nothing_but_its_own_files(real_course, tmp_path):
    for _ in range(2):
        succeeds(real_course.gradus("gradescope", "2", "--out", tmp_path / "own.zip"))
    with zipfile.ZipFile(tmp_path / "own.zip") as packed:
        assert packed.testzip() is None
    with zipfile.ZipFile(tmp_path / "thesis.zip", "w") as packed:
        packed.writestr("setup.sh", "mine")
    (tmp_path / "link.zip").symlink_to("own.zip")
    (tmp_path / "empty.zip").touch()
    (tmp_path / "marks.json").write_text('{"tests": ["mine"]}')
    before = texts(tmp_path)
    for name in ("thesis.zip", "link.zip", "empty.zip", "marks.json"):
        mark = ["--mark", tmp_path] if name.endswith("json") else []
        result = real_course.gradus("gradescope", "2", *mark, "--out", tmp_path / name)
        assert result.returncode == 2
        assert f"{name} exists" in result.stdout
    assert texts(tmp_path) == before


def test_a_lesson_loses_its_solutions_and_its_dead_links(real_course, add, rule, tmp_path):
    add("README.md", LESSON.replace("SOLUTION", rule))
    for figure in ("open", "folded"):
        add(f"figures/{figure}.svg", "<svg/>")
    succeeds(real_course.gradus("handout", "2", "--out", tmp_path))

    kept = LESSON[: LESSON.index("<details>\n<summary><b>")]
    expected = (
        kept.replace("[on\nto `ops`](../03-ops/README.md)", "on\nto `ops`")
        .replace("![a plot](figures/absent.svg)", "a plot")
        .replace("../../src/", "../../.gradus/course/src/")
    ) + "*This part is an exercise, so its code is left out of the handout.*\n\nThe end.\n"
    chapter = tmp_path / "chapters" / CHAPTER
    assert (chapter / "README.md").read_text() == expected
    assert [figure.name for figure in (chapter / "figures").iterdir()] == ["open.svg"]


@pytest.mark.parametrize("path", ["README.md", "gradus/broadcast_shapes.cpp~", "old.cpp"])
def test_a_solution_anywhere_else_stops_the_handout(real_course, add, rule, tmp_path, path):
    add(path, rule.replace("  ", "\t"))
    result = real_course.gradus("handout", "2", "--out", tmp_path / "out")
    assert result.returncode == 1
    assert f"{CHAPTER}/{path} gives away" in result.stdout
    assert not (tmp_path / "out").exists()


def test_a_handout_never_goes_into_other_work(real_course, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert real_course.gradus("handout", "2", "--out", tmp_path).returncode == 2
    assert texts(tmp_path) == {Path("mine.txt"): "mine"}


@pytest.mark.parametrize(
    ("path", "text", "complaint"),
    [
        (f"{CHAPTER}/hiden/a.cpp", "int a;", "hiden/a.cpp is out of place"),
        (f"{CHAPTER}/hidden/a.cpp", "\nTEST(Colums, A) {}", "Colums.A is in no exercise's suite"),
        (f"{CHAPTER}/practice/tables.cpp", "int a;", "has the name of a file of the course"),
        (f"{CHAPTER}/exercises.yaml", "---\n- name: a\n  pints: 1", "exercises.yaml:3: 'pints'"),
        (f"{CHAPTER}/exercises.yaml", "# nothing yet", "lists no exercise"),
        ("02/hidden/a.cpp", "int a;", f"02 to {CHAPTER}"),
    ],
)
def test_a_faulty_private_folder_is_explained(real_course, tmp_path, path, text, complaint):
    file = write_private_example(tmp_path) / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    result = real_course.gradus(
        "gradescope", "2", "--private", tmp_path, "--out", tmp_path / "a.zip"
    )
    assert result.returncode == 2
    assert complaint in result.stdout
