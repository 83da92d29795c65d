"""Reading the built book from file://, in headless Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Locator, Page

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 360, "height": 740}

needs_chromium = pytest.mark.skipif(
    not CHROMIUM, reason="there is no Chromium to read the book with"
)


@contextmanager
def reading(browser: Browser, book: Path, viewport: Any = PHONE, **options: Any) -> Iterator[Page]:
    """A page. Any error, or request for something outside the book, fails the test."""
    page = browser.new_page(viewport=viewport, offline=True, reduced_motion="reduce", **options)
    faults: list[str] = []

    def note(fault: bool, text: object) -> None:
        if fault:
            faults.append(f"{page.url}: {text}")

    inside = (book.as_uri(), "data:", "blob:")
    page.on("console", lambda message: note(message.type == "error", message.text))
    page.on("pageerror", lambda error: note(True, error))
    page.on("request", lambda request: note(not request.url.startswith(inside), request.url))
    yield page
    page.close()
    assert faults == []


def open_figure(page: Page, book: Path, chapter: str, name: str) -> Locator:
    page.goto((book / "chapters" / chapter / "index.html").as_uri())
    return page.locator(f'.play[data-figure="{name}"]')
