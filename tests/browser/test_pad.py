"""The drawing pad agrees with read_digit and with PyTorch."""

import base64
import json

import numpy as np
import pytest
import torch
from playwright.sync_api import expect

from bookbuild.running.pad_layers import read_layers
from bookcore.record import RUN_FOLDER, Record
from edubook import read_digit
from tests.package.test_digits import STROKES
from tests.site.claims.test_your_handwriting import trained_network

SLUG = "your_handwriting"
# Height and center of the digit, as parts of the paper.
PLACES = {
    "small": (0.2, (0.5, 0.5)),
    "large": (0.92, (0.5, 0.5)),
    "off-center": (0.4, (0.78, 0.25)),
}


@pytest.fixture(scope="module")
def model(site):
    output = site.parent / "output" / SLUG / "edubook_output" / SLUG
    return trained_network(output)


def strokes_on(page, strokes, size=0.7, center=(0.5, 0.5)):
    """Strokes about 1 high, as points in the window."""
    paper = page.locator(".pad-paper")
    paper.evaluate("paper => paper.scrollIntoView({block: 'center'})")
    box = paper.bounding_box()
    return [
        ((np.array(s) * size + center) * box["width"] + (box["x"], box["y"]))
        for s in strokes
    ]


def draw(page, digit, *place):
    trace(page, strokes_on(page, STROKES[digit], *place))


def trace(page, strokes):
    for stroke in strokes:
        page.mouse.move(*stroke[0])
        page.mouse.down()
        for point in stroke[1:]:
            page.mouse.move(*point)
        page.mouse.up()


def touch(device, kind, *points):
    touches = [{"x": x, "y": y, "id": finger} for finger, x, y in points]
    event = {"type": f"touch{kind}", "touchPoints": touches}
    device.send("Input.dispatchTouchEvent", event)


def swipe(device, stroke, *resting):
    """Draw with one finger, beside any that are resting."""
    touch(device, "Start", *resting, (1, *stroke[0]))
    for point in stroke[1:]:
        touch(device, "Move", *resting, (1, *point))
    touch(device, "End", (1, *stroke[-1]))


def status_of(page):
    return page.locator(".pad [role=status]")


def answer(page):
    return int(page.locator(".pad .best b").inner_text(timeout=10_000))


def shown_input(page):
    rgba = page.locator(".pad-seen canvas").evaluate(
        "seen => [...seen.getContext('2d').getImageData(0, 0, 28, 28).data]"
    )
    return torch.tensor(rgba[::4]).reshape(1, 28, 28) / 255


def saved_drawing(page, path):
    address = page.locator(".pad-paper").evaluate("paper => paper.toDataURL()")
    path.write_bytes(base64.b64decode(address.partition(",")[2]))
    return path


@pytest.mark.parametrize("place", PLACES)
def test_all_ten_digits(visit, site, model, tmp_path, place):
    page = visit(f"en/{SLUG}.html", offline=True)
    answers = []
    for digit in range(10):
        draw(page, digit, *PLACES[place])
        answers.append(answer(page))

        image = shown_input(page)
        shown = page.locator(".pad li > :last-child").all_inner_texts()
        percents = [float(text.removesuffix("%")) for text in shown]
        wanted = 100 * model(image.unsqueeze(0)).softmax(dim=1)[0]
        assert percents == pytest.approx(wanted.tolist(), abs=0.3)

        # Rounding may center the two a pixel apart.
        prepared = read_digit(saved_drawing(page, tmp_path / "drawing.png"))
        difference = min(
            (image.roll((y, x), (1, 2)) - prepared).abs().mean()
            for y in (-1, 0, 1)
            for x in (-1, 0, 1)
        )
        assert difference < 0.025
        page.locator(".pad button").click()

    n_right = sum(found == digit for digit, found in enumerate(answers))
    used_sample = Record.load(site / RUN_FOLDER / SLUG).used_sample
    assert n_right >= (8 if used_sample else 10), answers


def test_logits_equal_pytorchs(visit, model):
    page = visit(f"en/{SLUG}.html")
    draw(page, 1)
    answer(page)
    images = torch.rand(3, 1, 28, 28, generator=torch.manual_seed(0))
    logits = page.evaluate(
        "images => images.map(padNetwork(padLayers)).map(row => [...row])",
        images.flatten(start_dim=1).tolist(),
    )
    assert np.allclose(logits, model(images), atol=1e-3)


def test_a_finger_on_a_phone_draws_and_does_not_scroll(visit):
    page = visit(f"he/{SLUG}.html", 360, has_touch=True, is_mobile=True)
    (stroke,) = strokes_on(page, STROKES[7])
    scrolled = page.evaluate("scrollY")
    swipe(page.context.new_cdp_session(page), stroke)
    assert answer(page) == 7
    assert page.evaluate("scrollY") == scrolled
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_pen_draws(visit):
    page = visit(f"en/{SLUG}.html")
    (stroke,) = strokes_on(page, STROKES[7])
    device = page.context.new_cdp_session(page)
    pen = {"pointerType": "pen", "button": "left", "clickCount": 1}
    for kind, (x, y) in zip(
        ["mousePressed", "mouseMoved", "mouseMoved", "mouseReleased"],
        [*stroke, stroke[-1]],
    ):
        event = {"type": kind, "x": x, "y": y, **pen}
        device.send("Input.dispatchMouseEvent", event)
    assert answer(page) == 7


