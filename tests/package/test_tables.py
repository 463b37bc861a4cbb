"""Text files as people save them give the clean table, or a clear error."""

import csv
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from edubook import read_table
from edubook.readers.tables import read as reader

REAL = Path(__file__).parents[3] / "shared" / "real" / "tables"
CLEAN = "city,size,rooms\nחיפה,76.4,4\nŁódź,19.5,1\nEilat,-2.25,3\n"
SEMICOLONS = CLEAN.replace(",", ";")
LONG = 300  # more rows than are used to find the layout


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **options):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / name).write_bytes(data)
        return read_table(tmp_path / name, **options)

    return read


@pytest.fixture
def column(read):
    """Read cells as one column of a semicolon-separated table."""

    def column(*cells, **options):
        rows = "".join(f"k;{cell}\n" for cell in cells)
        return read(f"key;x\n{rows}", **options)["x"]

    return column


def listed(series):
    return [None if pd.isna(cell) else cell for cell in series]


SAME_TABLE = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs, decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "sep line": "sep=;\n" + SEMICOLONS,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n,,,,,\n"),
    "one empty row": CLEAN.replace("4\n", "4\n,,\n"),
    "blank cells": CLEAN + '" ","",\u00a0\n',
    "title": "Flats\n" + CLEAN,
    "padded title": "Flats;;\n;;\n" + SEMICOLONS,
    "title with a comma": "Flats, sold\n\n" + CLEAN,
    "title with a comma, semicolons": "Flats, sold\n" + SEMICOLONS,
    "export details": "Made:,today,\nBy:,us,\n,,\n" + CLEAN,
    "comments": "# made today, by us\n# for you\n" + CLEAN,
    "nameless last column": CLEAN.replace("\n", ",\n"),
    "spare separator in header": CLEAN.replace("rooms", "rooms,"),
    "spare separator in rows": CLEAN.replace("\n", ",\n").replace("s,", "s"),
    "padded cells": CLEAN.replace(",", " , "),
    "padded quotes": CLEAN.replace("76.4", ' "76.4"'),
    "quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "direction marks": CLEAN.replace(",", "\u200f,\u200e"),
    "separate accents": CLEAN.replace("ó", "o\u0301"),
    "unicode minus": CLEAN.replace("-", "\u2212"),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_same_table_as_the_clean_file(read, name):
    assert_frame_equal(read(SAME_TABLE[name]), pd.read_csv(io.StringIO(CLEAN)))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["10 237,65", "1\u00a0000", "5"], [10237.65, 1000.0, 5.0]),
        (["₪1,200", "₪ 90", "-₪5"], [1200, 90, -5]),
        (['1,200 ש"ח', "90 ₪"], [1200, 90]),
        (["12,50 zł", "3 zł"], [12.5, 3.0]),
        (["\u200f-\u200e3.5", "\u202a12\u202c"], [-3.5, 12.0]),
        (["1,200", "1,234,567"], [1200, 1234567]),
        (["1,200", "3,5"], [1.2, 3.5]),
        (["1.200", "1.234,5"], [1200.0, 1234.5]),
        (["0,125", "1,200"], [0.125, 1.2]),
        (["12%", "7,5%"], [0.12, 0.075]),
        (["1e3", "2,5E-2"], [1000.0, 0.025]),
        (["1", "", "NA", "?", "n/a"], [1.0, None, None, None, None]),
        (["1", "inf"], [1.0, np.inf]),
        (["007", "12"], ["007", "12"]),
        (["12345678901234567891", ""], ["12345678901234567891", None]),
        (["None", "Mild", "NA", ""], ["None", "Mild", None, None]),
        (["NA", "IL", "PL", ""], [None, "IL", "PL", None]),
        (["₹1,10,990", "₹990", "₹12,34,56,789"], [110990, 990, 123456789]),
        (["₩ 5", "7 ₩"], [5, 7]),
        (["R$ 1.200,50", "R$ 3"], [1200.5, 3.0]),
        (
            [" $1,200.50 ", " $-  ", "($3.00)", "$(4)"],
            [1200.5, 0.0, -3.0, -4.0],
        ),
        (["1", "#DIV/0!", "#REF!", "#DIV/0!"], [1.0, None, None, None]),
        (["1", "-", ".", "—", "--", "2"], [1.0, None, None, None, None, 2.0]),
        (["a", "#VALUE!", "+", "-"], ["a", None, "+", "-"]),
        (["(1,200.50)", "3.25-", "7"], [-1200.5, -3.25, 7.0]),
        (["(1999)", "(2004)"], ["(1999)", "(2004)"]),
        ([*"123456ABC", "D2"], [*"123456ABC", "D2"]),
        (['ש"ח', 'a 5" nail', 'ש"ח'], ['ש"ח', 'a 5" nail', 'ש"ח']),
        (['"a;b"', '"two\nlines"'], ["a;b", "two\nlines"]),
        (["0", "1", "2", "3+", "3+"], ["0", "1", "2", "3+", "3+"]),
        (["TRUE", "false"], [True, False]),
        (["TRUE", "", "false"], [True, None, False]),
        (["01/02/2024", "03/04/2024"], ["01/02/2024", "03/04/2024"]),
        (["2024-01-31", "2024-13-45"], ["2024-01-31", "2024-13-45"]),
    ],
)
def test_cells(column, cells, expected):
    found = listed(column(*cells).tolist())
    assert found == expected
    assert list(map(type, found)) == list(map(type, expected))


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2024-02-01 00:00"],
        ["31/01/2024", "01/02/2024"],
        ["1/31/2024", "2/1/2024"],
        ["31.01.2024", "01.02.2024"],
        ["31 Jan 2024", "1 Feb 2024"],
    ],
)
def test_dates_with_one_reading(column, cells):
    days = [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 1), None]
    assert listed(column(*cells, "")) == days


