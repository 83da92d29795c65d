"""./gradus exam, on this checkout's own chapters."""

import html
import re
import shutil
from collections import Counter

import pytest
import yaml
from checkout import ROOT, run, succeeds
from teacher import CHAPTER, COLUMNS, REGION, write_private_example

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def exam(*arguments):
    return run(ROOT / "gradus", "exam", *arguments)


def pages_in(folder):
    return {file.name: file.read_text() for file in sorted(folder.iterdir())}


def sections(page):
    return re.findall(r"<section.*?</section>", page, re.DOTALL)


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<i>\d+</i>|</div>", "\n", markup)))


def squeezed(text):
    return re.sub(r"\s", "", text)


def answer_lines(answer):
    code = "".join(re.findall(r"<pre>(.*?)</pre>", answer, re.DOTALL))
    return [squeezed(line.split("//")[0]) for line in html.unescape(code).splitlines()]


def plan(answers):
    """The chapter and the points of each question."""
    return [re.search(r"\. (\d\d)-.*<span>(\d)", answer).groups() for answer in answers]


@pytest.fixture(scope="module", params=["01..05", "01..26", "24"])
def versions(request, tmp_path_factory):
    """The range, and for each version its questions and its answers."""
    out = tmp_path_factory.mktemp("my exam")
    succeeds(exam(request.param, "--versions", "6", "--seed", "3", "--out", out))
    pages = pages_in(out)
    keys = pages.pop("key.html").split("<article>")[1:]
    assert list(pages) == [f"paper-0{number}.html" for number in range(1, 7)]
    for page in pages.values():
        assert "Name:" in page
        assert not re.search(r"src=|href=|url\(|<script", page)
    pairs = zip(pages.values(), keys, strict=True)
    return request.param, [(sections(page), sections(key)) for page, key in pairs]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    out = tmp_path_factory.mktemp("bank")
    succeeds(exam("01..26", "--bank", "--out", out))
    return out / "bank.html"


def test_versions_differ_but_weigh_the_chapters_alike(versions):
    _, papers = versions
    assert len({"".join(questions) for questions, _ in papers}) == len(papers)
    for questions, answers in papers:
        assert plan(answers) == plan(papers[0][1])
        points = [re.search(r">(\d) points<", question)[1] for question in questions]
        assert points == [worth for _, worth in plan(answers)]
        assert set(points) == {"2", "4", "7"}


def test_the_range_is_covered_evenly(versions):
    name, papers = versions
    points = Counter()
    for chapter, worth in plan(papers[0][1]):
        points[int(chapter)] += int(worth)
    there = {int(folder.name[:2]) for folder in ROOT.glob("chapters/*-*")}
    assert set(points) == there & set(range(int(name[:2]), int(name[-2:]) + 1))
    assert max(points.values()) - min(points.values()) <= (2 if name == "01..05" else 5)


def test_no_question_shows_the_answer_to_another(versions):
    for questions, answers in versions[1]:
        sources = [re.search(r": (.*) <span>", answer)[1] for answer in answers]
        assert len(set(sources)) == len(sources)
        for i, answer in enumerate(answers):
            others = squeezed(text_of("".join(questions[:i] + questions[i + 1 :])))
            assert not [line for line in answer_lines(answer) if len(line) > 16 and line in others]


def test_every_question_on_code_is_short_numbered_and_true_to_its_key(bank):
    parts = sections(bank.read_text())
    kinds = Counter()
    for question, answer in zip(parts[::2], parts[1::2], strict=True):
        if "class=listing" not in question:
            continue
        listing = question.split("class=listing")[1]
        lines = re.findall(r"<i>(\d+)</i>(.*?)</div>", listing)
        assert [int(number) for number, _ in lines] == list(range(1, len(lines) + 1))
        assert len(lines) <= 20
        assert "EXERCISE" not in question
        chapter = re.search(r"\. (\d\d-[\w-]+):", answer)[1]
        kinds[chapter, "Find the bug" in question] += 1
        if "Find the bug" not in question:
            shown = squeezed(text_of(question))
            assert not all(line in shown for line in answer_lines(answer))
            continue
        # The key's mend, made where the key says, gives back the library's code.
        assert "//" not in listing
        code = [squeezed(html.unescape(line)) for _, line in lines]
        missing, first, last = re.search(
            r"(after line|Lines?) (\d+)(?: and (\d+))?", answer
        ).groups()
        start = int(first) - (missing != "after line")
        code[start : int(last or first)] = answer_lines(answer)
        files = (ROOT / "chapters" / chapter).glob("[gp]*/*.c*p")
        assert any("".join(code) in squeezed(re.sub("//.*", "", f.read_text())) for f in files)
    assert len(kinds) == 2 * len({chapter for chapter, _ in kinds})


