import re

import numpy as np
import torch
from pytest import approx
from sklearn.datasets import load_wine
from torch import nn


def test_the_figure_is_described_rightly(run):
    wine = load_wine(as_frame=True).frame
    means = wine.groupby("target").mean()
    names = run["data.class_names"]
    assert names[means["proline"].idxmax()] == "Barolo"
    assert names[means["alcohol"].idxmin()] == "Grignolino"
    assert wine["proline"].median() == approx(700, rel=0.1)


def test_the_loaded_model_is_the_saved_one(run):
    assert run["load.same"] is True
    assert run["load.right"] >= 33
    assert run["state.size"] < 10_000


def test_unscaled_inputs_get_one_answer_and_ruin_the_accuracy(run):
    assert np.bincount(run["unscaled.careless"]).max() >= 32
    assert run["unscaled.accuracy"] < 0.5


def test_the_checkpoint_loads_safely_and_holds_the_training_scale(run):
    saved = torch.load(run.files / "wine.pt", "cpu", weights_only=True)
    training = np.array(run["split.raw_train"])
    assert saved["mean"].numpy() == approx(training.mean(0), rel=1e-4)
    assert saved["std"].numpy() == approx(training.std(0, ddof=1), rel=1e-4)
    assert saved["class_names"][2] == "Barbera"
    assert len(saved["feature_names"]) == 13


def test_a_new_process_with_torch_alone_predicts_the_same(run):
    program = (run.files / "predict.py").read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^(?:import|from) (\w+)", program)) == {"torch"}
    answers = torch.load(run.files / "answers.pt").numpy()
    assert answers == approx(np.array(run["load.logits"]), abs=1e-4)
    assert run["process.agree"] is True


def test_only_a_restored_optimizer_continues_the_same_run(run):
    curves = run["resume.curves"]
    unbroken = curves["Never stopped"]
    assert curves["Weights and optimizer"] == approx(unbroken, rel=1e-5)
    assert curves["Weights only"][0] == approx(unbroken[0], rel=1e-5)
    assert curves["Weights only"][-1] < 0.7 * unbroken[-1]


def test_the_weights_load_under_another_activation_too(run):
    weights = torch.load(run.files / "weights.pt", "cpu")
    outputs = []
    for activation in nn.ReLU(), nn.Tanh():
        model = nn.Sequential(nn.Linear(13, 16), activation, nn.Linear(16, 3))
        model.load_state_dict(weights)
        outputs.append(model(torch.ones(1, 13)))
    assert not torch.allclose(*outputs, atol=0.01)
