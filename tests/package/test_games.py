import numpy as np
import pytest
import torch
from pytest import approx

from edubook.plots.games import pole_picture, side_by_side

CART, POLE = (0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)


def middle_of(colour, state):
    return np.nonzero((pole_picture(state) == colour).all(axis=2))[1].mean()


def plain(shade, width=60):
    return np.full((60, width, 3), shade, dtype=np.uint8)


@pytest.mark.parametrize("position", [-2.4, 0, 1])
def test_the_cart_stands_at_its_position(position):
    found = middle_of(CART, torch.tensor([position, 9, 0, 9]))
    assert found == approx(280 + 100 * position, abs=1)


@pytest.mark.parametrize("angle", [-0.2, 0.2])
def test_a_positive_angle_leans_to_the_right(angle):
    found = middle_of(POLE, [0, 0, angle, 0])
    assert found == approx(280 + 50 * np.sin(angle), abs=1.5)


@pytest.mark.parametrize("state", [[0, 0], [[0] * 4], [0, 0, np.nan, 0]])
def test_anything_but_one_state_is_refused(state):
    with pytest.raises(ValueError, match="four finite numbers"):
        pole_picture(state)


def test_the_shorter_film_fades_on_its_last_picture():
    films = {"A": [plain(1), plain(2)], "B": [plain(n) for n in (5, 6, 7)]}
    corners = [(f[-1, 0, 0], f[-1, -1, 0]) for f in side_by_side(films)]
    assert corners == [(1, 5), (2, 6), (129, 7)]


def test_wide_films_are_stacked_under_their_titles():
    [frame] = side_by_side({"A": [plain(1, 200)], "B": [plain(2, 200)]})
    assert frame.shape == (200, 200, 3)
    assert (frame[99, 0, 0], frame[199, 0, 0]) == (1, 2)
    assert frame[:40].min() < 100 and frame[100:140].min() < 100


@pytest.mark.parametrize(
    "other", [[], [plain(0, 61)], [plain(0) / 255], plain(0)]
)
def test_films_that_do_not_match_are_refused(other):
    with pytest.raises(ValueError, match="one shape"):
        side_by_side({"A": [plain(0)], "B": other})
