import math

import pytest
import torch
from pytest import approx
from torchvision import datasets, transforms

from edubook import load_mnist
from tests.sources import SCRIPTS
from tests.unpacked_mnist import unpack_mnist


def test_the_published_accuracy(run):
    assert run["evaluate.accuracy"] >= (0.87 if run.used_sample else 0.95)


def test_the_first_six_test_digits(run):
    if run.used_sample:
        pytest.skip("needs full MNIST")
    assert run["look.first_labels"] == [7, 2, 1, 0, 4, 1]


def test_torchvision_gives_the_same_numbers_as_the_lesson(run, tmp_path):
    if run.used_sample:
        pytest.skip("needs full MNIST")
    unpack_mnist(tmp_path)
    theirs = datasets.MNIST(tmp_path, transform=transforms.ToTensor())

    cells = {cell.name: cell.code for cell in SCRIPTS["mnist_digits"].cells}
    lesson = {"load_mnist": load_mnist}
    exec(cells["data"], lesson)

    assert len(lesson["X_train"]) == len(theirs)
    for index in range(0, len(theirs), 97):
        image, label = theirs[index]
        assert torch.equal(lesson["X_train"][index], image)
        assert lesson["y_train"][index] == label


def test_the_softmax_table(run):
    raised = [math.exp(score) for score in run["softmax.scores"]]
    assert raised == approx([148.41, 12.18, 1.65], abs=0.005)
    assert sum(raised) == approx(162.24, abs=0.005)
    probabilities = run["softmax.built_in"]
    assert probabilities == approx(run["softmax.by_hand"])
    assert probabilities == approx([0.915, 0.075, 0.010], abs=0.0005)
    assert round(probabilities[0] / probabilities[1]) == 12


def test_the_three_cross_entropies(run):
    assert run["cross_entropy.penalties"] == approx(
        [0.255, 2.154, 0.010], abs=0.0005
    )


def test_a_second_softmax_charges_even_a_perfect_answer(run):
    assert run["twice.once"] == approx(0, abs=1e-6)
    assert run["twice.twice"] == approx(1.46, abs=0.005)


def test_the_top_score_takes_almost_all_of_the_probability(run):
    scores, shares = run["scores.logits"], run["scores.probabilities"]
    assert min(scores) < 0
    assert shares[scores.index(max(scores))] > 0.9


def test_the_class_and_the_sequence_are_one_network(run):
    assert run["sequential.same_scores"]
    assert run["sequential.n_parameters"] == 785 * 200 + 201 * 100 + 101 * 10


def test_the_first_loss_is_near_ln_10(run):
    assert run["first_loss.first_loss"] == approx(math.log(10), abs=0.05)


def test_the_loss_falls_fastest_at_the_start(run):
    first, second, *_, last = losses = run["train.losses"]
    assert first < run["first_loss.first_loss"] / 3
    assert last < second
    assert first - second == max(a - b for a, b in zip(losses, losses[1:]))


def test_the_commonest_mistake_is_a_mistake_that_recurs(run):
    mistakes = run["evaluate.n_test"] - run["evaluate.n_right"]
    assert run["confusion.true_digit"] != run["confusion.read_as"]
    assert mistakes / 30 < run["confusion.times"] < mistakes


def test_the_network_can_be_sure_and_wrong(run):
    assert run["mistakes.lowest"] > (0.8 if run.used_sample else 0.99)


def test_the_true_class_comes_second_in_the_exercise(run):
    scores = run["own_loss_starter.four_scores"]
    assert sorted(scores)[-2] == scores[run["own_loss_starter.true_class"]]
    assert run["own_loss_solution.own_loss"] == approx(
        run["own_loss_solution.torch_loss"], abs=1e-5
    )


def test_passing_on_doubtful_digits_raises_the_accuracy(run):
    sure_accuracy = run["ask_a_person_solution.sure_accuracy"]
    assert sure_accuracy > run["evaluate.accuracy"] + 0.01
