"""The lesson checker, run as `./gradus verify` runs it."""

import re
import shutil

import pytest
from lesson_course import LESSON, ROOT, FakeCourse, block

from lessons.compare import same_output

FIGURE = "chapters/01-count/figures/dots.svg"


@pytest.fixture
def fake(tmp_path):
    return FakeCourse(tmp_path / "my café")


def test_changing_a_line_in_a_listed_function_fails_and_names_the_lesson(fake):
    source = (ROOT / "chapters/01-ndarray/gradus/strides.cpp").read_text()
    fake.write("chapters/01-count/strides.cpp", source)
    fake.write(LESSON, "# Strides\n\n" + block("listing: strides.cpp offset_of", language="cpp"))
    fake.passes("--fix")
    assert "int64_t offset_of(" in fake.read()

    fake.write("chapters/01-count/strides.cpp", source.replace("return strides;", "return {};"))
    fake.passes()
    fake.write("chapters/01-count/strides.cpp", source.replace("return offset;", "return 0;"))
    assert fake.fails().splitlines()[:-1] == [
        f"{LESSON}:3: stale listing: strides.cpp offset_of",
        "    -  return offset;",
        "    +  return 0;",
    ]


def test_listings_and_examples_leave_out_the_marks_of_exercises(fake):
    fake.write(
        "chapters/01-count/lesson/a.cpp",
        "/// One.\n// EXERCISE: one\n// | Hint.\nint one() {\n  // EXERCISE: inner\n  // | Hint.\n"
        "  // Kept.\n  return 1;\n  // END EXERCISE\n}\n// END EXERCISE\n\n"
        "EXAMPLE(ones) {\n  if (one()) {\n    print();\n  }\n}\n",
    )
    fake.program("lesson-01-count", '[ "$1" = figures ] || echo "$@"')
    blocks = {
        "listing: lesson/a.cpp one": "/// One.\nint one() {\n  // Kept.\n  return 1;\n}\n",
        'listing: lesson/a.cpp from "Kept" to "return"': "// Kept.\nreturn 1;\n",
        "example: ones": "if (one()) {\n  print();\n}\n",
        "output: example ones": "example ones\n",
    }
    fake.write(LESSON, "\n".join(map(block, blocks)))
    fake.write(
        "README.md", block("example: 01-count ones") + block("output: 01-count example ones")
    )
    fake.passes("--fix")
    assert fake.read() == "\n".join(block(*each) for each in blocks.items())
    assert re.search("print.*\nexample ones\n", fake.read("README.md"), re.DOTALL)


def test_a_command_runs_once_with_its_arguments_as_text(fake):
    fake.program("demo-01-count", 'echo ran >>log; echo noise >&2; printf "%s\\n" "$@"')
    command = "output: demo a 'b $HOME' c"
    fake.write(
        LESSON,
        block(command, "a\nb $HOME\nc\n") + block(f'{command} from "b" to "c"', "b $HOME\nc\n"),
    )
    fake.passes()
    assert fake.read("log") == "ran\n"


def test_fix_rewrites_only_stale_blocks_and_still_fails_on_the_rest(fake):
    fake.program("demo-01-count", 'echo "$1 took 7 ms"')
    kept = block("output: demo a", "a took 912 ms\n") + "[gone](gone.md)\n"
    page = fake.write(LESSON, kept + block("output: demo b", "old\n"))
    fake.fails()
    assert "old" in fake.read()
    assert "broken link" in fake.fails("--fix")
    assert fake.read() == kept + block("output: demo b", "b took 7 ms\n")
    inode = page.stat().st_ino
    fake.fails("--fix")
    assert page.stat().st_ino == inode


def test_fix_keeps_an_edit_made_while_the_programs_ran(fake):
    fake.program("demo-01-count", f"echo more >>{LESSON}; echo new")
    fake.write(LESSON, block("output: demo"))
    assert "was edited" in fake.fails("--fix")
    assert fake.read() == block("output: demo") + "more\n"


def test_an_output_stays_inside_its_fence_and_its_aside(fake):
    fake.program("demo-01-count", r"printf '```\n\n> x\n'")
    fake.write(LESSON, "> <!-- output: demo -->\n> ```text\n> ```\n")
    fake.passes("--fix")
    assert fake.read() == "> <!-- output: demo -->\n> ````text\n> ```\n>\n> > x\n> ````\n"
    fake.passes()


