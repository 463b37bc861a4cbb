"""The maintainers' commands. All share one environment, with one torch."""

import argparse
import hashlib
import os
import shutil
import sys
from itertools import takewhile
from pathlib import Path

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "tests"]

ROOT = Path(__file__).parent.absolute()
ENVIRONMENT = ROOT / ".nox" / "shared"
PYTHON = ENVIRONMENT / (
    "Scripts/python.exe" if os.name == "nt" else "bin/python"
)
OLDEST, NEWEST = (3, 11), (3, 14)  # Python; the README names the same
IN_PARALLEL = ("-n", "auto", "--maxprocesses", "4")
SHARING_WORK = ("--dist", "worksteal")  # a few tests take most of the time
CPU_ADVICE = (
    "This machine has no NVIDIA GPU, and pip is about to install gigabytes "
    "of CUDA. For PyTorch's small CPU build, stop now, and run again with "
    "PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu"
)


def install(session: nox.Session) -> None:
    """Make the shared environment, unless it is up to date."""
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        session.error(
            "The book's pinned libraries install on Python {}.{} to {}.{}, "
            "and this is {}.{}.".format(*OLDEST, *NEWEST, *sys.version_info)
        )
    home = hashlib.sha256(f"{sys.version} {ROOT}".encode()).hexdigest()
    made, installed = (
        ENVIRONMENT / f"made-{home[:12]}",
        ENVIRONMENT / "installed",
    )
    if not made.exists():
        if sys.platform == "linux" and not shutil.which("nvidia-smi"):
            session.warn(CPU_ADVICE)
        session.run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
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
    """Check the built site, or the chapters named; --seeds N tries N more."""
    parser = argparse.ArgumentParser(prog="nox -s verify --")
    parser.add_argument("--seeds", type=int, default=0)
    options, words = parser.parse_known_args(session.posargs)
    scripts = {path.stem for path in ROOT.glob("gallery/*.py")}
    named = list(takewhile(scripts.__contains__, words))
    rest = [*(f"--chapter={name}" for name in named), *words[len(named) :]]
    site_tests = (
        "pytest",
        *IN_PARALLEL,
        *SHARING_WORK,
        "-rs",
        "tests/site",
        *rest,
    )
    build = ROOT / os.environ.get("EDUBOOK_BUILD", "build")

    def built(folder: Path, shift: int) -> str:
        what = ("preview", "--once", *named) if named else ("docs",)
        where = "--seed-shift", str(shift), "--build-folder", str(folder)
        run(session, "bookbuild", *what, *where)
        return str(folder / "preview" if named else folder)

    if options.seeds:
        for shift in range(1, options.seeds + 1):
            folder = built(build / "seeds" / str(shift), shift)
            claims = "pytest", "tests/site/claims", *rest
            run(session, *claims, EDUBOOK_BUILD=folder)
    elif named:
        run(session, *site_tests, EDUBOOK_BUILD=built(build / "chapters", 0))
    elif (build / "html" / "index.html").exists():
        run(session, *site_tests)
    else:
        session.error("There is no site to verify. Run: nox -s docs")


@nox.session
def browser(session: nox.Session) -> None:
    """Test the built site in Chromium, and in WebKit and Firefox."""
    run(session, "bookbuild.chromium")
    run(
        session,
        "pytest",
        *IN_PARALLEL,
        *SHARING_WORK,
        "tests/browser",
        *session.posargs,
    )


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all the code, and mypy on the source."""
    run(session, "ruff", "check")
    run(session, "ruff", "format", "--check")
    run(session, "mypy")


@nox.session
def bench(session: nox.Session) -> None:
    """Time the book against the plain loop. Needs full MNIST."""
    rivals = nox.project.dependency_groups(nox.project.load_toml(), "bench")
    run(session, "pip", "install", "-q", "-c", "constraints.txt", *rivals)
    run(session, "tests.benchmarks", *session.posargs)
