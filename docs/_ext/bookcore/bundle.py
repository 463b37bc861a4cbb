"""The package's modules that a script needs, as text for its downloads."""

import ast
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

from bookcore import BookError, read_source
from bookcore.script import Script

PACKAGE = "edubook"
TITLE = "# @title The book's helpers: run this first (BSD-3-Clause)"
COLAB_HAS = {
    *("PIL", "babel", "gradio", "gymnasium", "huggingface_hub", "joblib"),
    *("keras", "matplotlib", "numpy", "openpyxl", "pandas", "platformdirs"),
    *("pygame", "safetensors", "scipy", "skimage", "sklearn", "timm"),
    *("torch", "torchvision", "tqdm", "xlrd", "httpx", "requests"),
}
# A script keeps the modules at its end, as comments that start with this.
MARGIN = "#|"
SCRIPT_OPENING = f'''\
# %% helpers
# The book's helpers are at the end of this file, on the lines that start
# with "{MARGIN}". This cell lets us import them, with nothing to install.
def load_helpers():
    from linecache import getlines

    path = globals().get("__file__", load_helpers.__code__.co_filename)
    lines = [line.rstrip() for line in getlines(path)]
    kept = [line[3:] if line[:2] == "{MARGIN}" else "" for line in lines]
    exec(compile("\\n".join(kept), path, "exec"), {{}})


load_helpers()'''
# This shadows any edubook that is installed, and keeps tracebacks readable.
INSTALLER = """\
def install_helpers(sources):
    import importlib.util
    import linecache
    import sys

    class Helpers:
        def find_spec(self, name, path=None, target=None):
            if name in sources:
                has_inner = any(n.startswith(name + ".") for n in sources)
                return importlib.util.spec_from_loader(
                    name, self, is_package=has_inner
                )

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            source, file = sources[module.__name__], module.__name__
            linecache.cache[file] = 0, None, source.splitlines(True), file
            exec(compile(source, file, "exec"), vars(module))

    for name in list(sys.modules):
        if name.partition(".")[0] == "edubook":
            del sys.modules[name]
    sys.meta_path.insert(0, Helpers())


MODULES = {}"""


def package_folder() -> Path:
    spec = find_spec(PACKAGE)
    assert spec and spec.origin
    return Path(spec.origin).parent


def package_files() -> list[Path]:
    return sorted(package_folder().rglob("*.py"))


def bundled_modules(script: Script) -> dict[str, str]:
    """The source of each module that the script's helpers need, by name."""
    homes = _homes(read_source(package_folder() / "__init__.py"))
    for name in sorted(script.helpers - homes.keys()):
        raise BookError(
            f"{script.path}:{script.line_of(name)}: edubook has no helper "
            f"{name!r}. Its helpers are listed in edubook/__init__.py."
        )
    sources: dict[str, str] = {}
    waiting = [homes[name] for name in script.helpers]
    while waiting:
        name = waiting.pop()
        if name != PACKAGE and name not in sources:
            path = _file_of(name)
            sources[name] = read_source(path)
            waiting += _modules_used(name, path, sources[name])
            waiting.append(name.rpartition(".")[0])
    front = "".join(
        f"from {homes[name]} import {name}\n"
        for name in sorted(script.helpers)
    )
    return {PACKAGE: front, **dict(sorted(sources.items()))}


def notebook_cell(script: Script, translations: Mapping[str, str]) -> str:
    """One cell that makes the helpers importable, in the reader's language."""
    parts = [f"{TITLE}\n{_installation(script)}"]
    if translations:
        pairs = "".join(
            f"    {k!r}: {v!r},\n" for k, v in translations.items()
        )
        parts.append(
            '__import__("edubook").exercises.TRANSLATIONS.update({\n'
            f"{pairs}}})"
        )
    return "\n\n".join(parts)


def script_ending(script: Script) -> str:
    lines = _installation(script).splitlines()
    return "# %% helpers_source (BSD-3-Clause)\n" + "\n".join(
        f"{MARGIN} {line}".rstrip() for line in lines
    )


def _installation(script: Script) -> str:
    modules = [
        f"MODULES[\"{name}\"] = r'''{source}'''"
        for name, source in bundled_modules(script).items()
    ]
    last = "install_helpers(MODULES)\ndel install_helpers, MODULES"
    return "\n\n".join([INSTALLER, *modules, last])


@cache
def _homes(init: str) -> dict[str, str]:
    return {
        alias.name: node.module
        for node in ast.walk(ast.parse(init))
        if isinstance(node, ast.ImportFrom)
        and node.module
        and node.module.startswith(f"{PACKAGE}.")
        for alias in node.names
    }


def _file_of(module: str) -> Path:
    path = package_folder().joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _modules_used(module: str, path: Path, source: str) -> list[str]:
    """The package's modules that this one imports, anywhere in it."""

    def refusal(line: int, why: str) -> BookError:
        return BookError(f"{path}:{line}: a download cannot carry {why}.")

    for banned, why in (
        ("'''", "three single quotes. Use double ones"),
        ("__file__", "__file__, since its modules have no files"),
        ("import_module(", "an import by name. Write an import statement"),
    ):
        if banned in source:
            raise refusal(source.partition(banned)[0].count("\n") + 1, why)
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise BookError(f"{path}:{error.lineno}: {error.msg}") from None
    parent = module if path.stem == "__init__" else module.rpartition(".")[0]
    used = []
    for line, name, members in _imports(tree, parent):
        library = name.partition(".")[0]
        if library != PACKAGE:
            if library not in COLAB_HAS | sys.stdlib_module_names:
                raise refusal(line, f"{library}, which Colab lacks")
            continue
        inner = [f"{name}.{member}" for member in members]
        found = [m for m in inner if _file_of(m).is_file()]
        if name == PACKAGE and (not found or found != inner):
            raise refusal(line, "this import. Name the helper's own module")
        if not _file_of(name).is_file():
            raise refusal(line, f"{name}: there is no such module")
        used += [name, *found]
    return used


def _imports(
    tree: ast.Module, parent: str
) -> Iterator[tuple[int, str, list[str]]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name, []) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            name = resolve_name("." * node.level + (node.module or ""), parent)
            yield node.lineno, name, [alias.name for alias in node.names]
