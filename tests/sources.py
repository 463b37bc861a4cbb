"""The real book's sources, for tests that are made once for each page."""

import os
from pathlib import Path

from bookcore.contents import chapters, page_order
from bookcore.editions import read_editions
from bookcore.script import read_script

REPOSITORY = Path(__file__).parents[1]
PYTHONPATH = os.pathsep.join([str(REPOSITORY), str(REPOSITORY / "docs/_ext")])
EDITIONS = read_editions(REPOSITORY / "docs")
SCRIPTS = {
    p.stem: read_script(p) for p in sorted(REPOSITORY.glob("gallery/*.py"))
}
CHAPTERS = chapters(EDITIONS["en"])
# "he/iris", and so on.
PAGES = [
    f"{code}/{page}"
    for code, edition in EDITIONS.items()
    for page in ("index", "components", *page_order(edition))
    if edition.has(page)
]
PAGES_WITH_CODE = [page for page in PAGES if page.partition("/")[2] in SCRIPTS]
