"""A workbook gives the same table as its CSV file, or a clear error."""

import zipfile
from datetime import datetime

import openpyxl
import pytest
import xlwt
from pandas.testing import assert_frame_equal

from edubook import read_table
from edubook.readers.tables import workbook

ROWS = [
    ["שם", "x", "n", "id", "day", "sold"],
    ["דן", 1.234, 4, "007", datetime(2024, 1, 31), True],
    ["None", None, 5, "12", datetime(2024, 2, 1), False],
]
AS_CSV = """שם,x,n,id,day,sold
דן,1.234,4,007,2024-01-31,TRUE
None,,5,12,2024-02-01,FALSE
"""


def write_xlsx(path, sheets, merged):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(path)


def write_xls(path, sheets, merged):
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="YYYY-MM-DD")
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                style = [day] * isinstance(cell, datetime)
                if cell == "#DIV/0!":
                    sheet.row(number).set_cell_error(place, cell)
                else:
                    sheet.write(number, place, cell, *style)
        for cells in merged:
            left, top, right, bottom = openpyxl.utils.range_boundaries(cells)
            sheet.merged_ranges.append(
                (top - 1, bottom - 1, left - 1, right - 1)
            )
    book.save(path)


only_xlsx = pytest.mark.parametrize("save", ["xlsx"], indirect=True)


@pytest.fixture(params=["xlsx", "xls"])
def save(tmp_path, request):
    def save(*merged, **sheets):
        path = tmp_path / f"data.{request.param}"
        write = write_xls if request.param == "xls" else write_xlsx
        write(path, sheets, merged)
        return path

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


@only_xlsx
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
        ([["a"], [1], [], [2], ["none"]], "row 5.*'none'"),
    ],
)
def test_refused_with_file_and_cause(save, rows, message):
    with pytest.raises(ValueError, match=rf"data\.xls.*{message}"):
        read_table(save(data=rows))


def test_a_merged_cell_fills_its_rows(save):
    rows = [
        ["Grades"],
        ["class", "x"],
        ["A", 1],
        [None, 5],
        [None, 2],
        [None, 4],
    ]
    table = read_table(save("A1:B1", "A3:A5", data=rows))
    assert table["class"].fillna("").tolist() == ["A", "A", "A", ""]


def test_a_header_of_two_merged_rows(save):
    rows = [["city", "people"], [None, 2020, 2021], ["a", 7, 8], ["b", 5, 6]]
    path = save("A1:A2", "B1:C1", data=rows)
    with pytest.raises(ValueError, match="header=2"):
        read_table(path)
    assert list(read_table(path, header=2)) == ["city", "2020", "2021"]


def test_errors_and_given_words_are_missing(save):
    path = save(data=[["x"], [1.5], ["#DIV/0!"], ["sick"], [-999], [1e-7]])
    column = read_table(path, missing=["sick", -999])["x"]
    assert column.fillna(0).tolist() == [1.5, 0, 0, 0, 1e-7]


def test_a_note_after_an_empty_row_loses_nothing(save):
    rows = [["name", "city"], ["a", "Lod"], ["b", "Acre"], []]
    rows += [["c", "Lod", "left"], ["d", "Acre"]]
    assert read_table(save(data=rows))["name"].tolist() == list("abcd")


@only_xlsx
def test_a_stray_cell_in_the_last_column(save):
    rows = [["a", "b"], {"A": 0, "B": 0, "XFD": "oops"}, *[[1, 2]] * 500]
    assert read_table(save(data=rows)).shape == (501, 3)


def test_too_many_cells(save, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_CELLS", 10)
    with pytest.raises(ValueError, match="limit of 10 cells"):
        read_table(save(data=ROWS))


def test_a_damaged_workbook(save):
    path = save(data=ROWS)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(ValueError, match="damaged"):
        read_table(path)


@only_xlsx
def test_size_limit(save, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ValueError, match="limit for a workbook"):
        read_table(save(data=ROWS))
