"""Making a lesson stand alone, by inlining the helpers that it uses."""

import ast
import re
import symtable
import sys
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from bookcore import BookError, read_source
from bookcore.script import Script

HELPER_IMPORT = re.compile(r"(?m)^from edubook import (\([^)]*\))?.*\n{0,2}")
HELPERS_TITLE = "# @title The book's helpers: run this first (BSD-3-Clause)"


@dataclass(frozen=True)
class Definition:
    """A top-level name of the package, and the source that binds it."""

    source: str
    uses: tuple[str, ...] = ()
    is_import: bool = False


def package_folder() -> Path:
    spec = find_spec("edubook")
    assert spec and spec.origin
    return Path(spec.origin).parent


def imported_helpers(code: str) -> list[str]:
    return [
        alias.name
        for node in ast.parse(code).body
        if isinstance(node, ast.ImportFrom) and node.module == "edubook"
        for alias in node.names
    ]


def without_helper_imports(code: str) -> str:
    """The code as the page and the downloads show it."""
    return HELPER_IMPORT.sub("", code).strip()


def helpers_source(script: Script) -> str:
    """The source of the script's helpers, and of all that they use."""
    modules = sorted(package_folder().glob("[!_]*.py"))
    definitions = _index(tuple((p, read_source(p)) for p in modules))
    needed: dict[str, Definition] = {}

    def include(name: str, above: tuple[str, ...]) -> None:
        if name in definitions and name not in needed and name not in above:
            for used in definitions[name].uses:
                include(used, (*above, name))
            needed[name] = definitions[name]

    for name in sorted(script.helpers):
        include(name, ())
    _refuse_clashes(script, needed)
    imports = sorted(
        {item.source for item in needed.values() if item.is_import},
        key=lambda line: (
            line.split()[1].partition(".")[0] not in sys.stdlib_module_names,
            line.startswith("from"),
            line,
        ),
    )
    bodies = [item.source for item in needed.values() if not item.is_import]
    return "\n\n\n".join(["\n".join([HELPERS_TITLE, *imports]), *bodies])


@cache
def _index(modules: tuple[tuple[Path, str], ...]) -> dict[str, Definition]:
    index: dict[str, Definition] = {}
    for path, content in modules:
        try:
            definitions = _definitions(content)
        except SyntaxError as error:
            raise BookError(f"{path}:{error.lineno}: {error.msg}") from None
        for name, definition in definitions:
            if index.setdefault(name, definition) != definition:
                raise BookError(
                    f"{path}: {name!r} has another meaning elsewhere in the "
                    "package. Downloads hold both, so rename one."
                )
    return index


def _definitions(source: str) -> list[tuple[str, Definition]]:
    lines = source.splitlines()
    found = []
    previous_end = 0
    for node in ast.parse(source).body:
        # From the end of the last statement, to keep comments and decorators.
        text = "\n".join(lines[previous_end : node.end_lineno]).strip()
        previous_end = node.end_lineno or node.lineno
        if isinstance(node, ast.Import | ast.ImportFrom):
            found += _import_definitions(node)
            continue
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        else:
            names = _names(node, ast.Store)
        uses = tuple(_names(node, ast.Load))
        found += [(name, Definition(text, uses)) for name in names]
    return found


def _names(node: ast.AST, context: type[ast.expr_context]) -> list[str]:
    return [
        child.id
        for child in ast.walk(node)
        if isinstance(child, ast.Name) and isinstance(child.ctx, context)
    ]


def _import_definitions(
    node: ast.Import | ast.ImportFrom,
) -> list[tuple[str, Definition]]:
    origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
    if origin.startswith("from edubook"):
        return []
    return [
        (
            alias.asname or alias.name.partition(".")[0],
            Definition(f"{origin}import {ast.unparse(alias)}", is_import=True),
        )
        for alias in node.names
    ]


def _refuse_clashes(script: Script, needed: dict[str, Definition]) -> None:
    for cell in script.cells:
        symbols = symtable.symtable(cell.code, cell.name, "exec").get_symbols()
        bound = {s.get_name() for s in symbols if s.is_assigned()} | {
            name
            for node in ast.parse(cell.code).body
            if isinstance(node, ast.Import | ast.ImportFrom)
            for name, meaning in _import_definitions(node)
            if meaning != needed.get(name)
        }
        if clashes := sorted(bound & needed.keys()):
            raise BookError(
                f"{script.path}:{cell.line}: the cell {cell.name!r} binds "
                f"{clashes[0]!r}, which the helpers need in the downloads. "
                "Choose another name."
            )
