"""Finding an excerpt of C++ by its name."""

import pytest
from lesson_course import ROOT

from lessons.cpp import declarations, outline
from lessons.listings import between, by_name
from lessons.report import Problem

# Each piece is the whole listing of its name.
PIECES = {
    "caller": 'int caller() {\n  say("} // {", \'{\', R"x(")})x");  // }\n\n'
    "  return twice(1'000);\n}",
    "twice": "/// Doubles.\n/// Really.\nint twice(int x) { return x + x; }  // not 2 * x",
    "twice#2": "[[nodiscard]] float twice(float x = {});",
    "both": "template <class A, int n = (3 > 2)>\n  requires(sizeof(A) > 1) &&\n"
    "          Small<A>\nauto both(A a) -> decltype(a) {\n  return a;\n}",
    "sized": "template <class A>\n  requires requires(A a) { a.size(); }\nvoid sized(A a) {}",
    "Number": "template <class T>\nconcept Number = requires(T x) { x + x; };",
    "Box::Box": "Box::Box(int a) : a_{a}, b_{2} {\n  check();\n}",
    "Box::~Box": "Box::~Box() = default;",
    "Box::operator[]": "int Box::operator[](int i) const { return i; }",
    "operator()": "int Box::operator()(int i) const { return i; }",
    "operator<": "bool operator<(Box a, Box b) { return a.n < b.n; }",
    "operator<<": "Out& operator<<(Out& out, Box b);",
    "operator-": "Box operator-(Box x);",
    "operator-#2": "Box operator-(Box a, Box b);",
    "Kind": "enum class Kind : char { a, b };",
    "Pair": "struct Pair : Base<int> {\n  int a;\n};",
    "Rule": "using Rule = std::function<int(int)>;",
    "slots::add": 'constinit Kernel slots::add =\n    kernel("add", [](auto x) { return x; });',
    "add": "int add(int x) { return slots::add(x); }",
    "second": "extern Kernel first, second;",
    "table": "constinit std::array<int, 2> table = {1, 2};",
    "padded": "Box padded(Shape shape = {3, 3}, Options options = {});",
    "wrt": "template <Number U = double>\nEdge wrt(U) = delete;  // ½ a rule",
    "fold": "template void fold(const float*);",
    "guarded": "int guarded() try {\n  return 1;\n} catch (...) {\n  return 0;\n}",
    "Sums::Add": "TEST(Sums, Add) { EXPECT_EQ(add(1), 1); }",
}
OPENING = "#include <a>\nnamespace gradus {\nstruct Pair;\n\n"
SOURCE = OPENING + "\n\n".join(PIECES.values()) + "\n}\n"

CLASS = """
namespace gradus::detail {
class Box {
 public:
  /// Its size.
  template <class T>
  T size() const {
    return n_;
  }
  void clear();

 private:
  struct Lid {
    void clear();
  };
};
}
"""


def listed(source, *names):
    return "\n".join(by_name(source, list(names), "a.cpp"))


@pytest.mark.parametrize("name", PIECES)
def test_a_name_gives_its_whole_declaration_and_no_more(name):
    assert listed(SOURCE, name) == PIECES[name]


def test_members_are_dedented_and_a_blank_line_apart():
    assert listed(CLASS, "size", "Box::clear") == (
        "/// Its size.\ntemplate <class T>\nT size() const {\n  return n_;\n}\n\nvoid clear();"
    )


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (SOURCE, "say", "a.cpp has no say; it has caller, twice, both"),
        (SOURCE, "twice#3", "the last is twice#2"),
        (SOURCE, "twice#0", "the last is twice#2"),
        (CLASS, "clear", "could mean detail::Box::clear or detail::Box::Lid::clear"),
    ],
    ids=["a call", "too high", "zero", "ambiguous"],
)
def test_a_name_that_picks_nothing_out_is_refused(source, name, message):
    with pytest.raises(Problem, match=message):
        listed(source, name)


def test_a_range_ends_on_the_next_line_with_its_text():
    lines = ["}", "for (x : {1}) {", "  a;", "}", "}"]
    assert between(lines, "for", "}") == lines[1:4]
    assert between(lines, "}", "}") == ["}"]
    with pytest.raises(Problem, match='no line after "a;" contains "for"'):
        between(lines, "a;", "for")


def test_every_line_of_the_library_lies_in_a_declaration_and_none_swallows_the_next():
    def top_level(items):
        for item in items:
            yield from top_level(item.members) if item.kind == "namespace" else [item]

    paths = list(ROOT.glob("chapters/**/gradus/**/*.[ch]pp"))
    assert paths
    for path in paths:
        source = path.read_text(encoding="utf-8")
        lines = source.split("\n")
        for name, item in declarations(source):
            assert "}" not in lines[item.first : item.last], f"{path}: {name}"
        nameless = ("using ", "static_assert", "template class", "template struct")
        for item in top_level(outline(source)):
            if item.names or item.kind == "comment" or item.head.startswith(nameless):
                lines[item.first : item.last + 1] = [""] * (item.last + 1 - item.first)
        for line in lines:
            assert not line or line.startswith(("namespace", "}", "#", "VULKAN_")), (
                f"{path}: {line}"
            )
