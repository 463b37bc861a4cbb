"""The maintainers' commands. All share one environment, with one torch."""

import argparse
import hashlib
import os
import shutil
import sys
import venv
from pathlib import Path

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "tests"]

ROOT = Path(__file__).parent.absolute()
ENVIRONMENT = ROOT / ".nox" / "shared"
PYTHON = ENVIRONMENT / (
    "Scripts/python.exe" if os.name == "nt" else "bin/python"
)
IN_PARALLEL = ("-n", "auto", "--maxprocesses", "4")
CPU_ADVICE = (
    "This machine has no NVIDIA GPU, and pip is about to install gigabytes "
    "of CUDA. For PyTorch's small CPU build, stop now, and run again with "
    "PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu"
)


def install(session: nox.Session) -> None:
    """Make the shared environment, unless it is up to date."""
    home = hashlib.sha256(f"{sys.version} {ROOT}".encode()).hexdigest()
    made, installed = (
        ENVIRONMENT / f"made-{home[:12]}",
        ENVIRONMENT / "installed",
    )
    if not made.exists():
        if sys.platform == "linux" and not shutil.which("nvidia-smi"):
            session.warn(CPU_ADVICE)
        venv.create(ENVIRONMENT, clear=True, with_pip=True)
        made.touch()
    recipe = b"".join(
        (ROOT / name).read_bytes()
        for name in ("pyproject.toml", "constraints.txt")
    )
    if not installed.exists() or installed.read_bytes() != recipe:
        tools = nox.project.dependency_groups(nox.project.load_toml(), "dev")
        pinned = "-c", "constraints.txt", "-e", "."
        session.run(PYTHON, "-m", "pip", "install", *pinned, *tools)
        installed.write_bytes(recipe)


def run(session: nox.Session, *command: str, **variables: str) -> None:
    """Run a Python module in the shared environment."""
    install(session)
    variables["PYTHONPATH"] = str(ROOT / "docs" / "_ext")
    if data := os.environ.get("EDUBOOK_DATA"):  # scripts change folder
        variables["EDUBOOK_DATA"] = str(Path(data).expanduser().absolute())
    session.run(PYTHON, "-m", *command, env=variables)


@nox.session
def docs(session: nox.Session) -> None:
    """Run every script afresh, and write the site to build/html."""
    run(session, "bookbuild", "docs", *session.posargs)


@nox.session
def preview(session: nox.Session) -> None:
    """Serve a draft that follows your edits, rerunning what they touch."""
    run(session, "bookbuild", "preview", *session.posargs)


@nox.session
def pdf(session: nox.Session) -> None:
    """Print each language of the built site as one book. Needs Chromium."""
    run(session, "bookbuild", "pdf", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Test the package, its doctests, and the engine on a miniature book."""
    run(
        session, "pytest", *IN_PARALLEL, "--dist", "loadfile", *session.posargs
    )


@nox.session
def verify(session: nox.Session) -> None:
    """Check the built site's claims and downloads; --seeds N tries N more."""
    parser = argparse.ArgumentParser(prog="nox -s verify --")
    parser.add_argument("--seeds", type=int, default=0)
    options, rest = parser.parse_known_args(session.posargs)
    build = ROOT / os.environ.get("EDUBOOK_BUILD", "build")
    if not (build / "html" / "index.html").exists():
        session.error("There is no site to verify. Run: nox -s docs")
    if not options.seeds:
        run(session, "pytest", *IN_PARALLEL, "-rs", "tests/site", *rest)
    for shift in range(1, options.seeds + 1):
        folder = str(build / "seeds" / str(shift))
        seed = ("--seed-shift", str(shift), "--build-folder", folder)
        run(session, "bookbuild", "docs", *seed)
        run(
            session, "pytest", "tests/site/claims", *rest, EDUBOOK_BUILD=folder
        )


@nox.session
def browser(session: nox.Session) -> None:
    """Test the built site in the Chromium on PATH."""
    run(session, "bookbuild.chromium")
    run(session, "pytest", *IN_PARALLEL, "tests/browser", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all the code, and mypy on the source."""
    run(session, "ruff", "check")
    run(session, "ruff", "format", "--check")
    run(session, "mypy")


@nox.session
def bench(session: nox.Session) -> None:
    """Time the book against the plain loop. Needs full MNIST."""
    run(session, "tests.benchmarks", *session.posargs)
