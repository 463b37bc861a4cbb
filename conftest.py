"""Settings that the doctests and every test suite share."""

import os
import sys

import pytest
from hypothesis import settings

os.environ["MPLBACKEND"] = "agg"
os.environ["OMP_NUM_THREADS"] = "1"  # tests run side by side
os.environ["EDUBOOK_MNIST_MIRRORS"] = ""  # no test reaches a real mirror
os.environ["EDUBOOK_COLAB_PATH"] = os.environ["EDUBOOK_SITE_URL"] = ""

settings.register_profile(
    "book", derandomize=True, database=None, deadline=None, max_examples=25
)
settings.load_profile("book")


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
    return build / "html"
