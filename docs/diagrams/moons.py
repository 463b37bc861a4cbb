"""How batches reach a model, and how hidden units untangle the moons."""

import math

from bookcore.drawing import Drawing, Point, diagram

BATCHES = [[7, 2, 9, 4], [0, 11, 5, 8], [3, 10, 1, 6]]
STEPS_PER_UNIT = 4


@diagram(height=300, steps=len(BATCHES), still=0)
def batches(d: Drawing) -> None:
    batch = BATCHES[d.step]
    d.text(170, 12, "TensorDataset", "blue", code=True, bold=True)
    d.text(170, 30, d["dataset"], "muted", small=True)
    d.grid(
        170,
        57,
        [range(12)],
        cell=27,
        fill=lambda row, column: 0.4 if column in batch else 0.06,
    )
    d.arrow((170, 74), (170, 98))
    d.text(170, 110, "DataLoader", "blue", code=True, bold=True)
    d.text(170, 128, d["loader"], "muted", small=True)
    dealt = [
        d.grid(x, 155, [rows], cell=25, fill=0.4 if rows is batch else 0.06)
        for x, rows in zip((58, 170, 282), BATCHES)
    ]
    d.box(170, 258, 324, 76, colour="muted", fill=0, dashed=True)
    d.text(252, 232, d["device"], "muted", bold=True, small=True)
    arrived = d.grid(80, 266, [batch], cell=25, fill=0.4)
    d.arrow(arrived, d.box(252, 266, 110, 40, d["model"], "orange", bold=True))
    x = dealt[d.step].x
    d.arrow((x, 170), (x, 194), (80, 194), (80, 250), colour="amber", stroke=2)
    d.text(88, 208, ".to(device)", "amber", anchor="start", code=True)


@diagram(height=330, steps=2 * STEPS_PER_UNIT + 1)
def untangle(d: Drawing) -> None:
    lift = 2 * min(d.step / STEPS_PER_UNIT, 1)
    lower = 2 * max(d.step / STEPS_PER_UNIT - 1, 0)

    def place(x: float, y: float) -> Point:
        return 122 + 96 * x, 176 - 66 * y

    def boundary(x: float) -> float:
        return 0.75 - x

    for x in 0, 1:
        d.line(place(x, 2.4), place(x, -1.75), dashed=True, stroke=1)
        d.text(place(x, 0)[0], 9, f"x₁ = {x}", "muted", small=True)
    ends = [place(x, boundary(x)) for x in (-1.2, 2.2)]
    d.line(*ends, colour="ink", stroke=2)

    mistakes = 0
    for angle in (math.pi * k / 19 for k in range(20)):
        upper = math.cos(angle), math.sin(angle)
        for is_upper in True, False:
            x, y = upper if is_upper else (1 - upper[0], 0.5 - upper[1])
            d.circle(*place(x, y), 1.8, colour="muted", fill=0.5, stroke=0)
            y += lift * max(0, -x) - lower * max(0, x - 1)
            if (y > boundary(x)) != is_upper:
                mistakes += 1
                d.circle(*place(x, y), 7.5, colour="pink", fill=0)
            if is_upper:
                d.circle(*place(x, y), 3.5, colour="blue", fill=1)
            else:
                d.box(*place(x, y), 6, 6, colour="orange", fill=1, radius=0)

    if lift:
        d.arrow((60, 250), (60, 208), colour="amber", stroke=2.5)
        d.text(60, 274, d["lift"], "amber", small=True)
    if lower:
        d.arrow((280, 70), (280, 112), colour="amber", stroke=2.5)
        d.text(280, 48, d["lower"], "amber", small=True)
    colour = "pink" if mistakes else "green"
    d.text(170, 314, f"{d['wrong']}: {mistakes}", colour, bold=True)
