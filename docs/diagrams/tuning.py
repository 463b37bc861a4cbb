"""A search: many trials, one winner, and one test."""

from bookcore.drawing import Drawing, diagram

RATES = [0.001, 0.003, 0.01, 0.03]


@diagram(height=346)
def plan(d: Drawing) -> None:
    d.box(170, 72, 332, 138, colour="muted", fill=0, dashed=True)
    d.text(170, 19, d["trials"], "orange", bold=True)
    d.text(56, 46, d["rate"], "muted", small=True)
    d.text(56, 78, d["constant"], "muted", small=True)
    d.text(56, 116, d["cycle"], "muted", small=True)
    for column, rate in enumerate(RATES):
        x = 136 + 55 * column
        d.text(x, 46, rate, small=True)
        # Each trial shows its rate over time.
        height = 6 + 5 * column
        for y in 78, 116:
            d.box(x, y, 48, 32, colour="orange")
        flat = [(x + dx, 90 - height) for dx in (-17, 17)]
        d.line(*flat, colour="orange", stroke=2)
        peak = (x - 17, 127), (x - 6, 127 - height), (x + 17, 127)
        d.line(*peak, colour="orange", stroke=2)

    compare = d.box(170, 190, 290, 38, d["compare"], "blue")
    train = d.box(170, 256, 290, 38, d["train"], "orange")
    test = d.box(170, 322, 150, 38, d["test"], "green", bold=True)
    for trial in range(2 * len(RATES)):
        x = 170 + (trial - 3.5) * 26
        d.arrow((x, 144), (x, 169), stroke=1)
    d.arrow(compare, train)
    d.arrow(train, test)
