"""Windows, the split in time, and a network with a memory."""

from bookcore.drawing import Drawing, diagram

SERIES = [5, 4, 6, 9, 7, 5, 8]


@diagram(height=245, steps=4, still=2)
def window(d: Drawing) -> None:
    size, first = 3, d.step

    def colour(row: int, day: int) -> str:
        if first <= day < first + size:
            return "blue"
        return "green" if day == first + size else "muted"

    def lit(row: int, day: int) -> float:
        return 0.3 if first <= day <= first + size else 0.04

    d.text(170, 12, d["series"], bold=True)
    days = d.grid(170, 46, [SERIES], colour, cell=40, fill=lit)
    d.arrow(days.cells[0][first + 1].bottom, (150, 90))
    d.text(140, 104, "X", "blue", code=True, bold=True)
    d.text(240, 104, "y", "green", code=True, bold=True)
    for start in range(first + 1):
        y, fill = 132 + 31 * start, 0.3 if start == first else 0.08
        inputs = [SERIES[start : start + size]]
        d.grid(140, y, inputs, "blue", cell=(40, 28), fill=fill)
        target = [[SERIES[start + size]]]
        d.grid(240, y, target, "green", cell=(40, 28), fill=fill)


@diagram(height=250)
def split(d: Drawing) -> None:
    def bar(first: int, y: float, colour: str) -> None:
        d.grid(60 + 20 * first, y, [[""] * 5], colour, cell=(20, 12), fill=0.4)

    d.text(170, 12, d["shuffled"], "pink", bold=True)
    for row, colour in enumerate(["blue", "green", "blue"]):
        bar(4 + row, 38 + 18 * row, colour)
    d.box(170, 56, 84, 60, "", "pink", fill=0, dashed=True)
    d.text(84, 38, d["train"], "blue", anchor="end", small=True)
    d.text(104, 56, d["test"], "green", anchor="end", small=True)
    d.text(170, 98, d["shared"], "pink", small=True)

    d.text(170, 134, d["in_time"], bold=True)
    parts = [("train", "blue"), ("val", "amber"), ("test", "green")]
    for x, width, (key, colour) in zip((90, 210, 290), (160, 80, 80), parts):
        d.box(x, 164, width, 28, d[key], colour, radius=0, small=True)
        for row in range(2):
            cells = [[""] * 5]
            left = x - width / 2 + 35 + row * (width - 70)
            y = 192 + 16 * row
            d.grid(left, y, cells, colour, cell=(12, 10), fill=0.4)
    d.arrow((10, 225), (330, 225))
    d.text(170, 240, d["time"], "muted", small=True)


@diagram(height=215, steps=3)
def recurrent(d: Drawing) -> None:
    inputs, states = [8, 2, 5], [0.0]
    for value in inputs:
        states.append(0.5 * states[-1] + 0.5 * value)
    d.text(30, 36, d["state"], "green", bold=True, small=True)
    d.text(30, 145, d["day"], "blue", bold=True, small=True)
    before = d.circle(26, 72, 17, 0, "green")
    for index, value in enumerate(inputs):
        x, is_done = 84 + 94 * index, index <= d.step
        fill = 0.35 if index == d.step else 0.1
        cell = d.box(x, 72, 26, 44, "f", "orange", fill=fill, bold=True)
        d.arrow(before, cell)
        d.arrow(d.box(x, 145, 36, 30, value, "blue", fill=fill), cell)
        state = f"{states[index + 1]:g}" if is_done else ""
        before = d.circle(x + 47, 72, 17, state, "green", fill=fill)
        d.arrow(cell, before)
    d.text(190, 16, d["same"], "orange", small=True)
    old, new = states[d.step : d.step + 2]
    d.text(170, 195, f"0.5 × {old:g} + 0.5 × {inputs[d.step]} = {new:g}")


@diagram(height=275)
def gates(d: Drawing) -> None:
    memory, keep, news, write, reveal = 8, 0.9, 2, 0.5, 0.5
    updated = memory * keep + news * write
    for x, key in (40, "old"), (295, "new"):
        d.text(x, 92, d[key], "green", bold=True, small=True)
    old = d.box(40, 130, 50, 34, memory, "green")
    forget = d.box(125, 130, 56, 34, f"× {keep}", "orange")
    plus = d.circle(205, 130, 15, "+", "muted")
    new = d.box(295, 130, 56, 34, f"{updated:g}", "green", bold=True)
    fresh = d.box(205, 20, 50, 30, news, "blue")
    let_in = d.box(205, 72, 56, 30, f"× {write}", "orange")
    let_out = d.box(295, 196, 56, 30, f"× {reveal}", "orange")
    shown = d.box(295, 252, 56, 30, f"{updated * reveal:g}", "green")
    for path in (
        (old, forget, plus, new, let_out, shown),
        (fresh, let_in, plus),
    ):
        for start, end in zip(path, path[1:]):
            d.arrow(start, end)
    d.text(172, 20, d["news"], "blue", anchor="end", small=True)
    d.text(170, 64, d["write"], "orange", anchor="end", small=True)
    d.text(125, 168, d["keep"], "orange", small=True)
    d.text(260, 198, d["reveal"], "orange", anchor="end", small=True)
    d.text(260, 252, d["state"], "green", anchor="end", small=True)
