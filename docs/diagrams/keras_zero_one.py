from itertools import pairwise

from bookcore.drawing import Drawing, diagram


@diagram(height=336)
def inside_fit(d: Drawing) -> None:
    d.box(126, 168, 244, 328, colour="ink", fill=0.04)
    d.text(126, 20, "model.fit", code=True, bold=True)
    for top, bottom, width, name, argument in (
        (36, 324, 224, "epoch", "epochs=5"),
        (84, 316, 204, "batch", "batch_size=16"),
    ):
        middle, height = (top + bottom) / 2, bottom - top
        d.box(126, middle, width, height, colour="blue", fill=0, dashed=True)
        d.text(126, top + 15, d[name], "blue")
        d.text(126, top + 33, argument, "blue", code=True, small=True)

    colours = {
        "predict": "green",
        "measure": "pink",
        "differentiate": "pink",
        "update": "orange",
    }
    actions = {
        name: d.box(126, 148 + 48 * k, 172, 28, d[name], colour)
        for k, (name, colour) in enumerate(colours.items())
    }
    for before, after in pairwise(actions.values()):
        d.arrow(before, after)

    choices = d.box(296, 244, 76, 30, "compile", "ink", fill=0.04, code=True)
    for name, argument, dy in (
        ("measure", "loss", -12),
        ("update", "optimizer", 13),
    ):
        action = actions[name]
        d.arrow(choices, (296, action.y), action, colour=colours[name])
        d.text(294, action.y + dy, argument, code=True, small=True)
