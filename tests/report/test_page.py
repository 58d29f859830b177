"""The page, in a real Chromium."""

import os
import shutil

import pytest

from benchmarks.large_report import QUIET, write_run
from pytest_longwof.core.records import Check, Tokens
from tests.analysis.made import STUDY, arm, folder, study_letters

pytestmark = pytest.mark.slow

MARKUP = '</script><img src=x onerror="document.title=1"><!--<script>'


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    assert chromium, "CI needs chromium on PATH"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def show(browser, longwof, tmp_path):
    """Open a run's page. It must ask for nothing else, and log no error."""
    context = browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    page, seen = context.new_page(), []
    page.on("request", lambda request: seen.append(request.url))
    page.on("pageerror", lambda error: seen.append(str(error)))
    page.on("console", lambda message: seen.append(message.text))
    address = (tmp_path / "r.html").as_uri()

    def open_page(results=None, **texts):
        if results:
            folder(tmp_path / "run", results, **texts)
        assert longwof("report", "run", "--html", "r.html").code == 0
        page.goto(address)
        page.wait_for_selector("#grid button")
        return page

    yield open_page
    context.close()
    assert seen == [address]


def mixed():
    results = arm("no_context", ["ff", "pp", "pf", "uu"], tokens=Tokens(90, 10))
    results += arm("with_skill", ["pp", "pp", "pf", "ff"], tokens=Tokens(290, 10))
    return results + arm("with_skill", "p", start=4, track="rules", tokens=Tokens(290, 10))


def rows(page):
    return page.locator("#grid tbody th").all_inner_texts()


def test_the_first_screen_has_the_sentence_and_its_chart(show):
    gene, skill = study_letters(*STUDY[0])
    page = show(arm("with_gene", gene) + arm("with_skill", skill))
    answer = page.locator(".answer.better")
    assert "+15.5 points (95% interval +8.5 to +22.4, p = 2.8e-05)" in answer.inner_text()
    box = answer.bounding_box()
    assert box["y"] + box["height"] < 720
    zero, ten = (page.locator(f"#answers .scale text:text-is('{t}')") for t in ("0", "+10"))
    zero, ten, dot = (
        (box := each.bounding_box())["x"] + box["width"] / 2
        for each in (zero, ten, answer.locator("circle"))
    )
    assert 10 * (dot - zero) / (ten - zero) == pytest.approx(15.5, abs=0.2)


def test_filters(show):
    page = show(mixed())
    assert page.locator(".scatter .mark").count() == page.locator(".rate .bar").count() == 2
    for choice, expected in (("differ", "0"), ("never", "3"), ("flaky", "2"), ("unscored", "3")):
        page.select_option("#show", choice)
        assert rows(page) == [f"t00{expected}"]
    page.select_option("#show", "all")
    page.select_option("#track", "rules")
    assert rows(page) == ["t004"]
    page.fill("#find", "nothing")
    assert page.inner_text("#shown") == "No task matches"


def test_two_conditions_side_by_side_by_keyboard_alone(show):
    page = show(mixed())
    for key in ("/", "t", "0", "Tab", "Tab", "Tab", "ArrowDown", "ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("#trial[open]")
    left, right = page.locator(".side").all()
    assert "reply to t000 [m with_skill]" in left.inner_text()
    assert "reply to t000 [m no_context]" in right.inner_text()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    right.locator("select").select_option(index=1)
    assert "prompt of t000 [m no_context #1]" in right.text_content()
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.ariaLabel").startswith(
        "t000, m with_skill: 2 of 2"
    )


def test_text_stays_text(show):
    checks = (Check(MARKUP, "failed", MARKUP, frames=(MARKUP,)),)
    fields = {"reason": MARKUP, "checks": checks, "family": MARKUP, "track": MARKUP}
    results = arm("no_context", "f", MARKUP, **fields) + arm(MARKUP, "f", MARKUP, **fields)
    page = show(results, reply=MARKUP, prompt=MARKUP)
    page.click("#grid button")
    page.wait_for_selector("#trial[open]")
    assert page.inner_text("h1") == page.inner_text(".reason") == MARKUP
    shown = page.locator(".side").first.locator("pre").all_text_contents()
    assert shown == [MARKUP, f"{MARKUP}\n{MARKUP}", MARKUP]
    assert page.locator("img").count() == 0


def test_dark_mode_and_a_phone(show):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour[4:].split(",")[0]) < 60

    page = show(mixed())
    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.emulate_media(color_scheme="light")
    page.click("#theme")
    assert is_dark()
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_run_as_large_as_the_study(show, tmp_path):
    write_run(tmp_path / "run", prompt_chars=40, reply_chars=40)
    page = show()
    assert "16,338 trials" in page.inner_text("header")
    assert page.locator("#grid button").count() == 20 * 21
    page.click("#next")
    assert page.inner_text("#shown") == "21–40 of 778"
    page.fill("#find", "task_777")
    page.select_option("#model", "simulated-6")
    page.click("#grid button")
    page.wait_for_selector("#trial[open]")
    assert page.inner_text("#trial-title") == "task_777"
    assert page.locator(".side").first.locator("option").count() == 21
