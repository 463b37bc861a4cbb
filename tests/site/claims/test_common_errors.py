import math
import re

import numpy as np
import pytest
import torch
from pytest import approx
from torch import nn

MESSAGES = {
    "target_size": "UserWarning: Using a target size",
    "mat_shapes": "shapes cannot be multiplied (140x28 and 784x10)",
    "dtype": "must have the same dtype, but got Double and Float",
    "devices": "is not on the expected device",
    "to_numpy": "Can't call numpy() on Tensor that requires grad",
    "no_sigmoid": "all elements of input should be between 0 and 1",
    "bounds": "Target 3 is out of bounds",
    "load_numpy": "load failed. ... Unsupported global: GLOBAL numpy",
    "load_module": "load failed. ... Unsupported global: GLOBAL torch.nn",
    "mismatch": "size mismatch for weight",
}


@pytest.mark.parametrize("cell", MESSAGES)
def test_each_error_is_raised_and_then_mended(run, cell):
    error, _ = " ".join(run.printed(cell).split()).split("mended:")
    assert MESSAGES[cell] in error


def test_float_labels_are_asked_to_be_long(run):
    assert "Long" in run.printed("bounds")


def test_no_path_or_terminal_code_is_printed(run):
    for cell in run.record.cells:
        assert not re.search(r"[/\\\x1b]", run.printed(cell))


def test_flat_labels_give_a_perfect_prediction_a_loss(run):
    assert run["target_size.wrong"] == approx(4 / 3)
    assert run["target_size.mended"] == 0


def test_bce_refuses_flat_labels_and_nan():
    with pytest.raises(ValueError, match="Using a target size"):
        nn.BCELoss()(torch.ones(3, 1), torch.ones(3))
    with pytest.raises(RuntimeError, match="between 0 and 1"):
        nn.BCELoss()(torch.tensor([math.nan]), torch.ones(1))


def test_both_cures_for_a_missing_sigmoid_agree(run):
    assert run["no_sigmoid.mended"] == approx(run["no_sigmoid.in_one"])


def test_a_label_of_two_makes_the_loss_negative(run):
    assert run["label_two.wrong"] < 0 < run["label_two.mended"]


@pytest.mark.parametrize("classes, floor", [(2, 0.31), (3, 0.55), (10, 1.46)])
def test_the_floor_under_a_double_softmax(classes, floor):
    loss = nn.CrossEntropyLoss()(torch.eye(classes), torch.arange(classes))
    assert loss.item() == approx(floor, abs=0.005)


def test_only_the_model_with_softmax_is_stuck(run):
    curves = run["softmax.curves"]
    assert 1.46 < curves["With softmax"][-1] < 1.5
    assert curves["Mended"][-1] < 0.05


def test_without_zero_grad_the_loss_swings(run):
    curves = run["zero_grad.curves"]
    late = curves["No zero_grad"][-15:]
    assert min(late) < 0.2 and max(late) > 0.9 * curves["Mended"][0]
    assert (np.diff(curves["Mended"]) < 0).all()


def test_large_steps_reach_inf_and_then_nan(run):
    raw, mended = run["large_step.curves"].values()
    assert math.isinf(raw[8]) and math.isnan(raw[20])
    assert mended[20] < 0.01 * mended[0]


def test_a_constant_column_becomes_nan(run):
    assert np.isnan(run["constant.wrong"]).tolist() == [[False, True]] * 3
    assert np.isfinite(run["constant.mended"]).all()


def test_predictions_vary_until_eval(run):
    assert len(set(run["no_eval.wrong"])) > 1
    assert len(set(run["no_eval.mended"])) == 1


def test_the_test_value_changes_the_scaled_training_set(run):
    assert run["leak.wrong"] == approx([0, 0.1, 0.2, 1])
    assert run["leak.mended"] == approx([0, 0.5, 1, 5])


@pytest.mark.parametrize("language", ["en", "he"])
def test_each_symptom_links_to_its_section(site, language):
    page = (site / language / "common_errors.html").read_text("utf-8")
    targets = set(re.findall(r'href="#([a-z-]+)"', page))
    assert "same-device" in targets
    assert targets <= set(re.findall(r' id="([^"]+)"', page))
