"""However a picture was saved, it opens the same, or says why it cannot."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from edubook import read_digit
from edubook.readers.pictures import open_picture


@pytest.fixture
def seven():
    page = Image.new("L", (96, 64), 255)
    ImageDraw.Draw(page).line([15, 10, 45, 10, 25, 55], 0, 5)
    return page


def assert_opens_as(path, wanted):
    opened = np.asarray(open_picture(path).convert("L"), dtype=float)
    assert np.abs(opened - wanted).max() < 40  # room for JPEG's losses


@pytest.mark.parametrize(
    "mode, suffix",
    [
        ("1", "bmp"),
        ("L", "bmp"),
        ("P", "bmp"),
        ("RGB", "BMP"),
        ("RGBA", "png"),
        ("P", "gif"),
        ("CMYK", "jpg"),
        ("RGB", "webp"),
        ("F", "tiff"),
    ],
)
def test_formats(tmp_path, seven, mode, suffix):
    path = tmp_path / f"ספרה שלי.{suffix}"
    seven.convert(mode).save(path)
    assert_opens_as(path, seven)


def test_sixteen_bits_with_grey_ink(tmp_path, seven):
    grey = np.maximum(seven, 100)
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "7.png")
    assert_opens_as(tmp_path / "7.png", grey)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
@pytest.mark.parametrize("ink", [0, 255])
def test_ink_on_a_transparent_background(tmp_path, seven, mode, ink):
    page = Image.new("RGBA", seven.size, (ink, ink, ink))
    page.putalpha(ImageOps.invert(seven))
    page.convert(mode).save(tmp_path / "7.png")
    assert_opens_as(
        tmp_path / "7.png", ImageOps.invert(seven) if ink else seven
    )


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientations(tmp_path, seven, kind, orientation):
    path, exif = tmp_path / "7.jpg", Image.Exif()
    exif[0x0112] = orientation
    frames = {"save_all": True, "append_images": [seven]}
    seven.save(path, kind, exif=exif, **(frames if kind == "MPO" else {}))
    with Image.open(path) as saved:
        assert saved.format == kind
        assert_opens_as(path, ImageOps.exif_transpose(saved).convert("L"))


def test_damaged_exif_is_passed_over(tmp_path, seven):
    seven.save(tmp_path / "7.jpg", exif=b"Exif\0\0II*\0\x08\0\0\0\x09\0cut")
    assert_opens_as(tmp_path / "7.jpg", seven)


def test_a_fifty_megapixel_photo(tmp_path, seven):
    seven.save(tmp_path / "small.png")
    seven.resize((8700, 5800), 0).save(tmp_path / "large.jpg")
    small, large = (read_digit(path) for path in tmp_path.iterdir())
    assert (small - large).abs().mean() < 0.02


def test_pillows_own_limit_is_lifted_and_put_back(
    tmp_path, seven, monkeypatch
):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    seven.save(tmp_path / "7.png")
    assert read_digit(tmp_path / "7.png").any()
    (tmp_path / "7.png").write_text("no picture")
    with pytest.raises(ValueError):
        read_digit(tmp_path / "7.png")
    assert Image.MAX_IMAGE_PIXELS == 100


def png_header(width, height):
    """The start of a PNG file, with none of its pixels."""
    header = b"IHDR" + struct.pack(">IIB4x", width, height, 8)
    checksum = struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + checksum + b"\0\0\0\0IDAT"


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "empty.*again"),
        (b"%PDF-1.7 and so on", "not an image.*PNG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC.*JPEG"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "HEIC.*JPEG"),
        (png_header(20_000, 13_000), "250 megapixels.*Crop"),
    ],
    ids=["empty", "pdf", "heic", "heif", "too large"],
)
def test_files_that_are_refused(tmp_path, content, message):
    (tmp_path / "mine.jpg").write_bytes(content)
    with pytest.raises(ValueError, match=rf"mine\.jpg: .*{message}"):
        read_digit(tmp_path / "mine.jpg")


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp", "gif", "webp"])
def test_a_file_that_is_cut_short(tmp_path, seven, suffix):
    path = tmp_path / f"mine.{suffix}"
    seven.save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(ValueError, match=r"mine\..*cut short.*again"):
        read_digit(path)


@pytest.mark.parametrize(
    "name, message",
    [
        ("missing.png", r"missing\.png: there is no such file"),
        ("photos", "photos: it is a folder.*one file"),
        ("C:\temp\7.png", "backslash.*with /"),
    ],
    ids=["missing", "folder", "backslash"],
)
def test_paths_that_name_no_file(tmp_path, monkeypatch, seven, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "photos").mkdir()
    seven.save("mine.png")
    with pytest.raises(ValueError, match=message):
        read_digit(name)


def test_a_pasted_path_loses_its_hidden_mark(tmp_path, seven):
    seven.save(tmp_path / "mine.png")
    assert_opens_as(f"\u202a{tmp_path / 'mine.png'}", seven)
