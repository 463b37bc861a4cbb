"""read_digit finds the same digit, whatever it was written on and with."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from edubook import digit_steps, read_digit


def arc(x, y, across, down, start, stop):
    angles = np.radians(np.linspace(start, stop, 16))
    return list(zip(x + across * np.cos(angles), y + down * np.sin(angles)))


# Pen strokes, about 1 high and centered on (0, 0); y grows downwards.
STROKES = [
    [arc(0, 0, 0.3, 0.5, 0, 360)],
    [[(0.05, -0.5), (-0.05, 0.5)]],
    [arc(0, -0.25, 0.28, 0.25, 190, 380) + [(-0.3, 0.5), (0.35, 0.48)]],
    [arc(0, -0.27, 0.27, 0.23, 200, 450) + arc(0, 0.23, 0.3, 0.27, 270, 520)],
    [[(-0.2, -0.5), (-0.33, 0.1), (0.35, 0.1)], [(0.2, -0.45), (0.15, 0.5)]],
    [
        [(-0.2, -0.5)] + arc(-0.03, 0.19, 0.32, 0.31, 230, 510),
        [(-0.1, -0.5), (0.35, -0.5)],
    ],
    [arc(0.2, 0.2, 0.48, 0.7, 265, 180) + arc(0, 0.24, 0.28, 0.26, 180, -170)],
    [[(-0.35, -0.48), (0.33, -0.5), (-0.1, 0.5)]],
    [arc(0, -0.27, 0.24, 0.23, 0, 360), arc(0, 0.23, 0.28, 0.27, 0, 360)],
    [arc(0, -0.26, 0.27, 0.24, 0, 360) + [(0.15, 0.5)]],
]


def write(page, digit, ink="black", size=140, at=(160, 120), pen=4):
    for stroke in STROKES[digit]:
        points = (np.array(stroke) * size + at).ravel().tolist()
        ImageDraw.Draw(page).line(points, ink, pen, joint="curve")
    return page


def sheet(paper="white", size=(320, 240)):
    return Image.new("RGB", size, paper)


def ruled(page, *, spacing=25, tilt=0, squared=False, colour=(140, 160, 200)):
    draw = ImageDraw.Draw(page)
    for start in range(-100 + spacing // 2, 400, spacing):
        draw.line([0, start, 400, start + tilt], colour)
        if squared:
            draw.line([start, 0, start - tilt, 400], colour)
    return page


def photographed(page, seed=0):
    """Add uneven light, the shadow of a phone, blur and noise."""
    random = np.random.default_rng(seed)
    rows, columns = np.mgrid[: page.height, : page.width]
    shadow = rows + columns > random.uniform(0.6, 1.2) * page.width
    light = 0.9 - rows / 2000 - 0.35 * ndimage.gaussian_filter(1.0 * shadow, 5)
    pixels = ndimage.gaussian_filter(page * light[..., None], (0.7, 0.7, 0))
    pixels += random.normal(0, 3, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def ideal(digit):
    """The digit as MNIST would hold it, made without read_digit."""
    page = write(Image.new("L", (280, 280)), digit, 255, 176, (140, 140), 24)
    return np.asarray(page.reduce(10)) / 255


def assert_shows(image, digit):
    """The image has the ideal's strokes, as thick, and nothing else."""
    image, wanted = image[0].numpy(), ideal(digit)
    offset = np.subtract(*map(ndimage.center_of_mass, (image, wanted)))
    wanted = ndimage.shift(wanted, offset, order=1)
    assert ndimage.maximum_filter(image, 3)[wanted > 0.8].min() > 0.5
    assert 0.7 < image.sum() / wanted.sum() < 1.4
    assert not image[ndimage.maximum_filter(wanted, 5) == 0].any()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("digits") / "digit.bmp"

    def save_and_read(page):
        page.save(path)
        return read_digit(path)

    return save_and_read


digits = st.integers(0, 9)
dark = st.tuples(*[st.integers(0, 110)] * 3)
pale = st.tuples(*[st.integers(170, 255)] * 3)
fractions = st.floats(0, 1)


