from bookcore.drawing import Drawing, Shape, diagram


def panel(
    d: Drawing,
    x: float,
    top: float,
    width: float,
    title: str,
    lines: list[str],
    colour: str,
) -> Shape:
    """A box with a title, and lines of code under it."""
    height = 38 + 19 * len(lines)
    shape = d.box(x, top + height / 2, width, height, colour=colour)
    d.text(x, top + 15, title, colour, code=True, bold=True)
    rule = (x - width / 2, top + 29), (x + width / 2, top + 29)
    d.line(*rule, colour=colour, stroke=1)
    for index, line in enumerate(lines):
        d.text(x, top + 43 + 19 * index, line, code=True, small=True)
    return shape


@diagram(height=280)
def objects(d: Drawing) -> None:
    d.text(170, 12, d["plan"], "orange", bold=True)
    methods = ["__init__", "fare", "ride"]
    plan = panel(d, 170, 28, 140, "class Card", methods, "orange")
    for x, side, name, balance in (86, -1, "mine", 50), (254, 1, "yours", 20):
        values = [f"balance: {balance}", f"history: {[balance]}"]
        card = panel(d, x, 174, 140, name, values, "blue")
        d.arrow((170 + 30 * side, plan.bottom[1]), card.top)
        d.text(170 + 102 * side, 144, f"Card({balance})", code=True)
    d.text(170, 268, d["objects"], "blue", bold=True)


@diagram(height=246)
def lookup(d: Drawing) -> None:
    own = ["__init__", "fare"]
    parent = panel(d, 78, 6, 140, "Card", [*own, "ride"], "orange")
    child = panel(d, 78, 160, 140, "DiscountCard", own, "orange")
    d.arrow(child, parent, colour="orange", stroke=2)
    d.text(126, 131, d["kind"], "orange", small=True)
    for y, call, key in (87, "ride", "inherited"), (222, "fare", "replaced"):
        d.text(262, y - 34, d[key], "green", small=True)
        label = f"youth.{call}()"
        box = d.box(262, y, 124, 28, label, "green", code=True)
        d.arrow(box, (112, y), colour="green")


@diagram(height=178)
def special(d: Drawing) -> None:
    pairs = {
        "Trips(km)": "__init__(self, km)",
        "len(trips)": "__len__(self)",
        "trips[1]": "__getitem__(self, 1)",
        "model(X)": "__call__(self, X)",
    }
    d.text(60, 12, d["written"], "blue", bold=True)
    d.text(246, 12, d["run"], "orange", bold=True)
    style = {"code": True, "small": True}
    for index, (written, run) in enumerate(pairs.items()):
        y = 44 + 38 * index
        d.arrow(
            d.box(60, y, 108, 30, written, "blue", **style),
            d.box(246, y, 178, 30, run, "orange", **style),
        )


@diagram(height=130)
def corridor(d: Drawing) -> None:
    squares = d.grid(
        170,
        76,
        [list(range(4))],
        lambda r, c: "green" if c == 3 else "blue",
        cell=(72, 44),
        bold=True,
    ).cells[0]
    d.text(squares[0].x, 114, d["start"], "blue")
    d.text(squares[-1].x, 114, d["prize"], "green")
    for x, towards, key in (150, 70, "left"), (190, 270, "right"):
        d.arrow((x, 36), (towards, 36), colour="orange", stroke=2)
        d.text((x + towards) / 2, 16, d[key], "orange", small=True)
