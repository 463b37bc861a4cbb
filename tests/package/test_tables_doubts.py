"""A doubt is refused once, its advice works, and no row is ever lost."""

import ast
import csv
import io
import re

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from edubook import read_table

ADVICE = re.compile(r"(\w+)=(\[.*?\]|\{.*?\}|'.'|\d+)")


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("doubts") / "data.csv"

    def save(content):
        path.write_text(content, encoding="utf-8")
        return path

    return save


def refusal(path, **options):
    with pytest.raises(ValueError, match="Cannot read") as caught:
        read_table(path, **options)
    return str(caught.value)


def advice(path):
    """The arguments that the refusal offers, each with its first value."""
    offers = ADVICE.findall(refusal(path))
    return {name: ast.literal_eval(value) for name, value in offers[::-1]}


def cells(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


@pytest.mark.parametrize(
    "content",
    [
        "y;x\n2.5;1.200\n",
        "y;x\n2,5;1.200\n",
        "y;x\n12.03;1,200\n",
        "y;x\n2.5;1.200 zł\n",
        'y,x\n2.5,"1,200"\n',
    ],
)
def test_another_column_never_chooses_the_mark(save, content):
    path = save(content)
    assert "decimal" in advice(path)
    tables = [read_table(path, decimal=mark) for mark in ".,"]
    assert {table["x"][0] for table in tables} == {1.2, 1200}
    assert tables[0]["y"][0] == tables[1]["y"][0] < 20


def test_decimal_overrules_the_custom_of_a_comma_file(save):
    path = save("x,y\n1.200,1.200\n")
    assert cells(read_table(path, decimal={"y": ","})) == {
        "x": [1.2],
        "y": [1200],
    }


def test_one_refusal_covers_every_column(save):
    path = save(
        "kg;people;grade;age\n"
        "3,250;779.115;80;16\n2,900;470.907;absent;17\n"
        "4,125;12.500;90;secret\n3,100;9.000;sick;15\n3,300;8.000;70;16\n"
    )
    offered = advice(path)
    assert offered["missing"] == ["absent", "sick", "secret"]
    assert offered["text"] == ["grade", "age"]
    assert "decimal={'kg': '.', 'people': ','}" in refusal(path)

    table = read_table(path, decimal=",", missing=offered["missing"])
    assert cells(table)["grade"] == [80, None, 90, None, 70]
    assert table.iloc[0].tolist() == [3.25, 779115, 80, 16]
    marks = {"kg": ",", "people": "."}
    table = read_table(path, decimal=marks, text=offered["text"])
    assert table.iloc[1].tolist() == [2.9, 470.907, "absent", "17"]


def test_a_word_that_repeats_does_not_make_classes_of_numbers(save):
    path = save("rooms,y\n" + "1,a\n2,a\n3,a\nunknown,a\n" * 50)
    table = read_table(path, missing=advice(path)["missing"])
    assert table["rooms"].mean() == 2


def test_missing_takes_words_and_numbers_in_any_column(save):
    path = save("a,b,c\n1,-999.0,none\n-999,2.5,x\n")
    assert cells(read_table(path, missing=[-999, "none"])) == {
        "a": [1, None],
        "b": [None, 2.5],
        "c": [None, "x"],
    }
    assert cells(read_table(path, missing="none"))["c"] == [None, "x"]


@pytest.mark.parametrize("other", ["OK", "EUW", "Europe"])
def test_na_is_missing_unless_the_column_is_named_as_text(save, other):
    path = save(f"place,n\nNA,1\n{other},2\n")
    assert cells(read_table(path))["place"] == [None, other]
    assert cells(read_table(path, text="place"))["place"] == ["NA", other]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Class 9,Spring,\nname,city,x\na,Lod,1\nb,Lod,5\n", "name city x"),
        ("Class 9,Spring\nname,x\na,1\nb,5\n", "name x"),
        ("Class 9, spring\nname,city,x\na,Lod,1\nb,Lod,5\n", "name city x"),
        ("Pupils,\nname,city\na,Lod\nb,Lod\n", "name city"),
        ("Heights\n\nx\n170\n180\n", "x"),
        ("city,People,\nc,2020,2021\na,8,7\nb,9,6\n", "c 2020 2021"),
        ("city,Men,Women\nc,2020,2021\na,8,7\nb,9,6\n", "c 2020 2021"),
        ("name,10,20\na,1,2\nb,3,4\n", "name 10 20"),
    ],
)
def test_the_header_that_is_offered_works(save, content, names):
    path = save(content)
    table = read_table(path, header=advice(path)["header"])
    assert list(table) == names.split()
    assert len(table) == 2


