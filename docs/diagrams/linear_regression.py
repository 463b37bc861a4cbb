"""The five lines of the training loop, as a cycle."""

from bookcore.drawing import Drawing, diagram


@diagram(height=322, mirror=True)
def cycle(d: Drawing) -> None:
    stages = [
        ("predict", "y_pred = w * X", "green"),
        ("measure", "loss = mse(y_pred, y)", "pink"),
        ("clear", "optimizer.zero_grad()", "muted"),
        ("differentiate", "loss.backward()", "pink"),
        ("update", "optimizer.step()", "orange"),
    ]
    boxes = []
    for index, (name, code, colour) in enumerate(stages):
        y = 26 + 67 * index
        boxes.append(d.box(155, y, 220, 46, colour=colour))
        d.circle(24, y, 13, index + 1, colour, fill=1, bold=True)
        d.text(155, y - 10, d[name], bold=True)
        d.text(155, y + 10, code, code=True, small=True)
    for before, after in zip(boxes, boxes[1:]):
        d.arrow(before, after)
    first, last = boxes[0], boxes[-1]
    d.arrow(
        last, (306, last.y), (306, first.y), first, colour="orange", stroke=2.5
    )
    d.circle(306, boxes[2].y, 16, "w", "orange", code=True, bold=True)
