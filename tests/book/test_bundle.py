"""Downloads carry the package's modules, and need none installed."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from bookcore import BookError, bundle
from bookcore.script import read_script
from bookpages.downloads.files import script_text
from tests.sources import REPOSITORY

LESSON = '''"""A lesson."""

# %% setup
from edubook import check_answer

check_answer(1)
'''


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of the package, for the bundler to read."""
    copy = shutil.copytree(REPOSITORY / "edubook", tmp_path / "source/edubook")
    monkeypatch.setattr(bundle, "package_folder", lambda: copy)
    return copy


@pytest.fixture
def script(tmp_path):
    (tmp_path / "lesson.py").write_text(LESSON)
    return read_script(tmp_path / "lesson.py")


def add(path, text):
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{text}\n")


def run(source, tmp_path):
    """Run it beside another edubook, which must lose."""
    folder = tmp_path / "תלמידה"
    folder.mkdir(exist_ok=True)
    (folder / "edubook.py").write_text("raise SystemExit('the wrong one')")
    (folder / "download.py").write_bytes(source)
    return subprocess.run(
        [sys.executable, "download.py"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": ""},
        capture_output=True,
        errors="replace",
    )


def test_modules_of_sub_packages_come_along(package, script, tmp_path):
    add(package / "deep/__init__.py", "")
    add(package / "deep/a.py", "from . import b\nprint(b.WORD)")
    add(package / "deep/b.py", r'WORD = "back\\slash"  # שלום')
    add(package / "exercises.py", "from edubook.deep.a import b")
    as_script = script_text(script)
    as_notebook = bundle.notebook_cell(script, {}) + f"\n{LESSON}"
    on_windows = as_script.replace("\n", "\r\n").encode("utf-8-sig")
    for source in as_script.encode(), on_windows, as_notebook.encode():
        result = run(source, tmp_path)
        assert result.stdout.split() == ["back\\slash", "Correct!"], result
    assert "torch" not in as_script and "def check_answer" in as_script


@pytest.mark.parametrize(
    "code, why",
    [
        ("import sphinx", "sphinx, which Colab lacks"),
        ("from edubook import show", "Name the helper's own module"),
        ("from edubook.gone import x", "no such module"),
        ("HERE = __file__", "no files"),
        ("text = '" + "''a''" + "'", "three single quotes"),
    ],
)
def test_what_cannot_be_carried_is_refused(package, script, code, why):
    add(package / "exercises.py", code)
    with pytest.raises(BookError, match=rf"exercises\.py:\d+: .*{why}"):
        bundle.bundled_modules(script)


def test_the_import_is_in_view_and_the_helpers_folded(mini, docs):
    mini.append("gallery/first.py", "from edubook import output_folder")
    docs()
    assert "edubook</span>" in mini.page("en/first.html")
    cells = nbformat.reads(mini.page("he/first.ipynb"), 4).cells
    [folded] = [cell for cell in cells if cell.metadata]
    assert "def output_folder" in folded.source
    assert cells[-2].source.endswith("from edubook import output_folder")
