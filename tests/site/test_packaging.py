"""The wheel, a git URL and the sdist each work outside the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.sources import REPOSITORY


def python(*arguments, folder, path=""):
    result = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(path)},
        capture_output=True,
        errors="replace",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def distribution(kind, folder):
    python("-m", "build", "-nx", kind, "-o", folder, REPOSITORY, folder=folder)
    return next(folder.glob("edubook-*"))


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_package_runs_a_script(site, origin, tmp_path):
    if origin == "git" and not (REPOSITORY / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    source = f"git+{REPOSITORY.as_uri()}"
    if origin == "wheel":
        [source] = site.glob("*.whl")
    target = tmp_path / "installed"
    offline = "--no-deps", "--no-index", "--no-build-isolation"
    python(
        "-m", "pip", "install", *offline, "-t", target, source, folder=tmp_path
    )
    script = shutil.copy(
        REPOSITORY / "gallery/bias_and_nn_linear.py", tmp_path
    )
    where = "import edubook; print(edubook.__file__)"
    assert "installed" in python("-c", where, folder=tmp_path, path=target)
    assert "332.57" in python(script, folder=tmp_path, path=target)


def test_the_sdist_holds_the_book_and_builds_a_chapter(tmp_path):
    with tarfile.open(distribution("--sdist", tmp_path)) as archive:
        archive.extractall(tmp_path / "ספר חדש", filter="data")
    [root] = (tmp_path / "ספר חדש").iterdir()
    for pattern in "docs/*/*.*", "docs/_ext/*/*.py", "gallery/*.py", "*.txt":
        assert len(list(root.glob(pattern))) == len(
            list(REPOSITORY.glob(pattern))
        )
    command = (
        "-m",
        "bookbuild",
        "preview",
        "--once",
        "--workers",
        "1",
        "tensors",
    )
    python(*command, folder=root, path=root / "docs/_ext")
    assert (root / "build/preview/html/he/tensors.ipynb").exists()