def test_all_that_is_left_out_exists(bank):
    exercises = {
        exercise["name"]: (listing.parent, exercise)
        for listing in ROOT.glob("chapters/*/exercises.yaml")
        for exercise in yaml.safe_load(listing.read_text())
    }
    for name, items in yaml.safe_load((ROOT / "src/tutor/exam/left_out.yaml").read_text()).items():
        folder, exercise = exercises[name]
        source = "".join((folder / file).read_text() for file in exercise["files"])
        for item in items:
            assert f"{item}(" in source or item in [one["what"] for one in exercise["mistakes"]]
            assert f"The code {item}." not in bank.read_text()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_every_question_fits_a_page_of_a4_and_of_letter(bank):
    api = pytest.importorskip("playwright.sync_api")
    millimetre = 96 / 25.4
    with api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.emulate_media(media="print")
        page.set_viewport_size({"width": int((210 - 30) * millimetre), "height": 1000})
        page.goto(bank.as_uri())
        for height, spills, breaks in page.eval_on_selector_all(
            "section",
            "all => all.map(s => [s.offsetHeight, s.scrollWidth > s.clientWidth,"
            " getComputedStyle(s).breakInside])",
        ):
            assert height < (279 - 30) * millimetre
            assert (spills, breaks) == (False, "avoid")


def test_the_seed_that_is_printed_repeats_an_exam_and_another_changes_it(tmp_path):
    seed = re.search(r"--seed (\d+)", succeeds(exam("01..02", "--out", tmp_path / "a")))[1]
    succeeds(exam("01..02", "--out", tmp_path / "b", "--seed", seed))
    succeeds(exam("01..02", "--out", tmp_path / "c", "--seed", str(int(seed) + 1)))
    assert pages_in(tmp_path / "a") == pages_in(tmp_path / "b")
    assert pages_in(tmp_path / "a")["paper-01.html"] != pages_in(tmp_path / "c")["paper-01.html"]


def test_a_private_exercise_joins_in_with_its_text_escaped(tmp_path):
    private = write_private_example(tmp_path / "private")
    listing = private / CHAPTER / "exercises.yaml"
    listing.write_text(re.sub("title: .*", "title: <b>R&D</b>", listing.read_text()))
    source = private / COLUMNS.relative_to("chapters")
    longer = f"  // EXERCISE: Add.\n  return {' + '.join('1' * 20)};\n  // END EXERCISE\n"
    source.write_text(REGION.sub(longer, source.read_text()))
    (private / "assignment.yaml").write_text("drop: [merge_axes]\n")
    succeeds(exam("2", "--bank", "--private", private, "--out", tmp_path / "a"))
    page = (tmp_path / "a/bank.html").read_text()
    assert "&#60;b&#62;R&#38;D&#60;/b&#62;" in page
    assert "<b>R&D" not in page
    assert ": merge_axes" not in page


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("05..01 --out new", "runs backwards"),
        ("99 --out new", "no chapter '99'"),
        ("01", "--out is required"),
        ("01 --out new --versions 0", "from 1 to 99"),
        ("01 --out new --seed x", "--seed takes a whole number"),
        ("01 --out new --bank --versions 2", "--bank takes no --versions"),
        ("01 --out .", "already holds something"),
        ("01 --out key.html", "already holds something"),
        ("01 --out key.html/new", "is not a folder"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(tmp_path, arguments, complaint):
    (tmp_path / "key.html").write_text("mine")
    result = run(ROOT / "gradus", "exam", *arguments.split(), cwd=tmp_path)
    assert result.returncode == 2
    assert complaint in result.stdout
    assert pages_in(tmp_path) == {"key.html": "mine"}


def test_a_handout_has_nothing_of_it(tmp_path):
    succeeds(run(ROOT / "gradus", "handout", "01", "--out", tmp_path))
    assert not list(tmp_path.rglob("exam*"))
