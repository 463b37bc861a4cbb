"""A pasted path finds its file or folder, or the error names the cause."""

import os
from pathlib import Path

import pytest

from edubook.readers.paths import existing_file, existing_folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    Path("photos").mkdir()
    for name in "grades.csv", "pets.zip", "\u200fציונים.csv":
        Path(name).touch()


@pytest.mark.parametrize(
    ("find", "name"),
    [(existing_file, "grades.csv"), (existing_folder, "photos")],
)
@pytest.mark.parametrize(
    "form",
    ["{}", "~/{}", "\u202a{}", '"{}"', " '{}' ", '\u202a"~/\u200e{}"\u202c'],
)
def test_a_pasted_path_is_found(find, name, form):
    assert find(form.format(name)).samefile(name)
    assert find(Path(form.format(name))).samefile(name)


@pytest.mark.parametrize("form", ["{}", '\u202a"./{}"'])
def test_a_mark_in_the_real_name_is_kept(form):
    name = "\u200fציונים.csv"
    assert existing_file(form.format(name)).samefile(name)


@pytest.mark.parametrize("find", [existing_file, existing_folder])
@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("", "empty"),
        (None, "in quotation marks"),
        ("C:\new\table", r"holds '\\n'.*backslash"),
        ("data\0", "backslash"),
        ("https://example.org/a.csv", "web address. Download"),
        (Path("https://example.org/a.csv"), "web address. Download"),
        ("pets.zip", "pets.zip is a zip archive. Unpack"),
        ("pets.zip/cats", "pets.zip is a zip archive. Unpack"),
        ("pets", "no such.*'pets.zip'. Unpack"),
        ("grades", "no such.*Did you mean 'grades.csv'"),
        ("fotos/cats", "no such.*nothing named 'fotos'.*'photos'"),
        ("~nobody-at-all/x", "no such"),
        ("x" * 5000, "Cannot read"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_cause_is_named(find, path, message):
    with pytest.raises(ValueError, match=message):
        find(path)


def test_a_folder_for_a_file_and_the_reverse():
    with pytest.raises(ValueError, match="photos: it is a folder"):
        existing_file("photos")
    with pytest.raises(ValueError, match="grades.csv: it is a file"):
        existing_folder("grades.csv")


@pytest.mark.skipif(os.name == "nt", reason="the path is at home there")
def test_a_windows_path_on_another_system():
    with pytest.raises(ValueError, match="Windows path.*upload"):
        existing_file(r"C:\Users\me\grades.csv")
