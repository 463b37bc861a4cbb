"""Shapes, slices, broadcasting and products, on the table of grades."""

from collections.abc import Sequence

from bookcore.drawing import Drawing, diagram

GRADES = [[80, 92, 68], [62, 76, 54], [94, 84, 86], [72, 88, 59]]
BONUS = [3, 0, 10]
EFFORT = [1, 5, 0, 2]
SHARES = [0.5, 0.25, 0.25]
CELL = 32, 22


def _plus(extra: Sequence[Sequence[int]]) -> list[list[int]]:
    return [
        [grade + more for grade, more in zip(*rows)]
        for rows in zip(GRADES, extra)
    ]


@diagram(height=304)
def ranks(d: Drawing) -> None:
    d.grid(174, 244, [[""] * 3] * 4, cell=CELL)
    for y, name, values, shape in (
        (16, "scalar", [GRADES[0][:1]], ()),
        (56, "vector", GRADES[:1], (3,)),
        (132, "matrix", GRADES, (4, 3)),
        (256, "block", GRADES, (2, 4, 3)),
    ):
        d.text(52, y, d[name], bold=True)
        d.grid(160, y, values, cell=CELL)
        d.text(292, y, shape, code=True)


@diagram(height=296)
def slices(d: Drawing) -> None:
    def table(x: float, y: float, code: str, rows: range, cols: range) -> None:
        d.text(x, y - 76, f"grades[{code}]", code=True, bold=True)
        grid = d.grid(
            x,
            y,
            GRADES,
            lambda r, c: "amber" if r in rows and c in cols else "muted",
            cell=CELL,
            fill=lambda r, c: 1 if r in rows and c in cols else 0,
        )
        for r, row in enumerate(grid.cells):
            d.text(x - 59, row[0].y, r, "muted", small=True)
        for c, cell in enumerate(grid.cells[0]):
            d.text(cell.x, y - 54, c, "muted", small=True)

    table(88, 88, "1, 2", range(1, 2), range(2, 3))
    table(256, 88, "0", range(1), range(3))
    table(88, 246, ":, 2", range(4), range(2, 3))
    table(256, 246, ":2, 1:", range(2), range(1, 3))


@diagram(height=252)
def dims(d: Drawing) -> None:
    cell = 50, 28
    by_exam = [f"{sum(exam) / len(exam):g}" for exam in zip(*GRADES)]
    by_student = [[f"{sum(row) / len(row):g}"] for row in GRADES]
    table = d.grid(90, 100, GRADES, cell=cell)
    below = d.grid(90, 210, [by_exam], "green", cell=cell)
    beside = d.grid(280, 100, by_student, "orange", cell=cell)
    for start, end in zip(table.cells[-1], below.cells[0]):
        d.arrow(start, end, colour="green")
    for row, (mean,) in zip(table.cells, beside.cells):
        d.arrow(row[-1], mean, colour="orange")
    d.text(152, 176, "dim=0", "green", anchor="start", code=True, bold=True)
    d.text(205, 40, "dim=1", "orange", code=True, bold=True)
    d.text(280, 30, (len(by_student),), "muted", code=True, small=True)
    d.text(188, 210, (len(by_exam),), "muted", code=True, small=True)
    d.text(90, 240, d["by_exam"], "green")
    d.text(280, 180, d["by_student"], "orange")


def _broadcast(d: Drawing, extra: list[list[int]], *, is_row: bool) -> None:
    d.text(80, 12, (4, 3), code=True)
    d.grid(80, 72, GRADES, cell=CELL)
    d.text(160, 72, "+", bold=True)
    d.text(240, 12, (3,) if is_row else (4, 1), code=True)
    d.grid(
        240,
        72,
        extra,
        "orange",
        cell=CELL,
        fill=lambda r, c: 0.06 if (r if is_row else c) else 1,
    )
    copying = ((302, 34), (302, 114)) if is_row else ((200, 128), (286, 128))
    d.arrow(*copying, colour="orange", stroke=2)
    d.text(92, 192, "=", bold=True)
    d.grid(160, 192, _plus(extra), "green", cell=CELL)


@diagram(height=240)
def broadcast_row(d: Drawing) -> None:
    _broadcast(d, [BONUS] * 4, is_row=True)


@diagram(height=240)
def broadcast_column(d: Drawing) -> None:
    _broadcast(d, [[points] * 3 for points in EFFORT], is_row=False)


@diagram(height=232, steps=len(GRADES), still=1)
def row_times_column(d: Drawing) -> None:
    products = [[g * s for g, s in zip(row, SHARES)] for row in GRADES]
    finals = [f"{sum(row):g}" for row in products]

    def this_row(r: int, c: int) -> float:
        return 1 if r == d.step else 0.06

    d.grid(64, 84, GRADES, cell=(38, 28), fill=this_row)
    d.text(142, 84, "@", bold=True)
    d.grid(186, 84, [[s] for s in SHARES], "orange", cell=(48, 28), fill=1)
    d.text(238, 84, "=", bold=True)
    done = [[final if r <= d.step else ""] for r, final in enumerate(finals)]
    d.grid(290, 84, done, "green", cell=(48, 28), fill=this_row)
    for x, name, shape in (
        (64, "grades", (4, 3)),
        (186, "shares", (3, 1)),
        (290, "final", (4, 1)),
    ):
        d.text(x, 12, d[name], bold=True)
        d.text(x, 154, shape, "muted", code=True, small=True)
    pairs = zip(GRADES[d.step], SHARES)
    d.text(170, 192, " + ".join(f"{g} × {s}" for g, s in pairs))
    terms = " + ".join(f"{product:g}" for product in products[d.step])
    d.text(170, 216, f"= {terms} = {finals[d.step]}", "green", bold=True)


@diagram(height=270)
def cat_and_stack(d: Drawing) -> None:
    def block(x: float, y: float, columns: int, colour: str) -> None:
        d.grid(x, y, [[""] * columns] * 4, colour, cell=17, fill=0.3)

    for y, code, columns, result in (
        (68, "torch.cat([a, b], dim=1)", 1, (4, 4)),
        (210, "torch.stack([a, b])", 3, (2, 4, 3)),
    ):
        d.text(170, y - 56, code, code=True, bold=True)
        block(46, y, 3, "blue")
        block(130, y, columns, "orange")
        d.arrow((176, y), (222, y))
        for x, shape in (46, (4, 3)), (130, (4, columns)), (276, result):
            d.text(x, y + 50, shape, "muted", code=True, small=True)
    block(267.5, 68, 3, "blue")
    block(301.5, 68, 1, "orange")
    block(284, 201, 3, "orange")
    block(270, 213, 3, "blue")
