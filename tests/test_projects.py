"""The final projects, fetched and run as their briefs say, on our answer to the stages."""

import re

import pytest
from checkout import ROOT, Checkout, run, succeeds
from learner import Workspace

NAMES = sorted(folder.name for folder in (ROOT / "projects").iterdir())

# Made of recorded ops, which is enough for the checks and not for the rubric.
COMPOSED = """#include <mine.hpp>
namespace mine {
inline Tensor sigmoid(Tensor x) { return (tanh(x / constant(2)) + constant(1)) / constant(2); }
inline Tensor causal_conv(Tensor x, Tensor w, int64_t dilation) {
  const int64_t B = x.shape()[0], T = x.shape()[1], C = x.shape()[2], D = w.shape()[2];
  Tensor y = constant(0);
  for (int64_t k = 0; k < w.shape()[0]; ++k) {
    const Tensor late = cat({Tensor(full({B, k * dilation, C}, 0)), x}, 1).narrow(1, 0, T);
    y = y + matmul(late.reshape({B * T, C}), w.narrow(0, k, 1).reshape({C, D}));
  }
  return y.reshape({B, T, D});
}
}
"""


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    root = tmp_path_factory.mktemp("projects") / "mine"
    workspace = Workspace.start(Checkout(ROOT), root, "--empty", "--from", "20")
    workspace.says(0, "solution", "20", "--take")
    for name in NAMES:
        workspace.says(0, "copy", f"projects/{name}")
    return workspace


def first_run(name):
    brief = (ROOT / "projects" / name / "README.md").read_text()
    assert f"./gradus copy projects/{name}\n" in brief
    return re.search(r"^\./gradus (run [^#\n]*)", brief, re.MULTILINE)[1].split()


@pytest.mark.parametrize("name", NAMES)
def test_a_rubric_has_100_points(name):
    brief = (ROOT / "projects" / name / "README.md").read_text()
    rows = re.findall(r"^\| [^|]+ \| (\d+) \|(?:[^|]+\|){3}$", brief, re.MULTILINE)
    assert sum(map(int, rows)) == 100


def test_speed_times_the_library_and_notices_a_changed_answer(student):
    student.says(0, *first_run("speed"))
    again = ("run", "speed/bench.cpp", "--", "--repeats", "1", "--against", "speed/first.txt")
    assert student.says(0, *again).count("same answer") == 5
    assert "exists already" in student.says(2, *first_run("speed"))
    ops = student.read("mine/ops.hpp")
    student.write("mine/ops.hpp", ops.replace("int64_t k = 0", "int64_t k = 1"))
    said = student.says(2, *again)
    student.write("mine/ops.hpp", ops)
    assert re.findall(r"^(\w+).*DIFFERENT", said, re.MULTILINE) == ["matmul", "attention", "step"]


def test_ablations_learns_and_its_switch_makes_a_difference(student):
    def loss(variant):
        said = student.says(0, *first_run("ablations"), "--", "--steps", "30", "--variant", variant)
        return float(re.search(rf"^{variant},.*,(.*)$", said, re.MULTILINE)[1])

    assert 2 < loss("full") != loss("no-positions") < 2.9
    assert "not among" in student.says(2, *first_run("ablations"), "--", "--variant", "other")


def test_convolution_fails_until_its_values_and_gradients_are_right(student):
    said = student.says(1, *first_run("convolution"))
    assert (said.count("passes"), said.count("not written yet")) == (1, 6)
    student.write("convolution/convolution.hpp", COMPOSED)
    student.says(0, *first_run("convolution"))
    student.write("convolution/convolution.hpp", COMPOSED.replace("w.narrow", "w.detach().narrow"))
    said = student.says(1, *first_run("convolution"))
    assert re.findall(r"FAILS +(.*?)  ", said) == ["gradients of causal_conv"]


def test_copy_refuses_what_would_do_harm_or_nothing(student):
    assert "already holds" in student.says(2, "copy", "projects/speed")
    assert "inside mine/" in student.says(2, "copy", "projects/speed", "mine/speed")
    assert "There are: projects/ablations" in student.says(2, "copy", "projects/sped")
    assert "--empty" in run(ROOT / "gradus", "copy", "projects/speed").stdout


def test_a_handout_of_the_track_brings_the_projects(tmp_path):
    succeeds(run(ROOT / "gradus", "handout", "20", "--empty", "--out", tmp_path))
    assert sorted(f.name for f in (tmp_path / ".gradus/course/projects").iterdir()) == NAMES
