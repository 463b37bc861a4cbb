"""The real book's sources, for tests that are made once for each page."""

from pathlib import Path

from bookcore.contents import page_order, read_contents
from bookcore.editions import read_editions
from bookcore.script import read_script

REPOSITORY = Path(__file__).parents[1]
EDITIONS = read_editions(REPOSITORY / "docs")
SCRIPTS = {
    p.stem: read_script(p) for p in sorted(REPOSITORY.glob("gallery/*.py"))
}
CHAPTERS = [
    page
    for part in read_contents(EDITIONS["en"])
    if all(page in SCRIPTS for page in part.pages)
    for page in part.pages
]
# "he/iris", and so on.
PAGES = [
    f"{code}/{page}"
    for code, edition in EDITIONS.items()
    for page in ("index", "components", *page_order(edition))
    if edition.has(page)
]
PAGES_WITH_CODE = [page for page in PAGES if page.partition("/")[2] in SCRIPTS]