@settings(max_examples=8)
@given(digits, dark, pale, st.booleans(), st.integers(30, 200), fractions)
def test_any_ink_paper_size_and_place(
    read, digit, ink, paper, chalk, size, place
):
    if chalk:
        ink, paper = paper, ink
    at = 0.55 * size + place * (np.array([320, 240]) - 1.1 * size)
    page = write(sheet(paper), digit, ink, size, at, pen=1 + size // 40)
    assert_shows(read(page), digit)


@settings(max_examples=6)
@given(digits, dark, st.integers(15, 70), st.integers(-60, 60), st.booleans())
def test_any_exercise_book(read, digit, ink, spacing, tilt, squared):
    page = ruled(sheet(), spacing=spacing, tilt=tilt, squared=squared)
    page = photographed(write(page, digit, ink, pen=3), seed=spacing)
    assert_shows(read(page), digit)


def on_table(page):
    return page.rotate(8, expand=True, fillcolor=(70, 45, 25))


def with_specks(page):
    for x, y in (20, 30), (290, 200), (235, 110), (60, 215):
        ImageDraw.Draw(page).circle((x, y), 2, "black")
    return page


def with_gaps(page):
    for y in 85, 150:
        ImageDraw.Draw(page).line([0, y, 320, y], "white", 7)
    return page


def cropped(page):
    return page.crop(ImageOps.invert(page).getbbox())


KINDS = {
    "yellow on white": (2, lambda d: write(sheet(), d, "yellow")),
    "red on as bright a green": (
        3,
        lambda d: write(sheet((0, 130, 0)), d, "red"),
    ),
    "one pixel wide": (
        6,
        lambda d: write(sheet(size=(2400, 900)), d, "black", 600, 450, 1),
    ),
    "thirty pixels wide": (0, lambda d: write(sheet(), d, size=190, pen=30)),
    "tiny on a large page": (
        9,
        lambda d: write(sheet(size=(1500, 900)), d, "black", 40, 60, 2),
    ),
    "pencil as faint as the squares": (
        8,
        lambda d: photographed(
            write(ruled(sheet(), squared=True), d, (140, 140, 140), pen=3)
        ),
    ),
    "a sheet on a table": (
        4,
        lambda d: photographed(on_table(write(sheet(), d, "grey", 80))),
    ),
    "specks": (5, lambda d: with_specks(write(sheet("silver"), d))),
    "a broken stroke": (0, lambda d: with_gaps(write(sheet(), d))),
    "a neighbour cut by the edge": (
        9,
        lambda d: write(write(sheet(), d, at=(230, 120)), 0, at=(335, 120)),
    ),
    "a screenshot": (
        1,
        lambda d: ImageOps.expand(
            ImageOps.expand(write(sheet(), d), 3, "black"), 30, "silver"
        ),
    ),
    "cropped to a thin stroke": (7, lambda d: cropped(write(sheet(), d))),
    "cropped to a bold stroke": (
        0,
        lambda d: cropped(write(sheet(), d, pen=22)),
    ),
    "already like MNIST": (
        4,
        lambda d: Image.fromarray((255 * ideal(d)).astype(np.uint8)),
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_kinds_of_picture(read, kind):
    digit, make = KINDS[kind]
    assert_shows(read(make(digit)), digit)


def test_the_result_is_laid_out_as_mnist_is(tmp_path):
    path = tmp_path / "six.png"
    write(sheet(), 6, at=(70, 90)).save(path)
    saved = path.read_bytes()
    image, steps = read_digit(str(path)), digit_steps(path)

    assert (image.shape, image.dtype) == ((1, 28, 28), torch.float32)
    assert (image.min(), image.max()) == (0, 1)
    assert image[0].any(dim=1).sum() == 20
    centre = ndimage.center_of_mass(image[0].numpy())
    assert centre == pytest.approx((14, 14), abs=0.5)
    assert np.array_equal(steps["centered"], image[0])
    assert all(0 <= step.min() < step.max() <= 1 for step in steps.values())
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    "make",
    [
        sheet,
        lambda: sheet("black", (1, 1)),
        lambda: with_specks(sheet()),
        lambda: photographed(ruled(sheet(), squared=True)),
        lambda: photographed(on_table(sheet())),
    ],
)
def test_a_blank_page_is_refused(read, make):
    with pytest.raises(ValueError, match=r"digit\.bmp.*blank.*Write one"):
        read(make())


@pytest.mark.parametrize("spacing", [45, 70, 100])
@pytest.mark.parametrize("tilt", [-60, 0, 40])
def test_the_squares_of_a_blank_page_are_no_digit(read, spacing, tilt):
    page = ruled(sheet(), spacing=spacing, tilt=tilt, squared=True)
    with pytest.raises(ValueError, match="blank"):
        read(photographed(page))


@pytest.mark.parametrize("left, right", [(1, 0), (4, 2), (1, 1), (1, 2)])
def test_two_digits_are_refused(read, left, right):
    page = write(write(sheet(), left, at=(100, 120)), right, at=(215, 125))
    with pytest.raises(ValueError, match=r"digit\.bmp.*two digits.*Crop"):
        read(page)


def test_a_shorter_second_digit_is_refused(read):
    page = write(write(sheet(), 9, at=(80, 120)), 5, size=85, at=(210, 140))
    with pytest.raises(ValueError, match="two digits"):
        read(page)


def close_pair(left, right, gap):
    """Two digits whose boxes are only ``gap`` pixels apart."""
    first, second = (cropped(write(sheet(), d)) for d in (left, right))
    page = sheet(size=(400, 240))
    page.paste(first, (80, 50))
    page.paste(second, (80 + first.width + gap, 50))
    return page


@pytest.mark.parametrize("number", [10, 11, 12, 13, 17, 21, 41, 69])
def test_two_digits_that_nearly_touch_are_refused(read, number):
    with pytest.raises(ValueError, match="two digits"):
        read(close_pair(*divmod(number, 10), gap=5))


@pytest.mark.parametrize("digit", [0, 4, 8])
def test_a_digit_in_two_halves_is_one_digit(read, digit):
    page = write(sheet(), digit)
    ImageDraw.Draw(page).line([160, 0, 160, 240], "white", 6)
    assert_shows(read(page), digit)
