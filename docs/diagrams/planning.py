"""A slippery step, the two ways to plan, and the values of a puzzle."""

from bookcore.drawing import Drawing, diagram


@diagram(height=240)
def slip(d: Drawing) -> None:
    chance = 0.2
    d.box(130, 42, 76, 76, colour="muted", fill=0.35, radius=0)
    d.box(130, 118, 76, 76, colour="muted", fill=0, radius=0)
    d.box(206, 118, 76, 76, colour="green", radius=0)
    d.box(130, 194, 76, 76, colour="pink", radius=0)
    robot = d.circle(130, 118, 15, colour="orange", fill=1)
    d.arrow(robot, (196, 118), colour="green", stroke=4)
    d.text(218, 118, f"{1 - chance:g}", bold=True)
    d.text(290, 118, d["chosen"], "green")
    for tip, y, key in (56, 42, "wall"), (180, 194, "pit"):
        d.arrow(robot, (130, tip), colour="ink", dashed=True)
        d.text(130, y, f"{chance / 2:g}", bold=True)
        d.text(62, y, d[key], "muted")


@diagram(height=200, mirror=True)
def cycle(d: Drawing) -> None:
    d.box(170, 38, 200, 56, d["policy"], "orange")
    d.box(170, 162, 200, 56, d["values"], "green")
    d.arrow((270, 38), (310, 38), (310, 162), (272, 162), colour="green")
    d.arrow((70, 162), (30, 162), (30, 38), (68, 38), colour="orange")
    d.text(300, 100, d["evaluate"], "green", anchor="end", bold=True)
    d.text(40, 100, d["improve"], "orange", anchor="start", bold=True)


@diagram(height=185)
def best(d: Drawing) -> None:
    Q = {"↑": 0.4, "→": 0.7, "↓": -0.9, "←": 0.3}
    value = max(Q.values())
    state = d.box(170, 32, 130, 46, f"{d['state']}|V = {value}", "orange")
    for index, (arrow, worth) in enumerate(Q.items()):
        colour = "green" if worth == value else "muted"
        text = f"{arrow}|{worth}".replace("-", "−")
        action = d.box(47 + 82 * index, 125, 62, 46, text, colour)
        if worth == value:
            d.arrow(action.top, state, colour="green", stroke=3)
        else:
            d.line(state, action.top, dashed=True)
    d.text(170, 168, d["actions"], "muted")


@diagram(height=150)
def puzzle(d: Drawing) -> None:
    boards = ["1234 6758", "1234567 8", "12345678 "]
    for index, board in enumerate(boards):
        x, left = 48 + 122 * index, len(boards) - 1 - index
        colour = "blue" if left else "green"
        for place, tile in enumerate(board):
            row, column = divmod(place, 3)
            centre = x + 27 * (column - 1), 42 + 27 * row
            fill = 0 if tile == " " else 0.18
            d.box(*centre, 27, 27, tile.strip(), colour, fill=fill, radius=0)
        d.text(x, 130, f"V = {-left}".replace("-", "−"), colour, bold=True)
        if left:
            d.arrow((x + 46, 69), (x + 76, 69))
            d.text(x + 61, 52, "−1", "pink", small=True)
        else:
            d.text(x, 14, d["solved"], colour)
