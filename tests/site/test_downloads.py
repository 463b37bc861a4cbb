"""Every download runs alone, and is the code on its page."""

import ast
import os
import re
import subprocess
import sys
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from bookcore.record import RUN_FOLDER, Record
from tests.sources import EDITIONS, PAGES_WITH_CODE, SCRIPTS

COLAB_HAS = {
    "PIL",
    "keras",
    "matplotlib",
    "numpy",
    "openpyxl",
    "pandas",
    "platformdirs",
    "scipy",
    "sklearn",
    "torch",
    "torchvision",
    "tqdm",
}
# Set this to try the downloads at other versions, such as Colab's.
PYTHON = os.environ.get("EDUBOOK_DOWNLOADS_PYTHON", sys.executable)
DRIVER = """
import sys, warnings
sys.modules["edubook"] = None  # the installed one is out of reach
warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
import matplotlib.pyplot as plt
plt.show = lambda: plt.close("all")  # as a reader closes each window
download, solutions = sys.argv[1:]
exec(compile(open(download, "rb").read(), download, "exec"))
print("SOLUTIONS")
exec(solutions)
"""


def words(text):
    """Each ASCII line's words and numbers, without the rules of a table."""
    lines = filter(str.isascii, text.splitlines())
    return {tuple(re.findall(r"-?\w[\w.]*", line)) for line in lines} - {()}


def code_cells(path):
    cells = nbformat.read(path, 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


@pytest.mark.parametrize("slug", SCRIPTS)
def test_it_runs_alone_and_its_checks_work(site, slug, tmp_path):
    script, record = SCRIPTS[slug], Record.load(site / RUN_FOLDER / slug)
    if record.used_sample:
        pytest.skip(f"{slug} needs full MNIST")
    solutions = "\n".join(
        cell.code
        for cell in script.cells
        if cell.part in ("solution", "check")
    )
    folder = tmp_path / "משתמש חדש"
    folder.mkdir()
    result = subprocess.run(
        [PYTHON, "-c", DRIVER, site / "en" / f"{slug}.py", solutions],
        cwd=folder,
        env=os.environ
        | {
            "PYTHONPATH": "",
            "PYTHONIOENCODING": "cp1252",
            "OMP_NUM_THREADS": "1",
        },
        capture_output=True,
        encoding="cp1252",
    )
    assert (result.returncode, result.stderr) == (0, "")
    untouched, solved = result.stdout.split("SOLUTIONS\n")
    exercises = sum(cell.part == "check" for cell in script.cells)
    assert untouched.count("Not answered yet") == exercises
    assert solved.count("Correct!") == exercises
    own = folder / "edubook_output" / slug
    assert all(own in p.parents for p in folder.rglob("*") if p.is_file())

    if sys.executable == PYTHON and record.device == "cpu":
        lesson = [c.name for c in script.cells if c.part == "lesson"]
        # A script that times itself prints different seconds on each run.
        for name in lesson[-1:] if "time" in script.imports else lesson:
            assert words(record.cells[name].printed) <= words(untouched)


@pytest.mark.parametrize("page", PAGES_WITH_CODE)
def test_page_notebook_and_script_hold_the_same_code(site, page):
    slug = page.partition("/")[2]
    script = (site / f"{page}.py").read_bytes()
    assert script == (site / "en" / f"{slug}.py").read_bytes()
    cells = code_cells(site / f"{page}.ipynb")
    assert cells == [
        cell.strip() for cell in re.split(r"(?m)^# %%.*", script.decode())[1:]
    ]
    html = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")
    shown = html.select(
        "section > .cell .highlight, .exercise > .cell .highlight"
    )
    assert [block.get_text() for block in shown] == [
        cell for cell in cells if not re.search(r"check_answer\(", cell)
    ][-len(shown) :]
    assert len(shown) == sum(
        c.part in ("lesson", "starter") for c in SCRIPTS[slug].cells
    )


@pytest.mark.parametrize("slug", SCRIPTS)
def test_it_needs_only_what_colab_has(site, slug):
    source = (site / "en" / f"{slug}.py").read_text(encoding="utf-8")
    modules = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module)
    packages = {module.partition(".")[0] for module in modules}
    assert packages - sys.stdlib_module_names <= COLAB_HAS
    assert slug not in COLAB_HAS | sys.stdlib_module_names
    assert not re.search(r"__file__|num_workers|pip install", source)


@pytest.mark.parametrize("page", PAGES_WITH_CODE)
def test_the_notebook_is_valid_and_plain(site, page):
    notebook = nbformat.read(site / f"{page}.ipynb", 4)
    nbformat.validate(notebook)
    edition = EDITIONS[page.partition("/")[0]]
    assert edition.text["notebook_notice"] in notebook.cells[0].source
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert cell.outputs == []
            continue
        prose = re.sub(r"(?s)```python.*?```|`[^`]+`", "", cell.source)
        assert not re.search(
            r"\{(value|term|cell)\}|:::|style=|\]\((?!http)", prose
        )
        assert prose.startswith('<div dir="rtl">') == (
            edition.direction == "rtl"
        )


@pytest.mark.parametrize("language", EDITIONS)
def test_the_zip_holds_every_notebook(site, language):
    notebooks = set((site / language).glob("*.ipynb"))
    notebooks.discard(site / language / "components.ipynb")
    with zipfile.ZipFile(
        site / language / f"edubook-notebooks-{language}.zip"
    ) as z:
        zipped = {name: z.read(name) for name in z.namelist()}
    assert zipped == {path.name: path.read_bytes() for path in notebooks}
