"""The page of things to take away, which lists those that exist."""

from pathlib import Path

from bookcore.editions import Edition
from bookcore.templates import render_template

FILES_PAGE = "files.html"
SITE_ZIP = "edubook-site.zip"


def notebooks_zip(edition: Edition) -> str:
    return f"edubook-notebooks-{edition.code}.zip"


def files_page(folder: Path, edition: Edition, with_site_zip: bool) -> str:
    """The page for the edition in `folder`."""
    text = edition.text
    labels = {
        f"edubook-{edition.code}.pdf": text["pdf"],
        notebooks_zip(edition): text["all_notebooks"],
        **{w.name: text["wheel"] for w in folder.glob("*.whl")},
        **{f"../{w.name}": text["wheel"] for w in folder.parent.glob("*.whl")},
    }
    files = {f: label for f, label in labels.items() if (folder / f).exists()}
    if with_site_zip:
        files[f"../{SITE_ZIP}"] = text["site_zip"]
    return render_template(FILES_PAGE, edition=edition, files=files)
