"""Buttons, sliders, quizzes and downloads, by mouse and by keyboard."""

import json

import pytest
from playwright.sync_api import expect


def test_from_the_front_door_to_a_chapter_under_a_sub_path(visit, served):
    page, responses = visit("index.html", root=served), []
    page.on("response", lambda response: responses.append(response))
    page.reload()
    page.click("[lang=he] .button")
    page.fill("#menu input", "אירוס")
    page.keyboard.press("Enter")
    page.locator("#search-results a").first.click()
    page.wait_for_url(f"{served}/he/iris.html*")
    page.click(".languages [lang=en]")
    page.wait_for_url(f"{served}/en/iris.html")
    assert responses
    assert not [
        (response.url, response.status)
        for response in responses
        if not response.url.startswith(served) or response.status >= 400
    ]


@pytest.mark.parametrize("suffix", ["ipynb", "py"])
@pytest.mark.parametrize("from_file", [True, False])
def test_a_click_saves_the_file(visit, served, site, suffix, from_file):
    page = visit("he/iris.html", root=None if from_file else served)
    with page.expect_download(timeout=10_000) as download:
        page.click(f"[download='iris.{suffix}']")
    assert download.value.suggested_filename == f"iris.{suffix}"
    assert (
        download.value.path().read_bytes()
        == (site / f"he/iris.{suffix}").read_bytes()
    )


def test_copy_gives_the_code_alone(visit):
    page = visit("he/components.html")
    block = page.locator(".cell .highlight").first
    block.locator(".copy").press("Enter")
    expect(block.locator(".copy")).to_have_text("הועתק")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    assert page.input_value("textarea") == block.locator("pre").text_content()


def test_dark_mode_is_remembered(visit):
    page = visit("en/components.html", color_scheme="light")
    page.locator(".theme-button").press("Enter")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize(
    "chapter", ["gradient_descent", "metrics", "neural_network", "moons"]
)
def test_a_slider_works_by_keyboard_and_prints_a_still(visit, chapter):
    page = visit(f"he/{chapter}.html")
    figure = page.locator("figure:has(.slider):has(img)").first
    frames = json.loads(figure.locator("input").get_attribute("data-frames"))
    for key, index in ("Home", 0), ("ArrowRight", 1), ("End", -1):
        figure.locator("input").press(key)
        label, file = frames[index]
        expect(figure.locator("img")).to_have_attribute("src", file)
        expect(figure.locator(".reading > bdi").last).to_have_text(label)
    page.emulate_media(media="print")
    expect(figure.locator("input")).to_be_hidden()
    expect(figure.locator("img")).to_be_visible()


def test_a_sliders_label_waits_for_its_picture(visit, served):
    page, held = visit("en/components.html", root=served), []
    page.route("**/*-frame*", lambda route: held.append(route))
    figure = page.locator("figure:has(.slider)").first
    figure.locator("input").press("End")
    while len(held) < 2:
        page.wait_for_timeout(20)
    assert figure.locator(".reading").text_content() == "Slope: 0"
    for route in held:
        route.continue_()
    expect(figure.locator(".reading")).to_have_text("Slope: 1")


def test_an_animation_waits_then_plays_to_its_end(visit):
    page = visit("en/components.html")
    figure = page.locator(".diagram:has(.play)")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    expect(figure.locator(".reading")).to_have_text("Row: 3")
    figure.locator(".play").press("Enter")
    for row in 1, 2, 3:
        expect(figure.locator(".reading")).to_have_text(f"Row: {row}")
        expect(figure.locator(".step").nth(row - 1)).to_be_visible()
        page.clock.run_for(1300)
    expect(figure.locator(".play")).to_have_attribute("aria-pressed", "false")


def test_copy_leaves_out_an_examples_prompts_and_output(visit):
    page = visit("en/api.html")
    page.locator("dl:has(> [id='edubook.output_folder']) .copy").click()
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    assert page.input_value("textarea") == 'output_folder("iris").as_posix()'


def test_quiz_and_menu_work_by_keyboard_without_javascript(visit):
    page = visit("he/components.html", width=360, java_script_enabled=False)
    explanation = page.locator(".choices .right p")
    assert explanation.is_hidden() and page.locator(".key").is_hidden()
    page.locator(".choices .right summary").press("Enter")
    assert explanation.is_visible()
    page.locator(".menu-button").press("Enter")
    assert page.locator("#menu").is_visible()
    page.emulate_media(media="print")
    assert page.locator(".key").is_visible()


def test_the_keyboard_reaches_every_control(visit):
    page = visit("he/components.html")
    page.evaluate(
        "addEventListener('focusin', e => e.target.dataset.reached = 1)"
    )
    page.evaluate(
        "document.querySelectorAll('main details').forEach(d => d.open = true)"
    )
    controls = page.locator(":is(a[href], button, input, summary):visible")
    for _ in range(controls.count() + page.locator("[tabindex]").count()):
        page.keyboard.press("Tab")
    assert (
        controls.evaluate_all(
            "all => all.filter(e => !e.dataset.reached).length"
        )
        == 0
    )
