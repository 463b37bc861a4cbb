from bookcore.drawing import Drawing, diagram


@diagram(height=180)
def slices(d: Drawing) -> None:
    days = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
    start, stop = 1, 4
    row = d.grid(
        170,
        76,
        [days],
        lambda r, c: "amber" if start <= c < stop else "blue",
        cell=(44, 36),
        fill=lambda r, c: 0.35 if start <= c < stop else 0.1,
        code=True,
    ).cells[0]
    d.text(170, 14, d["index"], "muted", small=True)
    for index, cell in enumerate(row):
        d.text(cell.x, 42, index, code=True, bold=True)
        d.text(cell.x, 110, index - len(days), "muted", code=True)
    left, right = row[start].left[0], row[stop].left[0]
    corners = (left, 128), (left, 140), (right, 140), (right, 128)
    d.line(*corners, colour="amber", stroke=2)
    d.text((left + right) / 2, 160, f"days[{start}:{stop}]", code=True)
    d.text(268, 134, d["backwards"], "muted", small=True)


@diagram(height=170)
def zipping(d: Drawing) -> None:
    days, steps = ["Sun", "Mon", "Tue"], [6200, 9100, 7400]
    d.grid(204, 26, [days], "blue", cell=(88, 30), code=True)
    lower = d.grid(204, 62, [steps], "orange", cell=(88, 30), code=True)
    d.text(8, 26, "days", "blue", anchor="start", code=True)
    d.text(8, 62, "steps", "orange", anchor="start", code=True)
    d.text(8, 130, "zip", "green", anchor="start", code=True)
    for cell, day, count in zip(lower.cells[0], days, steps):
        pair = f"{day}, {count}"
        style = {"code": True, "small": True}
        d.arrow(cell, d.box(cell.x, 130, 82, 32, pair, "green", **style))
    d.text(204, 160, d["turns"], "muted", small=True)


@diagram(height=262, steps=5, still=3)
def names(d: Drawing) -> None:
    lines = ["a = [1, 2]", "b = a", "c = a.copy()", "b.append(3)", "b = [9]"]
    bound = {}
    for index, line in enumerate(lines):
        y = 14 + 20 * index
        if index == d.step:
            d.box(170, y, 150, 20, colour="amber", radius=4, stroke=1)
        if index <= d.step:
            exec(line, {}, bound)
        colour = "ink" if index <= d.step else "muted"
        d.text(108, y, line, colour, anchor="start", code=True)

    d.text(60, 126, d["names"], "orange", bold=True)
    d.text(240, 126, d["lists"], "blue", bold=True)
    drawn = {}
    for index, (name, values) in enumerate(bound.items()):
        y = 158 + 42 * index
        if id(values) not in drawn:
            x = 195 + 15 * len(values)
            drawn[id(values)] = d.grid(x, y, [values], cell=30, code=True)
        tag = d.box(60, y, 44, 30, name, "orange", radius=15, code=True)
        d.arrow(tag, drawn[id(values)].left, colour="orange")


@diagram(height=318)
def traceback(d: Drawing) -> None:
    def code(x: float, y: float, text: str) -> None:
        d.text(x, y, text, anchor="start", code=True, small=True)

    def frame(y: float, line: int, function: str, source: str) -> None:
        code(14, y, f'File "walk.py", line {line}, in {function}')
        code(29, y + 19, source)

    code(14, 12, "Traceback (most recent call last):")
    d.box(170, 88, 332, 118, colour="muted", fill=0.06)
    d.text(170, 45, d["how"], "muted", bold=True)
    frame(70, 10, "<module>", "print(average_above(20000))")
    frame(112, 8, "average_above", "return average(busy)")
    d.box(170, 196, 332, 78, colour="amber")
    d.text(170, 173, d["where"], "amber", bold=True)
    frame(198, 4, "average", "return sum(values) / len(values)")
    d.box(170, 277, 332, 62, colour="pink")
    d.text(170, 263, d["what"], "pink", bold=True)
    code(14, 289, "ZeroDivisionError: division by zero")
