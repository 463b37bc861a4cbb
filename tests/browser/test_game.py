"""The page plays tic-tac-toe as the agent that the build trained."""

import json
import random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.other_browsers import firefox, webkit

SLUG = "tic_tac_toe"
EARLY, LATE = 0, 1


@pytest.fixture(scope="module")
def replies(site):
    output = site.parent / "output" / SLUG / "edubook_output" / SLUG
    return json.loads((output / "replies.json").read_bytes())


def squares(page):
    return page.locator(".game-board button")


def status_of(page):
    return page.locator(".game [role=status]")


def board_on(page):
    return squares(page).evaluate_all(
        "all => all.map(square => square.dataset.mark || '.').join('')"
    )


def wait_for_marks(page, count):
    marks = ".game-board :is([data-mark=X], [data-mark=O])"
    expect(page.locator(marks)).to_have_count(count)


def new_game(page, agent, side):
    page.check(f".game [name=agent][value='{agent}']")
    page.check(f".game [name=side][value={side}]")
    page.click(".game-bar button")
    wait_for_marks(page, "XO".index(side))


def square_of(board, after):
    return next(i for i in range(9) if board[i] != after[i])


def best_moves(replies, board, agent):
    values = {after: replies[after][3][agent] for after in replies[board][2]}
    return [after for after in values if values[after] == max(values.values())]


def play_out(page, replies, agent, choose):
    """Finish a game, checking each reply, and return the winner."""
    while replies[board := board_on(page)][2]:
        after = choose(board)
        squares(page).nth(square_of(board, after)).dispatch_event("click")
        assert board_on(page) in (best_moves(replies, after, agent) or [after])
    return replies[board][1]


def seeded(page):
    page.evaluate(
        "() => { let s = 1; Math.random = () => "
        "(s = (s * 48271) % 2147483647) / 2147483647; }"
    )
    return page


@pytest.mark.parametrize("side", "XO")
def test_the_trained_agent_beats_or_draws_with_any_play(visit, replies, side):
    page, rng = seeded(visit(f"en/{SLUG}.html")), random.Random(0)
    for _ in range(4):
        new_game(page, LATE, side)
        winner = play_out(
            page, replies, LATE, lambda board: rng.choice(replies[board][2])
        )
        assert winner != side
        ending = "The agent won." if winner else "It is a draw."
        expect(status_of(page)).to_contain_text(ending)
    new_game(page, LATE, side)
    play_out(page, replies, LATE, lambda b: best_moves(replies, b, LATE)[0])
    expect(status_of(page)).to_contain_text("It is a draw.")


def test_the_early_agent_can_be_beaten_and_then_play_stops(visit, replies):
    page = seeded(visit(f"en/{SLUG}.html"))
    for _ in range(20):
        new_game(page, EARLY, "X")
        page.wait_for_function("window.gameReplies !== undefined")
        if play_out(
            page, replies, EARLY, lambda b: best_moves(replies, b, LATE)[0]
        ):
            break
    expect(status_of(page)).to_have_text("You won!")
    board = board_on(page)
    for square in squares(page).all():
        expect(square).to_have_attribute("aria-disabled", "true")
        square.dispatch_event("click")
    assert board_on(page) == board


@pytest.mark.parametrize("agent", [EARLY, LATE])
def test_it_shows_the_tables_values_for_both_players(visit, replies, agent):
    def texts(board):
        shown = [mark.strip(".") for mark in board]
        for after in replies[board][2]:
            value = f"{replies[after][3][agent]:z.2f}".replace("-", "−")
            shown[square_of(board, after)] = value
        return shown

    page = visit(f"en/{SLUG}.html")
    new_game(page, agent, "X")
    squares(page).first.click()
    wait_for_marks(page, 2)
    board = board_on(page)
    expect(page.locator(".game-weighed")).to_be_hidden()
    page.check(".game [name=values]")
    assert board_on(page) == board
    expect(squares(page)).to_have_text(texts(board))
    weighed = page.locator(".game-weighed span")
    expect(weighed).to_have_text(texts("X........"))
    name = f"bottom right: {texts('X........')[8]}"
    expect(weighed.last).to_have_accessible_name(name)


def test_the_keyboard_plays_and_the_reply_is_announced(visit):
    page = visit(f"he/{SLUG}.html")
    page.check(f".game [name=agent][value='{LATE}']")
    squares(page).nth(4).focus()
    for key in "ArrowUp", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    expect(status_of(page)).to_have_text("הסוכן סימן במרכז. תורכם.")
    expect(squares(page).first).to_be_focused()
    expect(squares(page).first).to_have_accessible_name("למעלה משמאל: X")
    page.keyboard.press("Space")  # on a square that is taken
    assert board_on(page) == "X...O...."


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_hebrew_phone_plays_by_touch(visit, theme):
    page = visit(f"he/{SLUG}.html", 360, has_touch=True, color_scheme=theme)
    page.check(f".game [name=agent][value='{LATE}']")
    page.tap(".game [name=values]")
    squares(page).first.tap()
    wait_for_marks(page, 2)
    first, second = (squares(page).nth(i).bounding_box() for i in (0, 1))
    assert first["x"] < second["x"] and first["width"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not Axe().run(page, context=".game").response["violations"]


def test_replies_load_on_first_use_and_again_after_a_failure(visit, served):
    page = visit(f"en/{SLUG}.html", root=served)
    assert page.evaluate("window.gameReplies") is None
    held = []
    page.route("**/replies.js*", lambda route: held.append(route))
    for finish in "abort", "continue_":
        with page.expect_request("**/replies.js*"):
            squares(page).nth(4).click()
        expect(status_of(page)).to_contain_text("Loading")
        getattr(held.pop(), finish)()
        if finish == "abort":
            expect(status_of(page)).to_contain_text("did not load")
    wait_for_marks(page, 2)
    assert board_on(page)[4] == "X"


# Marionette leaves files and sockets for the collector to close.
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("start", [webkit, firefox])
def test_it_plays_in_other_browsers(start, served, tmp_path):
    with start(tmp_path) as browser:
        browser.open(f"{served}/he/{SLUG}.html")
        browser.run("document.querySelector('.game').scrollIntoView()")
        for control in "[value='1']", "[name=values]", "[data-name]":
            browser.find(f".game {control}").click()
        browser.wait_for(
            "document.querySelector('.game-weighed').offsetHeight"
        )
        assert browser.find(".game-board .chosen").text == "O"
        for square in ".game-board .chosen", ".game-weighed .chosen":
            box = browser.find(square).rect
            assert box["width"] == pytest.approx(box["height"], abs=2)