def scribbles(kind, random):
    """Marks that are no digits, made apart from those of the chapter."""
    for _ in range(20):
        if kind == "dot":
            points = random.normal(0, 0.005, (2, 2))
        elif kind == "dash":
            points = np.array([[-1, 0], [1, 0]]) * random.uniform(0.1, 0.5)
        else:
            n = random.integers(5, 11)
            heights = (-1) ** np.arange(n) * random.uniform(0.1, 0.35)
            points = np.c_[np.linspace(-0.5, 0.5, n), heights]
            points += random.normal(0, 0.02, (n, 2))
        turn = random.normal(0, 0.2)
        yield points @ [[1, turn], [-turn, 1]]


@pytest.mark.parametrize("kind", ["dot", "dash", "zigzag"])
def test_a_scribble_is_not_announced_as_a_digit(visit, kind):
    page = visit(f"en/{SLUG}.html")
    draw(page, 1)
    answer(page)
    said = []
    for points in scribbles(kind, np.random.default_rng(0)):
        page.locator(".pad button").press("Enter")
        trace(page, strokes_on(page, [points]))
        said.append(status_of(page).inner_text())
    assert said.count("No digit is clear here") >= 18, said


def test_a_stray_dot_changes_nothing(visit):
    page = visit(f"en/{SLUG}.html")
    draw(page, 4, 0.5)
    assert answer(page) == 4
    alone = shown_input(page)
    trace(page, strokes_on(page, [[(0.6, 0.6), (0.61, 0.61)]]))
    assert torch.equal(shown_input(page), alone)
    assert answer(page) == 4


def test_a_palm_that_lands_first_leaves_no_ink(visit):
    page = visit(f"en/{SLUG}.html", 360, has_touch=True, is_mobile=True)
    device = page.context.new_cdp_session(page)
    ((start, end),) = strokes_on(page, [[(0.6, 0.45), (0.55, 0.6)]])
    touch(device, "Start", (0, *start))
    touch(device, "Move", (0, *end))
    for stroke in strokes_on(page, STROKES[4]):
        swipe(device, stroke, (0, *end))
    touch(device, "End")
    assert answer(page) == 4
    with_palm = shown_input(page)

    page.locator(".pad button").press("Enter")
    for stroke in strokes_on(page, STROKES[4]):
        swipe(device, stroke)
    assert torch.equal(shown_input(page), with_palm)


def test_clear_works_just_after_a_flick(visit):
    page = visit(f"en/{SLUG}.html", 360, has_touch=True, is_mobile=True)
    (stroke,) = strokes_on(page, [np.linspace((0, -0.5), (0, 0.5), 6)])
    button = page.locator(".pad button").bounding_box()
    device = page.context.new_cdp_session(page)
    page.evaluate(
        "addEventListener('touchmove', e => window.held = e.defaultPrevented)"
    )
    swipe(device, stroke)
    page.touchscreen.tap(button["x"] + 10, button["y"] + 10)
    expect(status_of(page)).to_have_text("Draw one digit")
    assert not shown_input(page).any()
    assert page.evaluate("held")  # so the flick starts no fling


@pytest.mark.parametrize("width, height", [(568, 280), (740, 320), (915, 380)])
def test_on_its_side_a_phone_shows_paper_and_answer(visit, width, height):
    page = visit(f"he/{SLUG}.html", has_touch=True, is_mobile=True)
    page.set_viewport_size({"width": width, "height": height})
    draw(page, 7)
    assert answer(page) == 7
    for part in ".pad-paper", ".pad-bar", ".pad-chances":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_it_says_so_while_the_weights_load(visit):
    page = visit(f"en/{SLUG}.html")
    # As on a slow network: the script arrives only when it is let in.
    page.evaluate("() => { document.head.append = tag => window.late = tag }")
    draw(page, 7)
    expect(status_of(page)).to_have_text("Loading the network…")
    page.evaluate("document.body.append(late)")
    expect(status_of(page)).to_have_text("The network reads 7")


def test_weights_load_on_first_use_and_a_failure_is_retried(visit):
    page = visit(f"en/{SLUG}.html")
    assert page.evaluate("window.padLayers") is None
    pad, status = page.locator(".pad"), status_of(page)
    weights = json.dumps(pad.get_attribute("data-weights"))

    pad.evaluate("pad => pad.dataset.weights = 'missing.js'")
    page.locator(".pad-paper").click()
    expect(status).to_contain_text("did not load")

    pad.evaluate(f"pad => pad.dataset.weights = {weights}")
    page.locator(".pad button").click()
    draw(page, 0)
    expect(status).to_have_text("The network reads 0")


def test_clearing_works_by_keyboard(visit):
    page = visit(f"en/{SLUG}.html")
    draw(page, 1)
    answer(page)
    page.locator(".pad button").press("Enter")
    expect(status_of(page)).to_have_text("Draw one digit")
    assert not shown_input(page).any()
    assert not page.locator(".pad .best").count()


def test_print_and_notebooks_get_a_sentence_instead(visit, site):
    page = visit(f"en/{SLUG}.html")
    words = "open this chapter on the website"
    expect(page.get_by_text(words)).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.get_by_text(words)).to_be_visible()
    expect(page.locator(".pad")).to_be_hidden()

    (notebook,) = site.glob(f"en/**/{SLUG}.ipynb")
    text = notebook.read_text(encoding="utf-8")
    assert words in text
    assert "<canvas" not in text


def test_only_this_chapter_loads_the_pad(site):
    for path in site.glob("en/*.html"):
        loads_pad = "pad.js" in path.read_text(encoding="utf-8")
        assert loads_pad == (path.stem == SLUG), path


def test_a_network_that_the_pad_cannot_run_is_refused(tmp_path):
    path = tmp_path / "weights.npz"
    padded = {"0.weight": (4, 1, 3, 3), "2.weight": (10, 4 * 28 * 28)}
    np.savez(path, **{name: np.ones(shape) for name, shape in padded.items()})
    with pytest.raises(ValueError, match="layer 2 does not fit"):
        read_layers(path)
