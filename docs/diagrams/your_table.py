"""A copy across the split, cells becoming numbers, folds, and a leak."""

from statistics import median

from bookcore.drawing import Drawing, diagram


@diagram(height=165, mirror=True)
def copies(d: Drawing) -> None:
    yes, no = d["yes"], d["no"]
    copied = [52, 3, yes]
    train = [[19, 12, yes], [34, 2, no], copied, [41, 5, no]]
    test = [[27, 9, yes], copied]
    grids = []
    for x, y, rows, title in (66, 92, train, "train"), (274, 64, test, "test"):
        colours = ["pink" if row == copied else "blue" for row in rows]
        d.text(x, 16, d[title], "blue", bold=True)
        for place, (row, colour) in enumerate(zip(rows, colours)):
            row_y = y + 28 * (place - (len(rows) - 1) / 2)
            grid = d.grid(x, row_y, [row], colour, cell=(42, 28))
            if row == copied:
                grids.append(grid)
    d.arrow(grids[0].right, grids[1].left, colour="pink", dashed=True)
    d.text(245, 140, d["seen"], "pink", bold=True)


@diagram(height=310)
def encoding(d: Drawing) -> None:
    ages = [20, None, 26, 90]
    sports = [d["yoga"], d["boxing"], d["yoga"], d["none"]]
    categories = list(dict.fromkeys(sports))
    usual = median(age for age in ages if age)
    before = [[age or "?"] for age in ages]
    after = [[age or usual, int(age is None)] for age in ages]
    one_hot = [[int(own == name) for name in categories] for own in sports]

    def gap(row: int, column: int) -> str:
        return "amber" if ages[row] is None else "blue"

    def lit(row: int, column: int) -> float:
        return 0.35 if one_hot[row][column] else 0.04

    d.text(70, 12, d["age"], bold=True)
    d.text(245, 12, d["sport"], bold=True)
    numbers = d.grid(70, 74, before, gap, cell=(60, 24))
    words = d.grid(245, 74, [[own] for own in sports], cell=(84, 24))
    d.grid(70, 256, after, gap, cell=(60, 24))
    d.grid(245, 256, one_hot, cell=(60, 24), fill=lit)
    headings = d["age"], d["was_empty"], *categories
    for x, heading in zip((40, 100, 185, 245, 305), headings):
        d.text(x, 194, heading, small=True)
    for source, key in (numbers, "median"), (words, "one_hot"):
        d.arrow(source, (source.x, 178))
        d.text(source.x + 8, 149, d[key], "muted", anchor="start", small=True)


@diagram(height=200, mirror=True)
def folds(d: Drawing) -> None:
    d.text(150, 14, d["training"], "blue", bold=True)
    for turn in range(5):
        y = 46 + 27 * turn
        d.text(10, y, turn + 1, "muted", small=True)
        for part in range(5):
            colour, fill = ("amber", 0.7) if part == turn else ("blue", 0.14)
            d.box(50 + 50 * part, y, 47, 22, "", colour, fill=fill, radius=3)
    d.box(311, 100, 54, 130, d["test"], "muted", fill=0.05, dashed=True)
    for x, key, colour, fill in (
        (34, "learn", "blue", 0.14),
        (154, "score", "amber", 0.7),
    ):
        d.box(x, 186, 14, 14, "", colour, fill=fill, radius=3)
        d.text(x + 13, 186, d[key], anchor="start", small=True)


@diagram(height=300, mirror=True)
def timeline(d: Drawing) -> None:
    d.arrow((22, 8), (22, 278), stroke=2)
    d.text(22, 290, d["time"], "muted", small=True)
    events = {}
    for y, key, colour in (
        (28, "joins", "blue"),
        (80, "visits", "blue"),
        (198, "decides", "green"),
        (256, "pays", "pink"),
    ):
        d.circle(22, y, 5, "", colour, fill=1)
        events[key] = d.box(142, y, 200, 42, d[key], colour)
    d.line((6, 139), (334, 139), colour="amber", dashed=True, stroke=2)
    model = d.box(270, 139, 124, 42, d["predict"], "orange", bold=True)
    d.line(events["visits"].right, (262, 80), colour="blue")
    d.line(events["joins"].right, (262, 28), (262, 80), colour="blue")
    d.arrow((262, 80), (262, model.top[1]), colour="blue")
    d.arrow(
        events["pays"].right,
        (262, 256),
        (262, model.bottom[1]),
        colour="pink",
        dashed=True,
    )
    d.text(270, 56, d["fair"], "blue", anchor="start", bold=True)
    d.text(270, 212, d["leak"], "pink", anchor="start", bold=True)
