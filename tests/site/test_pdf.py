import pytest
from pypdf import PdfReader

from bookcore.contents import chapters
from bookcore.files_page import part_files
from tests.sources import CHAPTERS, EDITIONS, SCRIPTS


@pytest.fixture(params=EDITIONS)
def path(request, site):
    pdf = site / request.param / f"edubook-{request.param}.pdf"
    if not pdf.exists():
        pytest.skip("nox -s pdf has not run")
    return pdf


def test_the_book_is_linked_and_bookmarked(path):
    edition, reader = EDITIONS[path.parent.name], PdfReader(path)
    assert path.name.encode() in (path.parent / "files.html").read_bytes()
    bookmarks = [item for item in reader.outline if not isinstance(item, list)]
    bookmarked = {
        reader.get_destination_page_number(item): item.title
        for item in bookmarks
    }
    contents = "".join(
        page.extract_text() for page in reader.pages[1 : sorted(bookmarked)[1]]
    )
    places = reader.named_destinations
    for slug, number in chapters(edition).items():
        start = reader.get_destination_page_number(places[f"/{slug}"])
        title = f"{number}. {edition.title(slug)}"
        assert bookmarked[start].split() == title.split()
        assert str(start + 1) in contents


@pytest.mark.parametrize("path", ["en"], indirect=True)
def test_the_longest_line_of_code_is_uncut(path):
    line, slug = max(
        (
            (line, slug)
            for slug in CHAPTERS
            for cell in SCRIPTS[slug].cells
            if cell.part == "lesson" and not cell.only_draws
            for line in cell.code.splitlines()
            if line.isascii()
        ),
        key=lambda found: len(found[0]),
    )
    reader = PdfReader(path)
    start = reader.get_destination_page_number(
        reader.named_destinations[f"/{slug}"]
    )
    assert any(
        "".join(line.split()) in "".join(page.extract_text().split())
        for page in reader.pages[start:]
    )


def test_each_part_is_linked_and_holds_its_own_chapters(path):
    edition = EDITIONS[path.parent.name]
    listing = (path.parent / "files.html").read_text(encoding="utf-8")
    numbers = chapters(edition)
    for files in part_files(edition):
        assert f'"{files.pdf}"' in listing
        reader = PdfReader(path.with_name(files.pdf))
        _, *bookmarks = [b for b in reader.outline if not isinstance(b, list)]
        assert [bookmark.title.split() for bookmark in bookmarks] == [
            [f"{numbers[slug]}."] + edition.title(slug).split()
            if slug in numbers
            else edition.title(slug).split()
            for slug in files.part.pages
        ]
        assert reader.get_destination_page_number(bookmarks[0]) == 1
