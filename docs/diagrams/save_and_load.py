"""What a checkpoint holds, and what each entry is for."""

from bookcore.drawing import Drawing, diagram

USES = [
    ("feature_names", "order", "blue"),
    ("mean, std", "scale", "blue"),
    ("n_hidden, model", "network", "orange"),
    ("class_names", "name", "green"),
    ("optimizer, step", "resume", "muted"),
]


@diagram(height=344, mirror=True)
def contents(d: Drawing) -> None:
    d.box(80, 172, 154, 338, colour="muted", fill=0.05)
    d.text(80, 20, "wine.pt", code=True, bold=True)
    steps = []
    for row, (entries, use, colour) in enumerate(USES):
        y, is_optional = 58 + 63 * row, use == "resume"
        saved = d.box(80, y, 138, 32, entries, colour, code=True, small=True)
        step = d.box(262, y, 148, 42, d[use], colour, dashed=is_optional)
        d.arrow(saved, step, colour=colour)
        steps.append(step)
    for before, after in zip(steps, steps[1:-1]):
        d.arrow(before, after, colour="ink", stroke=2)
