"""nox -s bench [-- PART ...]: the book's speed, in plain loops."""

import platform
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bookbuild.chromium import chromium
from tests.benchmarks.measure import measure
from tests.book.miniature import Miniature
from tests.browser.test_pad import answer, draw
from tests.sources import REPOSITORY

CORE = [
    "bias_and_nn_linear",
    "breast_cancer",
    "iris",
    "mnist_zero_one",
    "keras_zero_one",
    "moons",
    "mnist_digits",
]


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


def docs(scratch, loop):
    for what, command in (
        ("docs", ["docs", "--publish"]),
        ("the seven core chapters", ["preview", "--once", *CORE]),
    ):
        build = measure("-m", "bookbuild", *command, "--build-folder", scratch)
        report(what, build.seconds, loop, f"{build.gigabytes:.2f} GB")
        if what == "docs":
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
    run = measure("-m", "pytest", "-n", "2", "--dist", "loadfile")
    report("tests", run.seconds, loop)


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
                page.get_by_text(mark).first.wait_for()
                report(f"preview: {what}", time.perf_counter() - started, loop)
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
        "tensors.html",
        "your_handwriting.html",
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
                report(
                    f"CPU/{slowdown}: {address.partition('?')[0]}",
                    loaded,
                    loop,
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
    for part in (docs, models, tests, preview, scaling, helpers, reading, pad)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(
            f"No part {unknown.pop()!r}. Choose from: {', '.join(PARTS)}."
        )
    print(platform.platform(), "Python", platform.python_version())
    loops = [
        measure("-m", "tests.benchmarks.plain_loop").result for _ in range(3)
    ]
    loop, note = summary(loops)
    report("the plain loop", loop, loop, note)
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch), loop)