def test_header_skips_lines_of_any_shape(save):
    path = save('a "title\n"b,c,d\n1,2,3\n\nx;y\n1;2\n')
    assert cells(read_table(path, header=5)) == {"x": [1], "y": [2]}


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("Total,240 a,80 b,90 c,70", [2]),
        ("a,80 Total:,240 b,90 c,70", [3]),
        ("a,33.3 b,33.3 c,33.3 Razem,100", [5]),
        ("a,80 b,95 c,70 ממוצע,81.7", [5]),
        ("a,80 b,95 c,70 Average,82", [5]),
        ("c,70 a,80 Mean,81.67 b,95", [4]),
        ("a,80 b,90 c,70 Sum,240 Average,80", [5, 6]),
        ("a,8 b,9 N_Total,17 c,7 d,1 S_Total,8 Grand_Total,25", [4, 7, 8]),
        ("Subtotal,17 a,8 b,9 Subtotal,8 c,7 d,1", [2, 5]),
        ("Shell,80 Total,45 BP,70 Total,195", [5]),
        ("2020,80 2021,95 2022,70 Total,245", [5]),
        ("a,80 b,95 c,70 ,245", [5]),
        ("a,80 b,95 c,70 Итого,245", [5]),
    ],
)
def test_a_summary_row_is_refused_with_its_line(save, rows, lines):
    rows = [row.replace("_", " ") for row in ["name,x", *rows.split()]]
    path = save("\n".join(rows))
    places = ", ".join(f"line {line}" for line in lines)
    for options in {}, {"missing": ["Total"]}, {"text": ["name"]}:
        assert f"other rows on {places}." in refusal(path, **options)
    assert "allow_totals=True" in refusal(path)
    kept = read_table(path, text="name", allow_totals=True)
    assert len(kept) == len(rows) - 1
    data = [row for line, row in enumerate(rows, 1) if line not in lines]
    assert len(read_table(save("\n".join(data)))) == len(data) - 1


@pytest.mark.parametrize(
    "rows",
    [
        "firm,x Shell,80 BP,70 Total,45",
        "rank,firm,x 1,Shell,80 2,BP,70 3,Total,45",
        "rating,x Good,90 Poor,50 Average,70 Good,85 Average,61",
        "dish,rating,x a,Good,30 b,Poor,10 c,Average,20",
        "note,x one,1 a,2 b,4 c,8 d,16 e,32 f,64 g,128 ,256",
        "review,stars Great,5 Bad,1 Average,3 Fine,4 Awful,2",
    ],
)
def test_a_name_like_a_summary_is_data(save, rows):
    assert len(read_table(save(rows.replace(" ", "\n")))) == rows.count(" ")


def test_a_cell_whose_lines_look_like_rows_can_be_kept(save):
    path = save('letter,tone\n"Hi, Dan\nthanks",warm\nGo away,cold\n')
    table = read_table(path, text=advice(path)["text"])
    assert table["letter"].tolist() == ["Hi, Dan\nthanks", "Go away"]


def test_a_long_column_that_never_repeats(save):
    prices = "".join(f"k,${n}\n" for n in range(110_000))
    path = save(f"key,x\n{prices}k,free\nk,free\n")
    assert advice(path)["missing"] == ["free"]
    column = read_table(path, missing="free")["x"]
    assert column.fillna(0).tolist() == [*range(110_000), 0, 0]


