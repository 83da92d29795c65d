"""Builds the real book, and reads it from file:// in headless Chromium."""

import json
import re
from urllib.parse import unquote, urldefrag

from browsing import PHONE, needs_chromium, open_figure, reading
from checkout import ROOT, run, succeeds
from playwright.sync_api import expect

BUILD = ROOT / "build"

pytestmark = needs_chromium

INSPECT = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const prose = document.querySelector("article, .slides").cloneNode(true);
  for (const code of prose.querySelectorAll("pre, code")) code.remove();
  return {
    links: all("a[href]").map((link) => link.href),
    anchors: all("[id]").map((element) => element.id),
    brokenImages: all("img").filter((image) => !image.naturalWidth).map((image) => image.src),
    prose: prose.textContent,
    width: document.documentElement.scrollWidth,
  };
}"""


def test_the_build_gives_no_warning(built_book):
    assert built_book[1] == ""


def test_every_page_is_whole(page, browser, book):
    found = {}
    # The pages of source all have the same scripts, which are slow to start. One runs them.
    sources = sorted(book.glob("source/**/*.html"))[1:]
    with reading(browser, book, java_script_enabled=False) as still:
        for file in sorted(book.rglob("*.html")):
            reader = still if file in sources else page
            reader.goto(file.as_uri())
            found[unquote(reader.url)] = reader.evaluate(INSPECT)
    pictures = {unquote(file.as_uri()) for file in book.rglob("*.svg")}

    faults = []
    for address, facts in found.items():
        faults += [f"{address}: no image {image}" for image in facts["brokenImages"]]
        raw = re.findall(r"\$.{0,20}|\\[a-zA-Z]{2,}|```|\*\*\w.{0,20}", facts["prose"])
        faults += [f"{address}: raw markup {text}" for text in raw]
        if facts["width"] > PHONE["width"]:
            faults.append(f"{address}: scrolls sideways")
        for link in {link for link in facts["links"] if link.startswith("file:")}:
            target, anchor = map(unquote, urldefrag(link))
            if target not in found.keys() | pictures:
                faults.append(f"{address}: no page {link}")
            elif anchor not in ("", "/") and anchor not in found[target]["anchors"]:  # "/": a slide
                faults.append(f"{address}: no anchor {link}")
    assert not faults, "\n".join(faults).replace(unquote(book.as_uri()), "")


def test_the_tree_and_the_next_links_lead_through_the_lessons(page, book):
    chapters = json.loads((BUILD / "course.json").read_text())["chapters"]
    lessons = [(book / "chapters" / c["name"] / "index.html").as_uri() for c in chapters]
    page.goto((book / "index.html").as_uri())
    assert page.locator(".tree > a").evaluate_all("links => links.map(a => a.href)") == lessons
    page.locator(".tree > a").first.click(position={"x": 25, "y": 34})  # on its circle
    expect(page).to_have_url(lessons[0])
    page.locator(".md-footer__link--next").click()
    expect(page).to_have_url(lessons[1])
    page.locator(".md-footer__link--prev").click()
    expect(page).to_have_url(lessons[0])


def test_search_finds_a_name_but_not_in_source_pages(page, book):
    page.set_viewport_size({"width": 1300, "height": 800})
    page.goto((book / "notes" / "semantics.html").as_uri())
    page.locator(".md-search__button").click()
    page.get_by_role("combobox").press_sequentially("topological_order")
    expect(page.get_by_role("combobox")).to_have_value("topological_order")
    page.locator('ol a[href*="api/04-scalar-autograd.html"]').first.click()
    expect(page).to_have_url(re.compile(r"api/04-scalar-autograd\.html.*#topological_order"))
    assert '"location":"source/' not in (book / "search.json").read_text()


def test_the_page_follows_the_readers_colour_scheme(page, book):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        page.goto((book / "index.html").as_uri())
        expect(page.locator("body")).to_have_css("color-scheme", scheme)
    page.set_viewport_size({"width": 1300, "height": 800})
    for action in ("Use light pages", "Use dark pages"):
        page.locator(f'label[title="{action}"]').click()
    expect(page.locator("body")).to_have_css("color-scheme", "dark")


def test_the_strides_figure_shows_which_cells_a_view_reads(page, book):
    figure = open_figure(page, book, "01-ndarray", "strides")
    figure.get_by_role("button", name="a.T()").click()
    expect(figure.locator(".facts")).to_contain_text("shape [4, 3]strides [1, 4]offset 0")
    figure.locator(".view .box").nth(5).hover()
    expect(figure.locator(".says")).to_have_text("Element (1, 2) is in cell 0 + 1×1 + 2×4 = 9")
    expect(figure.locator(".memory .now")).to_have_text("9")

    page.mouse.move(0, 0)
    figure.get_by_role("button", name="a[{slice(), 2}]").press("Enter")
    expect(figure.locator(".memory .read")).to_have_text(["2", "6", "10"])
    figure.locator(".view .box").last.focus()
    expect(figure.locator(".memory .now")).to_have_text("10")


def test_the_broadcasting_figure_explains_what_is_typed(page, book):
    figure = open_figure(page, book, "02-broadcasting", "broadcasting")
    figure.get_by_label("a", exact=True).fill("[5, 1, 3]")
    for typed, says in [
        ("4x3", "The result is [5, 4, 3]. a repeats along axis 1. b repeats along axis 0."),
        ("", "The result is [5, 1, 3]. b repeats along axes 0, 2."),
        ("3, 4", "They clash: 3 and 4 differ, and neither is 1."),
        ("-1", "“-1” is not a whole number from 0 to 999."),
        ("<i>2</i>", "“<i>2</i>” is not a whole number from 0 to 999."),
        ("1 1 1 1 1 1", "This figure has room for five axes."),
    ]:
        figure.get_by_label("b", exact=True).fill(typed)
        expect(figure.locator(".says")).to_have_text(says)


def test_the_broadcasting_figure_agrees_with_the_library(page, book):
    open_figure(page, book, "02-broadcasting", "broadcasting")
    cases = json.loads(succeeds(run(BUILD / "bin" / "book-answers")))["broadcasting"]
    script = "text => JSON.stringify(JSON.parse(text).map(([a, b]) => broadcast(a, b)))"
    answers = json.loads(page.evaluate(script, json.dumps([[c["a"], c["b"]] for c in cases])))
    assert len(cases) == (1 + 4 + 16 + 64) ** 2
    for case, answer in zip(cases, answers, strict=True):
        assert (answer["result"], answer.get("strides")) == (case["result"], case.get("strides"))


def test_the_backward_figure_adds_both_gradients_before_passing_them_on(page, book):
    # L = s²(s + c) with s = ab = 3 and c = -1, so dL/ds = 2s(s + c) + s² = 12 + 9.
    figure = open_figure(page, book, "04-scalar-autograd", "backward")
    step = figure.get_by_role("button", name="Next")
    seen = []
    for _ in range(int(figure.get_by_role("slider").get_attribute("max"))):
        step.press("Enter")
        grads = tuple(figure.locator(f'[data-name="{n}"] .grad').text_content() for n in "sa")
        seen += [] if grads in seen else [grads]
    assert seen == [("", ""), ("grad 9", ""), ("grad 21", ""), ("grad 21", "grad 42")]
    expect(figure.locator('[data-name="L"] .value')).to_have_text("value 18")
    expect(step).to_be_disabled()
    figure.get_by_role("slider").press("Home")
    expect(figure.locator('[data-name="L"] .value')).to_have_text("")