@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_decimal_settles_a_doubt(column, mark, other):
    cells = ["950", f"1{mark}200"]
    with pytest.raises(ValueError, match=r"line 3.*'1.200'.*decimal="):
        column(*cells)
    assert column(*cells, decimal=mark).tolist() == [950, 1.2]
    assert column(*cells, decimal=other).tolist() == [950, 1200]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x,y\n1.234,a\n5.678,b\n", [1.234, 5.678]),
        ("x\n1.234\n5.678\n", [1.234, 5.678]),
        ("x\n1,75\n2\n1,8\n", [1.75, 2, 1.8]),
        ("x\n1,75\n1,8\n", [1.75, 1.8]),
        ('x\n"1,75"\n"1,8"\n', [1.75, 1.8]),
        (
            "x\nTel Aviv\n\nHaifa; north\nEilat\n",
            ["Tel Aviv", "Haifa; north", "Eilat"],
        ),
        ("n,x\n1,a;b\n2,c;d\n", ["a;b", "c;d"]),
        ("x;weight, kg\n1,5;2,5\n", [1.5]),
    ],
)
def test_the_file_shows_its_marks(read, content, expected):
    assert read(content)["x"].tolist() == expected


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (",x\n0,5\n1,6\n", ["column 1", "x"]),
        (",x\na,b\nc,d\n", ["column 1", "x"]),
        ("city,2020,2021\na,5,6\n", ["city", "2020", "2021"]),
        ("0,1,2\n5,6,7\n", ["0", "1", "2"]),
        ("#,x\n1,a\n", ["#", "x"]),
        ('"two\nlines",x\n1,a\n', ["two lines", "x"]),
    ],
)
def test_names(read, content, names):
    assert list(read(content)) == names


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no table"),
        ("a,b\n", "no rows"),
        ("5.1,3.5,x\n4.9,3.0,y\n", "Add a header"),
        ("Title\n5.1,3.5\n4.9,3.0\n", "line 2 has 2 cells"),
        ("a,b,a \n1,2,3\n", "2 columns are named 'a'"),
        ("a,b\n1,2,3\n4,5,6\n", "line 2 has 3 cells"),
        ("a,b\nx,y,z\nu,v,w\n", "header=2.*header=1"),
        ("<!DOCTYPE html>\n<p>a,b</p>\n<p>1,2</p>\n", "web page"),
        ("a,b\n1,2\n3,4\na,b\n5,6\n", "line 4.*repeated header"),
        ('a,n\n"pen,1\ncup,2\nnail 5",3\n', "line 2.*looks like a row"),
        ('n,a\n1,"pen\n2,nail 5"\n3,"b\nc"\n', "line 2.*looks like a row"),
        ('a,b\nx,"pen\ny,nail 5"\nz,cup\n', "line 2.*looks like a row"),
        ("a\n1;2\n3;4\n", "line 2 has 2 cells"),
        ("a,b,c\n1,2,3\n1,2,5,\n", "line 3 has 4 cells"),
        ("a,b,c\n1,2,3\n\n4,5\n", "line 4 has 2 cells"),
        ('a,b\n1,"x\n2,y\n', "line 2 opens a quotation mark"),
        ('a,b\n1,"x\n2,"y\n3,z\n', "line 2 opens a quotation mark"),
        ('a,b\n1,x\n2,"y', "line 3 opens a quotation mark"),
        ("a,b\n1,x\n2,x\nabout 3,x\n", r"line 4.*'about 3'.*text=\['a'\]"),
        ("a,b\nkg,cm\n1,2\n3,4\n", "line 2.*'kg'"),
        ("a;b\n(5);x\n(6);x\n7;x\n", r"line 2.*'\(5\)'"),
        ("a;b\n1,5;x\n2,5;x\n3.5;x\n", "line 4.*one decimal mark"),
        ("a;b\n5%;x\n6;x\n", "line 3.*one unit"),
        ("a;b\n$5;x\n€6;x\n", "line 3.*one unit"),
        ('a,b\n"1,200",x\n', "decimal="),
        ("a,b\n€1.200,x\n", "decimal="),
        ("a\n1,200\n3,400\n", "decimal="),
        ('a,b\nx,1\ny,2\nסה"כ,3\n', "total.*line 4"),
    ],
)
def test_refused_with_file_and_cause(read, content, message):
    with pytest.raises(ValueError, match=rf"data\.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("last_rows", "expected"),
    [
        ("1;007;z", {"n": "007"}),
        ("1;12345678901234567891;z", {"n": "12345678901234567891"}),
        ("1 000,5;\u22123;z", {"x": 1000.5, "n": -3}),
        ('2,5;3;"y;\n05"', {"x": 2.5, "word": "y;\n05"}),
        (";;\n2,5;3; z ", {"n": 3, "word": "z"}),
        ("1;2", "has 2 cells"),
        ("1;2;z;4", "has 4 cells"),
        ("1;2\n1;2;z;4", "has 2 cells"),
        ('1;2;"z\n1;2;"z', "opens a quotation mark"),
        ("1;two;z", "'two'"),
        ("1;2\x003;z", "NUL"),
        ("1.5;2;z", "one decimal mark"),
    ],
)
def test_late_rows_get_the_same_care(read, last_rows, expected):
    rows = "".join(f"{i},5;{i};w{i % 3}\n" for i in range(LONG))
    content = f"x;n;word\n{rows}{last_rows}\n"
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=f"line {LONG + 2}.*{expected}"):
            read(content)
    else:
        table = read(content)
        assert len(table) == LONG + 1
        assert {name: table[name].iloc[-1] for name in expected} == expected
        assert table["n"].dtype != float


