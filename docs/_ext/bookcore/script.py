"""A gallery script, read as named cells."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bookcore import BookError, read_source

EXERCISE_PARTS = ("starter", "solution", "check")
SEED_CALL = re.compile(r"\b(manual_seed|set_random_seed|default_rng)\((\d+)\)")


@dataclass(frozen=True)
class Cell:
    name: str
    line: int  # of its first line of code
    code: str

    @property
    def part(self) -> str:
        """'lesson', or which of EXERCISE_PARTS the cell is."""
        suffix = self.name.rpartition("_")[2]
        is_exercise = suffix in EXERCISE_PARTS and suffix != self.name
        return suffix if is_exercise else "lesson"

    @property
    def exercise(self) -> str:
        return self.name.removesuffix(f"_{self.part}")


@dataclass(frozen=True)
class Script:
    path: Path
    summary: str
    cells: list[Cell]
    imports: set[str]  # top-level packages
    helpers: set[str]  # names imported from edubook
    thumbnail: str | None  # the cell whose figure stands for the chapter

    @property
    def slug(self) -> str:
        return self.path.stem

    def line_of(self, word: str) -> int:
        """The first line of code that holds this word."""
        cell = next(cell for cell in self.cells if word in cell.code)
        return cell.line + cell.code.partition(word)[0].count("\n")

    @property
    def uses_mnist(self) -> bool:
        return "load_mnist" in self.helpers


def read_script(path: Path, seed_shift: int = 0) -> Script:
    """Parse a script, adding seed_shift to every seed that it sets."""
    source = SEED_CALL.sub(
        lambda call: f"{call[1]}({int(call[2]) + seed_shift})",
        read_source(path),
    )
    return _parse(path, source)


@cache
def _parse(path: Path, source: str) -> Script:
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise BookError(
            f"{path}:{error.lineno}: SyntaxError: {error.msg}"
        ) from None
    summary = ast.get_docstring(tree)
    cells = _split_cells(path, source)
    if not summary or not cells:
        raise BookError(
            f"{path}:1: a script starts with a docstring, and its code is in "
            "cells that start with '# %% name'."
        )
    if len(tree.body) > 1 and tree.body[1].lineno < cells[0].line:
        raise BookError(
            f"{path}:{tree.body[1].lineno}: this code is in no cell. "
            "Put '# %% name' above it."
        )
    _check_exercises(path, cells)
    thumbnail = re.search(r"^# thumbnail: (\w+)$", source, re.MULTILINE)
    return Script(
        path,
        summary,
        cells,
        *_find_imports(path, tree),
        thumbnail[1] if thumbnail else None,
    )


def _split_cells(path: Path, source: str) -> list[Cell]:
    marks = list(re.finditer(r"^# ?%%(.*)\n*", source, re.MULTILINE))
    cells: list[Cell] = []
    for mark, end in zip(marks, [m.start() for m in marks[1:]] + [None]):
        name = mark[1].strip()
        taken = any(cell.name == name for cell in cells)
        if taken or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            line = source.count("\n", 0, mark.start()) + 1
            raise BookError(
                f"{path}:{line}: {name!r} cannot name this cell. Give each "
                "cell a name of its own, in lower_case."
            )
        line = source.count("\n", 0, mark.end()) + 1
        cells.append(Cell(name, line, source[mark.end() : end].rstrip()))
        try:
            ast.parse(cells[-1].code)
        except SyntaxError:
            raise BookError(
                f"{path}:{line}: the cell {name!r} starts or ends inside a "
                "statement. Move its '# %%' line."
            ) from None
    return cells


def _check_exercises(path: Path, cells: list[Cell]) -> None:
    lesson_length = sum(cell.part == "lesson" for cell in cells)
    for start in range(lesson_length, len(cells), len(EXERCISE_PARTS)):
        group = cells[start : start + len(EXERCISE_PARTS)]
        wanted = [f"{group[0].exercise}_{part}" for part in EXERCISE_PARTS]
        if [cell.name for cell in group] != wanted:
            raise BookError(
                f"{path}:{group[0].line - 1}: exercises follow the lesson, "
                f"each as three cells: {', '.join(wanted)}. No other cell's "
                "name may end like those."
            )


def _find_imports(path: Path, tree: ast.Module) -> tuple[set[str], set[str]]:
    packages: set[str] = set()
    helpers: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            plain = not any(alias.asname for alias in node.names)
            if node.module == "edubook" and plain and node in tree.body:
                helpers.update(alias.name for alias in node.names)
                continue
            modules = [node.module or ""]
        else:
            continue
        packages.update(module.partition(".")[0] for module in modules)
        if "edubook" in packages:
            raise BookError(
                f"{path}:{node.lineno}: downloads cannot follow this import. "
                "Write 'from edubook import name', unindented, with no 'as'."
            )
    return packages, helpers
