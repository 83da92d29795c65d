"""The API reference: a page for each chapter's headers, and an index of names."""

from collections import Counter, defaultdict
from html import escape
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from .course import Chapter, Course, read_text
from .gfm import render_comment
from .headers import Group, read_header
from .listings import listing
from .pages import Pages

INDEX = "api/README.md"


def page_of(chapter: Chapter | None) -> str:
    return f"api/{chapter.name if chapter else 'support'}.md"


def lesson_link(chapter: Chapter | None, text: str) -> str:
    if not chapter:
        return '<span class="built-in">support</span>'
    attributes = f'class="built-in" href="{chapter.lesson}" title="{escape(chapter.title)}"'
    return f"<a {attributes}>{text}{chapter.number}</a>"


def short(name: str) -> str:
    return name.rpartition("::")[2]


def initial(name: str) -> str:
    return short(name).lstrip("~")[0].upper()


def owner_of(group: Group) -> str:
    return group.names[0].rpartition("::")[0] if group.member else ""


def main_type(headers: list[Path]) -> tuple[Path | None, str | None]:
    """The largest class and its header, or just a header whose functions far outnumber that."""
    sizes: Counter[tuple[Path | None, str | None]] = Counter({(None, None): 0})
    for header in headers:
        for group in read_header(read_text(header))[1]:
            sizes[header, owner_of(group) or None] += len(group.names) * (1 + 3 * group.member)
    return sizes.most_common(1)[0][0]


class Reference:
    def __init__(self, course: Course, pages: Pages) -> None:
        self.course = course
        self.pages = pages
        self.chapters = {chapter.name: chapter for chapter in course.chapters}
        # For each name and each chapter that builds it, the address of its first entry.
        self.index: dict[str, dict[str, str]] = defaultdict(dict)

    def entry(self, group: Group, home: Chapter | None, anchors: set[str]) -> str:
        builder = self.chapters.get(group.defined_in, home)
        anchor = quote(group.names[0].replace("::", "."), safe="").replace("%", "-")
        while anchor in anchors:
            anchor += "_"
        anchors.add(anchor)
        for name in group.names:
            address = f"{page_of(home)}#{anchor}"
            self.index[name].setdefault(builder.name if builder else "", address)

        tag = "h4" if group.member else "h3"
        names = escape(", ".join([group.names[0], *map(short, group.names[1:])]))
        code = listing("protected:\n" * group.protected + "\n".join(group.code), "cpp")
        return (
            f'<div class="entry{" member" * group.member}">{lesson_link(builder, "chapter ")}'
            f'<{tag} id="{anchor}">{names}</{tag}>\n'
            f"{code}{render_comment(group.comment)}</div>\n"
        )

    def write_page(self, folder: Path, chapter: Chapter | None) -> dict[str, str]:
        title = chapter.name if chapter else "support"
        html = f"<h1>Reference: {escape(title)}</h1>\n"
        if chapter:
            html += f'<p>Built in <a href="{chapter.lesson}">{escape(chapter.title)}</a>.</p>\n'
        else:
            html += "<p>Plumbing that every chapter may use, and that no lesson builds.</p>\n"
        anchors: set[str] = set()
        taught, extras = (sorted(folder.glob(f"{part}gradus/*.hpp")) for part in ("", "extras/"))
        main = main_type(taught)
        for header in sorted(taught + extras, key=lambda header: header != main[0]):
            text = read_text(header)
            summary, groups = read_header(text)
            groups.sort(key=lambda group: main[1] not in (group.names[0], owner_of(group)))
            if not groups and "namespace gradus::detail" in text:
                continue
            path = quote(header.relative_to(self.course.root).as_posix())
            name = escape(header.name)
            html += f'<h2 id="{name}">{name}</h2>\n{render_comment(summary)}'
            html += f'<p><a href="{path}"><code>#include &lt;gradus/{name}&gt;</code></a></p>\n'
            html += "".join(self.entry(group, chapter, anchors) for group in groups)
        self.pages.write(page_of(chapter), f"Reference: {title}", html)
        return {title: page_of(chapter)}

    def write_index(self) -> None:
        html = (
            "<h1>Index of names</h1>\n<p>Everything public in the namespace <code>gradus</code>. "
            "A name leads to its declaration, and the number beside it to the lesson that "
            "builds it.</p>\n"
        )
        names = sorted(self.index, key=lambda name: (initial(name), short(name).lower(), name))
        for letter, run in groupby(names, initial):
            html += f'<h2 id="{letter}">{letter}</h2>\n<ul class="names">\n'
            for name in run:
                owner = escape(name.removesuffix(short(name)))
                for builder, address in self.index[name].items():
                    html += f'<li><a href="{address}"><span>{owner}</span>{escape(short(name))}</a>'
                    html += f" {lesson_link(self.chapters.get(builder), '')}</li>\n"
            html += "</ul>\n"
        self.pages.write(INDEX, "Index of names", html, search={"exclude": True})


def write_reference(course: Course, pages: Pages) -> list[dict[str, str]]:
    """Writes the pages, and returns their part of the navigation."""
    reference = Reference(course, pages)
    pages.promised |= {page_of(chapter) for chapter in [*course.chapters, None]}
    navigation = [
        reference.write_page(course.root / "chapters" / chapter.name, chapter)
        for chapter in course.chapters
    ]
    navigation.append(reference.write_page(course.root / "src" / "support", None))
    reference.write_index()
    return [{"Index of names": INDEX}, *navigation]
