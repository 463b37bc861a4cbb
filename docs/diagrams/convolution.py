"""Filters, padding, channels, pooling, stride, and a whole network."""

from bookcore.drawing import Drawing, Grid, diagram

Table = list[list[int]]
PICTURE = [[0, 0, 0, 1, 1]] * 3 + [[0, 0, 1, 1, 1]] * 2
EDGE = [[-1, 0, 1]] * 3


def products(picture: Table, top: int, left: int) -> Table:
    return [
        [weight * picture[top + r][left + c] for c, weight in enumerate(row)]
        for r, row in enumerate(EDGE)
    ]


def convolved(picture: Table, step: int = 1) -> Table:
    places = range(0, len(picture) - 2, step)
    return [
        [sum(map(sum, products(picture, top, left))) for left in places]
        for top in places
    ]


def draw_picture(
    d: Drawing, x: float, y: float, cell: float, small: bool = False
) -> Grid:
    def shade(row: int, column: int) -> float:
        return 0.3 if PICTURE[row][column] else 0.04

    return d.grid(x, y, PICTURE, cell=cell, fill=shade, small=small)


def draw_window(d: Drawing, grid: Grid, row: int, column: int, n: int) -> None:
    """Outline the n x n cells that are centred on one of a grid's."""
    middle = grid.cells[row][column]
    side = n * middle.width
    style = {"fill": 0, "stroke": 3.5, "radius": 2}
    d.box(middle.x, middle.y, side, side, colour="amber", **style)


def draw_stack(
    d: Drawing, x: float, y: float, side: float, count: int, colour: str
) -> None:
    """Square sheets, one behind the other."""
    gap = min(8, 56 / count)
    for sheet in range(count):
        back = ((count - 1) / 2 - sheet) * gap
        style = {"radius": 1, "stroke": 1}
        d.box(x + back, y - back / 3, side, side, colour=colour, **style)


@diagram(height=312, steps=9, still=4)
def sliding(d: Drawing) -> None:
    top, left = divmod(d.step, 3)
    so_far = [
        [v if 3 * r + c <= d.step else "" for c, v in enumerate(row)]
        for r, row in enumerate(convolved(PICTURE))
    ]
    d.text(84, 14, d["picture"], "blue", bold=True)
    picture = draw_picture(d, 84, 98, 28)
    draw_window(d, picture, top + 1, left + 1, 3)
    d.text(190, 98, "×", bold=True)
    d.text(268, 42, d["filter"], "orange", bold=True)
    d.grid(268, 98, EDGE, "orange")

    d.arrow((84, 174), (84, 198))
    terms = d.grid(84, 244, products(PICTURE, top, left), "amber")
    d.text(84, 301, d["products"], "amber", bold=True)
    result = d.grid(268, 244, so_far, "green", fill=0.1)
    draw_window(d, result, top, left, 1)
    d.text(268, 301, d["map"], "green", bold=True)
    d.arrow(terms, result)
    d.text(176, 228, d["add"], small=True)
    d.text(176, 262, f"= {so_far[top][left]}", bold=True)


@diagram(height=212)
def padding(d: Drawing) -> None:
    framed = [[0] * 7, *([0, *row, 0] for row in PICTURE), [0] * 7]
    zeros = [["0"] * 7, *[["0", *[""] * 5, "0"]] * 5, ["0"] * 7]
    frame = d.grid(88, 114, zeros, "muted", cell=23, fill=0.3, small=True)
    draw_picture(d, 88, 114, 23, small=True)
    draw_window(d, frame, 1, 1, 3)
    result = d.grid(275, 114, convolved(framed), "green", cell=23, small=True)
    draw_window(d, result, 0, 0, 1)
    d.arrow(frame, result)
    d.text(88, 16, d["framed"], "blue", bold=True)
    d.text(275, 39, d["map"], "green", bold=True)


@diagram(height=216)
def channels(d: Drawing) -> None:
    n_in, side = 3, 3
    draw_stack(d, 50, 128, 66, n_in, "blue")
    for y in 80, 176:
        draw_stack(d, 176, y, 30, n_in, "orange")
        d.grid(168, y + 8 / 3, [[""] * side] * side, "orange", cell=10)
        d.box(295, y, 60, 60, colour="green", radius=1, stroke=1)
        d.arrow((96, 128 + (y - 128) / 4), (148, y))
        d.arrow((204, y), (260, y))
    d.text(176, 128, f"{n_in} × {side} × {side}", "orange", small=True)
    d.text(52, 22, d["input"], "blue", bold=True)
    d.text(176, 22, d["filters"], "orange", bold=True)
    d.text(292, 22, d["output"], "green", bold=True)


@diagram(height=190)
def max_pooling(d: Drawing) -> None:
    squares = [
        [[[1, 0], [4, 2]], [[0, 3], [1, 1]]],
        [[[7, 5], [2, 6]], [[0, 0], [1, 2]]],
    ]
    for r, row in enumerate(squares):
        for c, square in enumerate(row):
            grid = d.grid(54 + 74 * c, 68 + 74 * r, square, cell=33)
            flat = [*square[0], *square[1]]
            draw_window(d, grid, *divmod(flat.index(max(flat)), 2), 1)
    largest = [[max(map(max, square)) for square in row] for row in squares]
    result = d.grid(290, 105, largest, "green", cell=33, bold=True)
    d.arrow((170, 105), result)
    d.text(210, 80, d["keep"], small=True)
    d.text(91, 16, "4 × 4", "blue", bold=True)
    d.text(290, 53, "2 × 2", "green", bold=True)


@diagram(height=244)
def stride(d: Drawing) -> None:
    for r in range(2):
        for c in range(2):
            grid = draw_picture(d, 55 + 108 * c, 80 + 108 * r, 19, small=True)
            draw_window(d, grid, 1 + 2 * r, 1 + 2 * c, 3)
    result = d.grid(296, 134, convolved(PICTURE, 2), "green", cell=33)
    d.arrow((218, 134), result)
    d.text(109, 14, d["stops"], "blue", bold=True)
    d.text(288, 82, d["map"], "green", bold=True)


@diagram(height=482)
def blocks(d: Drawing) -> None:
    count, side, y = 1, 28, 36.0
    layers = [("convolve", 8), ("pool", 8), ("convolve", 16), ("pool", 16)]
    draw_stack(d, 110, y, 2 * side, count, "blue")
    d.text(196, y, f"{count} × {side} × {side}", anchor="start", code=True)
    for name, count in layers:
        y += side + 10
        learns = name == "convolve"
        step_down(d, y, d[name], learns)
        side = side - 5 + 1 if learns else side // 2
        y += 36 + side
        draw_stack(d, 110, y, 2 * side, count, "blue")
        d.text(196, y, f"{count} × {side} × {side}", anchor="start", code=True)

    step_down(d, y + 16, d["flatten"], False)
    d.box(110, y + 54, 150, 10, radius=1, stroke=1)
    d.text(196, y + 54, count * side * side, anchor="start", code=True)
    step_down(d, y + 66, d["dense"], True)
    d.grid(110, y + 107, [list(range(10))], "green", cell=(15, 20), small=True)
    d.text(196, y + 107, d["scores"], "green", anchor="start", bold=True)


def step_down(d: Drawing, y: float, label: str, learns: bool) -> None:
    colour = "orange" if learns else "muted"
    d.arrow((110, y), (110, y + 26), colour=colour)
    d.text(126, y + 12, label, colour, anchor="start", small=True, bold=learns)
