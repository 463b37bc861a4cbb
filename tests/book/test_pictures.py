"""Diagrams, animations and drawing cells."""

import pytest
from bs4 import BeautifulSoup

from bookcore import BookError

PAGES = "docs/en/first.md", "docs/he/first.md"
DRAWING = """
from bookcore.drawing import diagram

@diagram(height=80, mirror=True, steps=2)
def flow(d):
    d.box(50, 20, 80, 30, d["start"])
    d.grid(200, 60, [["left", f"right{d.step}"]])
"""
DIRECTIVE = "```{{diagram}} flow\nalt: A flow.\nslider: Step\nstart: {}\n```"


@pytest.fixture
def mini(mini):
    mini.write("docs/diagrams/first.py", DRAWING)
    for page, word in zip(PAGES, ("Apples<b>", "תפוחים")):
        mini.append(page, DIRECTIVE.format(word))
    return mini


def parse(mini, name):
    return BeautifulSoup(mini.page(name), "html.parser")


def test_one_drawing_serves_both_directions(mini, docs):
    docs()
    english, hebrew = (
        {
            text.string: float(text["x"])
            for text in parse(mini, f"{code}/first.html").select(
                "figure.diagram .step:not([display]) text"
            )
        }
        for code in ("en", "he")
    )
    assert english == {"Apples<b>": 50, "left": 186, "right1": 214}
    assert hebrew == {"תפוחים": 290, "left": 126, "right1": 154}
    assert "תפוחים" in mini.page("he/searchindex.js")
    assert "data:image/png;base64," in mini.page("he/first.ipynb")


@pytest.mark.parametrize(
    "file, old, new, message",
    [
        (PAGES[1], "start:", "begin:", "has no label 'begin:'"),
        (PAGES[1], "start: תפוחים\n", "", "needs the label 'start:'"),
        (PAGES[0], "slider: Step\n", "", "'slider: its label'"),
        (PAGES[0], "} flow", "} flaw", "Its diagrams: flow"),
        ("docs/diagrams/first.py", "80, 30", "1 / 0, 30", r"py:6: Zero"),
    ],
)
def test_a_diagrams_fault_is_named(mini, docs, file, old, new, message):
    mini.edit(file, old, new)
    with pytest.raises(BookError, match=message):
        docs()


def test_a_drawing_cell_is_folded_and_its_animation_is_not(mini, docs):
    script = "gallery/first.py"
    mini.edit(script, "%% rebind", "%% rebind (drawing)")
    mini.append(script, "plot_frames([[[0.0]], [[1.0]]], ['dark', 'light'])")
    mini.edit(script, "total = 20", "from edubook import plot_frames\nx = 20")
    mini.edit(script, "x = 20", "total = 20")
    for page in PAGES:
        mini.edit(page, "} rebind\n", "} rebind\nalt: Dawn.\nslider: Sky\n")
    docs()
    cell = parse(mini, "en/first.html").select(".cell")[1]
    assert "plot_frames" in cell.select_one("details:not([open])").text
    assert not cell.select("details img") and cell.select(".play")
    assert cell.select_one(".reading").text == "Sky: light"
    mini.append(script, "from edubook import show")
    with pytest.raises(BookError, match="would hide this import"):
        docs()
