"""Run a download as a student would, then try answers to its exercises.

It runs in a process of its own, perhaps at other versions of the libraries.
"""

import io
import json
import sys
import warnings
from contextlib import redirect_stdout
from pathlib import Path

import matplotlib.pyplot as plt


def run_download(download):
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    sys.modules["edubook"] = None  # the installed package is out of reach
    plt.show = lambda: plt.close("all")  # as a reader closes each window
    sys.argv = [str(download)]
    names = {"__name__": "__main__"}
    exec(compile(download.read_bytes(), download, "exec"), names)
    return names


def feedback_on(attempt, names):
    after_lesson = dict(names)
    with redirect_stdout(io.StringIO()):
        exec(attempt["starter"], names)
        exec(attempt["answer"], names)
    # The student may have rebound any other name, so the check gets none.
    visible = {
        name: names[name] for name in attempt["visible"] if name in names
    }
    with redirect_stdout(io.StringIO()) as said:
        exec(attempt["check"], visible)
    names.clear()
    names.update(after_lesson)
    return said.getvalue()


if __name__ == "__main__":
    download, exchange = map(Path, sys.argv[1:])
    names, attempts = run_download(download), json.loads(exchange.read_bytes())
    exchange.write_text(json.dumps([feedback_on(a, names) for a in attempts]))
