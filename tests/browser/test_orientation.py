"""A reader sees where they are, and finds things as they left them."""

import re

import pytest
from playwright.sync_api import expect

from bookbuild.chromium import launch


def test_a_phone_shows_the_chapter_its_sections_and_its_place(visit):
    page = visit("he/tuning.html", width=360)
    expect(page.locator(".bar small")).to_have_text("פרק 19")
    page.click(".sections summary")
    link = page.locator(".sections a").last
    heading = page.locator("h2", has_text=link.text_content()).last
    link.click()
    expect(heading).to_be_in_viewport()
    page.click(".menu-button")
    expect(page.locator("#menu [aria-current]")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("#menu")).to_be_hidden()
    page.click(".menu-button")
    page.mouse.click(10, 400)
    expect(page.locator("#menu")).to_be_hidden()


@pytest.mark.parametrize(
    "start, other, notice",
    [("he/tensors", "pl", "nie została"), ("en/api", "he", "לא תורגם")],
)
def test_a_missing_translation_keeps_the_place(visit, start, other, notice):
    page = visit(f"{start}.html")
    page.click(f".languages [lang={other}]")
    expect(page.locator("article")).to_contain_text(notice)
    page.click(f".languages [lang={start[:2]}]")
    page.wait_for_url(f"**/{start}.html")


def test_back_finds_the_theme_as_left_and_the_menu_shut(playwright, served):
    with_cache = ["--disable-back-forward-cache"]
    with launch(playwright, ignore_default_args=with_cache) as browser:
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.goto(f"{served}/he/iris.html")
        page.evaluate("window.isTheSamePage = true")
        page.click(".menu-button")
        page.click("#menu a[href='moons.html']")
        page.wait_for_url("**/moons.html")
        page.click(".theme-button")
        page.evaluate("history.back()")
        # Playwright loses track of a restored page, so ask Chromium itself.
        session = page.context.new_cdp_session(page)
        state = (
            "[window.isTheSamePage, document.documentElement.dataset.theme,"
            " document.querySelector('.menu-switch').open].join()"
        )
        for _ in range(100):
            page.wait_for_timeout(100)
            seen = session.send("Runtime.evaluate", {"expression": state})
            if seen["result"].get("value") == "true,dark,false":
                return
    pytest.fail(f"the page came back as {seen}")


def test_going_backwards_by_keyboard_hides_and_moves_nothing(visit):
    page = visit("en/tuning.html")
    page.evaluate("scrollTo(0, 2000)")
    page.locator("#menu a").last.focus()
    box = page.locator("#menu form")
    for _ in range(page.locator("#menu a").count() - 1):
        page.keyboard.press("Shift+Tab")
        top = page.locator(":focus").bounding_box()["y"]
        assert top >= box.bounding_box()["y"] + box.bounding_box()["height"]
    for _ in range(5):
        page.keyboard.press("Shift+Tab")
    assert page.locator(".bar :focus").count() == 1
    assert page.evaluate("scrollY") == 2000


def test_the_glossary_has_an_index_of_letters(visit):
    page = visit("he/glossary.html", width=360)
    page.locator(".letters a", has_text="ק").click()
    expect(page.locator("dt:target")).to_have_text(re.compile("^ק"))
    expect(page.locator("dt:target")).to_be_in_viewport()


def test_the_front_doors_cards_lead_to_each_language(visit):
    card = visit("index.html").locator(".cards li").first
    assert card.locator("a").evaluate_all("all => all.map(a => a.lang)") == [
        "he",
        "en",
    ]
