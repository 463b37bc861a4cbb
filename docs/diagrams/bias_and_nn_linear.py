"""A column meeting a flat tensor, and what each parameter does to a line."""

from bookcore.drawing import Drawing, diagram

LABELS = [2, 5, 9]


@diagram(height=290)
def shapes_meet(d: Drawing) -> None:
    column = [[label] for label in LABELS]
    d.text(170, 12, d["columns"], bold=True)
    d.grid(50, 70, column, fill=1)
    d.grid(170, 70, column, "orange", fill=1)
    d.grid(290, 70, [[label - label] for label in LABELS], "green")

    d.text(170, 164, d["mixed"], bold=True)
    d.grid(
        50,
        222,
        [row * 3 for row in column],
        fill=lambda r, c: 0.06 if c else 1,
    )
    d.grid(
        170, 222, [LABELS] * 3, "orange", fill=lambda r, c: 0.06 if r else 1
    )
    d.grid(
        290,
        222,
        [[prediction - label for label in LABELS] for prediction in LABELS],
        lambda r, c: "green" if r == c else "pink",
    )

    for y, shapes in (70, [(3, 1)] * 3), (222, [(3, 1), (3,), (3, 3)]):
        d.text(110, y, "−", bold=True)
        d.text(230, y, "=", bold=True)
        for x, shape in zip((50, 170, 290), shapes):
            d.text(x, y + 56, shape, "muted", code=True, small=True)


@diagram(height=190)
def turn_and_lift(d: Drawing) -> None:
    ground, unit, reach = 164, 22, 3
    for left, title, lines in (
        (14, "turn", [(w, 1, f"w = {w}") for w in (0.5, 1, 1.5)]),
        (190, "lift", [(0.5, b, f"b = {b}") for b in (0, 2, 4)]),
    ):
        d.text(left + 68, 12, d[title], bold=True)
        d.arrow((left, ground), (left + 130, ground), stroke=1)
        d.arrow((left, ground), (left, 32), stroke=1)
        d.text(left + 124, ground + 14, "x", "muted")
        d.text(left + 12, 40, "y", "muted")
        for w, b, name in lines:
            start = left, ground - b * unit
            x, y = left + reach * unit, ground - (w * reach + b) * unit
            d.line(start, (x, y), colour="orange", stroke=2)
            d.circle(*start, 3, colour="ink", fill=1)
            d.text(x + 6, y, name, anchor="start", small=True)
