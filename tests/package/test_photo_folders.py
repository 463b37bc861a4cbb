"""A folder of photos gives its real classes, and each photo once."""

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw

from edubook import list_photos, open_image_folder, read_photo
from edubook.readers.photos.copies import group_copies


@pytest.fixture
def fill(tmp_path):
    """Fill folders with different photos, and return the one above them."""
    rng = np.random.default_rng(0)

    def fill(counts):
        for folder, count in counts.items():
            (tmp_path / folder).mkdir(parents=True, exist_ok=True)
            for number in range(count):
                blots = rng.integers(256, size=(5, 6, 3), dtype=np.uint8)
                photo = Image.fromarray(blots).resize((160, 120))
                photo.save(tmp_path / folder / f"{number}.jpg")
        return tmp_path

    return fill


def counted(photos):
    return photos.groupby(["set", "class"]).size().to_dict()


def both(folder, count):
    return {f"{folder}/cat": count, f"{folder}/dog": count}


@pytest.mark.parametrize("inside", [".", "photos", "archive/photos"])
def test_wrapping_folders_are_passed_through(fill, inside):
    folder = fill(both(inside, 5) | {"__MACOSX/cat": 1, ".hidden": 1})
    photos, notes = list_photos(folder)
    assert counted(photos) == {("training", "cat"): 5, ("training", "dog"): 5}
    assert notes == ["Copies left out: 0"]
    assert open_image_folder(folder).classes == ["cat", "dog"]


@pytest.mark.parametrize(
    "training, others",
    [
        ("train", {"val": "test"}),
        ("zip/Training", {"zip/Testing": "test"}),
        ("seg_train/seg_train", {"seg_test/seg_test": "test"}),
        ("אימון", {"בדיקה": "test"}),
        ("train", {"valid": "validation", "test": "test"}),
    ],
)
def test_a_ready_split_is_kept(fill, training, others):
    folder = fill(both(training, 5))
    for other in others:
        fill(both(other, 2))
    photos, _ = list_photos(folder)
    sizes = {"training": 5} | dict.fromkeys(others.values(), 2)
    assert counted(photos) == {
        (part, name): size
        for part, size in sizes.items()
        for name in ("cat", "dog")
    }
    pooled = open_image_folder(folder)
    assert (pooled.classes, len(pooled)) == (["cat", "dog"], len(photos))


def test_photos_without_a_class_are_counted(fill):
    photos, notes = list_photos(fill(both("train", 5) | {"test": 3}))
    assert set(photos["set"]) == {"training"}
    assert notes[1].startswith("Left out: 3 in ")


@pytest.mark.parametrize(
    "classes", [["bus", "train"], ["negative test", "positive test"]]
)
def test_a_class_may_sound_like_a_set(fill, classes):
    photos, _ = list_photos(fill(dict.fromkeys(classes, 5)))
    assert list(photos["class"].unique()) == classes


@pytest.mark.parametrize("read", [list_photos, open_image_folder])
@pytest.mark.parametrize(
    "counts, message",
    [
        ({"train": 5, "val": 5}, "at least two classes"),
        ({"cat": 5}, "at least two classes"),
        ({".": 5}, "at least two classes"),
        (both("train", 5) | {"extra": 5}, "classes or a ready split"),
        (both("val", 5) | both("test", 5), "classes or a ready split"),
    ],
)
def test_a_folder_without_clear_classes_is_refused(
    fill, read, counts, message
):
    with pytest.raises(ValueError, match=message):
        read(fill(counts))


def test_a_small_class_is_told_how_many_to_add(fill):
    with pytest.raises(ValueError, match="dog has 2: add at least 3 more"):
        list_photos(fill({"cat": 38, "dog": 2}))
    assert len(list_photos(fill({"dog/new": 3}))[0]) == 43


def test_a_class_that_a_ready_split_never_tests(fill):
    with pytest.raises(ValueError, match="dog has 0 in the test set"):
        list_photos(fill(both("train", 5) | {"test/cat": 2}))


def save_again(folder, source, target, shrink=1):
    with Image.open(folder / source) as photo:
        photo.reduce(shrink).save(folder / target)


@pytest.mark.parametrize("shrink", [1, 2])
def test_a_copy_stays_on_the_training_side(fill, shrink):
    folder = fill(both("train", 5) | both("test", 2))
    save_again(folder, "train/cat/3.jpg", "test/cat/again.jpg", shrink)
    photos, notes = list_photos(folder)
    assert set(counted(photos).values()) == {5, 2}
    assert notes == [
        "Copies left out: 1",
        "Left out: test/cat/again.jpg (copy of train/cat/3.jpg)",
    ]


def test_a_photo_in_two_classes_is_in_neither(fill):
    folder = fill(both(".", 6))
    save_again(folder, "cat/0.jpg", "dog/again.png")
    photos, notes = list_photos(folder)
    assert list(counted(photos).values()) == [5, 6]
    assert "Left out: cat/0.jpg (also in another class)" in notes


def test_copies_do_not_make_a_class_large_enough(fill):
    folder = fill({"cat": 5, "dog": 4})
    save_again(folder, "dog/0.jpg", "dog/again.png")
    with pytest.raises(ValueError, match="(?s)dog has 4.*copy of dog/0.jpg"):
        list_photos(folder)


def test_pictures_that_differ_a_little_are_no_copies():
    rng = np.random.default_rng(0)
    sand = rng.integers(100, 160, size=(5, 200, 200), dtype=np.uint8)
    pictures = [Image.fromarray(grains) for grains in sand]
    for colour in "red", "green", "black":
        pictures.append(Image.linear_gradient("L").convert("RGB"))
        ImageDraw.Draw(pictures[-1]).circle((128, 200), 20, colour)
    assert len(set(group_copies(pictures))) == len(pictures)


def test_a_folder_as_people_keep_it(fill):
    folder = fill({"חתול": 2, "כלב קטן": 2, ".ipynb_checkpoints": 1, ".": 1})
    for stray in "Thumbs.db", "notes.txt", "._1.jpg", ".DS_Store":
        (folder / "חתול" / stray).write_bytes(b"not a picture")
    photos = open_image_folder(f"\u202a{folder}", lambda photo: photo.size)
    assert photos.class_to_idx == {"חתול": 0, "כלב קטן": 1}
    assert list(photos) == [((160, 120), label) for label in (0, 0, 1, 1)]
    with pytest.raises(ValueError, match="דג holds no pictures"):
        open_image_folder(fill({"דג": 0}))


@pytest.mark.parametrize(
    "content, message",
    [(b"", "empty"), (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC.*JPEG")],
)
def test_a_photo_that_cannot_be_read_is_named(fill, content, message):
    folder = fill(both(".", 5))
    (folder / "cat" / "שבור.HEIC").write_bytes(content)
    for read in list_photos, lambda folder: list(open_image_folder(folder)):
        with pytest.raises(ValueError, match=f"שבור.HEIC: .*{message}"):
            read(folder)


def test_a_file_and_its_image_are_prepared_alike(tmp_path):
    upright = Image.new("RGB", (60, 80))
    upright.paste("white", (0, 0, 60, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    upright.rotate(90, expand=True).save(tmp_path / "1.png", exif=exif)
    with Image.open(tmp_path / "1.png") as opened:
        for photo in tmp_path / "1.png", opened, opened:
            assert read_photo(photo).equal(read_photo(upright))
    assert read_photo(upright)[:, :100].min() == 1
