"""The projects' verdict is "yes" only for a gain beyond luck."""

import numpy as np
import pytest
import torch
from sklearn.metrics import balanced_accuracy_score

from edubook.reports import judge, write_report


def test_the_lines_of_two_classes():
    true = [0] * 40 + [1] * 35
    predicted = [1] * 4 + true[4:]
    scores = torch.tensor([[1.0 - p, p] for p in predicted])
    result = judge(torch.tensor(true), predicted, 0, ["a", "b"], scores=scores)
    assert result["lines"] == [
        "Classes: a, b",
        "Test: 71 of 75 right, 94.67%",
        "  95% interval: 87.1% to 97.9%",
        "  balanced accuracy: 95.0%",
        "  AUC: 0.950",
        "  recall of a: 90.0%",
        "  recall of b: 100.0%",
        "Baseline: 40 of 75 right, 53.33%",
        "  95% interval: 42.2% to 64.2%",
        "  balanced accuracy: 50.0%",
        "  AUC: 0.500",
        "  recall of a: 100.0%",
        "  recall of b: 0.0%",
        "Judged by: balanced accuracy",
        "Beats the baseline: yes",
    ]


def test_finding_a_rare_class_wins_despite_a_lower_accuracy():
    true = np.array([0] * 950 + [1] * 50)
    predicted = np.array([0] * 750 + [1] * 240 + [0] * 10)
    result = judge(true, predicted, 0, ["well", "ill"])
    assert result["score"] < result["baseline"]
    assert result["verdict"] == "yes"
    assert result["balanced"] == pytest.approx(
        balanced_accuracy_score(true, predicted)
    )


def test_a_perfect_score_on_four_examples_is_unclear():
    assert judge([0, 0, 1, 1], [0, 0, 1, 1], 0, "ab")["verdict"] == "unclear"


def test_a_class_with_no_test_example_is_named_and_wins_nothing():
    result = judge([0] * 9, [0] * 9, 0, ["cat", "dog"], scores=[0.1] * 9)
    assert "Not in the test set: dog" in result["lines"]
    assert result["verdict"] == "no"


def test_guessing_seldom_beats_the_baseline():
    rng = np.random.default_rng(0)
    verdicts = []
    for _ in range(60):
        true, guessed = (rng.random((2, 40)) < 0.2).astype(int)
        verdicts.append(judge(true, guessed, 0, "ab")["verdict"])
        true = rng.normal(size=40)
        verdicts.append(judge(true, rng.normal(0, 0.1, 40), 0, [])["verdict"])
    assert verdicts.count("yes") <= 6
    assert {"no", "unclear"} <= set(verdicts)


@pytest.mark.parametrize(
    ("scale", "written"), [(1e-5, "1.25e-05"), (1, "1.25"), (1e6, "1,250,000")]
)
def test_an_error_keeps_its_digits_at_any_scale(scale, written):
    true = np.arange(40.0) * scale
    result = judge(true, true + 1.25 * scale, np.median(true), [])
    assert result["lines"][0] == f"Test: mean absolute error {written}"
    assert result["verdict"] == "yes"


def test_a_tie_is_no():
    assert judge([1, 2, 3], [2, 2, 2], 2, [])["verdict"] == "no"


@pytest.mark.parametrize(
    ("true", "predicted"), [([1], [1]), ([1, 2], [1]), ([1, 2], [1, np.nan])]
)
def test_what_cannot_be_judged_is_refused(true, predicted):
    with pytest.raises(ValueError, match="prediction"):
        judge(true, predicted, 1, [])


def test_a_name_cannot_start_a_line_of_the_report(tmp_path):
    write_report(tmp_path, ["Feature: גיל\nTest: 9", "Model: linear"])
    text = (tmp_path / "report.txt").read_text(encoding="utf-8")
    assert text == "Feature: גיל Test: 9\nModel: linear\n"


@pytest.mark.parametrize(
    ("seen", "verdict"),
    [
        (True, "unclear"),
        (np.arange(40) > 3, "unclear"),
        (np.arange(40) < 3, "yes"),
    ],
)
def test_examples_that_were_seen_earn_no_yes(seen, verdict):
    y = [0, 1] * 20
    assert judge(y, y, 0, ["a", "b"], seen=seen)["verdict"] == verdict
