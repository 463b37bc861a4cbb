import numpy as np
import pytest
from pytest import approx

PUBLISHED = approx([332.57, 82.48, 54.05], abs=0.006)


def test_both_models_reach_the_published_line(run):
    assert [run[f"by_hand.{n}"] for n in ("loss", "w", "b")] == PUBLISHED
    assert [run[f"train.{n}"] for n in ("loss", "weight", "bias")] == PUBLISHED


def test_least_squares_agrees(run):
    independent = np.polyfit(
        np.ravel(run["data.features"]), run["data.labels"], 1
    )
    for line in independent, np.ravel(run["least_squares.best"]):
        assert [run["least_squares.best_loss"], *line] == PUBLISHED


def test_published_predictions(run):
    predictions = np.ravel(run["predict.predictions"])
    assert predictions == approx([54.05, 136.54, 177.78], abs=0.006)


def test_mismatched_shapes_give_a_perfect_model_a_large_loss(run):
    assert run["shapes.right_loss"] == 0
    assert run["shapes.wrong_loss"] > 10_000


def test_a_line_through_the_origin_is_too_low(run):
    line = run["origin.w_only"] * np.ravel(run["origin.X"])
    assert np.mean(line < np.ravel(run["origin.y"])) > 0.95
    assert run["origin.loss"] > 5 * run["by_hand.loss"]


def test_no_line_through_the_origin_does_better(run):
    x, y = np.ravel(run["origin.X"]), np.ravel(run["origin.y"])
    best = x @ y / (x @ x)
    assert run["origin.loss"] == approx(np.mean((best * x - y) ** 2), rel=1e-4)


def test_the_layer_is_sooner_only_by_its_ten_times_larger_steps(run):
    def steps_to_the_bottom(cell):
        losses = np.array(run[f"{cell}.losses"])
        return np.argmax(losses < 1.01 * losses[-1])

    ratio = steps_to_the_bottom("by_hand") / steps_to_the_bottom("train")
    assert ratio == approx(10, rel=0.15)


@pytest.mark.parametrize("cell, steps", [("by_hand", 200), ("train", 20)])
def test_most_learning_happens_early(run, cell, steps):
    losses = run[f"{cell}.losses"]
    assert losses[steps] - losses[-1] < 0.01 * (losses[0] - losses[-1])


def test_the_remaining_error_is_the_noise(run):
    assert run["least_squares.typical_error"] == approx(20, rel=0.15)


def test_a_learning_rate_of_a_tenth_diverges_on_the_receipts(run):
    inputs = np.column_stack([run["taxi_starter.km"], np.ones(5)])
    steepest_curvature = np.linalg.eigvalsh(2 * inputs.T @ inputs / 5).max()
    assert 2 / steepest_curvature < 0.1
