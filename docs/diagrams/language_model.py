"""Guessing the next letter, by counts and by a network, and drawing one."""

from itertools import accumulate

from bookcore.drawing import Drawing, diagram

EDGE = "¶"


@diagram(height=190, mirror=True, steps=5, still=2)
def guess(d: Drawing) -> None:
    line = EDGE * 4 + d["word"][:4] + EDGE
    d.text(170, 12, d["context"], "blue", bold=True)
    for index, letter in enumerate(line):
        place = index - d.step
        colour = {4: "green"}.get(place, "blue" if 0 <= place < 4 else "muted")
        fill = 0.04 if colour == "muted" else 0.3
        d.box(26 + 36 * index, 46, 32, 34, letter, colour, fill=fill)
    left = 26 + 36 * d.step
    d.line((left - 16, 70), (left + 124, 70), colour="blue", stroke=3)
    model = d.box(left + 54, 125, 96, 36, d["model"], "orange", bold=True)
    d.arrow((left + 54, 72), model, colour="blue")
    d.arrow(model, (left + 144, 125), (left + 144, 68), colour="green")
    d.text(170, 172, d["next"], "green", bold=True)


@diagram(height=235, mirror=True)
def counting(d: Drawing) -> None:
    names, letter = d["names"].split(), d["letter"]
    after = []
    for row, name in enumerate(names):
        line = name + EDGE
        for index, own in enumerate(line):
            follows = index > 0 and line[index - 1] == letter
            after += [own] * follows
            colour = "green" if follows else "muted"
            colour = "blue" if own == letter else colour
            fill = 0.04 if colour == "muted" else 0.3
            x, y = 106 + 32 * index, 18 + 32 * row
            d.box(x, y, 29, 28, own, colour, fill=fill)
    d.text(170, 120, d["after"], bold=True)
    for row, own in enumerate(dict.fromkeys(after)):
        y, count = 158 + 42 * row, after.count(own)
        start = d.box(40, y, 29, 28, letter, "blue", fill=0.3)
        d.arrow(start, d.box(100, y, 29, 28, own, "green", fill=0.3))
        width = 210 * count / len(after)
        d.box(130 + width / 2, y, width, 20, "", "green", radius=0, fill=0.5)
        d.text(156 + width, y, f"{count}/{len(after)}")


@diagram(height=320)
def lookup(d: Drawing) -> None:
    table = {
        "a": [0.9, 0.1],
        "e": [0.8, 0.2],
        "l": [-0.5, 0.7],
        "m": [-0.6, 0.4],
    }
    context = "ma"

    def lit(row: int, column: int) -> float:
        return 0.35 if list(table)[row] in context else 0.06

    d.text(215, 12, d["table"], "orange", bold=True)
    rows = list(table.values())
    grid = d.grid(230, 84, rows, "orange", cell=(46, 28), fill=lit)
    for letter, cells in zip(table, grid.cells):
        d.text(170, cells[0].y, letter, code=True, bold=True)
    d.text(55, 12, d["context"], "blue", bold=True)
    for x, letter in zip((38, 72), context):
        box = d.box(x, 42, 30, 28, letter, "blue", code=True)
        y = grid.cells[list(table).index(letter)][0].y
        turn = [(x, y)] if y != box.y else []
        d.arrow(box, *turn, (158, y), colour="blue")
    joined = [[value for letter in context for value in table[letter]]]
    row = d.grid(170, 180, joined, "orange", cell=(46, 28), fill=0.35)
    d.arrow(grid.bottom, (230, row.top[1]))
    dense = d.box(170, 236, 184, 32, d["dense"], "orange")
    d.arrow(row.bottom, dense)
    d.arrow(dense, d.box(170, 296, 250, 34, d["chances"], "green"))


@diagram(height=175, steps=4, still=1)
def lottery(d: Drawing) -> None:
    chances = {"a": 0.5, "o": 0.3, "i": 0.2}
    drawn = [0.31, 0.64, 0.08, 0.93][d.step]
    ends = list(accumulate(chances.values()))
    d.text(20, 102, 0, "muted", small=True)
    for (letter, chance), end in zip(chances.items(), ends):
        is_hit = end - chance <= drawn < end
        colour = "green" if is_hit else "muted"
        x = 20 + 300 * (end - chance / 2)
        text = f"{letter}  {chance:.0%}"
        part = d.box(x, 72, 300 * chance, 36, text, colour, radius=0)
        d.text(20 + 300 * end, 102, f"{end:g}", "muted", small=True)
        if is_hit:
            chosen = d.box(x, 150, 36, 34, letter, "green", fill=0.35)
            d.arrow(part, chosen, colour="green")
    x = 20 + 300 * drawn
    d.arrow(d.box(x, 15, 48, 24, drawn, "amber"), (x, 53), colour="amber")
