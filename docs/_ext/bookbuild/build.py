"""The full build: everything afresh, and the site replaced only when whole."""

import time
from pathlib import Path

from bookbuild import folders
from bookbuild.book import Book
from bookbuild.rendering.takeaways import write_site_zip, write_wheel
from bookcore import BookError
from bookcore.bundle import package_files


def build(book: Book, publish: bool) -> None:
    started = time.perf_counter()
    site, output = (book.workshop.with_name(n) for n in ("html", "output"))
    with folders.sole_use_of(book.workshop):
        for target in site, output:
            folders.require_ours(target, folders.previous(target))
        folders.open_workshop(book.workshop, empty=True)
        for target in site, output:
            folders.restore_interrupted_swap(target)
        code = _read_code(book.root)
        book.workers.start()
        scripts = book.read_scripts()
        write_wheel(book.site)
        book.survey(scripts, publish)
        list(book.run(scripts))
        book.render()
        for path, _ in code ^ _read_code(book.root):
            raise BookError(
                f"{path} changed during the build, so a page might show new "
                "code beside old output. Build again."
            )
        write_site_zip(book.site, book.editions(), book.workshop)
        folders.require_ours(site)
        # The output first: 0.1.0's is known by the site beside it.
        folders.swap(book.workshop / "output", output)
        folders.swap(book.site, site)
        folders.discard(book.workshop)
    print()
    for name, seconds in sorted(book.seconds.items(), key=lambda row: -row[1]):
        print(f"{seconds:7.1f} s  {name}")
    print(f"{time.perf_counter() - started:7.1f} s  in all")
    for consequence in sorted({need.kind.consequence for need in book.unmet}):
        print(consequence)
    print(f"Open {site / 'index.html'}")


def _read_code(root: Path) -> set[tuple[Path, bytes]]:
    paths = [*root.glob("gallery/*.py"), *package_files()]
    return {(path, path.read_bytes()) for path in paths}
