"""Reading the built book from file://, in headless Chromium."""

import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 360, "height": 740}

needs_chromium = pytest.mark.skipif(
    not CHROMIUM, reason="there is no Chromium to read the book with"
)


@contextmanager
def reading(browser, book, viewport=PHONE, **options):
    """A page. Any error, or request for something outside the book, fails the test."""
    page = browser.new_page(viewport=viewport, offline=True, reduced_motion="reduce", **options)
    faults = []

    def note(fault, text):
        if fault:
            faults.append(f"{page.url}: {text}")

    inside = (book.as_uri(), "data:", "blob:")
    page.on("console", lambda message: note(message.type == "error", message.text))
    page.on("pageerror", lambda error: note(True, error))
    page.on("request", lambda request: note(not request.url.startswith(inside), request.url))
    yield page
    page.close()
    assert faults == []


def open_figure(page, book, chapter, name):
    page.goto((book / "chapters" / chapter / "index.html").as_uri())
    return page.locator(f'.play[data-figure="{name}"]')
