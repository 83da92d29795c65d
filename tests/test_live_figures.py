"""The figures that run the library in the browser, and the quizzes. Each expected number is worked
out here, or by PyTorch."""

import json
import math
import re
import shutil
import sys

import pytest
import torch
from browsing import needs_chromium, open_figure, reading
from checkout import ROOT, run, succeeds
from playwright.sync_api import expect

pytestmark = needs_chromium
expect.set_options(timeout=30_000)


@pytest.fixture
def live(page, book):
    if not shutil.which("em++"):
        pytest.skip("there is no Emscripten to compile the library with")

    def opened(chapter, name):
        if chapter:
            return open_figure(page, book, chapter, name)
        page.goto((book / "index.html").as_uri())
        return page.locator(f'.play[data-figure="{name}"]')

    yield opened
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def press(figure, name):
    figure.get_by_role("button", name=name, exact=True).click()


def slide(figure, name, value):
    figure.get_by_role("slider", name=name, exact=True).fill(str(value))


def boxes(figure, title):
    return figure.locator(f'[data-shows="{title}"] .box')


def shown(numbers, form="g"):
    return [f"{number:{form}}".replace("-", "−") for number in numbers]


def step_and_loss(figure):
    found = re.search(r"Step (\d+) .* loss ([\d.]+\d)", figure.locator(".says").text_content())
    return int(found[1]), float(found[2])


def test_the_front_page_trains_a_model_and_can_be_stopped(live, page):
    figure = live(None, "names")
    press(figure, "Train")
    expect(figure.locator(".says")).to_contain_text(re.compile(r"Step \d{3} on 5163 names"))
    press(figure, "Stop")
    stopped_at, early = step_and_loss(figure)
    page.wait_for_timeout(500)
    assert step_and_loss(figure)[0] == stopped_at < 3000

    press(figure, "Train")
    expect(figure.locator(".says")).to_contain_text("Step 3000", timeout=180_000)
    assert step_and_loss(figure)[1] < min(early, 2.1) < math.log(27)
    assert len(figure.locator(".chart .curve").get_attribute("points").split()) == 61
    invented = set(figure.locator(".invented span").all_text_contents())
    known = set((ROOT / "src/support/demo/names.txt").read_text().lower().split())
    assert len(invented) >= 8 and not invented & known
    assert len(page.workers) == 1


def test_the_front_page_learns_from_a_list_that_is_pasted(live):
    figure = live(None, "names")
    figure.get_by_text("Use a list of your own").click()
    for text, says in [
        ("ada\nbob", "needs at least 10 names, and has 2"),
        ("<b>a</b>,1\n" * 20, "your list, line 1: '<b>a</b>,1' has several columns"),
        ("".join(f'"Ä{"ö" * n}A\u0308";\r\n\r\n' for n in range(0, 24, 2)), "on 12 names"),
    ]:
        figure.get_by_label("your names").fill(text)
        press(figure, "Train")
        expect(figure.locator(".says")).to_contain_text(says)
    expect(figure.locator(".invented")).to_have_text(re.compile("^[äö]+$"))


def test_a_gradient_is_summed_to_its_inputs_shape(live):
    figure = live("05-tensor-autograd", "unbroadcasting")
    expect(boxes(figure, "b's gradient")).to_have_text(["4", "5", "1"])
    press(figure, "[2, 1]")
    expect(boxes(figure, "b's gradient")).to_have_text(["3", "7"])
    boxes(figure, "the result's gradient").first.press("Enter")
    expect(figure.locator(".says")).to_contain_text("2 + 2 + 0 = 4")
    press(figure, "[]")
    expect(boxes(figure, "b's gradient")).to_have_text(["11"])


def test_softmax_heeds_the_temperature_and_not_a_shift(live):
    figure = live("06-reductions", "softmax")
    for name, value in (("first", -1), ("added to all", 1000), ("temperature", 2)):
        slide(figure, name, value)
    chances = (torch.tensor([-1.0, 2, 3]) / 2).softmax(0)
    expect(figure.locator(".chance")).to_have_text(shown(chances, ".2f"))


def test_a_row_that_is_picked_twice_gets_both_gradients(live):
    figure = live("08-indexing", "lookup")
    slide(figure, "first index", 0)
    expect(boxes(figure, "the table's gradient")).to_have_text(shown([11, 22, 0, 0, 100, 200]))


def test_derivatives_go_as_high_as_is_asked(live):
    figure = live("09-higher-order", "derivatives")
    slide(figure, "times", 4)
    for name, at_zero in [
        ("exp(-x * x)", [1, 0, -2, 0, 12]),
        ("relu(x)", [0] * 5),
        ("sigmoid(x)", [0.5, 0.25, 0, -0.13, 0]),
        ("gelu(x)", [0, 0.5, 2 / math.sqrt(2 * math.pi), 0, -4 / math.sqrt(2 * math.pi)]),
    ]:
        press(figure, name)
        endings = [re.compile(f"= {text}$") for text in shown(at_zero, ".2f")]
        expect(figure.locator(".facts span")).to_have_text(endings)


def test_the_optimisers_race_as_pytorchs_do(live):
    figure = live("11-training", "race")
    slide(figure, "rate", 0.021)
    slide(figure, "steps", 15)
    losses = []
    for make in (
        lambda w: torch.optim.SGD(w, 0.021),
        lambda w: torch.optim.SGD(w, 0.021, 0.75),
        lambda w: torch.optim.Adam(w, 0.3),
    ):
        w = torch.tensor([10.0, 1], dtype=torch.float64, requires_grad=True)
        optimizer = make([w])
        for _ in range(16):
            optimizer.zero_grad()
            (loss := (w[0] ** 2 + 100 * w[1] ** 2) / 2).backward()
            optimizer.step()
        losses.append(re.compile(f"loss {loss.item():.3g}0*$"))
    expect(figure.locator(".facts span")).to_have_text(losses)


