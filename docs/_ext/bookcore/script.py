"""A gallery script, read as named cells."""

import ast
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bookcore import BookError, read_source

EXERCISE_PARTS = ("starter", "solution", "check")
SNAPSHOT = "for_checks"  # the cell that keeps copies for the checks
DRAWING = " (drawing)"  # ends the name of a cell that only draws
SEED = re.compile(
    r"(\b(?:\w*seed|default_rng|Random)\((?:seed=)?|\breset\([^()]*?seed=)"
    r"(\d[\d_]*)"
)


@dataclass(frozen=True)
class Cell:
    name: str
    line: int  # of its first line of code
    code: str
    only_draws: bool = False

    @property
    def part(self) -> str:
        """'lesson', 'snapshot', or which of EXERCISE_PARTS the cell is."""
        if self.name == SNAPSHOT:
            return "snapshot"
        suffix = self.name.rpartition("_")[2]
        is_exercise = suffix in EXERCISE_PARTS and suffix != self.name
        return suffix if is_exercise else "lesson"

    @property
    def imported_helpers(self) -> list[str]:
        return [
            alias.name
            for node in ast.parse(self.code).body
            if isinstance(node, ast.ImportFrom) and node.module == "edubook"
            for alias in node.names
        ]

    @property
    def exercise(self) -> str:
        return self.name.removesuffix(f"_{self.part}")


@dataclass(frozen=True)
class Script:
    path: Path
    digest: str  # of the file, so that a record can name what it is of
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

    def calls(self, function: str) -> list[tuple[int, ast.Call]]:
        """Each call of the function, with its line."""
        return [
            (cell.line + node.lineno - 1, node)
            for cell in self.cells
            if function in cell.code
            for node in ast.walk(ast.parse(cell.code))
            if isinstance(node, ast.Call)
            and ast.unparse(node.func) == function
        ]


def read_script(path: Path, seed_shift: int = 0) -> Script:
    """Parse a script, adding seed_shift to every seed that it sets."""
    return _parse(path, read_source(path), seed_shift)


@cache
def _parse(path: Path, source: str, seed_shift: int) -> Script:
    digest = hashlib.sha256(source.encode()).hexdigest()
    if seed_shift:
        source = SEED.sub(lambda s: f"{s[1]}{int(s[2]) + seed_shift}", source)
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
        digest,
        summary,
        cells,
        *_find_imports(path, tree),
        thumbnail[1] if thumbnail else None,
    )


def _split_cells(path: Path, source: str) -> list[Cell]:
    marks = list(re.finditer(r"^# ?%%(.*)\n*", source, re.MULTILINE))
    cells: list[Cell] = []
    for mark, end in zip(marks, [m.start() for m in marks[1:]] + [None]):
        name = mark[1].strip().removesuffix(DRAWING)
        taken = any(cell.name == name for cell in cells)
        if taken or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            line = source.count("\n", 0, mark.start()) + 1
            raise BookError(
                f"{path}:{line}: {name!r} cannot name this cell. Give each "
                "cell a name of its own, in lower_case."
            )
        line = source.count("\n", 0, mark.end()) + 1
        code = source[mark.end() : end].rstrip()
        cells.append(Cell(name, line, code, DRAWING in mark[1]))
        if cells[-1].only_draws and "from edubook" in code:
            raise BookError(
                f"{path}:{line}: a drawing cell is folded, and would hide "
                "this import from edubook. Move it to another cell."
            )
        try:
            ast.parse(cells[-1].code)
        except SyntaxError:
            raise BookError(
                f"{path}:{line}: the cell {name!r} starts or ends inside a "
                "statement. Move its '# %%' line."
            ) from None
    return cells


def _check_exercises(path: Path, cells: list[Cell]) -> None:
    lesson_length = sum(c.part in ("lesson", "snapshot") for c in cells)
    for cell in cells[: lesson_length - 1]:
        if cell.part == "snapshot":
            raise BookError(
                f"{path}:{cell.line - 1}: {SNAPSHOT} belongs between the "
                "lesson and the exercises."
            )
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
