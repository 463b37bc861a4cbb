"""Every download runs alone, and is the code on its page."""

import ast
import json
import os
import re
import subprocess
import symtable
import sys
import tomllib
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from bookcore.bundle import COLAB_HAS
from bookcore.contents import page_order
from bookcore.record import RUN_FOLDER, Record
from tests.sources import EDITIONS, PAGES_WITH_CODE, REPOSITORY, SCRIPTS

RUNNER = REPOSITORY / "tests/site/attempts.py"
# Set this to try the downloads at other versions, such as Colab's.
PYTHON = os.environ.get("EDUBOOK_DOWNLOADS_PYTHON", sys.executable)


def words(text):
    """Each ASCII line's words and numbers, without the rules of a table."""
    lines = filter(str.isascii, text.splitlines())
    return {tuple(re.findall(r"-?\w[\w.]*", line)) for line in lines} - {()}


def code_cells(path):
    cells = nbformat.read(path, 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def names_bound(code, kinds):
    """The top-level names that these kinds of statement bind."""
    symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    return [s.get_name() for s in symbols if any(kind(s) for kind in kinds)]


def attempts_at(script):
    """Each exercise's answers, with what each must be told."""
    path = REPOSITORY / f"tests/site/answers/{script.slug}.toml"
    answers = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    code = {cell.name: cell.code for cell in script.cells}
    exercises = [
        cell.exercise for cell in script.cells if cell.part == "check"
    ]
    assert list(answers) == exercises, f"{path} must try each exercise"
    imported, assigned = (
        symtable.Symbol.is_imported,
        symtable.Symbol.is_assigned,
    )
    imports = names_bound("\n".join(code.values()), [imported])
    for name in exercises:
        right, wrong = answers[name]["right"], answers[name]["wrong"]
        assert len(right) >= 1 and len(wrong) >= 2
        assert "expected=" in code[f"{name}_check"]
        starter = code[f"{name}_starter"]
        right = [
            [text, "Correct!"] for text in [code[f"{name}_solution"], *right]
        ]
        for answer, told in right + wrong:
            yield {
                "starter": starter,
                "answer": answer,
                "check": code[f"{name}_check"],
                "visible": [
                    "lesson",
                    *imports,
                    *names_bound(starter, [assigned]),
                ],
                "told": told,
                "is_right": [answer, told] in right,
            }


@pytest.mark.parametrize("slug", SCRIPTS)
def test_it_runs_alone_and_its_checks_work(site, slug, tmp_path):
    script, record = SCRIPTS[slug], Record.load(site / RUN_FOLDER / slug)
    if record.lacked:
        pytest.skip(f"{slug} needs {' and '.join(record.lacked)}")
    attempts, exchange = list(attempts_at(script)), tmp_path / "attempts.json"
    exchange.write_text(json.dumps(attempts))
    folder = tmp_path / "משתמש חדש"
    folder.mkdir()
    result = subprocess.run(
        [PYTHON, "-P", RUNNER, site / "en" / f"{slug}.py", exchange],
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
    assert result.returncode == 0, result.stderr
    assert not re.sub(r".*\d+%\|.*", "", result.stderr).strip()  # but for bars
    untouched = result.stdout
    exercises = sum(cell.part == "check" for cell in script.cells)
    assert untouched.count("Not answered yet") == exercises
    misjudged = [
        f"{attempt['answer']}\n-> {said}"
        for attempt, said in zip(attempts, json.loads(exchange.read_bytes()))
        if attempt["told"] not in said
        or ("Correct!" in said) != attempt["is_right"]
    ]
    assert not misjudged, "\n".join(misjudged)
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
    cells = [c for c in SCRIPTS[slug].cells if c.part != "solution"]
    lesson = [cell.code for cell in cells]
    _, _, *in_script, _ = re.split(r"(?m)^# %%.*", script.decode())
    assert [code.strip() for code in in_script] == lesson
    assert code_cells(site / f"{page}.ipynb")[1:] == lesson
    html = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")
    shown = html.select(":is(section, .exercise) > .cell .highlight")
    assert [block.get_text() for block in shown] == [
        cell.code for cell in cells if cell.part in ("lesson", "starter")
    ]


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
    assert packages - sys.stdlib_module_names <= COLAB_HAS | {"edubook"}
    assert "\nfrom edubook import" in "\n".join(source.splitlines()[:50])
    assert slug not in COLAB_HAS | sys.stdlib_module_names
    assert not re.search(
        r"__file__|num_workers", SCRIPTS[slug].path.read_text("utf-8")
    )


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
def test_the_zip_holds_every_notebook_in_order(site, language):
    pages = [
        page for page in page_order(EDITIONS[language]) if page in SCRIPTS
    ]
    path = site / language / f"edubook-notebooks-{language}.zip"
    with zipfile.ZipFile(path) as archive:
        zipped = [archive.read(name) for name in sorted(archive.namelist())]
    assert zipped == [
        (site / language / f"{p}.ipynb").read_bytes() for p in pages
    ]
