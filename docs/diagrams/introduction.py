"""What machine learning is, where it sits, and how an agent learns."""

from bookcore.drawing import Drawing, Shape, diagram

MILES = [10, 20]
KM_PER_MILE = 1.6


@diagram(height=300, mirror=True)
def two_ways(d: Drawing) -> None:
    cards = {
        "rule": (f"× {KM_PER_MILE}", "orange"),
        "inputs": (", ".join(map(str, MILES)), "blue"),
        "answers": (", ".join(f"{m * KM_PER_MILE:g}" for m in MILES), "green"),
    }

    def card(x: float, y: float, name: str) -> Shape:
        example, colour = cards[name]
        shape = d.box(x, y, 96, 48, colour=colour)
        d.text(x, y - 9, d[name], bold=True)
        d.text(x, y + 11, example, small=True, code=True)
        return shape

    for top, title, given, process, made in (
        (0, "programming", "rule", "running", "answers"),
        (160, "learning", "answers", "training", "rule"),
    ):
        d.text(170, top + 12, d[title], bold=True)
        middle = d.box(170, top + 82, 90, 40, d[process], "muted", radius=20)
        d.arrow(card(50, top + 54, "inputs").right, (127, top + 72))
        d.arrow(card(50, top + 110, given).right, (127, top + 92))
        d.arrow(middle, card(290, top + 82, made))
    d.line((2, 149), (338, 149), stroke=0.7)


@diagram(height=274)
def nested(d: Drawing) -> None:
    fields = {
        "ai": "muted",
        "ml": "blue",
        "deep": "orange",
        "language": "green",
    }
    for depth, (name, colour) in enumerate(fields.items()):
        top, bottom = 2 + 58 * depth, 272 - 12 * depth
        width, height = 336 - 36 * depth, bottom - top
        d.box(170, top + height / 2, width, height, colour=colour, radius=14)
        d.text(170, top + 20, d[name], bold=True)
        d.text(170, top + 40, d[f"{name}_example"], small=True)


@diagram(height=210, mirror=True)
def agent(d: Drawing) -> None:
    for y, name, colour in (
        (32, "agent", "orange"),
        (178, "environment", "blue"),
    ):
        d.box(170, y, 280, 56, colour=colour)
        d.text(170, y - 10, d[name], bold=True)
        d.text(170, y + 11, d[f"{name}_example"], small=True)
    for x, start, end, name, colour in (
        (48, 62, 148, "action", "orange"),
        (168, 148, 62, "state", "blue"),
        (258, 148, 62, "reward", "green"),
    ):
        d.arrow((x, start), (x, end), colour=colour, stroke=2.5)
        d.text(x + 9, 105, d[name], colour, anchor="start")
