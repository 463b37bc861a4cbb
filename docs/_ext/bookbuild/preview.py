"""The author's quick path: rebuild only what an edit affects."""

import hashlib
import os
import shutil
import time
from importlib.metadata import distributions
from pathlib import Path

from bookbuild.book import Book
from bookbuild.folders import open_workshop, sole_use_of
from bookbuild.rendering.takeaways import write_wheel
from bookbuild.running.needs import Need, needs_of
from bookbuild.server import PreviewServer
from bookcore import BookError, read_source
from bookcore.bundle import bundled_modules, package_files, package_folder
from bookcore.editions import REFERENCE
from bookcore.record import RUN_FOLDER
from bookcore.script import Script

RUNNER = Path(__file__).parent / "running"
POLL_SECONDS = 0.05


class Preview:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.libraries = sorted(
            str(getattr(item, "_path", "")) for item in distributions()
        )
        self.engine = [p.read_bytes() for p in sorted(RUNNER.glob("*.py"))]
        self.surveyed: set[Need] | None = None

    def update(self) -> None:
        """Rerun the stale scripts, and render every edition."""
        book = self.book
        scripts = book.read_scripts()
        needs = {need for script in scripts for need in needs_of(script)}
        if needs != self.surveyed:
            book.survey(scripts, publish=False)
            self.surveyed = needs
        self._forget_deleted_scripts()
        fingerprints = {s.slug: self._fingerprint(s) for s in scripts}
        stale = [
            script
            for script in scripts
            if not self._stamp(script).exists()
            or self._stamp(script).read_text() != fingerprints[script.slug]
        ]
        # A run first empties its folder, so only a whole one has a stamp.
        for script in book.run(stale):
            self._stamp(script).write_text(fingerprints[script.slug])
        book.render()

    def _stamp(self, script: Script) -> Path:
        return self.book.site / RUN_FOLDER / script.slug / "fingerprint"

    def _fingerprint(self, script: Script) -> str:
        causes = (
            script.digest,
            self.book.seed_shift,
            bundled_modules(script),
            [kind.name for kind in self.book.lacking(script)],
            os.environ.get("EDUBOOK_DEVICE"),
            self.libraries,
            self.engine,
        )
        return hashlib.sha256(repr(causes).encode()).hexdigest()

    def _forget_deleted_scripts(self) -> None:
        for folder in self.book.site.glob(f"{RUN_FOLDER}/*"):
            if not (self.book.root / "gallery" / f"{folder.name}.py").exists():
                shutil.rmtree(folder)


def preview(book: Book, once: bool, port: int) -> None:
    with sole_use_of(book.workshop):
        open_workshop(book.workshop, empty=False)
        book.workers.start()
        write_wheel(book.site)
        # Of an earlier preview, only the scripts' records are worth keeping.
        for old in book.workshop / "doctrees", *book.site.glob("[!_]*/"):
            shutil.rmtree(old, ignore_errors=True)
        if once:
            Preview(book).update()
            for name, seconds in book.seconds.items():
                print(f"{seconds:7.1f} s  {name}")
            print(f"Open {book.site / 'index.html'}")
        else:
            _watch(Preview(book), PreviewServer(book.site, port))


def _watch(preview: Preview, server: PreviewServer) -> None:
    book = preview.book
    seen: dict[Path, int] = {}
    while True:
        now = _modification_times(book.root)
        changed = {path for path, _ in now.items() ^ seen.items()}
        if not changed:
            time.sleep(POLL_SECONDS)
            continue
        if seen and any(package_folder() in path.parents for path in changed):
            book.workers.stop()  # they hold the old package
        try:
            if seen and not server.fault and _is_prose(book, changed):
                _render_prose(book, changed, server)
            else:
                preview.update()
                server.announce(fault="")
        except BookError as error:
            print(error)
            server.announce(fault=str(error))
        seen = now
        print(f"Watching for edits. Open {server.url} (Ctrl+C stops)")


def _is_prose(book: Book, changed: set[Path]) -> bool:
    folders = {edition.folder for edition in book.editions()}
    return all(
        path.suffix == ".md" and path.parent in folders and path.exists()
        for path in changed
    )


def _render_prose(
    book: Book, changed: set[Path], server: PreviewServer
) -> None:
    """Show the edited editions first; the others must still match English."""
    for path in changed:
        read_source(path)
    codes = {path.parent.name for path in changed}
    book.render(sorted(codes))
    server.announce(fault="")
    others = {edition.code for edition in book.editions()} - codes
    if REFERENCE in codes and others:
        book.render(sorted(others))


def _modification_times(root: Path) -> dict[Path, int]:
    times = {}
    for path in (
        *root.glob("gallery/*.py"),
        *root.glob("docs/*/*"),
        *root.glob("docs/[!_]*/*/*"),
        *package_files(),
    ):
        try:
            if (
                path.is_file()
                and path.name[0] != "."
                and path.suffix != ".pyc"
            ):
                times[path] = path.stat().st_mtime_ns
        except FileNotFoundError:  # an editor is replacing it
            continue
    return times
