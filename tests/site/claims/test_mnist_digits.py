import math

import pytest
import torch
import torch.nn.functional as F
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


def test_the_dataset_gives_the_same_batch_as_our_tensors(run):
    assert run["first_batch.same_images"] and run["first_batch.same_labels"]


def test_the_dataset_agrees_with_torchvision(run, tmp_path):
    if run.used_sample:
        pytest.skip("needs full MNIST")
    unpack_mnist(tmp_path)
    theirs = datasets.MNIST(tmp_path, transform=transforms.ToTensor())

    cells = {cell.name: cell.code for cell in SCRIPTS["mnist_digits"].cells}
    lesson = {"torch": torch, "Dataset": torch.utils.data.Dataset}
    exec(cells["own_dataset"], lesson)
    ours = lesson["Digits"](*load_mnist()[:2])

    assert len(ours) == len(theirs)
    for index in [*range(50), *range(50, len(ours), 97), len(ours) - 1]:
        torch.testing.assert_close(ours[index], theirs[index], rtol=0, atol=0)


def test_the_softmax_table(run):
    assert run["softmax.raised"] == approx([148.41, 12.18, 1.65], abs=0.005)
    assert sum(run["softmax.raised"]) == approx(162.24, abs=0.005)
    probabilities = run["softmax.built_in"]
    assert probabilities == approx(run["softmax.by_hand"])
    assert probabilities == approx([0.915, 0.075, 0.010], abs=0.0005)
    assert round(probabilities[0] / probabilities[1]) == 12


def test_the_three_cross_entropies(run):
    assert run["cross_entropy.penalties"] == approx(
        [0.255, 2.154, 0.010], abs=0.0005
    )


def test_a_second_softmax_puts_a_floor_under_the_loss():
    perfect = F.cross_entropy(torch.eye(10), torch.arange(10))
    assert perfect.item() == approx(1.46, abs=0.005)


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


def test_the_commonest_mistake_is_the_largest_count_off_the_diagonal(run):
    counts = torch.tensor(run["confusion.mix_ups"])
    assert counts.sum() == run["evaluate.n_test"] - run["evaluate.n_right"]
    assert run["confusion.times"] == counts.max() > 1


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
