"""What a reader takes away whole: the package, and the site as a zip."""

import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from bookbuild.folders import MANIFEST
from bookcore.bundle import package_folder
from bookcore.editions import Edition
from bookcore.files_page import FILES_PAGE, SITE_ZIP, files_page

COMPRESSED = ".webp", ".woff2", ".zip", ".whl", ".pdf", ".docx"


def write_wheel(site: Path) -> None:
    for old in site.glob("*.whl"):
        old.unlink()
    site.mkdir(parents=True, exist_ok=True)
    builder = WheelBuilder(str(package_folder().parent))
    list(builder.build(directory=str(site), versions=["standard"]))


def write_site_zip(site: Path, editions: list[Edition], scratch: Path) -> None:
    """Zip the site, and list the zip among each edition's files."""
    pages = {site / edition.code / FILES_PAGE: edition for edition in editions}
    with zipfile.ZipFile(scratch / SITE_ZIP, "w") as archive:
        for path in sorted(site.rglob("*")):
            name = Path("edubook", path.relative_to(site)).as_posix()
            if path in pages:  # the zip cannot hold itself
                page = files_page(path.parent, pages[path], False)
                archive.writestr(name, page)
            elif path.is_file() and path.name not in (SITE_ZIP, MANIFEST):
                method = zipfile.ZIP_DEFLATED
                if path.suffix in COMPRESSED:
                    method = zipfile.ZIP_STORED
                archive.write(path, name, method, compresslevel=1)
    (scratch / SITE_ZIP).replace(site / SITE_ZIP)
    for path, edition in pages.items():
        path.write_text(files_page(path.parent, edition, True), "utf-8")
