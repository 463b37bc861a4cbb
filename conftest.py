"""Settings that the doctests and every test suite share."""

import gc
import os
import sys

import pytest
from hypothesis import settings

os.environ["MPLBACKEND"] = "agg"
os.environ["OMP_NUM_THREADS"] = "1"  # tests run side by side
os.environ["EDUBOOK_MNIST_MIRRORS"] = ""  # no test reaches a real mirror
os.environ["EDUBOOK_COLAB_PATH"] = os.environ["EDUBOOK_SITE_URL"] = ""
gc.set_threshold(50_000)  # the libraries' objects make collecting slow

settings.register_profile(
    "book", derandomize=True, database=None, deadline=None, max_examples=25
)
settings.load_profile("book")


# Tests of one chapter whose files are not named after it.
PROJECT_TESTS = {
    "test_own_images": "your_images",
    "test_own_table": "your_table",
    "test_own_text": "your_text",
    "test_own_game": "your_game",
    "test_app": "your_app",
    "test_game": "tic_tac_toe",
    "test_pad": "your_handwriting",
}


def pytest_addoption(parser):
    parser.addoption("--chapter", action="append", help="test only these")


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections would walk every library


def pytest_collection_modifyitems(config, items):
    def chapters_of(item):
        stem = item.path.stem
        named = item.callspec.params if hasattr(item, "callspec") else {}
        return {
            PROJECT_TESTS.get(stem, stem.removeprefix("test_")),
            named.get("slug"),
            str(named.get("page")).rpartition("/")[2],
        }

    if wanted := set(config.getoption("chapter") or ()):
        items[:] = [item for item in items if wanted & chapters_of(item)]


@pytest.fixture(autouse=True)
def tidy_surroundings(request, monkeypatch):
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(scope="session")
def site(request):
    """The built site, which the site and browser suites examine."""
    build = request.config.rootpath / os.environ.get("EDUBOOK_BUILD", "build")
    if not (build / "html" / "index.html").exists():
        pytest.exit(f"There is no site in {build}. Run: nox -s docs", 1)
    return build.resolve() / "html"
