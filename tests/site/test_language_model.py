"""language_model learns a reader's file, with only the marked line changed."""

import io
import itertools
import random
import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

SCRIPT = Path(__file__).parents[2] / "gallery" / "language_model.py"


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """Run the script on a file of these bytes, and return its variables."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())

    def run(content):
        path = tmp_path / "my_names.txt"
        path.write_bytes(content)
        source, marked = re.subn(
            r"(?m)^.*# <-- YOUR FILE.*$",
            lambda _: f"path = {str(path)!r}",
            SCRIPT.read_text("utf-8"),
        )
        assert marked == 1
        console = io.TextIOWrapper(io.BytesIO(), encoding="cp1255")
        names = {}
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", console)
            exec(compile(source, SCRIPT.name, "exec"), names)
        assert path.read_bytes() == content
        console.seek(0)
        return names | {"printed": console.read()}

    with plt.rc_context():
        yield run
    plt.close("all")


def test_it_learns_a_short_hebrew_file_and_shows_it_on_a_console(lesson):
    parts = ["כפר", "גבעת", "$^$"], "אבגדהוזחטי", ["ים", "ון", "ה?"]
    lines = [f"{a} {b}{c}" for a, b, c in itertools.product(*parts)]
    run = lesson("\r\n".join(lines * 2).encode("utf-8-sig"))
    assert sorted(run["lines"]) == sorted(lines)
    assert run["losses"]["network"] < run["losses"]["blind guess"] / 2
    assert sum(line in lines for line in run["invented"]) > 150
    assert all(line in run["printed"] for line in run["invented"][:10])


def test_the_work_on_a_long_file_is_bounded(lesson):
    """It has no line breaks, and a thousand letters that the font lacks."""
    rng = random.Random(0)
    letters = [chr(0x4E00 + index) for index in range(1000)]
    words = ["".join(rng.choices(letters, k=4)) for _ in range(400)]
    run = lesson(" ".join(rng.choices(words, k=600_000)).encode())
    assert "first 200,000 characters" in run["printed"]
    sizes = [len(run[f"X_{part}"]) for part in ("train", "val", "test")]
    assert 190_000 < sum(sizes) < 210_000
    assert run["V"] == 202
    assert run["scheduler"].last_epoch == 1000
    assert max(map(len, run["hot"])) <= 60
    assert run["losses"]["network"] < run["losses"]["pairs"]


def test_another_encoding_gets_a_clear_error(lesson):
    with pytest.raises(ValueError, match="line 1 is not UTF-8.*Save it as"):
        lesson("חיפה\nאילת".encode("cp1255"))


def test_too_few_lines_get_a_clear_error(lesson):
    with pytest.raises(ValueError, match="50 different lines, and found 2"):
        lesson(b"Haifa\nEilat\n" * 100)
