"""Each part's worksheet and key, against the chapters that they come from."""

import pytest

from bookcore.contents import chapters
from bookcore.files_page import part_files
from tests.site.test_pages import parse
from tests.sources import EDITIONS

PARTS = {
    f"{code}/{files.worksheet}": (code, files)
    for code, edition in EDITIONS.items()
    for files in part_files(edition)
}


def texts(pages, selector):
    return [found.text for page in pages for found in page.select(selector)]


@pytest.mark.parametrize("code, files", PARTS.values(), ids=PARTS)
def test_the_worksheet_asks_everything_and_the_key_answers(site, code, files):
    folder, numbered = site / code, chapters(EDITIONS[code])
    slugs = [slug for slug in files.part.pages if slug in numbered]
    pages = [parse(folder / f"{slug}.html") for slug in slugs]
    sheet, key = parse(folder / files.worksheet), parse(folder / files.key)

    assert texts([sheet], ".choice") == texts(pages, ".choices summary")
    assert texts([sheet], ".cell") == texts(pages, ".exercise > .cell")
    assert not sheet.select(".right, .wrong, .output, details")
    assert texts([key], ".right > :first-child") == texts(
        pages, ".right > summary"
    )
    for told in texts(pages, ".choices summary + p, .solution > .cell"):
        assert told in key.text and told not in sheet.text

    listed = {a["href"] for a in parse(folder / "files.html").select("a")}
    decks = {f"{slug}-slides.html" for slug in slugs}
    assert {files.worksheet, files.key, *decks} <= listed
