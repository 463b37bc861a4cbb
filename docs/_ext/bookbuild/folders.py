"""Replacing a build's folders, without deleting what no build made."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bookcore import BookError

# In a finished folder it lists the files. In a workshop it is empty.
MANIFEST = ".made-by-edubook"
LITTER = re.compile(
    r"(^|/)(\.DS_Store|Thumbs\.db|desktop\.ini|__pycache__/.*)$"
)
# Version 0.1.0 wrote no manifest, so its files are known by their names.
RELEASED_SITE = re.compile(
    r"index\.html|edubook-site\.zip"
    r"|_run/\w+/(record\.json|fingerprint|weights-\w+\.js|[\w-]+\.webp)"
    r"|(?P<edition>[\w-]+)/(\.buildinfo(\.bak)?|objects\.inv|searchindex\.js"
    r"|edubook-(notebooks-)?(?P=edition)\.(zip|pdf)|_static/.+|[\w-]+\.html"
    r"|(?P<slug>\w+)(\.py|\.ipynb|-files\.js))"
)
RELEASED_OUTPUT = re.compile(
    r"(\w+)(\.trace|/\1\.py(\.md5)?|/edubook_output/\1/.+)"
)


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


def require_ours(*folders: Path) -> None:
    """Refuse, unless a build made all that is in these folders."""
    for folder in folders:
        for stranger in _strangers(folder):
            raise BookError(
                f"No build made {stranger}, and building would delete it: "
                "move it, or pass another --build-folder."
            )


def open_workshop(folder: Path, empty: bool) -> None:
    require_ours(folder)
    if empty and folder.exists():
        discard(folder)
    folder.mkdir(exist_ok=True)
    (folder / MANIFEST).touch()


def discard(folder: Path) -> None:
    """Delete the manifest last, so that half a deletion is still ours."""
    for entry in folder.glob("*/"):
        shutil.rmtree(entry, ignore_errors=True)
    for entry in sorted(folder.glob("*"), key=lambda p: p.name == MANIFEST):
        if entry.is_file():
            entry.unlink()
    shutil.rmtree(folder, ignore_errors=True)


def sign(folder: Path, *coming: Path) -> None:
    """List the folder's files, and those about to be, as made by a build."""
    folder.mkdir(exist_ok=True)
    names = {
        *_files(folder),
        *(p.relative_to(folder).as_posix() for p in coming),
    }
    lines = "\n".join(sorted(names | {MANIFEST}))
    (folder / MANIFEST).write_text(lines, encoding="utf-8")


def previous(target: Path) -> Path:
    return target.with_suffix(".previous")


def swap(new: Path, target: Path) -> None:
    require_ours(target, previous(target))
    sign(new)
    discard(previous(target))
    try:
        if target.exists():
            target.rename(previous(target))
        new.rename(target)
    except PermissionError:
        raise BookError(
            f"Cannot replace {target}. Close any program that has it, or a "
            "file in it, open. Then build again."
        ) from None
    finally:
        restore_interrupted_swap(target)
    discard(previous(target))


def restore_interrupted_swap(target: Path) -> None:
    if previous(target).exists() and not target.exists():
        previous(target).rename(target)


def _files(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_symlink() or not path.is_dir()
    )


def _strangers(folder: Path) -> Iterator[Path]:
    if folder.is_symlink() or folder.is_file():
        yield folder
        return
    manifest = folder / MANIFEST
    listed = None
    if manifest.exists():
        listed = set(manifest.read_text(encoding="utf-8").splitlines())
    if listed == set():
        return
    for name in _files(folder):
        is_ours = name in listed if listed else _is_released(folder, name)
        if not is_ours and not LITTER.search(name):
            yield folder / name


def _is_released(folder: Path, name: str) -> bool:
    kind = folder.name.removesuffix(".previous")
    if kind == "output":
        found = RELEASED_OUTPUT.fullmatch(name)
        sites = folder.with_name("html"), folder.with_name("html.previous")
        return bool(found and any(_has_run(s, found[1]) for s in sites))
    if kind == "html":
        found = RELEASED_SITE.fullmatch(name)
        if name.endswith(".html"):
            return b"_static/theme.js" in (folder / name).read_bytes()
        return bool(found and _has_run(folder, found["slug"] or ""))
    inner, _, rest = name.partition("/")  # of a workshop
    if inner == "doctrees":
        return name.endswith((".doctree", ".pickle"))
    return inner in ("html", "output") and _is_released(folder / inner, rest)


def _has_run(site: Path, slug: str) -> bool:
    return (site / "_run" / slug).is_dir()
