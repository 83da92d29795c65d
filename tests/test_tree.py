"""The tech tree's drawing: following its lines must give back the declared edges."""

import json
import random
import re
import shutil

import pytest
from checkout import run, succeeds


@pytest.fixture
def draw(course, tmp_path):
    """Draws any graph, by giving a copy of the tutor a course.json of its own."""
    (tmp_path / "bin").mkdir()
    tutor = shutil.copy(course.build / "bin" / "tutor", tmp_path / "bin")
    declared = json.loads((course.build / "course.json").read_text())

    def draw(requires, faster_with=None):
        declared["chapters"] = [
            {
                "name": f"{n:02}-c",
                "part": "I",
                "adds": "",
                "requires": [f"{m:02}-c" for m in parents],
                "kernels": "",
                "faster_with": [f"{m:02}-c" for m in (faster_with or {}).get(n, [])],
            }
            for n, parents in requires.items()
        ]
        (tmp_path / "course.json").write_text(json.dumps(declared))
        lines = succeeds(run(tutor)).splitlines()
        return [line[len("Part I  ") :] for line in lines[2 : lines.index("What next")]]

    return draw


def follow_lines(rows):
    sources = {}  # for each column with a line in it, the chapter that the line comes from
    edges = {}
    for row in rows:
        if "●" in row:
            chapter = int(re.search(r"(\d\d)-c", row)[1])
            taps = [column for column, cell in enumerate(row) if cell in "├┤┼┴╰╯●"]
            edges[chapter] = sorted(sources[column] for column in taps if column in sources)
            sources[row.index("●")] = chapter
        else:
            below = {column: sources[column] for column, cell in enumerate(row) if cell in "│┆"}
            for bend in re.finditer("╭[─╌]+╯", row):
                below[bend.start()] = sources[bend.end() - 1]
            sources = below
    return edges


@pytest.mark.parametrize("seed", range(10))
def test_the_lines_join_exactly_the_declared_chapters(draw, seed):
    rng = random.Random(seed)
    requires = {
        n: sorted(rng.sample(range(1, n), min(n - 1, rng.choice([0, 1, 1, 2, 3]))))
        for n in range(1, 21)
    }
    assert follow_lines(draw(requires)) == requires


def test_faster_with_is_dashed(draw):
    rows = draw({1: [], 2: [1], 3: [1]}, faster_with={3: [2]})
    assert [row[:3].rstrip() for row in rows[:5]] == ["●", "│", "├─●", "│ ┆", "●╌╯"]
