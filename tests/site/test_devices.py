"""Without a GPU, a stand-in device shows that the networks would use one."""

import os
import subprocess
import sys

import pytest
import torch

from tests.sources import PYTHONPATH, SCRIPTS

# tensors trains nothing. Keras moves its own data, and refuses the stand-in.
NETWORKS = [
    slug
    for slug, script in SCRIPTS.items()
    if "choose_device" in script.helpers
    and slug not in ("tensors", "keras_zero_one")
]


def run_on_stand_in(source, folder):
    (folder / "lesson.py").write_text(source, encoding="utf-8")
    return subprocess.run(
        [sys.executable, "-m", "tests.site.stand_in", "lesson.py"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": PYTHONPATH, "OMP_NUM_THREADS": "1"},
        capture_output=True,
        errors="replace",
    )


@pytest.mark.parametrize("slug", NETWORKS)
def test_the_network_trains_on_the_chosen_device(slug, tmp_path):
    result = run_on_stand_in(SCRIPTS[slug].path.read_text("utf-8"), tmp_path)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout.split()[-1]) > 0


@pytest.mark.parametrize(
    "right, wrong",
    [("X_batch.to(device)", "X_batch"), ("(device)).cpu()", "(device))")],
)
def test_the_stand_in_catches_a_removed_move(right, wrong, tmp_path):
    source = SCRIPTS["mnist_digits"].path.read_text("utf-8")
    assert right in source
    result = run_on_stand_in(source.replace(right, wrong), tmp_path)
    assert result.returncode and "lazy" in result.stderr.lower()


def test_saved_files_hold_only_what_a_safe_load_accepts(site):
    files = list((site.parent / "output").rglob("*.pt"))
    files = [file for file in files if "common_errors" not in file.parts]
    assert files
    for file in files:
        assert len(torch.load(file, map_location="cpu")) > 0
