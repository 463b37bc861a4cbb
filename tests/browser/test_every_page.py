"""Each page on a narrow phone, and under axe-core in both themes."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.sources import EDITIONS, PAGES

DIAGRAM_FAULTS = Path(__file__).with_name("diagram_faults.js").read_text()
OTHERS = ["index.html", "he/iris-code.html"] + [
    f"{language}/search.html?q=PyTorch" for language in EDITIONS
]


@pytest.mark.parametrize("address", [f"{p}.html" for p in PAGES] + OTHERS)
def test_it_fits_a_phone_and_is_accessible(visit, address):
    page = visit(address, width=360)
    page.evaluate(
        "document.querySelectorAll('details').forEach(d => d.open = true)"
    )
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(DIAGRAM_FAULTS) == []
    only_contrast = {"runOnly": ["color-contrast"]}
    for theme, rules in ("light", {}), ("dark", only_contrast):
        page.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
        found = Axe().run(
            page, options={"resultTypes": ["violations"], **rules}
        )
        assert not [
            (theme, violation["id"], violation["nodes"][0]["html"])
            for violation in found.response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]


def test_figures_shift_nothing_as_they_load(visit):
    page = visit("he/moons.html", width=360)
    page.evaluate("document.fonts.ready")
    height = "document.documentElement.scrollHeight"
    before = page.evaluate(height)
    assert page.evaluate("[...document.images].some(image => !image.complete)")
    page.evaluate(
        "Promise.all([...document.images].map("
        "image => (image.loading = 'eager', image.decode())))"
    )
    # Widths and heights are whole pixels, so each figure may round by one.
    assert abs(page.evaluate(height) - before) <= page.locator("img").count()
