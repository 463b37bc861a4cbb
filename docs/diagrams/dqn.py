"""CartPole's state, and the parts of DQN."""

import math

from bookcore.drawing import Drawing, diagram


@diagram(height=222)
def cart(d: Drawing) -> None:
    x, y, lean = 200, 138, 0.33
    tip = x + 112 * math.sin(lean), y - 112 * math.cos(lean)
    d.line((15, 172), (325, 172))
    d.line((x, y), (x, 22), dashed=True)
    d.box(x, 152, 76, 34, "", "muted")
    d.line((x, y), tip, colour="ink", stroke=6)
    arc = [
        (x + 70 * math.sin(lean * n / 6), y - 70 * math.cos(lean * n / 6))
        for n in range(7)
    ]
    d.line(*arc, colour="blue", stroke=2.5)
    d.text(x - 8, 68, d["angle"], "blue", anchor="end", bold=True)
    d.arrow((tip[0] + 8, 32), (tip[0] + 52, 54), colour="blue", bend=5)
    d.text(290, 22, d["spin"], "blue", bold=True)
    d.arrow((244, 152), (300, 152), colour="blue")
    d.text(280, 132, d["speed"], "blue", bold=True)
    d.line((70, 165), (70, 196))
    d.text(70, 152, "0", "muted")
    d.arrow((70, 190), (x, 190), colour="blue")
    d.text(135, 208, d["position"], "blue", bold=True)


@diagram(height=330)
def replacement(d: Drawing) -> None:
    d.text(170, 14, d["table"], bold=True)
    rows = [["−4", "−6"], ["−2", "−1"], ["−5", "−3"]]
    table = d.grid(
        210,
        88,
        rows,
        lambda row, _: "green" if row == 1 else "orange",
        cell=(50, 26),
    )
    for cell, arrow in zip(table.cells[0], "←→"):
        d.text(cell.x, 38, arrow)
    d.arrow(d.box(60, 88, 76, 32, d["state"]), table.cells[1][0].left)
    d.text(170, 160, d["network"], bold=True)
    inputs = [d.circle(100, 200 + 34 * n, 9) for n in range(4)]
    for neuron, value in zip(inputs, ["0.31", "−0.52", "0.04", "0.77"]):
        d.text(84, neuron.y, value, "blue", anchor="end")
    hidden = [d.circle(178, 191 + 30 * n, 9, "", "orange") for n in range(5)]
    outputs = [
        d.box(280, y, 76, 30, f"Q(s, {arrow})", "green")
        for y, arrow in [(226, "←"), (276, "→")]
    ]
    d.layers(inputs, hidden)
    for neuron in hidden:
        for output in outputs:
            d.line(neuron, output.left, stroke=0.7)


@diagram(height=330, mirror=True)
def machine(d: Drawing) -> None:
    games = d.box(85, 30, 130, 44, d["games"])
    memory = d.box(255, 30, 130, 44, d["memory"])
    batch = d.box(255, 112, 130, 44, d["batch"])
    model = d.box(85, 204, 120, 48, d["model"], "orange", bold=True)
    frozen = d.box(262, 204, 116, 48, d["frozen"], "muted", bold=True)
    loss = d.box(173, 304, 110, 36, d["loss"], "pink")
    d.arrow(games, memory)
    d.arrow(memory, batch)
    d.arrow((225, 134), (115, 178))
    d.arrow((262, 134), frozen)
    d.arrow((50, 180), (50, 54), colour="orange")
    d.text(58, 112, d["acts"], "orange", anchor="start", small=True)
    d.arrow(model, frozen, colour="orange", dashed=True)
    d.text(174, 222, d["copy"], "orange", small=True)
    d.arrow((105, 228), (150, 284), colour="green")
    d.text(118, 260, d["prediction"], "green", anchor="end", small=True)
    d.arrow((242, 228), (196, 284), colour="green")
    d.text(230, 260, d["target"], "green", anchor="start", small=True)
    d.arrow(loss, (36, 304), (36, 230), colour="pink", dashed=True)
    d.text(76, 316, d["update"], "pink", small=True)


@diagram(height=226)
def lucky(d: Drawing) -> None:
    pairs = [(1, 1), (1, -1), (-1, 1), (-1, -1)]

    def signed(number: float) -> str:
        return f"{number:+g}".replace("-", "−") if number else "0"

    d.text(100, 14, d["guesses"], "blue", bold=True)
    d.text(260, 14, d["highest"], "pink", bold=True)
    rows = [[signed(guess) for guess in pair] for pair in pairs]
    left = d.grid(100, 112, rows, cell=(56, 32))
    highest = [[signed(max(pair))] for pair in pairs]
    right = d.grid(260, 112, highest, "pink", cell=(56, 32))
    for cell, arrow in zip(left.cells[0], "←→"):
        d.text(cell.x, 36, arrow)
    for row, result in zip(left.cells, right.cells):
        d.arrow(row[1], result[0])
    for cell, column in zip(left.cells[0], zip(*pairs)):
        d.box(cell.x, 204, 50, 30, signed(sum(column) / 4), bold=True)
    mean = sum(map(max, pairs)) / 4
    d.box(260, 204, 56, 30, signed(mean), "pink", fill=0.35, bold=True)
    d.text(194, 204, d["mean"], "muted")
