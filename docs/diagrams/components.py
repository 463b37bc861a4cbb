"""The look of the book's diagrams: a process, a formula and an animation."""

from bookcore.drawing import Drawing, diagram


@diagram(height=190, mirror=True)
def process(d: Drawing) -> None:
    data = d.box(50, 40, 88, 48, d["data"], "blue")
    model = d.box(170, 40, 88, 48, d["model"], "orange", bold=True)
    guess = d.box(290, 40, 88, 48, d["guess"], "green")
    loss = d.box(290, 145, 88, 48, d["loss"], "pink")
    d.arrow(data, model)
    d.arrow(model, guess)
    d.arrow(guess, loss)
    d.arrow(loss, (170, 145), model, colour="pink", dashed=True)
    d.text(160, 115, d["update"], "pink", anchor="end", small=True)


@diagram(height=170)
def neuron(d: Drawing) -> None:
    inputs, weights = [2, -1], [0.5, 3]
    total = sum(x * w for x, w in zip(inputs, weights))
    adder = d.circle(180, 100, 26, "Σ", "orange")
    for y, x, w in zip((62, 138), inputs, weights):
        d.arrow(d.circle(40, y, 20, x), adder)
        d.box(104, (y + 100) / 2, 46, 22, f"× {w}", "orange", small=True)
    d.arrow(adder, d.box(295, 100, 60, 40, total, "green", bold=True))
    for x, key, colour in (40, "inputs", "blue"), (295, "output", "green"):
        d.text(x, 16, d[key], colour, bold=True)


@diagram(height=150, steps=3)
def row_sums(d: Drawing) -> None:
    rows = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    sums = [[sum(row) if r <= d.step else ""] for r, row in enumerate(rows)]

    def lit(row: int, column: int) -> float:
        return 0.35 if row == d.step else 0.08

    table = d.grid(110, 84, rows, "blue", cell=36, fill=lit)
    result = d.grid(260, 84, sums, "green", cell=36, fill=lit)
    d.arrow(table.cells[d.step][-1], result.cells[d.step][0])
    d.text(110, 14, "table", "blue", code=True)
    d.text(260, 14, d["sums"], "green", bold=True)
