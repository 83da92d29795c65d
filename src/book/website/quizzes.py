"""Each lesson's quiz, to be answered on its page."""

import json
import subprocess
from html import escape
from pathlib import Path

from .course import BookError, Chapter

DRAWS = 6


def draw_questions(program: Path, seed: int) -> list[list[str]]:
    """For each question, what is asked, the answer and the reason."""
    result = subprocess.run([program, str(seed)], capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        raise BookError(f"{program} failed: {result.stderr.strip()}")
    lines = result.stdout.splitlines()
    return [lines[i : i + 3] for i in range(0, len(lines), 3)]


def with_quiz(lesson: str, chapter: Chapter, build: Path) -> str:
    """The lesson's HTML, with the quiz ahead of its exercises."""
    program = build / "bin" / f"quiz-{chapter.name}"
    if not program.is_file():
        return lesson
    draws = json.dumps([draw_questions(program, seed) for seed in range(DRAWS)])
    quiz = (
        '<h2 id="quiz">Quiz</h2>\n<p>The library worked out these answers. '
        f"<code>./gradus quiz {chapter.number}</code> asks the same kinds, without end.</p>\n"
        f'<div class="play quiz" data-search-exclude data-draws="{escape(draws)}"></div>\n'
    )
    before, heading, after = lesson.partition('<h2 id="exercises">')
    return before + quiz + heading + after
