import numpy as np
import pytest
from pytest import approx


@pytest.fixture
def grades(run):
    return np.array(run["grades.grades"])


def test_physics_is_the_hardest_exam(run, grades):
    assert np.argmin(run["means.by_exam"]) == 2
    assert (grades.argmin(axis=1) == 2).sum() == 3


def test_the_low_grades_are_all_in_physics(run):
    by_exam = np.sum(run["mask.low"], axis=0)
    assert by_exam.tolist() == [0, 0, run["mask.n_low"]]
    assert run["mask.n_low"] > 1


def test_long_cuts_off_the_fraction(run):
    assert run.printed("types").splitlines()[-1] == "tensor([2, 7])"


def test_only_the_copy_changes(run, grades):
    assert run["copy.raised"] == np.maximum(grades, 60).tolist()
    assert run["copy.grades"] == grades.tolist()


def test_the_named_dimension_disappears(run, grades):
    assert run["means.by_exam"] == approx(grades.mean(axis=0))
    assert run["means.by_student"] == approx(grades.mean(axis=1))


def test_a_row_is_copied_down_and_a_column_sideways(run, grades):
    assert (run["bonus.with_bonus"] - grades).tolist() == [[3, 0, 10]] * 4
    assert (run["column.with_effort"] - grades)[1].tolist() == [5, 5, 5]


def test_the_error_names_the_sizes_and_the_dimension(run):
    for words in "(3)", "(4)", "dimension 1":
        assert words in run.printed("mismatch")


def test_matrix_multiplication_gives_the_final_grades(run):
    assert np.shape(run["final.final"]) == (4, 1)
    assert run["final.final"][0] == [80]
    assert run["final.agree"]


def test_the_root_helps_a_grade_of_25_most(run):
    before = np.array(run["curve.before"])
    gain = run["curve.after"] - before
    assert before[gain.argmax()] == approx(25, abs=0.5)
    assert gain[[0, -1]] == approx([0, 0])


def test_rand_fills_a_square_and_randn_gathers_around_zero(run):
    even, bell = np.array(run["random.even"]), np.abs(run["random.bell"])
    assert 0 <= even.min() < 0.05 and 0.95 < even.max() < 1
    assert np.mean(bell < 1) == approx(2 / 3, abs=0.08)
    assert np.mean(bell > 3) < 0.02


def test_the_device_does_not_change_the_result(run):
    assert run["device.back"] == run["bonus.with_bonus"]


def test_nobody_is_above_their_own_mean_in_physics(run):
    gaps = np.array(run["gaps_solution.gaps"])
    assert gaps.sum(axis=1) == approx([0] * 4)
    assert (gaps[:, 2] < 0).all()
