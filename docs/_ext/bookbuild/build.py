"""The full build: everything afresh, and the site replaced only when whole."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bookbuild.book import Book
from bookbuild.takeaways import add_takeaways
from bookcore import BookError
from bookcore.bundle import package_files
from bookcore.editions import Edition, read_editions


def build(book: Book, publish: bool) -> None:
    started = time.perf_counter()
    target = book.workshop.parent
    with sole_use_of(book.workshop):
        book.workers.start()
        shutil.rmtree(book.workshop, ignore_errors=True)
        _restore_interrupted_swap(target / "html")
        code = _read_code(book.root)
        scripts = book.read_scripts()
        book.choose_data(scripts, publish)
        list(book.run(scripts))
        book.render()
        for path, _ in code ^ _read_code(book.root):
            raise BookError(
                f"{path} changed during the build, so a page might show new "
                "code beside old output. Build again."
            )
        add_takeaways(book.site, _editions(book.root))
        (book.workshop / "output").mkdir(exist_ok=True)
        _swap(book.site, target / "html")
        _swap(book.workshop / "output", target / "output")
        shutil.rmtree(book.workshop)
    print()
    for name, seconds in sorted(book.seconds.items(), key=lambda row: -row[1]):
        print(f"{seconds:7.1f} s  {name}")
    print(f"{time.perf_counter() - started:7.1f} s  in all")
    if book.use_sample:
        print("The MNIST chapters used the 5,000-digit sample.")
    print(f"Open {target / 'html' / 'index.html'}")


def add_pdfs(root: Path, workshop: Path) -> None:
    """Print the built site's editions, and link its pages to the PDFs."""
    from bookbuild.pdf import print_books  # only this step needs a browser

    site = workshop.parent / "html"
    if not (site / "index.html").exists():
        raise BookError(f"There is no site in {site}. Run 'nox -s docs'.")
    with sole_use_of(workshop):
        books = print_books(site, _editions(root))
        add_takeaways(site, _editions(root))
    print(*books, sep="\n")


def _read_code(root: Path) -> set[tuple[Path, bytes]]:
    paths = [*root.glob("gallery/*.py"), *package_files()]
    return {(path, path.read_bytes()) for path in paths}


def _editions(root: Path) -> list[Edition]:
    return list(read_editions(root / "docs").values())


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{folder}.lock", timeout=0):
            yield
    except Timeout:
        raise BookError(
            f"Another build is using {folder}. Wait for it, or stop it."
        ) from None


def _swap(new: Path, target: Path) -> None:
    previous = target.with_suffix(".previous")
    shutil.rmtree(previous, ignore_errors=True)
    try:
        if target.exists():
            target.rename(previous)
        new.rename(target)
    except PermissionError:
        raise BookError(
            f"Cannot replace {target}. Close any program that has it, or a "
            "file in it, open. Then build again."
        ) from None
    finally:
        _restore_interrupted_swap(target)
    shutil.rmtree(previous, ignore_errors=True)


def _restore_interrupted_swap(target: Path) -> None:
    previous = target.with_suffix(".previous")
    if previous.exists() and not target.exists():
        previous.rename(target)