@pytest.mark.parametrize(
    ("script", "message"),
    [("echo why >&2; exit 3", "exited with status 3: why"), ("exec sleep 60", "did not finish")],
)
def test_a_program_that_fails_is_a_finding_and_changes_nothing(fake, script, message):
    fake.program("demo-01-count", script)
    fake.write(LESSON, block("output: demo", "old\n"))
    assert f"{LESSON}:1: `demo-01-count` {message}" in fake.fails("--fix", "--time-limit", "2")
    assert "old" in fake.read()


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("loss 2.199", "loss 2.200", True),
        ("-0.000", "0.000", True),
        ("0.3333331", "0.3333334", True),
        ("loss 2.199", "loss 2.202", False),
        ("0.5", "0.6", False),
        ("0.125", "-0.125", False),
        ("1000 rows", "1001 rows", False),
        ("loop    9 µs ██▌ 1.0 times", "loop 1,200.5 ms █ 13.2 times", True),
        ("29 microseconds", "131 microseconds", True),
        ("1 call 29 ms", "2 call 29 ms", False),
        ("3 GB/s", "3 GFLOP/s", False),
        ("loss ██", "loss █", False),
        ("a  b", "a b", False),
        ("a", "a\nb", False),
    ],
)
def test_outputs_may_differ_in_rounding_and_timings_alone(old, new, same):
    assert same_output(old.split("\n"), new.split("\n")) == same


def test_regions_come_from_the_declarations_and_the_tutor(fake):
    def regions(**contents):
        return "".join(f"<!-- {k} -->\n\n{v}\n\n<!-- end -->\n" for k, v in contents.items())

    fake.program("tutor", 'echo "$@"')
    fake.write(LESSON, "# Counting\n" + regions(requires="", exercises="", tree=""))
    fake.write("chapters/02-sum/README.md", "# Sums\n" + regions(requires=""))
    fake.write("notes/README.md", regions(tree="", lessons=""))
    assert f"{LESSON}:2: stale requires" in fake.fails()
    fake.passes("--fix")
    fake.passes()
    assert fake.read() == "# Counting\n" + regions(
        requires="**Requires** nothing. **Unlocks** [02-sum](../02-sum/README.md).",
        exercises="exercises 01-count",
        tree="```text\ntree 01-count\n```",
    )
    assert "[01-count](../01-count/README.md).\n" in fake.read("chapters/02-sum/README.md")
    table = "\n\n| lesson | adds |\n|---|---|\n"
    assert fake.read("notes/README.md") == regions(
        tree="```text\ntree\n```",
        lessons=f"**Part I**{table}| [Counting](../chapters/01-count/README.md) | counting |\n\n"
        f"**Part II**{table}| [Sums](../chapters/02-sum/README.md) | a \\| b |",
    )


