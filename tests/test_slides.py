"""The lectures' slides: their sources, the checker on them, and the decks in a browser."""

import re
from pathlib import Path

import pytest
from browsing import needs_chromium, reading
from lesson_course import FakeCourse, block

ROOT = Path(__file__).resolve().parents[1]
DECKS = sorted(ROOT.glob("slides/[0-9]*.md"))
PROJECTOR = {"width": 1280, "height": 720}

# What is wrong with each slide, once all its answers show.
FAULTS = """() => Reveal.getSlides().flatMap((slide, number) => {
  Reveal.slide(number, 0, 99);
  const sheet = slide.querySelector(".sheet");
  const edge = sheet.getBoundingClientRect();
  const faults = [];
  for (const part of sheet.querySelectorAll("h1, h2, p, li, pre, table, math, img")) {
    const box = part.getBoundingClientRect();
    const outside = box.top < edge.top || box.bottom > edge.bottom - 24 ||
      box.left < edge.left + 24 || box.right > edge.right - 24;
    const cut = part.scrollWidth > part.clientWidth + 4;
    if (outside || cut) faults.push(`${part.tagName} overflows`);
  }
  for (const picture of sheet.querySelectorAll("img")) {
    if (!picture.naturalWidth) faults.push("a figure is missing");
    if (picture.height < picture.naturalHeight) faults.push("a figure is smaller than in the book");
  }
  const notes = slide.querySelector("aside.notes")?.textContent ?? "";
  if (notes.split(/\\s+/).length < 15) faults.push("it has no notes to speak of");
  return faults.map((fault) => `slide ${number + 1}, ${sheet.firstChild.textContent}: ${fault}`);
})"""


def open_deck(page, book: Path, deck: Path, query: str = "") -> None:
    page.goto((book / "slides" / f"{deck.stem}.html").as_uri() + query)
    page.wait_for_function("Reveal.isReady()")


def code_in(text: str) -> set[str]:
    """The lines that are long enough to give something away."""
    lines = (line.partition("//")[0].strip() for line in text.splitlines())
    return {line for line in lines if len(line) > 30 and not line.startswith("for (")}


def test_no_deck_shows_a_line_of_an_answer():
    answers = [file.read_text() for file in ROOT.glob("chapters/*/stage/answer/*")]
    for file in ROOT.glob("chapters/*/*/*.cpp"):
        answers += re.findall(r"// EXERCISE:(.*?)// END EXERCISE", file.read_text(), re.S)
    secret = code_in("\n".join(answers))
    assert len(secret) > 500
    for deck in DECKS:
        assert code_in(deck.read_text()) & secret == set(), deck.name


def test_a_stale_listing_in_a_deck_fails_the_checker_and_is_refreshed(tmp_path):
    course = FakeCourse(tmp_path)
    course.write("chapters/01-count/count.cpp", "int count() { return 2; }\n")
    directive = "listing: ../chapters/01-count/count.cpp count"
    deck = "slides/01-count.md"
    course.write(deck, "# Counting\n\n" + block(directive, "int count() { return 1; }\n", "cpp"))
    assert f"{deck}:3: stale listing" in course.fails()
    course.passes("--fix")
    assert "return 2;" in course.read(deck)
    course.passes()


def test_code_in_a_deck_must_come_from_the_course(tmp_path):
    course = FakeCourse(tmp_path)
    course.write("slides/01-count.md", "# Counting\n\n```cpp\nint count();\n```\n")
    assert "a cpp block needs a listing or example directive" in course.fails()


@pytest.mark.parametrize("page", ["slides/index.html", "notes/term.html"])
def test_the_index_and_the_plan_lead_to_every_deck(book, page):
    assert len(DECKS) == 12
    html = (book / page).read_text()
    for deck in DECKS:
        assert f'{deck.stem}.html"' in html
        assert "Reveal.initialize" in (book / "slides" / f"{deck.stem}.html").read_text()
    assert "slides/index.html" in (book / "index.html").read_text()


@needs_chromium
@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.stem)
def test_every_slide_fits_and_has_notes(browser, book, deck):
    with reading(browser, book, PROJECTOR) as page:
        open_deck(page, book, deck)
        assert 18 <= page.evaluate("Reveal.getTotalSlides()") <= 30
        assert page.evaluate(FAULTS) == []


@needs_chromium
def test_an_answer_waits_for_a_key_and_the_notes_are_not_shown(browser, book):
    with reading(browser, book, PROJECTOR) as page:
        open_deck(page, book, DECKS[0])
        slide = page.locator("section", has_text="A question for the room")
        slide.evaluate("slide => Reveal.slide(Reveal.getIndices(slide).h)")
        answer = slide.locator(".fragment")
        assert not answer.is_visible()
        page.keyboard.press("Space")
        answer.wait_for()
        assert not slide.locator(".notes").is_visible()


@needs_chromium
def test_the_speakers_window_follows_the_deck(browser, book):
    with reading(browser, book, PROJECTOR) as page:
        open_deck(page, book, DECKS[0])
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        notes = popup.value.locator(".speaker-controls-notes")
        notes.get_by_text("Plan:").wait_for()
        page.keyboard.press("Space")
        notes.get_by_text("Ask:").wait_for()


@needs_chromium
def test_a_deck_prints_one_slide_to_a_page(browser, book):
    with reading(browser, book, PROJECTOR) as page:
        open_deck(page, book, DECKS[0], "?print-pdf")
        page.locator(".pdf-page").first.wait_for()
        pages = re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))
        assert len(pages) == page.locator(".sheet").count()
