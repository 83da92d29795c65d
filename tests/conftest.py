import re
import sys

import pytest
from browsing import CHROMIUM, reading
from checkout import ROOT, Checkout, run, succeeds
from playwright.sync_api import sync_playwright
from programs import built_program

# Given code in real_course, which is the quicker for it, and whose points then stay as they are.
GIVEN = "next_index|copy_rows|for_each_run|assign"
GIVEN_FILES = ("next_index.cpp", "copy.cpp", "loop.cpp", "assign.cpp")


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A checkout with its tutor built. Every test thereby covers a path with spaces."""
    checkout = Checkout.create(tmp_path_factory.mktemp("shared") / "my café" / "the course")
    succeeds(checkout.gradus())
    return checkout


@pytest.fixture(scope="session")
def real_course(tmp_path_factory):
    """With the first two real chapters. Without a space in its path, it can share ccache."""
    root = tmp_path_factory.mktemp("real") / "course"
    checkout = Checkout.create(root, ("01-ndarray", "02-broadcasting"))
    for listing in root.glob("chapters/*/exercises.yaml"):
        text = re.sub(rf"^- name: ({GIVEN})\n(( .*)?\n)*", "", listing.read_text(), flags=re.M)
        listing.write_text(re.sub(rf", ({GIVEN})(?=[],])", "", text))
    for name in GIVEN_FILES:
        (file,) = root.glob(f"chapters/*/gradus/{name}")
        file.write_text(re.sub(r" *// (EXERCISE|END EXERCISE|\|).*\n", "", file.read_text()))
    succeeds(checkout.gradus())
    return checkout


@pytest.fixture
def fresh(tmp_path):
    """A checkout in which nothing has run yet."""
    return Checkout.create(tmp_path / "course")


@pytest.fixture
def edit(course):
    """edit(path, text) rewrites one of the shared checkout's files for the length of a test."""
    originals = {}

    def write(path, text):
        file = course.root / path
        originals.setdefault(file, file.read_text())
        file.write_text(text)

    yield write
    for file, text in originals.items():
        file.write_text(text)


@pytest.fixture(scope="session")
def built_book(tmp_path_factory):
    """The real book's folder, and the warnings that came with it."""
    built_program("book")
    out = tmp_path_factory.mktemp("book") / "my café"
    command = sys.executable, "-B", "-m", "website", "--build", ROOT / "build", "--out", out
    return out, succeeds(run(*command, env={"PYTHONPATH": str(ROOT / "src" / "book")}))


@pytest.fixture
def book(built_book):
    return built_book[0]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, book):
    """On a phone."""
    with reading(browser, book) as page:
        yield page
