"""Adding the PDFs to a built site."""

from dataclasses import dataclass
from pathlib import Path

from bookbuild import folders
from bookbuild.book import Book
from bookbuild.chromium import chromium
from bookbuild.rendering.job import EditionJob
from bookbuild.rendering.pdf import print_book
from bookbuild.rendering.takeaways import write_site_zip
from bookcore import BookError


@dataclass(frozen=True)
class PrintJob:
    """Render an edition for print, and put its PDFs beside the document."""

    rendering: EditionJob

    @property
    def name(self) -> str:
        return self.rendering.name

    def run(self) -> list[Path]:
        job = self.rendering
        if faults := job.run():
            raise BookError(faults.strip())
        [document] = job.target.glob("*.html")
        with chromium() as browser:
            folder = job.site / job.source.name
            pdfs = print_book(browser.new_page(), document, folder)
        for name, pdf in pdfs.items():
            (job.target / name).write_bytes(pdf)
        return [job.target / name for name in pdfs]

    def explain_death(self) -> str:
        return f"{self.name}: the process that printed it died."


def add_pdfs(book: Book) -> None:
    site, workshop = book.workshop.with_name("html"), book.workshop
    if not (site / folders.MANIFEST).exists():
        raise BookError(f"There is no site in {site}. Run 'nox -s docs'.")
    with folders.sole_use_of(workshop):
        folders.require_ours(site)
        folders.open_workshop(workshop, empty=True)
        jobs = [
            PrintJob(
                EditionJob(
                    edition.folder,
                    site,
                    workshop / "print" / edition.code,
                    workshop / "doctrees" / edition.code,
                    "print",
                )
            )
            for edition in book.editions()
        ]
        done = book.workers.run(
            jobs, lambda job: print(f"Printing {job.name}")
        )
        places = {
            pdf: site / pdf.parent.name / pdf.name
            for _, made, _ in done
            for pdf in made
        }
        folders.sign(site, *places.values())
        for pdf, place in places.items():
            print(pdf.replace(place))
        write_site_zip(site, book.editions(), workshop)
        folders.discard(workshop)
