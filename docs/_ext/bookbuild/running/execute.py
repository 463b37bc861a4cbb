"""Running one script through Sphinx-Gallery, and recording what it made."""

import builtins
import logging
import platform
import re
import shutil
import traceback
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pandas as pd
from sphinx_gallery.gen_gallery import DEFAULT_GALLERY_CONF
from sphinx_gallery.gen_rst import execute_script
from sphinx_gallery.py_source_parser import Block
from sphinx_gallery.scrapers import ImagePathIterator
from sphinx_gallery.utils import scale_image

import edubook
from bookbuild.running.exports import write_exports
from bookbuild.running.figures import save_open_figures
from bookbuild.running.isolation import fresh_state
from bookbuild.running.plan import Plan
from bookbuild.running.values import cell_values
from bookcore import BookError
from bookcore.record import CellRun, Record
from bookcore.script import Cell, Script

TABLE_MARK = "\ufffc"  # printed where a table belongs among the text
PROGRESS_BAR = re.compile(r".*\d+%\|.*\n?")  # it means nothing once it is full
THUMBNAIL_SIZE = (400, 280)
LIBRARIES = {
    "torchvision": "torchvision",
    "timm": "timm",
    "gymnasium": "Gymnasium",
    "keras": "Keras",
    "sklearn": "scikit-learn",
    "numpy": "NumPy",
    "pandas": "pandas",
    "matplotlib": "Matplotlib",
}


class Scraper:
    """Sphinx-Gallery calls this after each cell that ran to its end."""

    def __init__(self, cells: list[Cell], folder: Path) -> None:
        self.cells = cells
        self.folder = folder
        self.runs: list[CellRun] = []
        self.tables: list[str] = []

    def __call__(self, block: Block, script_vars: Any, conf: Any) -> str:
        cell = self.cells[len(self.runs)]
        figures = save_open_figures(self.folder, cell.name)
        values = cell_values(cell.code, script_vars["example_globals"])
        self.runs.append(CellRun([], figures, values))
        return ""

    def display(self, table: pd.DataFrame) -> None:
        """Stand in for a notebook's display(), which edubook.show calls."""
        self.tables.append(table.to_html(border=0, max_rows=40, justify="end"))
        print(TABLE_MARK)

    def add_printed_text(self, rst_blocks: list[str]) -> None:
        for run, rst in zip(self.runs, rst_blocks):
            block = rst.partition(".. code-block:: none\n\n")[2]
            printed = re.sub(r"(?m)^ {4}| +$", "", PROGRESS_BAR.sub("", block))
            for index, text in enumerate(printed.split(TABLE_MARK)):
                if index:
                    run.outputs.append(("table", self.tables.pop(0)))
                if text.strip():
                    run.outputs.append(("text", text.strip("\n")))


def execute(plan: Plan) -> None:
    script = plan.script
    for folder in plan.record_folder, plan.work_folder:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    record = Record(
        cells={},
        device="",
        versions=_versions(script),
        script_digest=script.digest,
        lacked=[kind.name for kind in plan.lacking],
        seed_shift=plan.seed_shift,
    )
    if all(kind.stand_in for kind in plan.lacking):
        _fill_in(record, plan)
    record.save(plan.record_folder)


def _fill_in(record: Record, plan: Plan) -> None:
    script, folder = plan.script, plan.record_folder
    cells = _running_order(script)
    scraper = Scraper(cells, folder)
    namespace = _run_cells(plan, scraper)
    _require_working_checks(script, cells, scraper.runs)
    record.cells = {cell.name: run for cell, run in zip(cells, scraper.runs)}
    record.device = str(namespace.get("device", "cpu"))
    record.thumbnail = _save_thumbnail(script, record.cells, folder)
    saved = plan.work_folder / "edubook_output" / script.slug
    record.exports = write_exports(saved, folder)


def _running_order(script: Script) -> list[Cell]:
    """The cells, with each exercise's check run after its starter too."""
    by_name = {cell.name: cell for cell in script.cells}
    order = []
    for cell in script.cells:
        order.append(cell)
        if cell.part == "starter":
            order.append(by_name[f"{cell.exercise}_check"])
    return order


def _run_cells(plan: Plan, scraper: Scraper) -> dict[str, Any]:
    # Sphinx-Gallery works in the script's folder, so it gets a copy.
    copy = str(shutil.copy(plan.script.path, plan.work_folder))
    conf: Any = DEFAULT_GALLERY_CONF | {
        "src_dir": str(plan.work_folder),
        "image_scrapers": (scraper,),
        "capture_repr": (),
        "abort_on_example_error": True,
    }
    script_vars = {
        "execute_script": True,
        "image_path_iterator": ImagePathIterator(""),
        "src_file": copy,
        "target_file": copy,
    }
    blocks = [Block("code", cell.code, cell.line) for cell in scraper.cells]
    with ExitStack() as stack:
        stack.enter_context(fresh_state())
        stack.enter_context(
            patch.object(builtins, "display", scraper.display, create=True)
        )
        # Sphinx-Gallery would print a failure too, with the copy's path.
        logger = logging.getLogger("sphinx.sphinx-gallery")
        stack.enter_context(patch.object(logger, "disabled", True))
        stand_ins = {kind.helper: kind.stand_in for kind in plan.lacking}
        stack.enter_context(patch.dict(vars(edubook), stand_ins))
        try:
            rst_blocks, _ = execute_script(blocks, script_vars, conf, {})
        except (Exception, SystemExit) as error:
            cell = scraper.cells[len(scraper.runs)]
            raise BookError(
                _describe(error, plan.script, cell, copy)
            ) from None
    scraper.add_printed_text(rst_blocks)
    return script_vars["example_globals"]


def _describe(
    error: BaseException, script: Script, cell: Cell, copy: str
) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == copy]
    line = own[-1].lineno if own else cell.line
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        cause = "it called sys.exit. A lesson must run to its end."
    trail = traceback.format_list(
        frames[frames.index(own[0]) :] if own else []
    )
    return (
        f"{script.path}:{line}: the cell {cell.name!r} failed: {cause}\n"
        + "".join(trail).replace(copy, str(script.path))
    )


def _require_working_checks(
    script: Script, cells: list[Cell], runs: list[CellRun]
) -> None:
    for before, cell, run in zip(cells, cells[1:], runs[1:]):
        accepted = run.printed == "Correct!"
        if cell.part == "check" and accepted != (before.part == "solution"):
            raise BookError(
                f"{script.path}:{cell.line}: a check must accept the solution "
                f"and reject the starter, but after {before.name!r} it "
                f"printed {run.printed!r}."
            )


def _versions(script: Script) -> dict[str, str]:
    versions = {
        "Python": platform.python_version(),
        "PyTorch": version("torch"),
    }
    for module, name in LIBRARIES.items():
        if module in script.imports:
            versions[name] = version(name)
    return versions


def _save_thumbnail(
    script: Script, runs: dict[str, CellRun], folder: Path
) -> str | None:
    drawing = [name for name, run in runs.items() if run.figures]
    if script.thumbnail and script.thumbnail not in drawing:
        raise BookError(
            f"{script.path}: '# thumbnail: {script.thumbnail}' names no cell "
            f"with a figure. These have one: {', '.join(drawing)}."
        )
    if not drawing:
        return None
    figure = runs[script.thumbnail or drawing[0]].figures[0]
    scale_image(
        folder / figure.file, folder / "thumbnail.webp", *THUMBNAIL_SIZE
    )
    return "thumbnail.webp"
