from bookcore.drawing import Drawing, diagram


def _landscape(
    d: Drawing, x: float, y: float, side: float, colour: str
) -> None:
    d.box(x, y, side, side, colour=colour, radius=2)
    hills = (-0.5, 0.5), (-0.15, -0.1), (0.1, 0.25), (0.25, 0.1), (0.5, 0.5)
    corners = [(x + side * dx, y + side * dy) for dx, dy in hills]
    d.polygon(corners, colour, fill=0.5)
    d.circle(x + side / 4, y - side / 4, side / 10, colour=colour, fill=0.5)


@diagram(height=176, mirror=True)
def copies(d: Drawing) -> None:
    for x, key in (82, "training"), (258, "test"):
        d.box(x, 72, 150, 92, colour="muted", fill=0)
        d.text(x, 12, d[key], bold=True)
    for x, inner in (42, 14), (298, 8):
        d.box(x, 72, 48, 48, radius=2)
        d.box(x, 72, 2 * inner, 28, radius=inner, fill=0.5)
    _landscape(d, 114, 72, 60, "pink")
    _landscape(d, 222, 72, 36, "pink")
    d.arrow((114, 104), (222, 94), colour="pink", bend=-30)
    d.text(170, 156, d["same"], "pink")


@diagram(height=306, mirror=True)
def once(d: Drawing) -> None:
    for x in 66, 120, 174:
        _landscape(d, x, 24, 40, "blue")
    d.text(282, 24, d["photos"])
    backbone = d.box(120, 96, 200, 48, d["backbone"], "muted")
    d.text(282, 96, d["slow"], "muted")
    table = d.grid(120, 180, [[""] * 10] * 3, cell=(20, 18))
    d.text(282, 180, d["table"])
    head = d.box(120, 254, 200, 34, d["head"], "orange")
    d.text(282, 254, d["fast"], "orange")
    d.arrow((120, 46), backbone)
    d.arrow(backbone, table)
    d.arrow(table, head)
    d.arrow((170, 273), (70, 273), colour="orange", bend=22)


@diagram(height=250, mirror=True)
def shortcut(d: Drawing) -> None:
    def photo(x: float, y: float, fruit: str, ground: str) -> None:
        colour = "amber" if ground == "table" else "green"
        d.box(x, y, 100, 76, colour=colour, radius=3, fill=0.25)
        d.text(x, y + 26, d[ground], small=True)
        d.ellipse(x, y - 12, 66, 36, d[fruit])

    d.text(170, 12, d["collected"], bold=True)
    photo(110, 64, "apple", "table")
    photo(230, 64, "pear", "grass")
    d.text(170, 146, d["new"], bold=True)
    photo(110, 200, "apple", "grass")
    d.arrow((164, 200), d.box(250, 200, 100, 44, d["verdict"], "pink"))
