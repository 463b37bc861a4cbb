"""The page of things to take away, which lists those that exist."""

from dataclasses import dataclass
from pathlib import Path

from bookcore.contents import Part, chapters, read_contents
from bookcore.editions import Edition
from bookcore.templates import render_template

FILES_PAGE = "files.html"
SITE_ZIP = "edubook-site.zip"


@dataclass(frozen=True)
class PartFiles:
    """The names of what is made for one part of an edition."""

    part: Part
    title: str
    worksheet: str
    key: str
    pdf: str


def part_files(edition: Edition) -> list[PartFiles]:
    """For each part that has chapters."""
    numbered = chapters(edition).keys()
    parts = [part for part in read_contents(edition) if numbered & part.pages]
    return [
        PartFiles(
            part,
            part.caption or edition.title("index"),
            f"part-{number}-worksheet.html",
            f"part-{number}-key.html",
            f"edubook-{edition.code}-part-{number}.pdf",
        )
        for number, part in enumerate(parts, 1)
    ]


def book_pdf(edition: Edition) -> str:
    return f"edubook-{edition.code}.pdf"


def notebooks_zip(edition: Edition) -> str:
    return f"edubook-notebooks-{edition.code}.zip"


def files_page(folder: Path, edition: Edition, with_site_zip: bool) -> str:
    """The page for the edition in `folder`."""
    text = edition.text
    labels = {
        book_pdf(edition): text["pdf"],
        notebooks_zip(edition): text["all_notebooks"],
        **{w.name: text["wheel"] for w in folder.glob("*.whl")},
        **{f"../{w.name}": text["wheel"] for w in folder.parent.glob("*.whl")},
    }
    files = {f: label for f, label in labels.items() if (folder / f).exists()}
    if with_site_zip:
        files[f"../{SITE_ZIP}"] = text["site_zip"]
    return render_template(
        FILES_PAGE,
        edition=edition,
        files=files,
        parts=part_files(edition),
        present={path.name for path in folder.iterdir()},
    )
