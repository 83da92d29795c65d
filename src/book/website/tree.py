"""The tech tree, drawn like a railway map: a row for each chapter, and lines down its left."""

from html import escape
from itertools import count

from .course import Chapter, Course

# In pixels.
ROW = 68
PART_HEADING = 44
LANE = 28
RADIUS = 15


def assign_lanes(chapters: list[Chapter]) -> dict[str, int]:
    """A chapter keeps its lane down to the last chapter that needs it, so no line hits a stop."""
    last_use = {chapter.name: row for row, chapter in enumerate(chapters)}
    for row, chapter in enumerate(chapters):
        for parent in chapter.requires + chapter.faster_with:
            last_use[parent] = max(last_use[parent], row)

    lanes: dict[str, int] = {}
    for row, chapter in enumerate(chapters):
        busy = {lane for name, lane in lanes.items() if last_use[name] > row}
        inherited = [lanes[parent] for parent in chapter.requires if lanes[parent] not in busy]
        lanes[chapter.name] = min(inherited, default=next(n for n in count() if n not in busy))
    return lanes


def line(start: tuple[int, int], end: tuple[int, int], style: str) -> str:
    (x0, y0), (x1, y1) = start, end
    bend = y1 - ROW + RADIUS
    middle = (bend + y1 - RADIUS) // 2
    curve = f"C{x0} {middle + 8} {x1} {middle - 8} {x1} {y1 - RADIUS}"
    return f'<path class="{style}" d="M{x0} {y0}V{bend}{curve}"/>'


def draw_tree(course: Course) -> str:
    lanes = assign_lanes(course.chapters)
    width = 0  # of the lines so far, which the text keeps clear of
    centres: dict[str, tuple[int, int]] = {}
    colours: dict[str, str] = {}
    rows, stops, height = "", "", 0
    for index, (part, chapters) in enumerate(course.parts().items()):
        colour = f"part-{index % 4}"
        width = max(width, *(lanes[each.name] * LANE + 2 * RADIUS + 24 for each in chapters))
        rows += f'<div class="part {colour}" style="height:{PART_HEADING}px;--lines:{width}px">'
        rows += f"{escape(part)}</div>\n"
        height += PART_HEADING
        for chapter in chapters:
            x, y = centres[chapter.name] = (
                lanes[chapter.name] * LANE + RADIUS + 10,
                height + ROW // 2,
            )
            colours[chapter.name] = colour
            height += ROW
            stops += f'<g class="{colour}"><circle cx="{x}" cy="{y}" r="{RADIUS}"/>'
            stops += f'<text x="{x}" y="{y}">{escape(chapter.number)}</text></g>'
            needs = escape(", ".join(chapter.requires) or "nothing")
            rows += (
                f'<a class="{colour}" href="/{chapter.lesson}" title="Requires {needs}" '
                f'style="height:{ROW}px;--lines:{width}px"><b>{escape(chapter.title)}</b>'
                f"<span>{escape(chapter.adds)}</span></a>\n"
            )

    dashed, solid = "", ""
    for chapter in reversed(course.chapters):  # where lines share a stretch, the nearest is on top
        end = centres[chapter.name]
        dashed += "".join(line(centres[name], end, "faster") for name in chapter.faster_with)
        solid += "".join(line(centres[n], end, colours[chapter.name]) for n in chapter.requires)
    legend = "A line leads down from each chapter to those that require it."
    if dashed:
        legend += " A dashed line is optional: it only makes the demo faster."
    return (
        f'<p>{legend}</p>\n<div class="tree" data-search-exclude>\n{rows}'
        f'<svg width="{width}" height="{height}" aria-hidden="true">{dashed}{solid}{stops}</svg>'
        "</div>\n"
    )