def test_a_very_wide_table(save):
    names = ",".join(f"g{i}" for i in range(3000))
    row = ",".join(["1.5", "x", "$3"] * 1000)
    table = read_table(save(f"{names}\n{row}\n{row}\n"))
    assert table.shape == (2, 3000)
    assert table.iloc[1, -3:].tolist() == [1.5, "x", 3]


CELL = st.sampled_from(
    ["", "", "Lod", "a, b", 'nail 5"', "x\ny", "NA", "-", "7", "007", "2.5"]
    + ["1,200", "2020", "$5", "Total", "שלום", " 8 ", "2024-01-31", "1e3"]
)


@st.composite
def grids(draw):
    """A header, which may lack names, and rows that each have their own id."""
    width = draw(st.integers(1, 3))
    pools = [
        draw(st.lists(CELL, min_size=1, max_size=3)) for _ in range(width)
    ]
    header = [draw(st.sampled_from(["id", ""])), "a"]
    header += [draw(st.sampled_from([name, ""])) for name in "bc"[: width - 1]]
    rows = [[""] * (width + 1)] * draw(st.integers(0, 1)) + [header]
    for number in range(draw(st.integers(1, 8))):
        rows += [[""] * (width + 1)] * draw(st.sampled_from([0, 0, 1]))
        rows.append([f"r{number}", *(draw(st.sampled_from(p)) for p in pools)])
    return rows


def as_csv(rows, separator=","):
    content = io.StringIO()
    csv.writer(content, delimiter=separator, lineterminator="\n").writerows(
        rows
    )
    return content.getvalue()


def outcome(path, **options):
    try:
        return read_table(path, **options)
    except ValueError as error:
        assert str(error).startswith("Cannot read")
        return None


@settings(max_examples=150)
@given(rows=grids(), form=st.sampled_from([",", ";", "\t", "xlsx"]))
def test_every_row_is_kept_or_the_file_is_refused(save, rows, form):
    path = save(as_csv(rows, form[0]))
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path := path.with_suffix(".xlsx"))
    ids = [row[0] for row in rows if row[0].startswith("r")]
    if (table := outcome(path)) is not None:
        assert table.iloc[:, 0].tolist() == ids


@settings(max_examples=100)
@given(
    column=st.lists(CELL, min_size=1, max_size=3),
    late=CELL,
    separator=st.sampled_from(",;"),
)
def test_a_cell_of_two_paragraphs_changes_no_other_column(
    save, column, late, separator
):
    tables = []
    for note in "one line", "two\n\nparagraphs":
        rows = [["w", cell] for cell in column * 101] + [[note, late]]
        tables.append(outcome(save(as_csv([["note", "x"], *rows], separator))))
    if tables[0] is None or tables[1] is None:
        assert tables[0] is tables[1]
    else:
        assert len(tables[0]) == len(rows)
        assert_frame_equal(tables[0][["x"]], tables[1][["x"]])


@settings(max_examples=300)
@given(
    cell=st.text("0159.,-+() $%e'", max_size=9), decimal=st.sampled_from(".,")
)
def test_any_cell_is_read_or_refused(save, cell, decimal):
    table = outcome(save(f"key;x\na;{cell}\nb;{cell}\n"), decimal=decimal)
    assert table is None or len(table) == 2


@given(
    cents=st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=6),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    form=st.sampled_from(["{}", "€{}", "{} zł", "\u200f{}\u00a0₪"]),
)
def test_written_money_comes_back(save, cents, marks, form):
    spelling = str.maketrans(",.", marks)
    written = [f"{amount / 100:,.2f}".translate(spelling) for amount in cents]
    rows = "".join(f"k;{form.format(amount)}\n" for amount in written)
    expected = pd.Series(cents) / 100
    assert read_table(save(f"key;x\n{rows}"))["x"].equals(expected)