def test_a_figure_is_kept_fresh_shown_and_drawn(fake):
    fake.draws('<svg x="10.25"/>')
    assert f"{FIGURE}:1: no page shows" in fake.fails("--fix")
    fake.write("README.md", f"![Dots]({FIGURE})")
    fake.draws('<svg x="10.26"/>')
    fake.passes("--fix", "01-count")
    assert fake.read(FIGURE) == '<svg x="10.25"/>\n'
    fake.draws('<svg x="11.25"/>')
    assert f"{FIGURE}:1: stale figure" in fake.fails()
    fake.write("chapters/01-count/figures/old.svg", "<svg/>")
    assert "old.svg:1: nothing draws this" in fake.fails("--fix")
    assert fake.read(FIGURE) == '<svg x="11.25"/>\n'


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_only_fixing_a_graph_needs_graphviz(fake):
    fake.draws("digraph { apple -> b }")
    fake.write(LESSON, "![Dots](figures/dots.svg)")
    fake.passes("--fix")
    assert ">apple</text>" in fake.read(FIGURE)
    fake.environment["PATH"] = str(fake.root)
    fake.passes()
    fake.draws("digraph { pear -> b }")
    assert "stale figure" in fake.fails()
    assert "needs Graphviz" in fake.fails("--fix")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```cpp\nint x;\n```", "a cpp block needs"),
        ("- ```c++\n  int x;\n  ```", "a cpp block needs"),
        ("```text\nx", "fence is not closed"),
        ("<!-- listng: a.cpp f -->", "unknown directive listng"),
        ("<!-- listing a.cpp f -->", "write this as"),
        ("<!-- listing: a.cpp f", "not closed with -->"),
        ("See <!-- tree", "not closed with -->"),
        ("See <!-- tree -->", "a line to itself"),
        ("<!-- listing: a.cpp f -->\nProse.", "needs a fenced block"),
        ("<!-- tree -->\nProse.\n<!-- requires -->\n<!-- end -->", "not closed with <!-- end"),
        ("<!-- end -->", "closes nothing"),
        ("<!-- interactive: dice -->", "no interactive figure dice"),
        ("<!-- interactive: strides -->\nProse.", "needs a picture"),
        (block("listing: README.md f"), "not compiled"),
        (block("listing: ../../build/a.cpp f"), "not compiled"),
        (block("listing: a.cpp f"), "there is no file a.cpp"),
        (block("listing: a.cpp"), "a listing is"),
        (block("example: none"), "has no EXAMPLE(none)"),
        (block("output: demo"), "demo-01-count has not been built"),
        (block("output: demo 'a"), "quotation mark"),
        (block("output: 09-none demo"), "there is no chapter 09-none"),
        ("[a\nb](gone.md)", "there is no gone.md"),
        ("[![a](gone.png)](README.md)", "there is no gone.png"),
        ("[a]: gone.md", "there is no gone.md"),
        ('<a href="gone.md">a</a>', "there is no gone.md"),
        ("[a](../02-sum/README.md#sum)", "no anchor"),
        ("[a](../../build/course.json#L2)", "no line #L2"),
        ("[a](../../..)", "outside the course"),
        ("![](README.md)", "no alt text"),
        ('<img src="README.md">', "no alt text"),
    ],
)
def test_a_mistake_is_reported_at_its_line(fake, text, message):
    fake.write(LESSON, f"# Counting\n\n{text}\n")
    first = fake.fails().splitlines()[0]
    assert first.startswith(f"{LESSON}:3: ") and message in first


def test_a_link_is_reported_at_its_own_line_and_as_it_was_written(fake):
    fake.write(
        LESSON,
        "> `a\n> b` [c](é.md)\n\n| d |\n|---|\n| [e](e.md) |\n\n"
        '<p>\n<a href="f.md">f</a></p>\n\n[g] [^1]\n\n[g]: g.md\n[^1]: Note.\n',
    )
    assert fake.fails().splitlines()[:-1] == [
        f"{LESSON}:{line}: broken link: there is no {name}.md"
        for line, name in [(2, "é"), (6, "e"), (9, "f"), (13, "g")]
    ]


def test_anchors_follow_github_and_code_is_not_markdown(fake):
    fake.write(
        LESSON,
        "# The `offset_of<T>` _rule_: 2×3, café!\n## Again\n## Again\n<a id='spot'></a>\n\n"
        "[a](#the-offset_oft-rule-23-café) [b](#again-1) [c](#spot) [d](../02-sum/#sums)\n"
        "[e](https://example.invalid/) `<!-- odd -->` `f[0](x)` $f[0](x)$ <!-- a remark -->\n\n"
        "````markdown\n<!-- odd -->\n```cpp\n[a](gone.md)\n```\n````\n",
    )
    fake.write("notes/a.md", "```cpp\nint free_outside_lessons;\n```\n")
    assert fake.passes() == "Checked 3 pages, 0 blocks, 0 figures, 4 links: all in order.\n"


def test_naming_chapters_checks_only_their_lessons(fake):
    fake.write("README.md", block("example: ones"))
    (fake.root / "chapters/02-sum/README.md").unlink()
    fake.passes("01-count")
    said = fake.fails()
    assert "README.md:1: outside a lesson, name the chapter first" in said
    assert "chapters/02-sum/README.md:1: this chapter has no lesson" in said
    assert "there are 01-count, 02-sum" in fake.fails("03-none")
