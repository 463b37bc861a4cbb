"""A game project's parts, the snake's view, a bad reward and two players."""

from bookcore.drawing import Drawing, diagram


@diagram(height=280, mirror=True)
def parts(d: Drawing) -> None:
    rules = d.box(170, 30, 190, 48, d["rules"], "muted")
    game = d.box(170, 116, 250, 48, d["game"], "blue")
    d.arrow(rules, game)
    d.box(84, 246, 140, 48, d["agent"], "orange")
    d.box(256, 246, 140, 48, d["window"], "green")
    for x, down, up in (84, "state", "action"), (256, "board", "key"):
        d.arrow((x - 10, 140), (x - 10, 220))
        d.arrow((x + 10, 222), (x + 10, 142))
        d.text(x - 16, 181, d[down], anchor="end", small=True)
        d.text(x + 16, 181, d[up], anchor="start", small=True)


@diagram(height=345)
def view(d: Drawing) -> None:
    body = [(2, 0), (3, 0), (4, 0), (4, 1), (4, 2), (3, 2), (2, 2)]
    apple, (row, column) = (0, 3), body[0]
    ways = {"←": (0, -1), "↑": (-1, 0), "→": (0, 1)}
    squares = [["" for _ in range(5)] for _ in range(5)]
    squares[row][column], squares[apple[0]][apple[1]] = "↑", "●"

    def colour(*square: int) -> str:
        others = "blue" if square in body else "muted"
        return "orange" if square == apple else others

    def fill(*square: int) -> float:
        others = 0.35 if square in [*body, apple] else 0.04
        return 0.9 if square == body[0] else others

    d.grid(190, 84, squares, colour, cell=30, fill=fill, bold=True)
    d.line((113, 9), (113, 159), colour="ink", stroke=4)
    d.text(100, 84, d["wall"], anchor="end")

    def line(way: tuple[int, int]) -> list[tuple[int, int]]:
        return [(row + n * way[0], column + n * way[1]) for n in range(1, 5)]

    nearest = [line(way)[0] for way in ways.values()]
    offset = apple[0] - row, apple[1] - column
    seen = {
        "danger": [min(s) < 0 or s in body[:-1] for s in nearest],
        "apple": [
            offset[0] * down + offset[1] * across > 0
            for down, across in [*ways.values(), (1, 0)]
        ],
        "body": [any(s in body for s in line(w)) for w in ways.values()],
    }
    for index, arrow in enumerate([*ways, "↓"]):
        d.text(190 + 38 * index, 194, arrow, bold=True)
    for y, (key, facts) in zip((226, 270, 314), seen.items()):
        d.text(162, y, d[key], anchor="end")
        for index, fact in enumerate(facts):
            shade = 0.4 if fact else 0.05
            d.box(190 + 38 * index, y, 32, 32, int(fact), fill=shade)


@diagram(height=214)
def bargain(d: Drawing) -> None:
    cost = 0.5
    lives = {"eat": [0, 0, 0, 0, 0, 1], "crash": [0, -1]}
    for y, (key, prizes) in zip((54, 166), lives.items()):
        d.text(170, y - 38, d[key], bold=True)
        for index, prize in enumerate(prizes):
            colour = {0: "muted", 1: "green", -1: "pink"}[prize]
            text = f"{prize - cost:+g}".replace("-", "−")
            d.box(26 + 44 * index, y, 41, 32, text, colour, small=True)
        total = sum(prizes) - cost * len(prizes)
        text = f"= {total:g}".replace("-", "−")
        d.text(276, y, text, anchor="start", bold=True)
        d.text(170, y + 32, d[f"{key}_then"], "muted", small=True)


@diagram(height=250)
def reply(d: Drawing) -> None:
    board: list[list[str | float]] = [
        ["X", 0.1, "X"],
        ["O", "O", 0.9],
        ["X", -0.8, -0.7],
    ]
    values = [v for row in board for v in row if isinstance(v, float)]
    shown = [[str(v).replace("-", "−") for v in row] for row in board]

    def colour(row: int, column: int) -> str:
        value = board[row][column]
        others = "green" if isinstance(value, float) else "muted"
        return "amber" if value == max(values) else others

    d.text(170, 14, d["theirs"], bold=True)
    table = d.grid(170, 96, shown, colour, cell=(50, 42))
    text = f"{d['ours']}|−{max(values)}"
    target = d.box(170, 216, 200, 48, text, "pink", bold=True)
    d.arrow(table.cells[1][2], (300, 96), (300, 216), target, colour="amber")
    d.text(292, 174, "× (−1)", "amber", anchor="end", bold=True)
