"""A build deletes only what a build made."""

import errno
import os
import shutil

import pytest

from bookbuild.folders import MANIFEST
from bookcore import BookError


@pytest.mark.parametrize(
    "mine",
    [
        "html/index.html",
        "html/site/page.html",
        "html/en/notes.py",
        "html.previous/essay.txt",
        "output/report.pdf",
        "output/homework/homework.py",
        "unfinished/novel.txt",
        "html",
    ],
)
def test_a_folder_of_the_same_name_is_refused_and_kept(mini, docs, mine):
    mini.write(f"build/{mine}", "mine")
    with pytest.raises(BookError, match="^No build made .*--build-folder.$"):
        docs()
    assert mini.read(f"build/{mine}") == "mine"


@pytest.mark.parametrize("mine", ["html/CNAME", "output/first/photo.jpg"])
def test_a_file_added_to_a_built_folder_is_kept(mini, docs, mine):
    docs()
    mini.write("build/html/.DS_Store", "litter")
    mini.write(f"build/{mine}", "mine")
    with pytest.raises(BookError, match=mine.rpartition("/")[2]):
        docs()
    (mini.root / "build" / mine).unlink()
    docs()


def test_the_preview_keeps_a_folder_of_its_name(mini):
    mini.write("build/preview/html/trip/photo.jpg", "mine")
    with mini.start("preview", "--once") as preview:
        [line] = preview.communicate()[0].splitlines()
    assert preview.returncode and "photo.jpg" in line
    assert mini.read("build/preview/html/trip/photo.jpg") == "mine"


def test_the_first_releases_folders_are_replaced(mini, docs):
    page = '<script src="en/_static/theme.js"></script>'
    for name in [
        "html/index.html",
        "html/edubook-site.zip",
        "html/_run/old/record.json",
        "html/_run/old/loss-1-frame0.webp",
        "html/_run/old/weights-he.js",
        "html/en/old.html",
        "html/en/old-code.html",
        "html/en/old.ipynb",
        "html/en/old.py",
        "html/en/old-files.js",
        "html/en/searchindex.js",
        "html/en/.buildinfo",
        "html/en/objects.inv",
        "html/en/edubook-en.pdf",
        "html/en/edubook-notebooks-en.zip",
        "html/en/_static/fonts/a.woff2",
        "output/old/old.py",
        "output/old/old.py.md5",
        "output/old/edubook_output/old/model.pt",
        "unfinished/html/_run/old/record.json",
        "unfinished/output/old.trace",
    ]:
        mini.write(f"build/{name}", page)
    mini.write("build/notes.txt", "mine")
    docs()
    assert not list(mini.root.glob("build/**/old*"))
    assert (mini.site / MANIFEST).exists()
    assert mini.read("build/notes.txt") == "mine"


def test_a_copied_build_folder_is_still_a_builds(mini, docs):
    docs()
    shutil.move(mini.root / "build", mini.root / "away")
    shutil.copytree(mini.root / "away", mini.root / "build")
    mini.edit("gallery/first.py", "20 + 1", "30 + 1")
    docs()
    assert "total is 31" in mini.page("en/first.html")


def test_a_full_disk_is_one_line(mini):
    full = f"raise OSError({errno.ENOSPC}, {os.strerror(errno.ENOSPC)!r})"
    mini.append("gallery/first.py", full)
    with mini.start("docs", "--workers", "1") as build:
        said = build.communicate()[0].splitlines()
    assert said[1:] == ["The build failed: the disk is full. Free some space."]
