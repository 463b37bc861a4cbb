"""A workbook gives the same table as its CSV file, or a clear error."""

import zipfile
from datetime import datetime

import openpyxl
import pytest
from pandas.testing import assert_frame_equal

from edubook import read_table, table_workbook

ROWS = [
    ["שם", "x", "n", "id", "day", "sold"],
    ["דן", 1.234, 4, "007", datetime(2024, 1, 31), True],
    ["None", None, 5, "12", datetime(2024, 2, 1), False],
]
AS_CSV = """שם,x,n,id,day,sold
דן,1.234,4,007,2024-01-31,TRUE
None,,5,12,2024-02-01,FALSE
"""


@pytest.fixture
def save(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "data.xlsx")
        return tmp_path / "data.xlsx"

    return save


@pytest.mark.parametrize(
    "sheets",
    [
        {"data": ROWS},
        {"data": [["Title"], [], *ROWS[:2], [], [" "], ROWS[2]]},
        {"data": [[], *([None, *row] for row in ROWS)]},
        {"notes": [["Read me"], ["Made today"]], "data": ROWS, "empty": []},
    ],
)
def test_same_table_as_the_csv_file(save, tmp_path, sheets):
    (tmp_path / "data.csv").write_text(AS_CSV, encoding="utf-8")
    expected = read_table(tmp_path / "data.csv")
    assert_frame_equal(read_table(save(**sheets)), expected)


def test_decimal_settles_text_and_leaves_stored_numbers(save):
    path = save(data=[["x"], [1.234], ["1,200"]])
    with pytest.raises(ValueError, match="row 3.*decimal="):
        read_table(path)
    assert read_table(path, decimal=",")["x"].tolist() == [1.234, 1.2]


def test_several_tables_need_a_choice(save):
    path = save(old=[["a", "b"], [1, 2]], new=[["a", "b"], [3, 4]])
    with pytest.raises(ValueError, match=r"sheet=.*\['old', 'new'\]"):
        read_table(path)
    with pytest.raises(ValueError, match="no sheet is 'newer'"):
        read_table(path, sheet="newer")
    assert read_table(path, sheet="new")["a"].tolist() == [3]


def test_a_formula_needs_its_saved_result(save, tmp_path):
    path = save(data=[["a", "b"], [2, "=A2*2"]])
    with pytest.raises(ValueError, match="formula in cell B2"):
        read_table(path)

    saved = tmp_path / "saved.xlsx"
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v></v>", b"<v />")
            new.writestr(name, part.replace(b"<v />", b"<v>4</v>"))
    assert read_table(saved)["b"].tolist() == [4]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no table"),
        ([["a", "a"], [1, 2]], "named 'a'"),
        ([["a"], [1], [], [2], ["#DIV/0!"]], "row 5.*#DIV/0!"),
    ],
)
def test_refused_with_file_and_cause(save, rows, message):
    with pytest.raises(ValueError, match=rf"data\.xlsx.*{message}"):
        read_table(save(data=rows))


def test_a_damaged_workbook(save):
    path = save(data=ROWS)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(ValueError, match="damaged"):
        read_table(path)


def test_size_limit(save, monkeypatch):
    monkeypatch.setattr(table_workbook, "_MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(ValueError, match="limit for a workbook"):
        read_table(save(data=ROWS))
