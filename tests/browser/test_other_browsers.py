"""A chapter, the menu, search and the pad in Safari's engine and Firefox."""

import re
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.browser.other_browsers import firefox, webkit

DIAGRAM_FAULTS = Path(__file__).with_name("diagram_faults.js").read_text()
FORMULAS = """[...document.querySelectorAll("div.formula")].map(box => {
  const outer = box.getBoundingClientRect();
  const inner = box.firstChild.getBoundingClientRect();
  return [box.scrollWidth - box.clientWidth,
          inner.left + inner.right - outer.left - outer.right];
})"""


# Marionette leaves files and sockets for the collector to close.
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_students_visit(start, served, tmp_path):
    with start(tmp_path) as browser:
        browser.open(f"{served}/he/autograd.html")
        browser.wait_for("document.fonts.status === 'loaded'")
        formulas = browser.evaluate(FORMULAS)
        assert formulas and all(abs(n) <= 2 for row in formulas for n in row)
        assert not browser.evaluate(
            "document.querySelectorAll('mover').length"
        )
        assert browser.evaluate(f"(\n{DIAGRAM_FAULTS})()") == []

        assert not browser.find("#menu").is_displayed()
        browser.find(".menu-button").click()
        browser.wait_for("document.querySelector('#menu').offsetHeight")
        assert browser.find("#menu [aria-current]").is_displayed()

        browser.open(f"{served}/he/search.html?q={quote('מטריצת בלבול')}")
        first = browser.wait_for(
            "document.querySelector('#search-results a')?.href"
        )
        assert re.search("(metrics|glossary).html#", first)

        browser.open(f"{served}/he/your_handwriting.html")
        browser.run("document.querySelector('.pad-paper').scrollIntoView()")
        seven = [(-50, -80), (0, -80), (55, -80), (20, 0), (-15, 90)]
        browser.draw(browser.find(".pad-paper"), seven)
        status = "document.querySelector('.pad [role=status]').textContent"
        browser.wait_for(f"{status}.includes('7')")


def test_nothing_needs_what_ios_16_lacks(site):
    lacking = r"light-dark\([^)]|color-mix\(|\bpopover\b|\(\?<[=!]"
    files = [
        *site.glob("he/_static/*.[cj]s*"),
        *site.glob("*/searchindex.js"),
        site / "he/index.html",
    ]
    assert [
        f.name for f in files if re.search(lacking, f.read_text("utf-8"))
    ] == []
