import random

from bookcore.drawing import Drawing, Shape, diagram


@diagram(height=268)
def flatten(d: Drawing) -> None:
    picture = [[0, 255, 51], [0, 255, 0], [51, 204, 0]]
    pixels = [value for row in picture for value in row]
    colours = ["blue", "amber", "pink"]
    cell = 36, 28

    def ink(value: int) -> float:
        return 0.05 + 0.4 * value / 255

    square = d.grid(
        170,
        52,
        picture,
        lambda r, _: colours[r],
        cell=cell,
        fill=lambda r, c: ink(picture[r][c]),
    )
    d.text(106, 52, d["picture"], anchor="end")
    flat, scaled = (
        d.grid(
            170,
            y,
            [values],
            lambda _, c: colours[c // 3],
            cell=cell,
            fill=lambda _, c: ink(pixels[c]),
        )
        for y, values in (
            (166, pixels),
            (246, [f"{value / 255:g}" for value in pixels]),
        )
    )
    d.arrow(square, flat)
    d.text(180, 122, "flatten", anchor="start", code=True)
    d.text(62, 138, d["row"])
    d.arrow(flat, scaled)
    d.text(180, 205, "/ 255", anchor="start", code=True)


@diagram(height=284)
def epoch(d: Drawing) -> None:
    examples, batch_size = range(10), 4
    shuffler = random.Random(3)
    d.text(170, 14, d["examples"], "blue")
    before: Shape = d.grid(170, 40, [examples], cell=26)

    step = 0
    for number, y in (1, 126), (2, 234):
        frame = d.box(170, y, 328, 86, colour="muted", fill=0, dashed=True)
        d.arrow(before.bottom, frame.top)
        d.text(170, y - 27, f"{d['epoch']} {number}", bold=True)
        order = shuffler.sample(examples, len(examples))
        left = 24.0
        for start in range(0, len(order), batch_size):
            batch = order[start : start + batch_size]
            width = 26 * len(batch)
            step += 1
            x = left + width / 2
            d.grid(x, y, [batch], cell=26)
            d.text(x, y + 27, f"{d['step']} {step}", "orange", small=True)
            left += width + 16
        before = frame
