"""Run a download as a student would, then try answers to its exercises.

It runs in a process of its own, perhaps at other versions of the libraries.
"""

import io
import json
import sys
import warnings
from contextlib import redirect_stdout
from pathlib import Path

warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
sys.modules["edubook"] = None  # the installed package is out of reach

import matplotlib.pyplot as plt  # noqa: E402

plt.show = lambda: plt.close("all")  # as a reader closes each window
download, exchange = map(Path, sys.argv[1:])
sys.argv = [str(download)]
names = {"__name__": "__main__"}
exec(compile(download.read_bytes(), download, "exec"), names)

after_lesson, feedback = dict(names), []
for attempt in json.loads(exchange.read_bytes()):
    names.clear()
    names.update(after_lesson)
    with redirect_stdout(io.StringIO()):
        exec(attempt["starter"], names)
        exec(attempt["answer"], names)
    # The student may have rebound any other name, so the check gets none.
    visible = {
        name: names[name] for name in attempt["visible"] if name in names
    }
    with redirect_stdout(io.StringIO()) as said:
        exec(attempt["check"], visible)
    feedback.append(said.getvalue())
exchange.write_text(json.dumps(feedback))