def test_a_filter_meets_what_is_drawn(live):
    figure = live("17-convolution", "filters")
    press(figure, "level edges")
    press(figure, "pixel 0, 9")
    picture = torch.zeros(1, 1, 10, 10)
    picture[..., 2:8, 2:5] = picture[..., 5:8, 2:8] = picture[..., 0, 9] = 1
    result = torch.conv2d(picture, torch.tensor([-1.0, 0, 1])[:, None].expand(1, 1, 3, 3))
    expect(boxes(figure, "the result")).to_have_text(shown(result.flatten() + 0))


def test_merges_form_in_the_readers_text(live):
    figure = live("18-tokenizer", "merges")
    figure.get_by_label("text").fill("ééé <i>")
    slide(figure, "merges", 1)
    expect(figure.locator(".tokens span")).to_have_text([*"ééé␣<i>"])
    expect(figure.locator(".says")).to_contain_text("10 bytes in 7 tokens.")
    figure.get_by_label("text").fill("")
    expect(figure.locator(".says")).to_contain_text("No pair is left")


def test_attention_finds_the_same_letter(live):
    figure = live("19-attention", "attention")
    figure.get_by_label("word").fill("aba")
    slide(figure, "a match scores", 1)
    # With e for a match and 1 for none: 1 : e in the second row, and e : 1 : e in the third.
    cells = figure.locator(".weights .box")
    expect(cells).to_have_text(["1", "", "", ".27", ".73", "", ".42", ".16", ".42"])
    press(figure, "future seen")
    expect(cells.first).to_have_text(".42")


def test_sampling_keeps_the_likeliest(live):
    figure = live("20-gpt", "sampling")
    slide(figure, "top-k", 2)
    slide(figure, "temperature", 0.5)
    chances = [30**2 / (30**2 + 22**2), 22**2 / (30**2 + 22**2), *[0] * 8]
    expect(figure.locator(".chance")).to_have_text(shown(chances, ".2f"))


def test_a_rotary_score_depends_on_the_distance_alone(live):
    figure = live("21-llama", "turning")
    slide(figure, "query at", 5)
    slide(figure, "both, further on", 37)
    expect(figure.locator(".facts")).to_contain_text("query at 42")
    expect(figure.locator(".says b")).to_have_text(f"{math.cos(5 + math.atan2(0.6, 0.8)):.2f}")


def test_a_large_weight_spoils_the_rounding_of_its_block(live):
    figure = live("22-quantisation", "rounding")
    slide(figure, "last weight", 3)
    # A step is 3 / 8 or 3 / 127, and an even error within one has a root mean square of 0.29 of it.
    expect(figure.locator(".says b")).to_have_text(re.compile(r"^0\.(0[89]|1[0-3])"))
    press(figure, "8 bits")
    expect(figure.locator(".says b")).to_have_text(re.compile(r"^0\.00[5-8]"))


def test_every_lesson_has_its_quiz(book):
    for chapter in json.loads((ROOT / "build" / "course.json").read_text())["chapters"]:
        assert (
            'class="play quiz"' in (book / "chapters" / chapter["name"] / "index.html").read_text()
        )


def test_a_quiz_is_answered_on_its_page(page, book):
    page.goto((book / "chapters" / "02-broadcasting" / "index.html").as_uri())
    first, asked = page.locator(".quiz li").first, set()
    for _ in range(6):
        asked.add(question := first.text_content())
        try:
            right = torch.broadcast_shapes(*map(json.loads, re.findall(r"\[.*?\]", question)))
        except RuntimeError:
            right = ["An Error"]
        for answer, verdict in (("[9]", "Not yet."), (" ".join(map(str, right)), "Right.")):
            first.get_by_role("textbox").fill(answer)
            first.get_by_role("textbox").press("Enter")
            expect(first.locator(".verdict")).to_contain_text(verdict)
        press(page, "Other numbers")
    assert len(asked) > 3


def test_without_the_library_the_book_has_still_pictures(browser, built_book, tmp_path):
    build, out = tmp_path / "build", tmp_path / "book"
    build.mkdir()
    for name in ("bin", "course.json"):
        (build / name).symlink_to(ROOT / "build" / name)
    command = sys.executable, "-B", "-m", "website", "--build", build, "--out", out
    succeeds(run(*command, env={"PYTHONPATH": str(ROOT / "src" / "book")}))
    with reading(browser, out) as page:
        page.goto((out / "index.html").as_uri())
        expect(page.locator('.play[data-figure="names"] img')).to_be_visible()
        expect(open_figure(page, out, "06-reductions", "softmax")).to_be_hidden()
        expect(page.locator('img[src$="softmax.svg"]')).to_be_visible()


def test_code_wraps_to_fit_a_phone(page, book):
    page.goto((book / "chapters" / "05-tensor-autograd" / "index.html").as_uri())
    spare = "all => all.map(code => code.scrollWidth - code.clientWidth)"
    overflows = page.locator("pre > code:has(.hangs)").evaluate_all(spare)
    assert len(overflows) > 20 and max(overflows) <= 0


@pytest.mark.parametrize(
    ("chapter", "name"),
    [
        ("01-ndarray", "Array"),
        ("04-scalar-autograd", "Value"),
        ("05-tensor-autograd", "Tensor"),
        ("10-networks", "nn.Module"),
    ],
)
def test_an_api_page_opens_with_its_main_type(book, chapter, name):
    assert re.search('<h3 id="(.*?)"', (book / "api" / f"{chapter}.html").read_text())[1] == name
