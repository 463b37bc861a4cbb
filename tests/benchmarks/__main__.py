"""nox -s bench [-- PART ... --against COMMIT]: the book's speed."""

import argparse
import contextlib
import io
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Error

from bookbuild.chromium import chromium
from tests.benchmarks.measure import measure
from tests.benchmarks.projects import project_scripts
from tests.book.miniature import Miniature
from tests.browser.test_pad import answer, draw
from tests.sources import REPOSITORY

RELEASE = "5ee8acd"
ROUNDS = 2  # of each side-by-side pair, taking turns; the quicker counts


def report(what, seconds, loop, note=""):
    print(
        f"{what:34}{seconds:7.2f} s{seconds / loop:7.2f} loops  {note}",
        flush=True,
    )


def summary(results):
    times = [result["seconds"] for result in results]
    scores = [result["accuracy"] for result in results]
    return median(times), (
        f"{min(times):.2f} to {max(times):.2f} s; accuracy "
        f"{median(scores):.2%} ({min(scores):.2%} to {max(scores):.2%})"
    )


def side_by_side(what, command, scratch, loop):
    """Run a command on this tree and on the commit to compare with."""
    other = scratch / "other"
    archive = subprocess.check_output(
        ["git", "archive", OPTIONS.against], cwd=REPOSITORY
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(other, filter="data")
    rounds = [
        [
            measure(*command, folder=root, root=root)
            for root in (other, REPOSITORY)
        ]
        for _ in range(ROUNDS)
    ]
    theirs, ours = (
        min(runs, key=lambda run: run.seconds) for runs in zip(*rounds)
    )
    note = f"{theirs.gigabytes:.2f} GB"
    report(f"{what} at {OPTIONS.against}", theirs.seconds, loop, note)
    note = (
        f"{ours.gigabytes:.2f} GB; {ours.seconds / theirs.seconds:.2f} times"
    )
    report(what, ours.seconds, loop, note)
    return ours


def docs(scratch, loop):
    command = "-m", "bookbuild", "docs", "--publish", "--build-folder"
    build = side_by_side("docs", [*command, "build/bench"], scratch, loop)
    print(*re.findall(r"(?m)^ +[\d.]+ s .*", build.output), sep="\n")


def models(scratch, loop):
    for slug in "mnist_digits", "tuning", "convolution":
        module = "-m", "tests.benchmarks.final_model"
        runs = [
            measure(*module, slug, seed, folder=scratch) for seed in range(5)
        ]
        seconds, note = summary([run.result for run in runs])
        report(f"training in {slug}", seconds, loop, note)


def tests(scratch, loop):
    command = "-m", "pytest", "-n", "2", "--dist", "loadfile"
    side_by_side("tests", command, scratch, loop)


def reinforcement(scratch, loop):
    module = "-m", "tests.benchmarks.reinforcement"
    print(measure(*module, folder=scratch, OMP_NUM_THREADS="1").output)


def tables(scratch, loop):
    print(measure("-m", "tests.benchmarks.tables", folder=scratch).output)


def projects(scratch, loop):
    """Each project's download, on its usual input and on ten times as much."""
    for slug, size, script in project_scripts(scratch):
        run = measure(script, folder=script.parent)
        note = f"{run.gigabytes:.2f} GB"
        report(f"{slug}, {size}", run.seconds, loop, note)


def shows(page, text):
    """Playwright's own wait would look only every half second."""
    with contextlib.suppress(Error):  # the page is reloading
        return page.evaluate(
            "t => document.body.textContent.includes(t)", text
        )


def preview(scratch, loop):
    book = Miniature(scratch, chapters=(), languages=())
    for folder in "docs", "gallery":
        shutil.copytree(REPOSITORY / folder, book.root / folder)
    edits = [
        ("an English prose edit", "en", "docs/en/iris.md", "\n## "),
        ("a Hebrew prose edit", "he", "docs/he/iris.md", "\n## "),
        ("a script edit (iris)", "en", "gallery/iris.py", "# %% setup\n"),
    ]
    with book.start("preview", "--port", "0") as server, chromium() as browser:
        try:
            line = next(line for line in server.stdout if "Watching" in line)
            url, page = re.search(r"http\S+", line)[0], browser.new_page()
            for number, (what, language, file, place) in enumerate(edits):
                page.goto(f"{url}{language}/iris.html")
                mark = f"edited{number}"
                added = f"# {mark}\n" if file.endswith(".py") else f"{mark} "
                book.write(
                    file, book.read(file).replace(place, place + added, 1)
                )
                started = time.perf_counter()
                while not shows(page, mark):
                    time.sleep(0.02)
                report(f"preview: {what}", time.perf_counter() - started, loop)
                next(line for line in server.stdout if "Watching" in line)
        finally:
            server.kill()


def scaling(scratch, loop):
    for count in 20, 200:
        book = Miniature(scratch / str(count), [f"c{n}" for n in range(count)])
        build = measure("-m", "bookbuild", "docs", folder=book.root)
        report(f"{count} trivial chapters", build.seconds, loop)


def helpers(scratch, loop):
    for names in "__all__", "read_table", "read_digit", "*":
        run = measure("-c", f"from edubook import {names}")
        report(f"import {names}", run.seconds, loop, f"{run.gigabytes:.2f} GB")
    print(measure("-m", "tests.benchmarks.helpers").output)


def reading(scratch, loop):
    """Needs the site in build/html."""
    site = REPOSITORY / "build" / "html"
    for slug in "tensors", "mnist_digits":
        run = measure(site / "en" / f"{slug}.py", folder=scratch)
        report(f"{slug}.py, run alone", run.seconds, loop)
    addresses = (
        "search.html",
        "tensors.html",
        "convolution.html",
        "tic_tac_toe.html",
        "convolution-slides.html",
        "glossary.html",
        "search.html?q=אוברפיטינג",
        "search.html?q=טנסור",
        "search.html?q=למה ההפסד של הרשת שלי לא יורד כשקצב הלמידה גדול מדי",
    )
    with chromium() as browser:
        for slowdown in 1, 4:
            for address in addresses:
                page = browser.new_page(viewport={"width": 360, "height": 740})
                page.context.new_cdp_session(page).send(
                    "Emulation.setCPUThrottlingRate", {"rate": slowdown}
                )
                page.goto(f"{site.as_uri()}/he/{address}")
                loaded = page.evaluate("performance.now()") / 1000
                page.close()  # a slowed page keeps a core busy
                report(
                    f"CPU/{slowdown}: {address.partition('?')[0]}",
                    loaded,
                    loop,
                    address.partition("=")[2],
                )


def pad(scratch, loop):
    """From lifting the pen to the answer. Needs the site in build/html."""
    with chromium() as browser:
        page = browser.new_page()
        page.goto(
            (REPOSITORY / "build/html/he/your_handwriting.html").as_uri()
        )
        page.evaluate(
            "times = [];"
            "addEventListener('pointerup', event =>"
            " times.push(performance.now() - event.timeStamp))"
        )
        for digit in range(10):
            page.click(".pad button")
            draw(page, digit)
            answer(page)
        report(
            "the pad's slowest stroke",
            max(page.evaluate("times")) / 1000,
            loop,
        )


PARTS = {
    part.__name__: part
    for part in (
        docs,
        tests,
        models,
        reinforcement,
        preview,
        scaling,
        helpers,
        tables,
        projects,
        reading,
        pad,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="nox -s bench --")
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--against", default=RELEASE, help="a commit")
    OPTIONS = parser.parse_args()
    if unknown := set(OPTIONS.parts) - PARTS.keys():
        sys.exit(
            f"No part {unknown.pop()!r}. Choose from: {', '.join(PARTS)}."
        )
    print(platform.platform(), "Python", platform.python_version())
    loops = [
        measure("-m", "tests.benchmarks.plain_loop").result for _ in range(3)
    ]
    loop, note = summary(loops)
    report("the plain loop", loop, loop, note)
    for name in OPTIONS.parts:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch), loop)
