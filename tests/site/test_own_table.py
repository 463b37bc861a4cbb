"""your_table runs on a reader's file, with only the marked line changed."""

import math
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
REAL = ROOT.parent / "shared" / "real" / "tables"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason=f"needs {REAL}")


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """Run the script on a file and return its variables."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: None)

    def run(path, target):
        source = (ROOT / "gallery" / "your_table.py").read_text("utf-8")
        source, marked = re.subn(
            r"(?m)^.*# <-- YOUR FILE.*$",
            lambda _: f"path, target = {str(path)!r}, {target!r}",
            source,
        )
        assert marked == 1
        before, names = path.read_bytes(), {}
        exec(compile(source, "your_table.py", "exec"), names)
        assert path.read_bytes() == before
        assert math.isfinite(names["test_error"])
        before_saving = names["y_pred"][:3].tolist()
        if names["regression"]:
            before_saving = pytest.approx(before_saving, rel=1e-4)
        assert names["answers"].tolist() == before_saving
        return names

    with plt.rc_context():
        yield run
    plt.close("all")


def pupils(labels, n=150):
    """A table with Hebrew names, empty cells and a constant column."""
    rng = np.random.default_rng(0)
    hours = rng.normal(5, 2, n).round(1)
    table = pd.DataFrame(
        {
            "מספר": range(1, n + 1),
            "שעות": hours,
            "עיר": rng.choice(["חיפה", "אילת"], n),
            "שנה": 2026,
            "ריק": np.nan,
            "עבר": np.array(labels, dtype=object)[1 * (hours > 5)],
        }
    )
    table.loc[::17, "שעות"] = table.loc[::13, "עיר"] = np.nan
    table.loc[::29, "עבר"] = np.nan
    return table


@needs_real
@pytest.mark.parametrize(
    ("name", "target", "regression", "leaks"),
    [
        ("penguins.csv", "species", False, []),
        ("penguins.csv", "sex", False, []),
        ("penguins.csv", "body_mass_g", True, []),
        (
            "pl_flats_semicolon_decimal_comma.csv",
            "price_PLN",
            True,
            ["price_EUR"],
        ),
        ("pl_flats_semicolon_decimal_comma.csv", "rooms", False, []),
    ],
)
def test_real_tables(lesson, name, target, regression, leaks):
    run = lesson(REAL / name, target)
    assert run["regression"] == regression
    assert list(run["left_out"]) == leaks
    assert run["test_error"] < 0.6 * run["baseline_error"]


@pytest.mark.parametrize(
    "labels", [["לא", "כן"], [1, 2], ["no", "yes"], [False, True]], ids=str
)
def test_labels_empty_cells_and_a_constant_column(lesson, tmp_path, labels):
    path = tmp_path / "תלמידים שלי.csv"
    pupils(labels).to_csv(path, index=False)
    run = lesson(path, "עבר")
    assert list(map(str, run["classes"])) == sorted(map(str, labels))
    assert set(run["y_pred"].tolist()) == set(labels)
    assert run["features"] == ["שעות", "עיר"]
    assert run["test_error"] < 0.2
    report = (run["folder"] / "report.txt").read_text("utf-8")
    assert "Left out: שנה (has no variety)" in report


def test_hebrew_goes_in_tables_and_not_in_figures(lesson, tmp_path, capsys):
    pupils(["לא", "כן"]).to_excel(tmp_path / "own.xlsx", index=False)
    lesson(tmp_path / "own.xlsx", "עבר")
    assert {"שעות", "כן", "לא"} <= set(capsys.readouterr().out.split())
    for number in plt.get_fignums():
        for text in plt.figure(number).findobj(plt.Text):
            assert not re.search("[א-ת]", text.get_text())


@pytest.mark.parametrize(
    "columns",
    [
        {"x": [0.5, 1.5, 9.5, 8.5] * 3, "y": list("aabb") * 3},
        {"x": list("pq") * 10, "y": list("ab") * 9 + ["c", "b"]},
        {"x": [np.inf, *np.sin(range(39))], "y": np.cos(range(40))},
    ],
    ids=["tiny, and only a suspect", "only text, a lone class", "infinity"],
)
def test_awkward_tables(lesson, tmp_path, columns):
    pd.DataFrame(columns).to_csv(tmp_path / "own.csv", index=False)
    assert lesson(tmp_path / "own.csv", "y")["features"] == ["x"]


@pytest.mark.parametrize(
    ("target", "message"),
    [("ציון", "Choose the target from.*עבר"), ("שנה", "has 1 values")],
)
def test_a_wrong_target_is_explained(lesson, tmp_path, target, message):
    pupils([1, 2]).to_csv(tmp_path / "own.csv", index=False)
    with pytest.raises(ValueError, match=message):
        lesson(tmp_path / "own.csv", target)
