import matplotlib.pyplot as plt
import numpy as np
import pytest
import torch

from edubook import board_picture, plot_frames, plot_grid, plot_path

LAYOUT = ["S.G", "#.X"]


def writing(ax):
    return {t.get_position()[::-1]: t.get_text().split() for t in ax.texts}


def fills(ax):
    return np.asarray(ax.collections[0].get_array())


def test_each_square_shows_its_own_value_and_arrow():
    ax = plot_grid(LAYOUT, {(0, 0): 0.812, (1, 1): -0.001}, {(1, 1): 0})
    assert writing(ax) == {
        (0, 0): ["S", "0.81"],
        (0, 2): ["G"],
        (1, 1): ["↑", "0.00"],
        (1, 2): ["X"],
    }
    assert ax.yaxis_inverted()


@pytest.mark.parametrize("kind", [int, np.int64, torch.tensor])
def test_actions_go_clockwise_from_up(kind):
    ax = plot_grid(["...."], policy={(0, a): kind(a) for a in range(4)})
    assert [text.get_text() for text in ax.texts] == list("↑→↓←")


def test_walls_and_ends_keep_their_look_whatever_their_value():
    ends = dict.fromkeys([(0, 2), (1, 0), (1, 2)], 1)
    plain, valued = plot_grid(LAYOUT), plot_grid(LAYOUT, ends, ends)
    assert writing(plain) == writing(valued)
    assert (fills(plain) == fills(valued)).all()


def test_high_values_are_blue_and_low_ones_brown():
    ax = plot_grid(["...."], {(0, 0): -2, (0, 1): 0, (0, 2): 2}, decimals=None)
    low, zero, high, floor = fills(ax)[0]
    assert low[0] > low[2] and high[0] < high[2]
    assert zero == pytest.approx(floor)
    assert not ax.texts


def test_limits_give_a_value_one_colour_in_every_frame():
    first = plot_grid([".."], {(0, 0): 0.5}, limits=(-1, 1))
    later = plot_grid([".."], {(0, 0): 0.5, (0, 1): 9}, limits=(-1, 1))
    assert (fills(first)[0, 0] == fills(later)[0, 0]).all()


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"layout": "S.G"}, "list of rows"),
        ({"layout": ["S.", "G"]}, "one length"),
        ({"layout": []}, "list of rows"),
        ({"values": {(2, 0): 1}}, r"\(2, 0\) is not"),
        ({"values": {3: 1}}, "3 is not"),
        ({"values": np.zeros((2, 3))}, "dictionaries"),
        ({"values": {(0, 0): np.nan}}, "is nan"),
        ({"policy": {(0, 0): -1}}, "0 for up"),
        ({"policy": {(0, 0): [0.5, 0.5, 0, 0]}}, "0 for up"),
    ],
)
def test_a_bad_grid_is_refused_before_any_drawing(arguments, message):
    with pytest.raises(ValueError, match=message):
        plot_grid(**{"layout": LAYOUT} | arguments)
    assert not plt.get_fignums()


def test_a_path_goes_on_the_grid_with_columns_across():
    ax = plot_grid(LAYOUT)
    assert plot_path([(0, 0), (0, 1), (1, 1)]) is ax
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [1, 0], [1, 1]]
    assert ax.get_xlim() == (-0.5, 2.5)


@pytest.mark.parametrize("path", [[], [36, 24], [(1, 2, 3)]])
def test_a_path_needs_pairs(path):
    with pytest.raises(ValueError, match="divmod"):
        plot_path(path)


@pytest.mark.parametrize("kind", [list, np.array, torch.tensor])
def test_a_picture_colours_each_square_by_its_symbol(kind):
    board = kind([[0, 1, 0], [0, 0, 2]])
    picture = board_picture(board, {1: "red", 2: "blue"}, text=False, size=10)
    floor, red, blue = [244] * 3, [255, 0, 0], [0, 0, 255]
    assert picture[5::10, 5::10].tolist() == [
        [floor, red, floor],
        [floor, floor, blue],
    ]


def test_a_symbol_is_written_on_its_own_square_alone():
    ink = (board_picture([".7", ".."]) != board_picture(["..", ".."])).any(2)
    assert ink[:64, 64:].sum() == ink.sum() > 0


def test_pictures_play_as_frames():
    pictures = [board_picture([row]) for row in ("X.", ".X")]
    shown = plot_frames(pictures).axes[0].images[0].get_array()
    assert (shown == pictures[-1]).all()


@pytest.mark.parametrize("board", ["X.O", [0, 1, 2], [[0], [1, 2]], [""]])
def test_a_picture_needs_rows_of_one_length(board):
    with pytest.raises(ValueError, match="rows of one length"):
        board_picture(board)
