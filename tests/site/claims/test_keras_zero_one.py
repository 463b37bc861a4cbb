import os
import sys
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from pytest import approx

from bookcore.record import RUN_FOLDER, Record
from bookcore.script import read_script


def test_it_runs_on_torch(run):
    assert run.printed("back_end") == "back end: torch"


def test_another_back_end_asks_for_a_restart(request, tmp_path):
    script = read_script(request.config.rootpath / "gallery/keras_zero_one.py")
    [cell] = [cell for cell in script.cells if cell.name == "back_end"]
    loaded = SimpleNamespace(backend=SimpleNamespace(backend=lambda: "jax"))
    with (
        patch.dict(os.environ),
        patch.dict(sys.modules, keras=loaded),
        pytest.raises(RuntimeError, match="Restart Python"),
    ):
        exec(cell.code, {"os": os, "device": "cpu", "folder": tmp_path})


def test_the_summary_is_narrow_plain_text(run):
    summary = run.printed("summary")
    assert summary.isascii()
    assert max(map(len, summary.splitlines())) <= 46
    assert "(None, 1)" in summary
    assert "Total params: 785" in summary


def test_the_loss_drops_sharply_and_then_slowly(run):
    drops = -np.diff(run["fit.losses"])
    assert (drops > 0).all()
    assert drops[0] > 2 * drops[1:].max()


def test_published_result(run):
    if run.used_sample:
        assert run["predict.accuracy"] >= 0.98
    else:
        assert (run["data.n_train"], run["data.n_test"]) == (12_665, 2_115)
        assert run["predict.accuracy"] >= 0.998
        assert run["evaluate.test_loss"] == approx(0.0066, abs=0.001)


def test_it_learns_what_the_pytorch_loop_learned(run, site):
    cells = Record.load(site / RUN_FOLDER / "mnist_zero_one").cells
    assert run["predict.correct"] == approx(
        cells["evaluate"].values["correct"], abs=2
    )
    assert run["fit.losses"][-1] == approx(
        cells["train"].values["losses"][-1], rel=0.25
    )
    ours = np.reshape(run["weights.weights"], (28, 28))
    theirs = np.array(cells["weights"].values["weights"])
    likeness = np.corrcoef(ours[7:21].ravel(), theirs[7:21].ravel())[0, 1]
    assert likeness > (0.5 if run.used_sample else 0.8)
    assert ours[0].std() > 1.3 * theirs[0].std()  # a more speckled background


def test_the_loaded_model_gives_the_same_probabilities(run):
    assert run["save.same"] is True
    assert (run.files / "zero_one.keras").is_file()


def test_a_few_steps_of_adam_are_enough(run):
    assert run["adam_solution.quick_accuracy"] > 0.97


def test_the_weights_move_to_pytorch(run):
    assert run["twin_solution.largest_gap"] < 1e-5
