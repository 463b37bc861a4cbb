"""Running a project's script as a reader does, on a file of their own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from tests.sources import PYTHONPATH, REPOSITORY

REAL = REPOSITORY.parent / "shared" / "real"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason=f"needs {REAL}")
LOAD_AND_PREDICT = """
import json, sys, joblib
from edubook import predict_rows, read_table
answers = predict_rows(joblib.load(sys.argv[1]), read_table(sys.argv[2]))
print(json.dumps(answers["prediction"].tolist()))
"""


def run_project(slug, path, *columns, draw=False, times=1, **lists):
    """Change the marked line, run each cell `times`, return the variables."""
    source = (REPOSITORY / "gallery" / f"{slug}.py").read_text("utf-8")
    source, marked = re.subn(
        r"(?m)^(.*?) = .*# <-- YOUR FILE.*$",
        lambda line: f"{line[1]} = {(str(path), *columns)!r}",
        source,
    )
    assert marked == 1
    for name, value in lists.items():
        assert f"\n{name} = []" in source
        source = source.replace(f"\n{name} = []", f"\n{name} = {value!r}")
    before, names = Path(path).read_bytes(), {}
    with plt.rc_context(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(plt, "show", lambda: plt.close("all"))
        for cell in re.split(r"(?m)^(?=# %% )", source):
            if draw or "(drawing)" not in cell:
                for _ in range(times):
                    exec(compile(cell, f"{slug}.py", "exec"), names)
            if cell.startswith("# %% load") and not draw:
                break
    assert Path(path).read_bytes() == before
    assert not (names["folder"] / "sample").exists()
    names["report"] = (names["folder"] / "report.txt").read_text("utf-8")
    return names


def predict_in_a_new_process(run, path):
    model = run["folder"] / "model.joblib"
    printed = subprocess.check_output(
        [sys.executable, "-c", LOAD_AND_PREDICT, model, path],
        env=os.environ | {"PYTHONPATH": PYTHONPATH},
    )
    return json.loads(printed)
