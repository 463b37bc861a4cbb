import shutil
from functools import partial

import pytest

from bookbuild.book import Book
from bookbuild.build import build
from bookbuild.rendering.takeaways import write_wheel
from bookbuild.workers import Workers
from tests.book.miniature import Miniature


@pytest.fixture(scope="session")
def workers(tmp_path_factory):
    """One warm worker, on a machine with no MNIST and no weights."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EDUBOOK_DATA", str(tmp_path_factory.mktemp("no data")))
        patch.setenv(
            "HF_HUB_CACHE", str(tmp_path_factory.mktemp("no weights"))
        )
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setenv("EDUBOOK_DEVICE", "cpu")
        pool = Workers(1)
        yield pool
        pool.stop()


@pytest.fixture
def mini(tmp_path):
    return Miniature(tmp_path)


@pytest.fixture(scope="session")
def wheel_folder(tmp_path_factory):
    write_wheel(folder := tmp_path_factory.mktemp("wheel"))
    return folder


@pytest.fixture
def docs(mini, workers, wheel_folder, monkeypatch):
    """Do what `nox -s docs` does, on the miniature book, with one wheel."""
    copy_wheel = partial(shutil.copytree, wheel_folder)
    monkeypatch.setattr("bookbuild.build.write_wheel", copy_wheel)

    def run(publish=False, **options):
        workshop = mini.root / "build" / "unfinished"
        build(Book(mini.root, workshop, workers, **options), publish)

    return run
