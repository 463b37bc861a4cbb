"""Timing a fresh Python process, and weighing it with all its children."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

import psutil

from tests.sources import REPOSITORY


@dataclass
class Measurement:
    seconds: float
    gigabytes: float
    output: str

    @property
    def result(self):
        """The JSON on its last line."""
        return json.loads(self.output.splitlines()[-1])


def measure(*arguments, folder=REPOSITORY, root=REPOSITORY, **variables):
    variables |= {
        "PYTHONPATH": os.pathsep.join([str(root), str(root / "docs/_ext")]),
        "MPLBACKEND": "agg",
        "EDUBOOK_DEVICE": "cpu",
    }
    peak = 0
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        started = time.perf_counter()
        process = psutil.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=folder,
            env=os.environ | {"OMP_NUM_THREADS": "2"} | variables,
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(p.memory_info().rss for p in family))
                process.wait(0.25)
        seconds = time.perf_counter() - started
        log.seek(0)
        output = log.read()
    if process.returncode:
        sys.exit(output)
    return Measurement(seconds, peak / 1e9, output)
