import numpy as np
from PIL import Image
from skimage import data

PHOTO = data.astronaut()[::2, ::2].astype(int)


def test_the_named_axis_disappears(run):
    assert run["axis.column_max"] == [50, 250, 200, 150]
    assert run["axis.row_max"] == [150, 250, 150]


def test_the_mask_picks_four_pixels(run):
    assert run["masks.n_bright"] == np.sum(run["masks.bright"]) == 4


def test_the_suit_is_rich_in_red_and_poor_in_blue(run):
    red, green, blue = run["overflow.before"]
    assert red > 200 > green > blue


def test_only_the_view_changes_the_row(run):
    assert run["views.row"] == [99, 2, 3, 4]


def test_a_byte_wraps_round_and_turns_the_suit_green(run):
    before = np.array(run["overflow.before"])
    assert run["overflow.wrong"] == ((before + 80) % 256).tolist()
    assert np.argmax(run["overflow.wrong"]) == 1
    assert run["overflow.right"][0] == 255


def test_the_limit_lies_in_a_valley(run):
    assert run["photo.n_numbers"] == PHOTO.size
    redness = PHOTO[:, :, 0] - PHOTO[:, :, 1]
    assert run["splash.share"] == np.mean(redness > 60)
    low, valley, high = (np.sum(abs(redness - n) < 10) for n in (0, 60, 110))
    assert low > high > 5 * valley


def test_the_suit_and_the_flag_keep_their_colour_and_the_face_does_not(run):
    assert run["files.same"] is True
    with Image.open(run.files / "splash.png") as image:
        colourfulness = np.ptp(np.array(image), axis=2)
    suit, stripe, face = (160, 50), (80, 18), (60, 112)
    assert colourfulness[suit] > 60 and colourfulness[stripe] > 60
    assert colourfulness[face] == 0


def test_the_mean_colour_is_warm(run):
    red, green, blue = run["colour_solution.mean_colour"]
    assert red > max(green, blue) + 20
