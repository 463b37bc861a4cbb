"""A digit as points on a grid, ink under a shadow, and a centre of mass."""

from bookcore.drawing import Drawing, Point, diagram


@diagram(height=312)
def shape(d: Drawing) -> None:
    text = "20-80-49 35-85"

    def place(column: int, row: int) -> Point:
        return 76 + 23 * column, 62 + 23 * row

    for n in range(10):
        d.line(place(n, 0), place(n, 9), stroke=0.4)
        d.line(place(0, n), place(9, n), stroke=0.4)
        d.text(place(n, 0)[0], 36, n, "muted", small=True)
        d.text(56, place(0, n)[1], n, "muted", small=True)
    d.text(180, 14, d["column"], "muted")
    d.text(30, 165, d["row"], "muted", upwards=True)
    for stroke in text.split():
        points = {p: place(int(p[0]), int(p[1])) for p in stroke.split("-")}
        d.line(*points.values(), colour="blue", stroke=5)
        for name, point in points.items():
            d.circle(*point, 13, name, "amber", small=True, bold=True)
    d.text(180, 299, f'"{text}"', "blue", code=True, bold=True)


@diagram(height=272)
def shadow(d: Drawing) -> None:
    paper = [220, 220, 220, 130, 130, 130]
    ink = [0, 60, 0, 0, 60, 0]
    seen = [light - dark for light, dark in zip(paper, ink)]
    found = [near - pixel for near, pixel in zip(paper, seen)]

    d.text(101, 14, d["light"], "muted", bold=True)
    d.text(239, 14, d["shade"], "muted", bold=True)
    d.line((170, 4), (170, 28), dashed=True)
    for y, key, values, colour in (
        (72, "paper", paper, "muted"),
        (160, "photo", seen, "blue"),
        (248, "ink", found, "green"),
    ):
        d.text(170, y - 30, d[key], colour, bold=True)
        grid = d.grid(170, y, [values], colour, cell=(46, 34))
        for cell, dark in zip(grid.cells[0], ink):
            if dark and key != "paper":
                style = {"fill": 0, "stroke": 3.5, "radius": 2}
                d.box(cell.x, cell.y, 46, 34, colour="amber", **style)
    d.text(16, 160, "−", bold=True)
    d.text(16, 248, "=", bold=True)


@diagram(height=178)
def balance(d: Drawing) -> None:
    ink = {2: 1, 6: 3}
    middle = sum(c * amount for c, amount in ink.items()) / sum(ink.values())

    def x_of(column: float) -> float:
        return 34 + 34 * column

    d.grid(170, 108, [list(range(9))], "muted", cell=(34, 22), small=True)
    for column, amount in ink.items():
        for unit in range(amount):
            y = 82 - 27 * unit
            d.box(x_of(column), y, 28, 24, radius=3, fill=0.7)
    d.text(x_of(2), 54, d["ink"], "blue", bold=True)
    x = x_of(middle)
    d.polygon([(x, 120), (x - 16, 148), (x + 16, 148)], "green", fill=0.7)
    d.text(x, 164, d["center"], "green", bold=True)
