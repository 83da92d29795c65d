"""The book's builder, on small courses. test_book_browser.py reads the real book."""

import json
import re
import sys

import pytest
from checkout import ROOT, run

sys.path.insert(0, str(ROOT / "src" / "book"))

from website import gfm
from website.book import list_notes
from website.course import BookError, Chapter, Course
from website.headers import read_header
from website.output import publish
from website.pages import Pages
from website.reference import write_reference
from website.tree import assign_lanes, draw_tree

HEADER = """// Boxes.
#pragma once

namespace gradus {

class Later;

namespace detail {

/// Hidden.
inline int helper() { return '}'; }

}  // namespace detail

/// Holds a `T`,
/// as a <b>box</b> does.
template <class T, class U = std::vector<int>>
class [[nodiscard]] Box : public Base {
 public:
  Box() = default;
  /// From a size.
  explicit Box(int size = {}) : size_(size), name_{"{"} {}

  // Defined in 02-sum.
  /// Totals.
  Box sum(const Axes& axes = {}) const;
  Box mean() const;

  bool operator<(const Box& other) const {
    if (size_) {
      return true;
    }

    return false;
  }
  T operator()(int i) const;

 private:
  struct Secret {
    int inside;
  };
  int size_;
};

template <>
inline constexpr bool is_printable<Box> = true;

enum class Lid : bool { off, on };

namespace slots {

extern Slot<void(int a, int b)> pack, unpack;

}  // namespace slots

}  // namespace gradus
"""


def chapter(name, requires=(), faster_with=()):
    return Chapter(name, name, "I", "<adds>", list(requires), list(faster_with))


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def test_a_header_gives_its_public_names_in_groups():
    summary, groups = read_header(HEADER)
    assert summary == "Boxes.\n"
    assert [group.names for group in groups] == [
        ["Box"],
        ["Box::Box"],
        ["Box::sum", "Box::mean"],
        ["Box::operator<", "Box::operator()"],
        ["Lid"],
        ["slots::pack", "slots::unpack"],
    ]
    assert groups[1].code == ["explicit Box(int size = {});"]
    assert groups[2].comment == "Totals.\n"
    assert groups[3].code[0] == "bool operator<(const Box& other) const;"
    assert [group.defined_in for group in groups] == ["", "", "02-sum", "", "", ""]


def test_a_comment_keeps_the_lines_of_its_example():
    _, [group] = read_header("/// Like so:\n///\n///     f(\n///       1);\nvoid f(int x);\n")
    html = gfm.render_comment(group.comment)
    assert "<pre>" in html
    assert "f(\n  1);" in gfm.plain_text(html)


def test_a_method_that_is_defined_outside_its_class_is_no_new_name():
    assert read_header("inline int Box::operator[](int i) const { return i; }\n")[1] == []


def test_a_protected_member_is_shown_if_it_has_a_comment():
    header = "class A {\n protected:\n  /// Adds.\n  void add();\n\n  int count_;\n};\n"
    groups = read_header(header)[1]
    assert [(group.names, group.protected) for group in groups] == [
        (["A"], False),
        (["A::add"], True),
    ]


def test_the_manual_follows_its_contents_page(tmp_path):
    write(tmp_path / "notes/README.md", "[z](z.md) [gone](gone.md) [b](b.md#top) [z](z.md)")
    for name in "abz":
        write(tmp_path / f"notes/{name}.md", "")
    assert list_notes(tmp_path) == [f"notes/{name}.md" for name in ("README", "z", "b", "a")]


def test_the_index_links_each_name_to_the_chapter_that_builds_it(tmp_path):
    write(tmp_path / "chapters/01-box/gradus/box.hpp", HEADER)
    course = Course(tmp_path, [chapter("01-box"), chapter("02-sum")])
    pages = Pages(tmp_path, tmp_path / "docs")
    pages.promised |= {each.lesson for each in course.chapters}
    write_reference(course, pages)
    index = (tmp_path / "docs/api/README.md").read_text()
    assert re.search(r'01-box.html#Box.sum">.*mean</a> .*href="../chapters/02-sum/index', index)
    assert re.search(r'Lid</a> .*href="../chapters/01-box/index', index)
    assert "&lt;b&gt;box" in (tmp_path / "docs/api/01-box.md").read_text()


