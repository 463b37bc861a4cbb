"""The decks, from file://, on a projector, a phone and paper."""

import io
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.other_browsers import webkit
from tests.sources import PAGES_WITH_CODE

SLIDE_FAULTS = Path(__file__).with_name("slide_faults.js").read_text()
PROJECTOR = {"width": 1280, "height": 720}


@pytest.fixture(scope="module")
def projector(browser):
    context = browser.new_context(viewport=PROJECTOR)
    yield context.new_page()
    context.close()


def place(deck):
    return int(deck.locator(".place").inner_text().split("/")[0])


def go_to(deck, selector):
    """Show the first slide that has this, and return its number."""
    number = deck.locator(f".slide:has({selector})").first.evaluate(
        "slide => location.hash = 1 + "
        "[...slide.parentNode.children].indexOf(slide)"
    )
    expect(deck.locator(f".current {selector}").first).to_be_visible()
    return number


@pytest.mark.parametrize("page", PAGES_WITH_CODE)
def test_every_slide_fits_and_can_be_read(projector, site, page):
    projector.goto((site / f"{page}-slides.html").as_uri())
    check = f"document.fonts.ready.then(\n{SLIDE_FAULTS})"
    assert projector.evaluate(check) == []


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # Selenium's own
def test_safaris_engine_fits_a_deck_and_turns_it(served, tmp_path):
    with webkit(tmp_path) as browser:
        browser.open(f"{served}/he/gradient_descent-slides.html")
        browser.wait_for("document.fonts.status === 'loaded'")
        assert browser.evaluate(f"(\n{SLIDE_FAULTS})()") == []
        browser.find(".forward").click()
        browser.wait_for("location.hash === '#2'")


@pytest.mark.parametrize(
    "language, onward, back",
    [("en", "ArrowRight", "ArrowLeft"), ("he", "ArrowLeft", "ArrowRight")],
)
def test_the_keyboard_follows_the_text(visit, language, onward, back):
    deck = visit(f"{language}/components-slides.html")
    keys = [back, onward, "Space", "PageDown", back, "PageUp", "Home"]
    for key, number in zip(keys, [1, 2, 3, 4, 3, 2, 1], strict=True):
        deck.keyboard.press(key)
        assert place(deck) == number
    assert deck.locator(".slide:visible").count() == 1

    number = go_to(deck, ".slider")
    reading = deck.locator(".current .reading")
    before = reading.inner_text()
    deck.keyboard.press("ArrowDown")
    expect(reading).not_to_have_text(before)
    deck.reload()
    assert place(deck) == number

    number = go_to(deck, ".choices")
    expect(deck.locator(".current .right > p")).to_be_hidden()
    deck.keyboard.press(onward)
    expect(deck.locator(".current .right > p")).to_be_visible()
    expect(deck.locator(".current .wrong > p")).to_be_hidden()
    assert place(deck) == number


@pytest.mark.parametrize("language, drag", [("en", -120), ("he", 120)])
def test_a_finger_turns_slides_and_moves_sliders(visit, language, drag):
    address = f"{language}/components-slides.html"
    deck = visit(address, width=360, has_touch=True, is_mobile=True)
    screen = deck.context.new_cdp_session(deck)

    def swipe(x, y, across):
        for kind, points in (
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": x + across, "y": y}]),
            ("touchEnd", []),
        ):
            event = {"type": kind, "touchPoints": points}
            screen.send("Input.dispatchTouchEvent", event)

    assert deck.locator(".current").bounding_box()["width"] == 360
    deck.locator(".forward").tap()
    for across, number in (drag, 3), (drag, 4), (-drag, 3):
        swipe(180, 400, across)
        expect(deck.locator(".place")).to_contain_text(f"{number} /")

    number = go_to(deck, ".slider")
    track = deck.locator(".current input").bounding_box()
    swipe(track["x"] + 5, track["y"] + track["height"] / 2, 60)
    assert place(deck) == number


def test_a_deck_prints_one_slide_to_a_page(visit):
    deck = visit("he/gradient_descent-slides.html#3")
    deck.evaluate("document.fonts.ready")
    pages = PdfReader(io.BytesIO(deck.pdf(prefer_css_page_size=True))).pages
    assert len(pages) == deck.locator(".slide").count()
    assert all(page.extract_text().strip() for page in pages)
