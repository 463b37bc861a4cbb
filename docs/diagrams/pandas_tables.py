import re
from statistics import mean

from bookcore.drawing import Drawing, Grid, diagram

COLOURS = {"Picanto": "blue", "Corolla": "orange", "Clio": "pink"}


def cars(d: Drawing, x: float, y: float, rows: list, width: int = 62) -> Grid:
    """A table, with each row in the colour of its model."""
    return d.grid(
        x,
        y,
        rows,
        lambda r, c: COLOURS.get(rows[r][0], "muted"),
        cell=(width, 24),
        small=True,
    )


@diagram(height=176)
def anatomy(d: Drawing) -> None:
    rows = [["Picanto", 90, 38], ["Corolla", 120, 62], ["Picanto", 30, 56]]
    cell = 72, 28
    header = [["model", "km", "price"]]
    d.grid(206, 44, header, "orange", cell=cell, code=True)
    d.grid(78, 104, [[n] for n in range(len(rows))], "green", cell=(32, 28))
    d.grid(
        206,
        104,
        rows,
        lambda r, c: "amber" if c == 2 else "blue",
        cell=cell,
        fill=lambda r, c: 0.35 if c == 2 else 0.08,
    )
    d.text(206, 14, d["columns"], "orange", bold=True)
    d.text(42, 104, d["index"], "green", bold=True, upwards=True)
    d.text(278, 164, "Series", "amber", code=True, bold=True)


@diagram(height=290)
def grouping(d: Drawing) -> None:
    rows = [["Picanto", 38], ["Corolla", 62], ["Picanto", 56], ["Corolla", 94]]
    table = cars(d, 170, 54, rows)
    names = sorted({name for name, _ in rows})
    groups = [[row for row in rows if row[0] == name] for name in names]
    means = [
        [name, mean(price for _, price in group)]
        for name, group in zip(names, groups)
    ]
    result = cars(d, 170, 260, means)
    for side, group in zip((-1, 1), groups):
        part = cars(d, 170 + 100 * side, 164, group)
        x, colour = 170 + 62 * side, COLOURS[group[0][0]]
        d.arrow((x, table.bottom[1]), part.top, colour=colour)
        d.arrow(part.bottom, (x, result.top[1]), colour=colour)
    d.text(170, 121, d["split"], bold=True)
    d.text(170, 212, d["sum_up"], bold=True)


@diagram(height=262)
def joining(d: Drawing) -> None:
    ads = [["Picanto", 38], ["Corolla", 62], ["Picanto", 56], ["Clio", 47]]
    makers = {"Picanto": "Kia", "Corolla": "Toyota", "Yaris": "Toyota"}
    left = cars(d, 68, 76, ads)
    right = cars(d, 272, 64, list(makers.items()))
    d.text(68, 12, "cars", code=True, bold=True)
    d.text(272, 12, "makers", code=True, bold=True)
    for cells, (name, _) in zip(left.cells, ads):
        if name in makers:
            match = right.cells[list(makers).index(name)][0]
            d.line(cells[-1].right, match.left, colour=COLOURS[name], stroke=2)
    joined = [[*ad, makers.get(ad[0], "NaN")] for ad in ads]
    result = cars(d, 170, 208, joined)
    d.arrow((170, 116), result.top)
    d.text(182, 136, 'how="left"', anchor="start", code=True)


@diagram(height=150)
def pattern(d: Drawing) -> None:
    text = "121.5 bhp"
    number, unit = re.fullmatch(r"([\d.]+) *(\D+)", text).groups()
    pieces = [
        (62, 104, number, r"([\d.]+)", "blue", "digits"),
        (170, 64, "␣", "␣*", "muted", "spaces"),
        (278, 104, unit, r"(\D+)", "orange", "others"),
    ]
    for x, width, found, rule, colour, key in pieces:
        d.text(x, 22, d[key], colour, small=True)
        d.arrow(
            d.box(x, 62, width, 30, rule, colour, code=True, fill=0),
            d.box(x, 128, width, 30, found, colour, code=True, bold=True),
            colour=colour,
        )
