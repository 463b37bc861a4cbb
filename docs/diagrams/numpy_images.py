import numpy as np

from bookcore.drawing import Drawing, diagram

TINY = np.array([[0, 50, 100, 150], [50, 250, 200, 100], [10, 0, 150, 50]])


@diagram(height=190)
def axis(d: Drawing) -> None:
    cell = 42, 30
    table = d.grid(100, 76, TINY.tolist(), "blue", cell=cell)
    down = d.grid(100, 170, [TINY.max(axis=0).tolist()], "green", cell=cell)
    row_max = TINY.max(axis=1, keepdims=True).tolist()
    across = d.grid(264, 76, row_max, "orange", cell=cell)
    for start, end in zip(table.cells[-1], down.cells[0]):
        d.arrow(start, end, colour="green")
    for start, end in zip(table.cells, across.cells):
        d.arrow(start[-1], end[0], colour="orange")
    d.text(100, 14, "tiny", "blue", code=True)
    d.text(264, 14, "max(axis=1)", "orange", code=True)
    d.text(200, 170, "max(axis=0)", "green", anchor="start", code=True)


@diagram(height=214)
def mask(d: Drawing) -> None:
    bright = TINY > 120
    style = {
        "colour": lambda r, c: "amber" if bright[r, c] else "blue",
        "fill": lambda r, c: 0.4 if bright[r, c] else 0.06,
        "small": True,
    }
    table = d.grid(72, 76, TINY.tolist(), cell=(33, 30), **style)
    flags = d.grid(252, 76, bright.tolist(), cell=(42, 30), **style)
    picked = [TINY[bright].tolist()]
    result = d.grid(162, 168, picked, "amber", cell=(40, 30), fill=0.4)
    d.text(72, 14, "tiny", "blue", code=True)
    d.text(252, 14, "bright = tiny > 120", "amber", code=True)
    d.arrow(table.right, flags.left)
    d.arrow(table.bottom, result.cells[0][0].top)
    d.arrow(flags.bottom, result.cells[0][-1].top)
    d.text(162, 200, "tiny[bright]", "amber", code=True)


@diagram(height=226)
def planes(d: Drawing) -> None:
    pixel = {"red": 240, "green": 130, "blue": 30}
    colours = "pink", "green", "blue"
    for index, (key, value) in enumerate(pixel.items()):
        x, colour = 60 + 110 * index, colours[index]
        plane = d.grid(
            x,
            92,
            [["", "", ""], ["", "", ""], ["", value, ""]],
            colour,
            cell=(32, 28),
            fill=lambda r, c: 0.4 if (r, c) == (2, 1) else 0.08,
            small=True,
        )
        d.text(x, 14, d[key], colour, bold=True)
        d.text(x, 35, f"[:, :, {index}]", colour, code=True, small=True)
        slot = d.box(126 + 44 * index, 184, 44, 30, value, colour, radius=0)
        d.arrow(plane.cells[2][1].bottom, slot.top, colour=colour)
    d.text(50, 184, "[2, 1]", code=True)
    d.text(170, 214, d["pixel"], "muted", small=True)


@diagram(height=214)
def figure_parts(d: Drawing) -> None:
    d.box(170, 108, 330, 204, colour="muted", fill=0.04, dashed=True)
    d.text(18, 24, "fig", "muted", anchor="start", code=True, bold=True)
    d.text(170, 24, d["page"], "muted", small=True)
    for index, x in enumerate((92, 248)):
        d.box(x, 106, 136, 120, colour="blue", fill=0.08, radius=0)
        d.text(x, 62, f"axes[{index}]", "blue", code=True, bold=True)
    curve = [(38 + 11 * n, 152 - 0.65 * n**2) for n in range(11)]
    d.line(*curve, colour="orange", stroke=2.5)
    for n, height in enumerate((30, 66, 48, 20)):
        x, y = 209 + 26 * n, 158 - height / 2
        d.box(x, y, 20, height, colour="green", fill=0.4, radius=0)
    d.text(170, 188, d["panels"], "blue", small=True)
