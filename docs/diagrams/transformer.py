"""Attention on three tokens, the mask, the blocks, and a chatbot's making."""

import math

from bookcore.drawing import Drawing, diagram


@diagram(height=320, steps=4)
def by_hand(d: Drawing) -> None:
    query, keys, values = (0, 1), [(2, 0), (0, 2), (1, 1)], [10, 20, 30]
    scores = [sum(q * k for q, k in zip(query, key)) for key in keys]
    powers = [math.exp(score / math.sqrt(len(query))) for score in scores]
    weights = [power / sum(powers) for power in powers]
    result = sum(weight * value for weight, value in zip(weights, values))
    rows: list[tuple[str, int, str, list, int]] = [
        ("keys", 72, "blue", keys, 0),
        ("scores", 122, "amber", scores, 1),
        ("weights", 186, "amber", [f"{w:.2f}" for w in weights], 2),
        ("values", 232, "blue", [f"× {value}" for value in values], 3),
    ]
    columns = 135, 215, 295
    d.text(8, 18, d["query"], "blue", anchor="start", bold=True)
    asking = d.box(295, 18, 62, 28, query, "blue", fill=0.35)
    for key, y, colour, cells, step in rows:
        d.text(8, y, d[key], colour, anchor="start", bold=True)
        for x, cell in zip(columns, cells):
            text = cell if step <= d.step else ""
            fill = 0.35 if step == d.step else 0.08
            d.box(x, y, 62, 28, text, colour, fill=fill)
    d.text(8, 296, d["result"], "green", anchor="start", bold=True)
    text = f"{result:.1f}" if d.step == 3 else ""
    total = d.box(215, 296, 70, 32, text, "green", bold=True)
    d.text(215, 154, "÷ √2, softmax", "muted", small=True)
    for x, weight in zip(columns, weights):
        d.arrow(asking, (x, 57))
        d.arrow((x, 87), (x, 107))
        d.arrow((x, 247), total, stroke=1 + 4 * weight * (d.step == 3))


@diagram(height=225)
def mask(d: Drawing) -> None:
    text = "5 May"
    places = range(len(text))
    cells = [["" if c <= r else "−∞" for c in places] for r in places]
    grid = d.grid(
        190,
        135,
        cells,
        lambda r, c: "green" if c <= r else "pink",
        cell=(40, 34),
        fill=lambda r, c: 0.4 if c <= r else 0.06,
        small=True,
    )
    for place, token in enumerate(text.replace(" ", "_")):
        d.text(grid.cells[0][place].x, 38, token, code=True, bold=True)
        d.text(76, grid.cells[place][0].y, token, code=True, bold=True)
    d.text(190, 12, d["keys"], "muted")
    d.text(46, 135, d["queries"], "muted", upwards=True)


@diagram(height=400)
def tower(d: Drawing) -> None:
    what = d.box(95, 26, 130, 44, d["what"], "orange", small=True)
    where = d.box(245, 26, 130, 44, d["where"], "orange", small=True)
    before = d.circle(110, 80, 12, "+", "muted")
    d.arrow((110, what.bottom[1]), before)
    d.arrow(where, (245, 80), before)
    d.box(170, 206, 324, 202, "", "muted", fill=0, dashed=True)
    d.text(52, 206, d["block"], "muted", bold=True)
    for y, key in (140, "attention"), (236, "dense"):
        layer = d.box(240, y, 160, 46, d[key], "orange", small=True)
        plus = d.circle(110, y + 46, 12, "+", "muted")
        d.arrow(before, plus, colour="blue", stroke=2.5)
        d.arrow((110, y), layer)
        d.arrow(layer, (240, y + 46), plus)
        before = plus
    head = d.box(170, 362, 260, 46, d["head"], "green")
    d.arrow(before, (110, head.top[1]), colour="blue", stroke=2.5)


@diagram(height=250, mirror=True)
def chatbot(d: Drawing) -> None:
    stages = [("text", "base"), ("talks", "tuned"), ("ratings", "final")]
    before = None
    for row, (data, model) in enumerate(stages):
        y = 34 + 90 * row
        colour = "green" if model == "final" else "orange"
        box = d.box(256, y, 156, 54, d[model], colour)
        d.arrow(d.box(76, y, 140, 54, d[data], "blue"), box)
        if before:
            d.arrow(before, box)
        before = box
