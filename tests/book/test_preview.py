"""The preview reruns what an edit affects, and nothing else."""

import json
import re
from urllib.request import ProxyHandler, build_opener

import pytest

from bookbuild.book import Book
from bookbuild.preview import Preview
from bookcore import BookError
from tests.book.miniature import Miniature


@pytest.fixture
def mini(tmp_path):
    return Miniature(tmp_path, ("first", "second"))


@pytest.fixture
def update(mini, workers, capsys):
    """Update the preview, and return the scripts that ran."""
    preview = Preview(Book(mini.root, mini.root / "build/preview", workers))

    def run():
        capsys.readouterr()
        preview.update()
        return sorted(
            re.findall(r"Running gallery/(\w+)", capsys.readouterr().out)
        )

    return run


def test_only_the_edited_script_runs(mini, update):
    assert update() == ["first", "second"]
    mini.edit("docs/en/first.md", "# Result first", "# A new title")
    assert update() == []
    assert "A new title" in mini.page("en/second.html", "preview/html")
    mini.edit("gallery/second.py", "20 + 1", "30 + 1")
    assert update() == ["second"]
    assert "15.50" in mini.page("he/second.html", "preview/html")
    assert not mini.site.exists()


def test_links_follow_the_page_that_they_name(mini, update):
    mini.append("docs/en/first.md", "See [](second.md).")
    update()
    mini.edit("docs/en/second.md", "# Result second", "# Renamed")
    update()
    assert ">Renamed</a>." in mini.page("en/first.html", "preview/html")


def test_a_script_may_come_after_its_page(mini, update):
    mini.write("docs/en/late.md", "---\norphan: true\n---\n# Late")
    update()
    mini.write("gallery/late.py", mini.read("gallery/first.py"))
    with pytest.raises(BookError, match="'add' is left out"):
        update()


def test_a_broken_script_runs_again_once_reverted(mini, update):
    update()
    mini.edit("gallery/first.py", "20 + 1", "20 / 0")
    with pytest.raises(BookError):
        update()
    mini.edit("gallery/first.py", "20 / 0", "20 + 1")
    assert update() == ["first"]


def test_a_fault_is_reported_until_it_is_mended(mini, update):
    mini.edit("docs/en/first.md", "} rebind", "} nope")
    for _ in range(2):
        with pytest.raises(BookError, match="nope"):
            update()


def test_a_deleted_chapter_leaves_the_preview(mini, update):
    update()
    for path in list(mini.root.glob("[dg]*/**/second.*")):
        path.unlink()
    for language in "en", "he":
        mini.add_edition(language, ["first"])
    update()
    assert not list((mini.root / "build/preview/html").rglob("second*"))


def test_watching_follows_a_change_in_the_package(mini):
    mini.copy_package()
    mini.append(
        "gallery/first.py",
        "from edubook import use_book_style\nuse_book_style()\n"
        "import pylab; print(pylab.rcParams['image.cmap'])",
    )
    fetch = build_opener(ProxyHandler({})).open

    def rebuild():
        terminal = ""
        while "Watching" not in terminal:
            terminal += next(preview.stdout)
        url = re.search(r"http://\S+", terminal)[0]
        with (
            fetch(f"{url}en/first.html") as page,
            fetch(f"{url}_preview") as state,
        ):
            return terminal, page.read().decode(), json.load(state)["version"]

    with mini.start("preview", "--port", "0", "--workers", "1") as preview:
        try:
            _, page, version = rebuild()
            assert "cividis" in page and version in page
            mini.edit("edubook/plots/style.py", "cividis", "magma")
            terminal, page, new_version = rebuild()
        finally:
            preview.kill()
    assert "magma" in page and new_version != version
    assert "gallery/first" in terminal and "gallery/second" not in terminal
