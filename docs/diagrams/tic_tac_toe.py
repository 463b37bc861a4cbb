"""Afterstates, a value seen from both sides, and the search for a loss."""

from bookcore.drawing import Drawing, Shape, diagram

GAMMA = 0.9


def board(
    d: Drawing,
    x: float,
    y: float,
    marks: str,
    last: int = -1,
    colour: str = "blue",
) -> Shape:
    rows = [[m.strip(".") for m in marks[i : i + 3]] for i in (0, 3, 6)]
    return d.grid(
        x,
        y,
        rows,
        lambda r, c: "amber" if 3 * r + c == last else colour,
        cell=23,
        fill=lambda r, c: 0.4 if 3 * r + c == last else 0.06,
        bold=True,
    )


def signed(value: float) -> str:
    return f"{value + 0:g}".replace("-", "−")


@diagram(height=245)
def afterstate(d: Drawing) -> None:
    d.text(170, 14, d["before"], "blue", bold=True)
    starts = board(d, 75, 66, "X...O...."), board(d, 265, 66, "..X.O....")
    after = board(d, 170, 180, "X.X.O....", colour="orange")
    for start, x, key in zip(starts, (62, 278), ("right", "left")):
        d.arrow(start, after)
        d.text(x, 138, d[key], small=True)
    d.text(170, 232, d["after"], "orange", bold=True)


@diagram(height=290, steps=3)
def both_sides(d: Drawing) -> None:
    # O draws by blocking square 5, or wins on square 7.
    marks, worth = "XOXXO.O.X", {5: 0.0, 7: 1.0}
    best = max(worth, key=worth.__getitem__)
    top = board(d, 170, 62, marks, last=8)
    d.text(170, 13, d["ours"], bold=True)
    d.text(170, 170, d["theirs"], small=True)
    for x, (square, value) in zip((62, 278), worth.items()):
        after = f"{marks[:square]}O{marks[square + 1 :]}"
        reply = board(d, x, 170, after, last=square)
        is_lit = square == best and d.step > 0
        colour = "amber" if is_lit else "muted"
        d.arrow(top, reply, colour=colour, stroke=3 if is_lit else 1.5)
        d.box(x, 226, 56, 26, signed(value), "orange", bold=is_lit)
    working = f"−{GAMMA} × {signed(worth[best])}"
    result = signed(-GAMMA * worth[best])
    d.box(84, 62, 64, 28, result if d.step == 2 else "?", "orange", bold=True)
    steps = d["ask"], d["best"], f"{working} = {result}"
    d.text(170, 268, steps[d.step], bold=True)


@diagram(height=270)
def every_line(d: Drawing) -> None:
    root = d.circle(190, 26, 13, "", "pink")
    for x in 120, 190, 260:
        ours = d.circle(x, 96, 13, "", "orange")
        theirs = d.circle(x, 166, 13, "", "pink")
        d.arrow(root, ours, colour="pink")
        d.arrow(ours, theirs, colour="orange")
        for aside in -27, 27:
            d.line(ours, (x + aside, 134), dashed=True, stroke=1)
        for aside in -17, 17:
            is_lost = (x, aside) == (260, 17)
            colour, fill = ("pink", 0.9) if is_lost else ("green", 0.14)
            end = d.box(
                x + aside, 228, 26, 26, int(is_lost), colour, fill=fill
            )
            d.arrow(theirs, end, colour="pink")
    for y, key, colour in (
        (56, "theirs", "pink"),
        (126, "ours", "orange"),
        (196, "theirs", "pink"),
    ):
        d.text(46, y, d[key], colour, small=True, bold=True)
    d.text(190, 258, d["ends"], small=True)