@pytest.mark.parametrize("last_note", ["a, 05", "a,\n05"])
def test_zeros_and_separators_in_text_leave_numbers_alone(read, last_note):
    notes = [f"a, 0{i}" for i in range(LONG - 1)] + [last_note]
    rows = "".join(f'{i}.125,0{i},"{n}",\n' for i, n in enumerate(notes))
    table = read(f"x,id,note,gap\n{rows}")
    assert {name: listed(cells) for name, cells in table.items()} == {
        "x": [i + 0.125 for i in range(LONG)],
        "id": [f"0{i}" for i in range(LONG)],
        "note": notes,
        "gap": [None] * LONG,
    }


@pytest.mark.parametrize(
    "answers",
    [
        ["12 Main St\nHaifa, Israel", "fine"],
        ["Good, mostly.\n\nThanks", "one\ntwo"],
    ],
)
def test_an_answer_of_several_lines_is_one_cell(read, answers):
    rows = "".join(f'{i},"{answer}"\n' for i, answer in enumerate(answers))
    assert read(f"n,answer\n{rows}")["answer"].tolist() == answers


def test_text_keeps_a_column_as_written(column):
    cells = ["1", "2.50", "NA", "x"]
    assert column(*cells, text=["x"]).tolist() == cells


@pytest.mark.parametrize("encoding", ["cp1255", "utf-16", "utf-16-le"])
def test_an_encoding_is_never_guessed(read, encoding):
    content = "שם,x\nדן,1\n".encode(encoding)
    with pytest.raises(ValueError, match="not UTF-8.*CSV UTF-8.*encoding="):
        read(content)
    table = read(content, encoding=encoding)
    assert table.to_dict("list") == {"שם": ["דן"], "x": [1]}


