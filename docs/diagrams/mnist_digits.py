"""The digit network, from pixels to probabilities."""

import math

from bookcore.drawing import Drawing, Shape, diagram

SEVEN = [".....", "####.", "...#.", "..#..", "..#.."]
SCORES = [-2, 2, 0, 1, -1, -2, -3, 4, -1, 1]
COLUMN = 31


@diagram(height=470)
def digit_layers(d: Drawing) -> None:
    picture = d.grid(
        170,
        30,
        [[""] * 5] * 5,
        cell=10,
        fill=lambda row, column: 1 if SEVEN[row][column] == "#" else 0.06,
        stroke=0.4,
    )
    d.text(206, 30, "28 × 28", "blue", anchor="start")
    stages: list[Shape] = [
        picture,
        d.box(170, 100, 330, 28, f"{28 * 28} {d['pixels']}", "blue"),
        d.box(170, 160, 190, 28, f"200 {d['units']}", "orange"),
        d.box(170, 220, 120, 28, f"100 {d['units']}", "orange"),
    ]
    signed = [str(score).replace("-", "−") for score in SCORES]
    stages.append(d.grid(170, 280, [signed], "green", cell=(COLUMN, 28)))
    moves = "flatten", "Linear, ReLU", "Linear, ReLU", "Linear"
    for before, after, move in zip(stages, stages[1:], moves):
        d.arrow(before, after)
        y = after.top[1] - 16
        d.text(182, y, move, "muted", anchor="start", small=True, code=True)
    d.text(60, 254, d["scores"], "green", bold=True)

    d.arrow((170, 297), (170, 338))
    d.text(182, 314, "softmax", anchor="start", code=True, bold=True)
    d.text(84, 362, d["probabilities"], "green", bold=True)
    total = sum(map(math.exp, SCORES))
    for digit, score in enumerate(SCORES):
        x, p = 170 + (digit - 4.5) * COLUMN, math.exp(score) / total
        height = 100 * p
        d.box(x, 440 - height / 2, 20, height, "", "green", fill=0.7, radius=0)
        if p > 0.02:
            d.text(x, 429 - height, f"{p:.2f}", small=True)
        d.text(x, 456, digit, bold=score == max(SCORES))
