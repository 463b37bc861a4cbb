"""The whole book to take away: PDFs, the site as a zip, and links to both."""

import re
import zipfile
from html import escape
from pathlib import Path

from bookcore.editions import Edition

SITE_ZIP = "edubook-site.zip"
SLOT = re.compile(r"<!-- whole book -->.*<!-- end -->")


def add_takeaways(site: Path, editions: list[Edition]) -> None:
    """Zip the site, and link every page to the zip and to its PDF, if any."""
    _link(site, editions, with_zip=False)  # the zip cannot hold itself
    unfinished = site.parent / f"{SITE_ZIP}.unfinished"
    with zipfile.ZipFile(unfinished, "w") as archive:
        for path in sorted(site.rglob("*")):
            if path.is_file() and path.name != SITE_ZIP:
                is_text = path.suffix not in (".webp", ".woff2", ".zip")
                archive.write(
                    path,
                    Path("edubook", path.relative_to(site)),
                    zipfile.ZIP_DEFLATED if is_text else zipfile.ZIP_STORED,
                    compresslevel=1,
                )
    unfinished.replace(site / SITE_ZIP)
    _link(site, editions, with_zip=True)


def _link(site: Path, editions: list[Edition], with_zip: bool) -> None:
    for edition in editions:
        folder = site / edition.code
        files = {pdf.name: edition.text["pdf"] for pdf in folder.glob("*.pdf")}
        if with_zip:
            files[f"../{SITE_ZIP}"] = edition.text["site_zip"]
        links = "".join(
            f'<li><a href="{file}" download>{escape(label)}</a></li>'
            for file, label in files.items()
        )
        for page in folder.glob("*.html"):
            html = page.read_bytes().decode()
            linked = SLOT.sub(f"<!-- whole book -->{links}<!-- end -->", html)
            if linked != html:
                unfinished = page.with_suffix(".unfinished")
                unfinished.write_bytes(linked.encode())
                unfinished.replace(page)