def test_a_late_byte_that_is_not_utf8(read):
    with pytest.raises(ValueError, match="not UTF-8"):
        read(b"a,b\n" + b"1,word\n" * 5000 + b"2,caf\xe9\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": "cp1255"}, "marked as UTF-8"),
        ({"encoding": "hebrew please"}, "cp1255"),
        ({"decimal": ";"}, "decimal must be"),
        ({"text": ["town"]}, "no column is named 'town'"),
        ({"sheet": "Data"}, "no sheets"),
        ({"name": "data.pdf"}, r"save it as \.xlsx"),
        ({"decimal": {"town": ","}}, "no column is named 'town'"),
        ({"decimal": {"size": ";"}}, "decimal must be"),
        ({"header": 0}, "counting from 1"),
        ({"header": 9}, "no names on line 9"),
        ({"header": 4}, "no rows"),
    ],
)
def test_wrong_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read("\ufeff" + CLEAN, **options)


def test_a_pasted_path(read, tmp_path):
    expected = read(CLEAN)
    assert_frame_equal(read_table(f'\u202a"{tmp_path}/data.csv"'), expected)
    with pytest.raises(ValueError, match="web address"):
        read_table("https://example.org/data.csv")


def test_size_limit(read, monkeypatch):
    monkeypatch.setattr(reader, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="over the limit"):
        read(CLEAN)


@given(
    rows=st.lists(
        st.tuples(
            st.text('ab ,;"\nש', max_size=6).map(lambda s: f"w{s}w"),
            st.integers(-(10**9), 10**9),
            st.integers(-(10**6), 10**6).map(lambda n: n / 100),
        ),
        min_size=1,
        max_size=5,
    ),
    separator=st.sampled_from(",;\t"),
    mark=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_pandas_writes_comes_back(
    tmp_path_factory, rows, separator, mark, quoting
):
    table = pd.DataFrame(rows, columns=["word", "n", "x"])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    written = table.assign(x=[str(x).replace(".", mark) for x in table["x"]])
    written.to_csv(path, sep=separator, quoting=quoting, index=False)
    assert_frame_equal(read_table(path), table)


def test_neither_torch_nor_matplotlib_is_imported():
    code = "import sys, edubook.readers.tables.read; print(*sys.modules)"
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root)
    assert not {b"torch", b"matplotlib"} & set(loaded.split())


@pytest.mark.skipif(not REAL.is_dir(), reason="needs ../shared/real/tables")
class TestRealFiles:
    def test_election(self):
        path = REAL / "il_election_cp1255.csv"
        with pytest.raises(ValueError, match="not UTF-8.*encoding="):
            read_table(path)
        table = read_table(path, encoding="cp1255")
        assert table.shape == (1213, 37)
        assert table.columns[1] == "שם ישוב"
        assert (table.nunique() == 1).sum() == 1

    def test_flats(self):
        table = read_table(REAL / "pl_flats_semicolon_decimal_comma.csv")
        assert table.shape == (200, 6)
        assert table["size"][0] == 76.4

    def test_iris(self):
        table = read_table(REAL / "pl_iris_bom_semicolon_dot.csv")
        assert table.shape == (150, 5)
        assert (table.dtypes == "float64").sum() == 4
        assert table["Sepal.Length"][0] == 5.1

    def test_air_quality(self):
        with pytest.raises(ValueError, match="line 2 has 20 cells"):
            read_table(REAL / "airquality_ragged_must_refuse.csv")

    def test_car_sales(self):
        table = read_table(REAL / "car_sales_dots.csv")
        assert table.shape == (157, 15)
        assert len(table.select_dtypes("number").columns) == 11

    def test_reviews_that_say_average(self):
        table = read_table(REAL.parent / "texts" / "restaurant_reviews.tsv")
        assert table.shape == (1000, 2)

    def test_penguins(self):
        table = read_table(REAL / "penguins.csv")
        assert_frame_equal(table, pd.read_csv(REAL / "penguins.csv"))
        assert table["sex"].isna().sum() == 11


@pytest.mark.parametrize(
    "cells", [["007", "012"], ["007", "x"], ["1.50", "2"]]
)
def test_text_that_repeats_keeps_its_spelling(tmp_path, cells):
    path = tmp_path / "codes.csv"
    path.write_text("code,n\n" + "".join(f"{c},1\n" for c in cells * 400))
    assert list(read_table(path, text=["code"])["code"]) == cells * 400
