"""draw_shape writes a shape as MNIST would hold it, in many hands."""

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from edubook import draw_shape

points = st.lists(
    st.integers(0, 99).map("{:02}".format), min_size=2, max_size=7
)
strokes = st.builds(str.join, st.sampled_from("-~"), points)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@settings(max_examples=30)
@given(st.lists(strokes, min_size=1, max_size=3).map(" ".join))
def test_any_shape_is_white_on_black_and_twenty_pixels_large(shape):
    torch.manual_seed(0)
    images = draw_shape(shape, 3)
    assert (images.shape, images.dtype) == ((3, 28, 28), torch.uint8)
    for image in images:
        assert (image.min(), image.max()) == (0, 255)
        (box,) = ndimage.find_objects((image > 127).int().numpy())
        assert 16 <= max(image[box].shape) <= 21


def test_the_center_of_mass_is_in_the_middle():
    for image in draw_shape("20-80-49 35-85", 20):
        center = ndimage.center_of_mass(image.numpy())
        assert center == pytest.approx((14, 14), abs=1)


def test_a_point_is_a_column_and_then_a_row():
    corner = draw_shape("00-90-99", 50).float().mean(dim=0)
    assert corner[:14, 14:].sum() > 10 * corner[17:, :11].sum()


def test_a_curve_is_round_where_lines_make_a_corner():
    ring = draw_shape("50~05~59~95~50", 50).float().sum()
    diamond = draw_shape("50-05-59-95-50", 50).float().sum()
    assert ring > 1.03 * diamond


def test_strokes_that_share_a_point_meet():
    for image in draw_shape("00-55 55~97~59", 30):
        assert ndimage.label(image.numpy() > 127)[1] == 1


def test_copies_differ_and_the_seed_repeats_them():
    first = draw_shape("50-59", 5)
    torch.manual_seed(0)
    assert torch.equal(draw_shape("50-59", 5), first)
    assert len(first.unique(dim=0)) == 5


@pytest.mark.parametrize(
    "shape", ["", "55", "5-59", "20-80~49", "20,80", "20-80 ab", ["20-80"], 7]
)
def test_a_shape_that_is_not_written_so_is_refused(shape):
    with pytest.raises(ValueError, match="20-80-49"):
        draw_shape(shape, 1)


def test_no_copies_are_refused():
    with pytest.raises(ValueError, match="count must be 1 or more"):
        draw_shape("50-59", 0)