def test_the_reference_has_the_extras_but_not_the_private_headers_of_simd(tmp_path):
    write(tmp_path / "chapters/01-box/extras/gradus/lid.hpp", "void lift();\n")
    write(tmp_path / "chapters/01-box/gradus/simd/vec.hpp", "void splat();\n")
    course = Course(tmp_path, [chapter("01-box")])
    write_reference(course, Pages(tmp_path, tmp_path / "docs"))
    page = (tmp_path / "docs/api/01-box.md").read_text()
    assert 'extras/gradus/lid.hpp.html"><code>#include &lt;gradus/lid.hpp&gt;' in page
    assert "lift" in page and "splat" not in page


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("Two:\n- a\n  - b", "<p>Two:</p><ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("1. a\n   - b", "<ol><li>a<ul><li>b</li></ul></li></ol>"),
        ("<details>\n<summary>S</summary>\n\n*a*\n\n</details>", "</summary><p><em>a</em></p>"),
        ("| a |\n|---|\n| `x \\| y` |", ">x | y</code></td>"),
        ("## `sum_to`, again!\n## sum_to again", '<h2 id="sum_to-again-1">'),
        ("$a_1 * b_1 * c$", "<msub><mi>b</mi><mn>1</mn></msub>"),
        (r"$y \log p$", '<mo lspace="0.17em" rspace="0.17em">log</mo>'),
        ("$x = -1$", '<mo form="prefix">&#x02212;'),
        ("$(x) - 1$", "<mo>&#x02212;"),
        (r"$\bar x$", '<mrow class="bar"><mi>x</mi></mrow>'),
        ("$$\na \\qquad b\n$$", "</math><math"),
        ("$$\na \\qquad b \\leftarrow c\n$$", "</math><math"),
        ("| a |\n|-|\n| `gradus/one_hot.cpp` |", "gradus/<wbr>one_<wbr>hot.<wbr>cpp"),
        ("| a |\n|-|\n| `one_hot` |", "<code>one_hot</code>"),
        ("So\n$$\nx\n$$\nholds.", 'display="block"'),
        ("$$\n\\begin{aligned} a &= b \\\\ c &= d \\end{aligned}\n$$", 'columnalign="right"'),
        ("$f'$", '<mrow><mi>f</mi><mo lspace="0" rspace="0">&#x02032;</mo></mrow>'),
        ("$-|x|$", '<mo lspace="0" rspace="0" stretchy="false">&#x0007C;</mo><mi>x'),
        ("a [2, 3] < b", 'a <span class="unbroken">[2, 3]</span> &lt; b'),
        ("Is it $x$?", "</math></span>?</span>"),
        ("give `--out FILE`", '<code class="unbroken">--out FILE</code>'),
        (f"```text\n{'word ' * 21}\n```", 'class="highlight output wrapped"'),
        ("`$x$` costs $5 or $6", "<code>$x$</code> costs $5 or $6"),
        ("```\n█▌\n```", '<span class="cell solid">▌</span>'),
        ("```\n<b>⠁\n```", '&lt;b&gt;<span class="cell">⠁</span>'),
    ],
)
def test_markdown_renders_as_on_a_git_host(markdown, html):
    assert html in gfm.render(markdown).replace("\n", "")


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        (r"$\nonsense x$", r"\\nonsense is unknown"),
        ("$x^$", "cannot typeset"),
        ("<!-- interactive: chess -->\n![a](a.svg)", "no interactive figure 'chess'"),
        ("<!-- interactive: strides -->\nText", "a picture must follow"),
    ],
)
def test_a_faulty_page_is_refused(markdown, cause):
    with pytest.raises(BookError, match=cause):
        gfm.render(markdown)


def test_linked_files_join_the_site_and_missing_ones_are_reported(tmp_path):
    root = tmp_path / "root"
    write(root / "notes/a.md", "[x](../src/x.cpp#L2) [y](gone.md) [z](../../outside.txt)")
    write(root / "src/x.cpp", "int a;\nint b;\n")
    write(tmp_path / "outside.txt", "")
    pages = Pages(root, tmp_path / "docs")
    pages.add_markdown("notes/a.md")
    assert 'href="../source/src/x.cpp.html#L2"' in (tmp_path / "docs/notes/a.md").read_text()
    assert 'id="L2"' in (tmp_path / "docs/source/src/x.cpp.md").read_text()
    assert [re.findall(r"to (\S+),", warning) for warning in pages.warnings] == [
        ["gone.md"],
        ["../../outside.txt"],
    ]


def test_no_line_of_the_tree_runs_through_another_chapter(tmp_path):
    chapters = [
        chapter("1"),
        chapter("2", "1"),
        chapter("3", "1"),
        chapter("4", "2"),
        chapter("5", "2", faster_with="3"),
        chapter("6", "45", faster_with="3"),
    ]
    lanes = assign_lanes(chapters)
    for child in chapters:
        for parent in child.requires + child.faster_with:
            passed = [c.name for c in chapters if parent < c.name < child.name]
            assert lanes[parent] not in [lanes[name] for name in passed]
    picture = draw_tree(Course(tmp_path, chapters))
    assert (picture.count("<path"), picture.count('<path class="faster"')) == (8, 2)
    assert "<adds>" not in picture


def test_only_an_earlier_build_is_replaced(tmp_path):
    write(tmp_path / "old/stale/page.html", "")
    write(tmp_path / "new/index.html", "")
    out = tmp_path / "out"
    publish(tmp_path / "old", out)
    publish(tmp_path / "new", out)
    assert sorted(file.name for file in out.iterdir()) == [".gradus-book", "index.html"]

    write(out / "mine/essay.txt", "mine")
    with pytest.raises(BookError, match="holds mine/essay.txt"):
        publish(tmp_path / "new", out)
    assert (out / "mine/essay.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("build", "out", "cause"),
    [
        ("build", "build", "not from an earlier build"),
        ("build", "build/course.json", "is a file"),
        ("nowhere", "out", "has CMake configured"),
        ("build", "out", "build the target book-answers"),
    ],
)
def test_bad_arguments_name_their_cause(tmp_path, build, out, cause):
    write(tmp_path / "build/course.json", json.dumps({"root": str(tmp_path), "chapters": []}))
    command = sys.executable, "-B", "-m", "website", "--build", build, "--out", out
    result = run(*command, cwd=tmp_path, env={"PYTHONPATH": str(ROOT / "src" / "book")})
    assert result.returncode == 2
    assert cause in result.stdout
    assert [file.name for file in tmp_path.rglob("*")] == ["build", "course.json"]
