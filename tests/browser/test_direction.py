"""The order of glyphs on the screen, and the mirrored layout."""

import pytest

# The characters of the first match of `text`, as seen from left to right.
AS_SEEN = """(element, text) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const characters = [];
  while (walker.nextNode()) {
    for (let i = 0; i < walker.currentNode.length; i++) {
      const range = new Range();
      range.setStart(walker.currentNode, i);
      range.setEnd(walker.currentNode, i + 1);
      characters.push([range.toString(), range.getBoundingClientRect().x]);
    }
  }
  const start = characters.map(([c]) => c).join("").indexOf(text);
  if (start < 0) return null;
  const seen = characters.slice(start, start + text.length);
  return seen.sort((a, b) => a[1] - b[1]).map(([c]) => c).join("");
}"""
RUNS = {
    "h1": ["-1", "0–9"],
    "h2": ["-3"],
    ".outline": ["-3"],
    "article": [
        "-3.5",
        "[0.9, 0.1]",
        "96.49%",
        "round()",
        "the quick brown fox",
        "3 - 5 = -2",
        "(N, 1)",
        "C++",
        "PyTorch 2",
        "-3.50",
        "37.5%",
        "$10",
    ],
    "article ul:has(ul)": ["-1", "[1, 2]", "f(x)"],
    "article ol": ["10–20", "5%"],
    "table": ["0–9", "-2.5", "round()"],
    "figcaption": ["-1"],
    ".choices": ["-3"],
    "math": ["y=wx+b"],
    ".cell": ["import matplotlib.pyplot as plt"],
    ".dataframe": ["-3.5"],
}


def test_runs_read_left_to_right_in_hebrew(visit):
    page = visit("he/components.html")
    page.add_style_tag(content="p, li, h1, a { white-space: nowrap }")
    for selector, runs in RUNS.items():
        for run in runs:
            assert page.locator(selector).first.evaluate(AS_SEEN, run) == run


def test_brackets_hold_when_a_phrase_wraps(visit):
    page = visit("he/tensors.html", width=360)
    phrase = page.locator("p > bdi:has(> [lang=en])", has_text=" ").first
    around = phrase.evaluate(
        "e => e.previousSibling.data.at(-1) + e.nextSibling.data[0]"
    )
    assert around == "()" and "(" not in phrase.text_content()


def test_the_hebrew_round_them_reads_right_to_left(visit):
    page = visit("he/components.html")
    page.add_style_tag(content="p { white-space: nowrap }")
    article = page.locator("article")
    assert article.evaluate(AS_SEEN, "הערך -3.5,") == ",-3.5 " + "הערך"[::-1]
    assert article.evaluate(AS_SEEN, 'תנ"ך') == 'תנ"ך'[::-1]


@pytest.mark.parametrize("language, sign", [("en", 1), ("he", -1)])
def test_the_layout_is_mirrored(visit, language, sign):
    def place(selector):
        box = page.locator(selector).first.bounding_box()
        return sign * (box["x"] + box["width"] / 2)

    page = visit(f"{language}/iris.html")
    assert place("#menu") < place("main") < place(".outline")
    assert place("[rel=prev]") < place("[rel=next]")
    page = visit(f"{language}/components.html", width=360)
    assert place("th:nth-child(1)") < place("th:nth-child(2)")
    page.click(".menu-button")
    assert place("#menu") < place("body")


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_wide_formula_in_a_note_scrolls_to_both_ends(visit, language):
    formula = visit(f"{language}/components.html", width=360).locator(
        ".note .formula"
    )
    first, last = formula.locator("mi").first, formula.locator("mi").last
    assert first.bounding_box()["x"] > 0 and last.bounding_box()["x"] > 360
    formula.evaluate("box => box.scrollLeft = 5000")
    assert last.bounding_box()["x"] < 340
